"""Scores that another classifier made."""
