"""What was known before each game: the home team's figures minus the visitors'."""

import numpy as np
import pandas as pd

# Column: (the NBA's heading, name on screen).
BOX_SCORE = {
    "points": ("PTS", "Points"),
    "field_goals": ("FGM", "Field goals"),
    "field_goal_attempts": ("FGA", "Field goal attempts"),
    "threes": ("FG3M", "Threes"),
    "three_attempts": ("FG3A", "Three-point attempts"),
    "free_throws": ("FTM", "Free throws"),
    "free_throw_attempts": ("FTA", "Free throw attempts"),
    "offensive_rebounds": ("OREB", "Offensive rebounds"),
    "defensive_rebounds": ("DREB", "Defensive rebounds"),
    "assists": ("AST", "Assists"),
    "turnovers": ("TOV", "Turnovers"),
    "steals": ("STL", "Steals"),
    "blocks": ("BLK", "Blocks"),
    "fouls": ("PF", "Fouls"),
}
GROUPS = {
    "Results": {
        "record": "Record",
        "recent_record": "Recent record",
        "points_allowed": "Points allowed",
    },
    "Box score": {name: label for name, (_, label) in BOX_SCORE.items()},
}
FEATURE_NAMES = GROUPS["Results"] | GROUPS["Box score"]
REST = ["rest", "back_to_back", "busy_week"]
MOST_REST_DAYS = 4
# From here on, teams with nothing to play for rest their stars.
CLOSING_GAME = 79
SIDES = (("home", "away"), ("away", "home"))


def _team_rows(games: pd.DataFrame, *, with_box_score: bool = False) -> pd.DataFrame:
    """Two rows a game in date order, indexed by (side, game)."""
    sides = {}
    for side, other in SIDES:
        rows = games[["season", "date"]].assign(
            team=games[f"{side}_team"], record=(games["home_won"] == (side == "home")).astype(float)
        )
        if with_box_score:
            rows = rows.assign(
                points_allowed=games[f"{other}_points"],
                **{name: games[f"{side}_{name}"] for name in BOX_SCORE},
            )
        sides[side] = rows
    return pd.concat(sides).sort_values("date", kind="stable")


def _difference(by_team: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    """In a team's opening game nothing is known, so the teams count as level."""
    return (by_team.loc["home"] - by_team.loc["away"]).fillna(0).round(9)


def season_averages(games: pd.DataFrame) -> pd.DataFrame:
    rows = _team_rows(games, with_box_score=True)
    values = rows[["record", "points_allowed", *BOX_SCORE]]
    team_season = [rows["season"], rows["team"]]

    def before(figures: pd.DataFrame) -> pd.DataFrame:
        return figures.groupby(team_season).cumsum() - figures

    return _difference(before(values.fillna(0)) / before(values.notna().astype(float)))


def recent_record(games: pd.DataFrame, window: int) -> pd.Series:
    """The share won of the last `window` games this season, or of as many as there are."""
    rows = _team_rows(games)
    team_season = [rows["season"], rows["team"]]
    wins = rows["record"].groupby(team_season).cumsum() - rows["record"]
    played = np.minimum(rows.groupby(team_season).cumcount(), window)
    return _difference((wins - wins.groupby(team_season).shift(window).fillna(0)) / played)


def schedule(games: pd.DataFrame) -> pd.DataFrame:
    rows = _team_rows(games)
    dates = rows.groupby("team")["date"]
    days, days_for_four = ((rows["date"] - dates.shift(back)).dt.days for back in (1, 3))
    figures = {
        "rest": days.fillna(MOST_REST_DAYS).clip(upper=MOST_REST_DAYS),
        "back_to_back": days == 1,
        "busy_week": days_for_four <= 5,
    }
    played = rows.groupby(["season", "team"]).cumcount().loc["home"]
    return _difference(pd.DataFrame(figures).astype(float)).assign(closing=played >= CLOSING_GAME)
