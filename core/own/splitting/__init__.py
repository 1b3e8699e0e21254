"""Which columns and rows of a user's table a model may learn from."""
