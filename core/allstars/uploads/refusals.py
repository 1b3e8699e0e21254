"""Tables that are sound, but not of an NBA regular season."""

import pandas as pd

from ...errors import LabError, quote
from ...nba.teams import franchise, teams_of

PLAYOFF_TEAMS = 16
LONGEST_SERIES = 7
MOST_PLAYOFF_GAMES = 28
FEWEST_IN_A_SQUAD = 8
MOST_UNKNOWN_TEAMS = 0.15
USE_THE_REGULAR_SEASON = "All-Stars are chosen on the regular season, so use that table."


class WrongTableError(LabError):
    """The table is of the wrong kind. Beside better ones, as on a saved page, it is left out."""


def refuse_other_leagues(teams: pd.Series) -> None:
    named = teams[teams != ""]
    unknown = [team for team in named.unique() if not franchise(team)]
    if len(named) and named.isin(unknown).mean() > MOST_UNKNOWN_TEAMS:
        raise WrongTableError(
            f"These are not NBA teams: {', '.join(map(quote, unknown[:5]))}. "
            "Only the NBA's All-Stars can be forecast."
        )


def refuse_playoffs(players: pd.DataFrame, season: int) -> None:
    """In a regular season all teams have played about as often; in the playoffs half go home."""
    players = players[players["team"] != ""]
    games = players.groupby("team")["games"].max()
    if not 6 <= len(games) <= PLAYOFF_TEAMS or games.max() > MOST_PLAYOFF_GAMES:
        return
    went_home = (games <= LONGEST_SERIES).mean() >= 1 / 3 and games.max() > LONGEST_SERIES + 4
    in_the_east = (teams_of(season)["conference"].reindex(games.index) == "East").sum()
    is_the_bracket = (
        len(games) == 2 * in_the_east == PLAYOFF_TEAMS
        and len(players) >= FEWEST_IN_A_SQUAD * PLAYOFF_TEAMS
    )
    if went_home or is_the_bracket:
        raise WrongTableError(
            f"This looks like the playoffs: {len(games)} teams, with {games.min():.0f} to "
            f"{games.max():.0f} games each. {USE_THE_REGULAR_SEASON}"
        )
