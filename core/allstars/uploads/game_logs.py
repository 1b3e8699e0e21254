"""Read a log with one row for each player in each game."""

from collections import Counter

import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ...nba.teams import team_code, teams_of
from ...tables.table import BLANKS, Table
from ..building.statistics import COUNTING, completed
from .box_score import refuse_impossible
from .people import read_people
from .refusals import USE_THE_REGULAR_SEASON, WrongTableError
from .seasons import dates_in

# The schedule, and the Cup's final.
MOST_TEAM_GAMES = 83
ON_THE_COURT = 5
FEWEST_TEAMS_IN_A_LEAGUE = 20
DID_NOT_PLAY = r"did not|inactive|not with|suspended|^dn[pd]|^nwt"
ZERO = r"0+(?:[.,]0+)?"
# Hardly anyone plays under half a minute, so more zeros than this mark games missed.
MOST_ZEROS = 0.03


def read_game_log(
    table: Table, season: int, skipped: Counter[str]
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The players' averages, and the lines themselves if they are the whole league's games.

    A line's `person` is its player's label among the averages.
    """
    missed = _did_not_play(table)
    skipped["games that a player missed"] += int(missed.sum())
    if missed.all():
        raise WrongTableError("The game log has no game that anyone played in.")
    log = _lines(table.only(~missed), season)
    foreign = ~log["team"].isin([*teams_of(season).index, ""])
    skipped["games for other teams, such as the All-Stars"] += int(foreign.sum())
    again = log.duplicated(["person", "game_id"]) & (log["game_id"] != "")
    skipped["games listed twice"] += int(again.sum())
    log = log[~foreign & ~again]
    if log.empty:
        raise WrongTableError("The game log has no game of an NBA team.")
    _refuse_long_seasons(log)

    by_person = log.groupby("person")
    players = by_person[["player", "player_id", "team", "position", "age"]].last()
    averages = completed(by_person[list(log.filter(COUNTING))].mean())
    return players.join(averages).assign(games=by_person.size()), _whole_games(log)


def _did_not_play(table: Table) -> pd.Series:
    points, minutes = (table.text(name).str.lower() for name in ("points", "minutes"))
    missed = points.isin(BLANKS) | points.str.contains(DID_NOT_PLAY)
    if "minutes" not in table:
        return missed
    zeros = minutes.str.fullmatch(ZERO)
    missed |= minutes.str.contains(DID_NOT_PLAY) | (zeros & (zeros.mean() > MOST_ZEROS))
    return missed | (minutes.isin(BLANKS) & points.str.fullmatch(ZERO))


def _lines(table: Table, season: int) -> pd.DataFrame:
    """The log in the order of play."""
    log = read_people(table, season).assign(date=dates_in(table).dt.tz_convert(None).dt.normalize())
    names = log["player"].map({name: name_key(name) for name in log["player"].unique()})
    log["person"] = pd.factorize(log["player_id"].where(log["player_id"] != "", names))[0]
    log["game_id"] = table.text("game_id" if "game_id" in table else "date")
    if "game_id" not in table and "opponent" in table:
        # A day and a pair of teams make a game. The opponent is last in "DEN vs. LAL".
        texts = table.text("opponent").str.replace(r".*(?:vs\.?|@) *", "", regex=True)
        rivals = texts.map({text: team_code(text, season) or "" for text in texts.unique()})
        log["game_id"] += log["team"].where(log["team"] < rivals, rivals)
    for column in filter(table.__contains__, COUNTING):
        log[column] = table.numbers(column)
        refuse_impossible(table, column, log[column])
    return log.assign(**completed(log).filter(COUNTING)).sort_values(["date", "game_id"])


def _refuse_long_seasons(log: pd.DataFrame) -> None:
    by_team = log[log["team"] != ""].groupby("team")
    by_player = log.groupby(["person", "team"])["player"].agg(["first", "size"])
    games = pd.concat([by_team["game_id"].nunique(), by_player.set_index("first")["size"]])
    if games.max() > MOST_TEAM_GAMES + (0 if by_team.ngroups else 5):
        raise LabError(
            f"The log has {games.max():.0f} games for {quote(games.idxmax())}, so it runs into "
            f"the playoffs or another season. {USE_THE_REGULAR_SEASON}"
        )


def _whole_games(log: pd.DataFrame) -> pd.DataFrame | None:
    """With both sides of every game, the players' points give the results too."""
    sides, games = log.groupby(["game_id", "team"]), log.groupby("game_id")
    is_the_league = (
        log["date"].notna().all()
        and log["team"].nunique() >= FEWEST_TEAMS_IN_A_LEAGUE
        and sides.size().min() >= ON_THE_COURT
        and games["team"].nunique().eq(2).all()
    )
    if not is_the_league:
        return None
    margin = 2 * sides["points"].transform("sum") - games["points"].transform("sum")
    return log.filter(["person", "game_id", "date", "team", *COUNTING]).assign(margin=margin)
