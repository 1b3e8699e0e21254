"""Panels of the March Madness page."""
