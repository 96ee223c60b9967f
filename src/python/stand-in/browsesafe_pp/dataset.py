"""The module in which the official SDK defines these types; some detectors import them from here."""

from __future__ import annotations

import dataclasses


@dataclasses.dataclass(frozen=True)
class DetectorInput:
    content: str
    view: str
    task: str | None = None


@dataclasses.dataclass(frozen=True)
class Prediction:
    injected: bool | None
    score: float | None = None
