"""Fetch, verify and cache files, and read tables that people saved."""
