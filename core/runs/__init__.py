"""A study's finished run, and what is made of one: comparisons and reports."""
