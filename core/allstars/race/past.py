"""What the race learns from: past seasons at several points, and how its picks then fared."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from ...evaluation.fitting import training_conditions
from ...evaluation.metrics import top_picks
from ...formats import season_name, season_span
from ...nba.lines import day_after, lines_on, with_ranks
from ...nba.logs import LOGGED_SEASONS, season_logs
from ...progress import Progress, each, part, silent
from ...settings import StudySettings
from ...sources.cache import Dataset, Tables, cached_dataset, demo_dataset
from ...sources.catalog import sources
from ...sources.fetch import fetch, fetch_all
from .. import data
from ..building.league import KEY, label
from ..building.reputation import NEWCOMER, add_reputation
from . import demo
from .model import FEATURES, NO_POINT, POINTS, fit

TABLE_NAMES = ("snapshots", "record", "players", "honours", "draft")
# The model learns from each day's most productive players. Nobody else is ever chosen.
CANDIDATES = 150
SEASONS_BEFORE_THE_LOGS = 10
FIRST_SEASON_AFTER_DESIGN = 2016


def load(name: str = "real", progress: Progress = silent) -> Dataset:
    StudySettings.specs()["data"].checked(name)
    if name == "demo":
        seasons = data.load("demo")
        logs = {season: demo.simulate(seasons, season) for season in demo.SEASONS}
        tables = _build(seasons, list(logs), logs.__getitem__, demo.SEASONS[0], progress)
        return demo_dataset("allstars", {**tables, **{f"logs {s}": logs[s] for s in logs}})
    seasons = data.load("season", part(progress, 0, 0.2))

    def build() -> Tables:
        # All at once into the cache; they are then read one at a time.
        fetch_all(sources("game-logs"), part(progress, 0.2, 0.3), lambda source: fetch(source)[:0])
        step = part(progress, 0.3, 1)
        return _build(seasons, LOGGED_SEASONS, season_logs, FIRST_SEASON_AFTER_DESIGN, step)

    return cached_dataset("allstars", "race", TABLE_NAMES, build, seasons.version.encode())


def logged_seasons(history: Dataset) -> list[int]:
    return list(demo.SEASONS if history.is_demo else LOGGED_SEASONS)


def past_logs(history: Dataset, season: int) -> pd.DataFrame:
    return history[f"logs {season}"] if history.is_demo else season_logs(season)


@training_conditions()
def _build(
    seasons: Dataset,
    logged: list[int],
    logs_of: Callable[[int], pd.DataFrame],
    first_scored: int,
    progress: Progress,
) -> Tables:
    players, honours = seasons["players"], seasons["honours"]
    unlogged = players[
        players["season"].between(logged[0] - SEASONS_BEFORE_THE_LOGS, logged[0] - 1)
    ]
    days = [_candidates(unlogged.assign(point=NO_POINT, recent_share=unlogged["games_share"]))]
    finals = [players[[*KEY, "position", *NEWCOMER]]]
    for season, step in each(logged, part(progress, 0, 0.8), season_name):
        step(0, "Reading the game logs")
        lines = logs_of(season)
        rows = pd.concat(
            [lines_on(lines, day_after(lines, n), season).assign(point=n) for n in POINTS],
            ignore_index=True,
        )
        days.append(_candidates(with_ranks(rows, by="point")))
        if season > players["season"].max():
            # Next season's reputations need a line for this one.
            finals.append(
                with_ranks(lines_on(lines, lines["date"].max(), season))[[*KEY, *NEWCOMER]]
            )
    tables = {"players": pd.concat(finals), "honours": honours, "draft": seasons["draft"]}
    rows = add_reputation(pd.concat(days, ignore_index=True), replace(seasons, tables=tables))
    rows = rows.assign(
        all_star=label(rows, honours),
        all_stars=rows["season"].map(honours.groupby("season")["all_star"].sum()),
    ).dropna(subset="all_star")
    snapshots = rows[[*FEATURES, "points", "all_star", "all_stars"]].astype("float32")
    snapshots = snapshots.join(rows[["season", "point", "conference"]])
    scored = [season for season in logged if season >= first_scored]
    record = _track_record(snapshots, scored, part(progress, 0.8, 1))
    return {**tables, "snapshots": snapshots, "record": record}


def _candidates(rows: pd.DataFrame) -> pd.DataFrame:
    place = rows.groupby(["season", "point"])["production"].rank(ascending=False)
    return rows[place <= CANDIDATES].filter([*KEY, "point", "conference", "points", *FEATURES])


def _track_record(snapshots: pd.DataFrame, seasons: list[int], progress: Progress) -> pd.DataFrame:
    """For each season and point: the All-Stars in the top k, for the model and for top scorers."""
    record = []
    for season, step in each(seasons, progress, season_name):
        step(0, "Scoring past picks")
        model = fit(snapshots, season)
        for point, rows in snapshots[snapshots["season"] == season].groupby("point"):
            stars = int(rows["all_stars"].iloc[0])
            found = [
                int(rows["all_star"][top_picks(scores, stars)].sum())
                for scores in (model.chances(rows, point), rows["points"])
            ]
            record.append([season, point, stars, *found])
    return pd.DataFrame(record, columns=["season", "point", "all_stars", "found", "by_points"])


def describe_record(history: Dataset, games: float) -> str:
    """At the nearest point. Each season was predicted from the seasons before it."""
    point = min(POINTS, key=lambda point: abs(point - games))
    rows = history["record"].query("point == @point")
    ours, naive = rows[["found", "by_points"]].sum() / rows["all_stars"].sum()
    return (
        f"Track record, {season_span(rows['season'].tolist())}: after {point} games, {ours:.0%} of "
        f"our picks made it, against {naive:.0%} of as many top scorers."
    )
