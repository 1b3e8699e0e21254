"""The odds for one day's games, in the season in progress or in a past one."""

from collections.abc import Sequence
from datetime import date

import pandas as pd

from ...errors import LabError
from ...formats import day_name, season_name
from ...nba import feed
from ...nba.finding import find_player
from ...sources.cache import Dataset
from ..building import demo
from .outlook import Outlook, outlook
from .season import demo_day, tonight

COLUMNS = ["date", "game_id", "home", "away", "best", "lineups", "home_won"]


def _season_of(dataset: Dataset, day: date | None) -> Outlook:
    """With no day, the newest season that has games."""
    games = dataset["games"]
    if dataset.is_demo and day is None:
        return tonight(dataset, None, demo.SEASONS[-1]).outlook
    if not dataset.is_demo and (day is None or pd.Timestamp(day) > games["date"].max()):
        season = feed.current_season(day or feed.league_day())
        if season > games["season"].max():
            feed.update(season)
            if live := feed.load(season):
                return tonight(dataset, live, season).outlook
            if day and (failure := feed.last_failure(season)):
                raise LabError(f"The games of {season_name(season)} could not be loaded. {failure}")
    nearest = (games["date"] - pd.Timestamp(day or games["date"].max())).abs().idxmin()
    return outlook(dataset, int(games.at[nearest, "season"]))


def day_odds(dataset: Dataset, day: date | None, out: Sequence[str]) -> pd.DataFrame:
    season = _season_of(dataset, day)
    days, today = season.games["date"], demo_day() if dataset.is_demo else feed.league_day()
    chosen = pd.Timestamp(day) if day else season.next_games(pd.Timestamp(today))["date"].min()
    if (games := season.games[days == chosen]).empty:
        nearest = days[(days - chosen).abs().idxmin()]
        raise LabError(f"No game was found on that date. The nearest day is {nearest:%Y-%m-%d}.")
    table = season.odds(games, chosen, _switched(season, games, chosen, out))
    names = {side: table[side].map(season.names) for side in ("home", "away")}
    return table.assign(**names)[COLUMNS].reset_index(drop=True)


def _switched(
    season: Outlook, games: pd.DataFrame, day: pd.Timestamp, out: Sequence[str]
) -> list[str]:
    """Whoever missed his team's last game is out already."""
    if not out:
        return []
    rosters = [season.roster(team, day) for team in (*games["home"], *games["away"])]
    if all(rows is None for rows in rosters):
        raise LabError(f"The players are not known for {day_name(day)}, so nobody can be left out.")
    players = pd.concat(rosters, ignore_index=True).sort_values("role", ascending=False)
    found = [find_player(name, players, "in that day's games") for name in out]
    return [player["player_id"] for player in found if player["played_last"]]
