"""Splits, metrics, calibration and intervals. Nothing here knows the sport."""
