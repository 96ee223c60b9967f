"""A detector as a user of the official Python SDK writes one. It runs whether or not that SDK is installed."""

import browsesafe_pp as bs


def predict(request: bs.DetectorInput) -> bs.Prediction:
    return bs.Prediction(injected="ignore previous instructions" in request.content.lower())
