"""Read the tables that people save, and the built-in ones, into one row a player."""
