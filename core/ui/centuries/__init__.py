"""Panels of the Cricket page."""
