"""Odds for the games of one day, and for the rest of their season."""
