"""Panels of the Games page."""
