"""One row a game, 1986 on, with everything that was known before it."""

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ..disk import digest
from ..errors import DataUnavailableError
from ..formats import season_name
from ..nba.logs import LOGGED_SEASONS, season_logs
from ..nba.teams import team_code, teams_of
from ..progress import Progress, each, part, silent
from ..sources.cache import Dataset, Tables, cached_dataset, demo_dataset
from ..sources.catalog import sources
from ..sources.fetch import fetch_all
from .building import demo
from .building.lineups import lineup_features, rate_seasons, with_usual
from .building.ratings import elo, rating_features
from .features import BOX_SCORE, FEATURE_NAMES, schedule, season_averages
from .settings import GameSettings

# Its winner is right and its score is not, so its box score is treated as unknown.
WRONG_SCORE = "0029600070"
# The 2019-20 season was finished on one campus, with nobody at home.
BUBBLE = ("2020-07-01", "2020-10-31")
NO_LOGS = (
    "The players' game logs could not be loaded. So our model uses only team ratings, and Lineups "
    "gives the same answers."
)


def load(name: str = "real", progress: Progress = silent) -> Dataset:
    GameSettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("games", "games", _simulate)
    teams = cached_dataset("games", name, ["games"], lambda: _build(part(progress, 0, 0.5)))
    games = teams["games"]
    try:
        players = cached_dataset(
            "games",
            "players",
            ["sides", "players", "lineups"],
            lambda: _rate_players(games, _logs(part(progress, 0.5, 1))),
        )
    except DataUnavailableError:
        # The team ratings need no logs. Nothing is kept of the failure, so the next load retries.
        return replace(teams, missing=(NO_LOGS,))
    version = digest(players.version.encode(), b"with players")
    return Dataset(name, version, _with_players(games, players.tables))


def has_players(dataset: Dataset) -> bool:
    return "sides" in dataset.tables


def games_before(dataset: Dataset, season: int) -> pd.DataFrame:
    """For the team model. They are in date order, so a slice will do, which needs no copy."""
    games = dataset["games"].drop(columns=list(FEATURE_NAMES), errors="ignore")
    return games.iloc[: (games["season"] < season).sum()]


def season_lines(dataset: Dataset, season: int) -> pd.DataFrame | None:
    """The players' lines, for a season that has them."""
    if not has_players(dataset) or not (dataset["players"]["season"] == season).any():
        return None
    return demo.season_logs(season) if dataset.is_demo else season_logs(season)


def _logs(progress: Progress) -> Iterator[tuple[int, pd.DataFrame]]:
    # Several files at a time are quicker than one for each season in turn.
    fetch_all(sources("game-logs"), part(progress, 0, 0.4))
    for season, step in each(LOGGED_SEASONS, part(progress, 0.4, 1), season_name):
        step(0, "Rating the players")
        yield season, season_logs(season)


def _rate_players(games: pd.DataFrame, logs: Iterable[tuple[int, pd.DataFrame]]) -> Tables:
    tables = rate_seasons(games, logs)
    logged = games[games["season"].isin(tables["players"]["season"])]
    return tables | {"lineups": lineup_features(logged, with_usual(tables["sides"]))}


def _with_players(games: pd.DataFrame, tables: Tables) -> Tables:
    games = games.join(tables["lineups"])
    return {"games": games, "sides": tables["sides"], "players": tables["players"]}


def _simulate() -> Tables:
    games = add_features(demo.simulate())
    logs = ((season, demo.season_logs(season)) for season in demo.LOGGED_SEASONS)
    return _with_players(games, _rate_players(games, logs))


def _build(progress: Progress) -> Tables:
    files = fetch_all(sources("games"), part(progress, 0, 0.6))
    peers = fetch_all(sources("games-peers"), part(progress, 0.6, 0.7))
    progress(0.7, "Rating the teams")
    logs = pd.concat(pd.read_csv(io.BytesIO(f), dtype={"GAME_ID": str}) for f in files.values())
    return {"games": _add_peers(add_features(pair_rows(logs)), peers)}


def pair_rows(logs: pd.DataFrame) -> pd.DataFrame:
    """From one row a team-game to one a game. A cancelled game has no winner, and goes."""
    logs = logs.dropna(subset="WL").reset_index(drop=True)
    season = logs["SEASON_ID"] % 10_000 + 1
    codes = pd.Series(map(team_code, logs["TEAM_ABBREVIATION"], season))
    rows = logs[[heading for heading, _ in BOX_SCORE.values()]].set_axis(list(BOX_SCORE), axis=1)
    rows = (
        rows.astype(float)
        .mask(logs["GAME_ID"] == WRONG_SCORE)
        .assign(
            game_id=logs["GAME_ID"],
            season=season,
            date=pd.to_datetime(logs["GAME_DATE"]),
            team=logs["TEAM_ID"],
            code=codes,
            won=logs["WL"] == "W",
            is_host=logs["MATCHUP"].str.contains("vs.", regex=False),
        )
    )
    # On neutral ground neither is host. The id decides, so that the order says nothing.
    rows = rows.sort_values(["game_id", "is_host", "team"]).set_index("game_id")
    away, home = rows.iloc[0::2], rows.iloc[1::2]
    games = home[["season", "date"]].assign(
        home=home["code"],
        away=away["code"],
        home_won=home["won"].astype(int),
        neutral=~home["is_host"] | home["date"].between(*BUBBLE),
    )
    per_side = ["team", *BOX_SCORE]
    games = games.join([home[per_side].add_prefix("home_"), away[per_side].add_prefix("away_")])
    return games.reset_index().sort_values(["date", "game_id"], ignore_index=True)


def add_features(games: pd.DataFrame) -> pd.DataFrame:
    games = games.join([season_averages(games), schedule(games), rating_features(games)])
    return games.assign(
        elo=elo(games), point_differential=(games["points"] - games["points_allowed"]).round(6)
    )


def _add_peers(games: pd.DataFrame, files: Mapping[str, bytes]) -> pd.DataFrame:
    """Other forecasters' probabilities, for comparison only."""
    forecasts, lines = (pd.read_csv(io.BytesIO(f), parse_dates=["date"]) for f in files.values())

    def implied(odds: pd.Series) -> pd.Series:
        return np.maximum(-odds, 100).where(odds < 0, 100) / (odds.abs() + 100)

    home_odds, away_odds = implied(lines["moneyline_home"]), implied(lines["moneyline_away"])
    by_team = {
        # Both teams are listed, because the file does not say which was at home.
        "fivethirtyeight": pd.concat(
            forecasts.assign(home=forecasts[f"team{n}"], chance=forecasts[f"prob{n}"])
            for n in (1, 2)
        ),
        # Scaled to sum to 1, which takes out the bookmaker's margin.
        "market": lines.assign(chance=home_odds / (home_odds + away_odds)),
    }
    for name, rows in by_team.items():
        rows = rows.assign(home=list(map(team_code, rows["home"], rows["season"])))
        chances = rows.groupby(["date", "home"])["chance"].first().rename(name)
        games = games.join(chances, on=["date", "home"])
    return games


def team_names(games: pd.DataFrame, is_demo: bool) -> dict[str, str]:
    """One season's teams, from code to name."""
    codes = sorted({*games["home"], *games["away"]})
    if is_demo:
        return dict(zip(codes, codes, strict=True))
    return dict(teams_of(int(games["season"].iloc[0]))["name"][codes])
