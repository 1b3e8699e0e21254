"""What the tables of knocks and balls are built from."""
