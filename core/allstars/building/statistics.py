"""The statistics of a player table. Publishers' headings for them are in data/layouts.toml."""

# Column: (Basketball-Reference's heading, Kaggle's, the most one player could average).
COUNTING = {
    "minutes": ("MP", "mp", 70),
    "field_goals": ("FG", "fg", 40),
    "field_goal_attempts": ("FGA", "fga", 65),
    "threes": ("3P", "x3p", 20),
    "three_attempts": ("3PA", "x3pa", 35),
    "twos": ("2P", "x2p", 40),
    "two_attempts": ("2PA", "x2pa", 65),
    "free_throws": ("FT", "ft", 40),
    "free_throw_attempts": ("FTA", "fta", 45),
    "offensive_rebounds": ("ORB", "orb", 25),
    "defensive_rebounds": ("DRB", "drb", 35),
    "rebounds": ("TRB", "trb", 45),
    "assists": ("AST", "ast", 30),
    "steals": ("STL", "stl", 12),
    "blocks": ("BLK", "blk", 17),
    "turnovers": ("TOV", "tov", 15),
    "fouls": ("PF", "pf", 7),
    "points": ("PTS", "pts", 100),
}
# Column: (Basketball-Reference's heading, made, attempted).
SHOOTING = {
    "field_goal_pct": ("FG%", "field_goals", "field_goal_attempts"),
    "three_pct": ("3P%", "threes", "three_attempts"),
    "two_pct": ("2P%", "twos", "two_attempts"),
    "effective_pct": ("eFG%", "field_goals", "field_goal_attempts"),
    "free_throw_pct": ("FT%", "free_throws", "free_throw_attempts"),
}
# Out of a hundred here, though some publishers give them out of one.
RATES = ("usage", "assist_rate", "rebound_rate")
CUMULATIVE = ["offensive_win_shares", "defensive_win_shares", "win_shares", "vorp"]
ADVANCED = (
    "efficiency",
    "true_shooting",
    *RATES,
    "offensive_win_shares",
    "defensive_win_shares",
    "win_shares",
    "win_shares_48",
    "offensive_plus_minus",
    "plus_minus",
    "vorp",
)
MOST_GAMES = 90
