"""Predictions, metrics, intervals and the verdict. Nothing here knows the sport."""
