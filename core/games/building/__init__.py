"""What the table of games is built from: ratings, line-ups and the demo league."""
