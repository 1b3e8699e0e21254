"""From each team's strength to a filled-in bracket."""
