"""Panels of the All-Star pages."""
