"""What two studies need to know of the NBA: teams, players, game logs, the feed and standings."""
