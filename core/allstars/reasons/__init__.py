"""A chance, and the reasons for it, for anyone in a season."""
