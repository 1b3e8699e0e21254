"""Which features are worth trying: a hint for each, a search for the best few, and ideas."""
