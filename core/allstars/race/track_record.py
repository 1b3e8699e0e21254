"""How the race's picks fared in past seasons, each predicted from the seasons before it."""

import pandas as pd

from ...formats import season_name, season_span
from ...nba.standings import day_after
from ...progress import Progress, each, silent
from ...sources.cache import Dataset, Tables, cached_dataset
from ..roster import pick_roster
from .model import CHECKPOINTS
from .past import logged_seasons
from .season import race_of

FIRST_SEASON_AFTER_DESIGN = 2016


def track_record(past: Dataset, progress: Progress = silent) -> pd.DataFrame:
    """By season and checkpoint: the `picks`, how many `made_it`, and the same `by_points`."""
    seasons = [s for s in logged_seasons(past) if past.is_demo or s >= FIRST_SEASON_AFTER_DESIGN]

    def build() -> Tables:
        rows = []
        for season, step in each(seasons, progress, season_name):
            step(0, "Checking how past picks fared")
            race = race_of(past, season, None)
            days = {checkpoint: day_after(race.played, checkpoint) for checkpoint in CHECKPOINTS}
            players = race.with_chances(race.rows_on(sorted(set(days.values()))))
            for checkpoint, day in days.items():
                today = players[players["date"] == day]
                ours, scorers = (
                    pick_roster(today, today[by], season).query("selected")["all_star"]
                    for by in ("probability", "points")
                )
                rows.append([season, checkpoint, len(ours), ours.sum(), scorers.sum()])
        columns = ["season", "checkpoint", "picks", "made_it", "by_points"]
        return {"record": pd.DataFrame(rows, columns=columns)}

    name = f"record-{past.name}"
    return cached_dataset("allstars", name, ["record"], build, past.version.encode())["record"]


def describe_record(record: pd.DataFrame, games: float) -> str:
    """At the checkpoint nearest to so many games."""
    checkpoint = min(CHECKPOINTS, key=lambda checkpoint: abs(checkpoint - games))
    if (rows := record[record["checkpoint"] == checkpoint]).empty:
        return ""
    ours, naive = rows[["made_it", "by_points"]].sum() / rows["picks"].sum()
    return (
        f"From {season_span(rows['season'].tolist())}, {ours:.0%} of our {rows['picks'].max()} "
        f"picks after {checkpoint} games became All-Stars. Of as many top scorers, {naive:.0%} did."
    )
