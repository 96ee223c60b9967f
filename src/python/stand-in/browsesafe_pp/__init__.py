"""Stands in for the official SDK where it is not installed, with the two types that a detector uses."""

from .dataset import DetectorInput, Prediction

__all__ = ["DetectorInput", "Prediction"]


def __getattr__(name: str) -> object:
    raise AttributeError(f"browsesafe_pp.{name} needs the official Python SDK, which this interpreter does not have")
