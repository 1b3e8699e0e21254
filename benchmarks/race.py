"""The race's track record, its calibration, and what its first view and a date move cost."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss

from core.allstars.race import past
from core.allstars.race.day import race_on
from core.allstars.race.season import Race, race_of
from core.allstars.race.snubs import snubs
from core.allstars.race.track_record import describe_record, track_record
from core.evaluation.intervals import ratio_interval
from core.evaluation.metrics import reliability

from .harness import Verdicts, full_size_seconds, in_all_star_runs, seconds

REQUIRED = {20: 0.77, 32: 0.82, 42: 0.83}

# The first seasons with logs learn from finished seasons instead.
DESIGN_SEASONS = [*range(2004, 2013), 2014, 2015]


def uncalibrated(race: Race) -> Race:
    return replace(race, model=replace(race.model, calibration=np.ones(2)))


def players_after(races: list[Race], games: int) -> pd.DataFrame:
    return pd.concat(race_on(race, race.day(games=games)).players for race in races)


def describe_middle(players: pd.DataFrame) -> str:
    middle = players[players["probability"].between(0.3, 0.7)]
    seasons = middle.assign(gap=middle["all_star"] - middle["probability"]).groupby("season")["gap"]
    gap = ratio_interval(100 * seasons.sum().to_numpy(), seasons.size(), range(seasons.ngroups))
    return (
        f"{len(middle)} chances from 30% to 70% average {middle['probability'].mean():.0%}, and "
        f"{middle['all_star'].mean():.0%} come true: a gap of {gap.text(0)} points. "
        f"Log loss {log_loss(players['all_star'], players['probability']):.4f}"
    )


def print_calibration(races: list[Race]) -> None:
    for games in REQUIRED:
        print(f"{races[0].season} to {races[-1].season}, after {games} games")
        print("  straight:", describe_middle(players_after(list(map(uncalibrated, races)), games)))
        print("  bent:    ", describe_middle(players_after(races, games)))


def main() -> None:
    verdicts, known = Verdicts(), past.load()
    print_calibration([race_of(known, season, None) for season in DESIGN_SEASONS])
    races = [race_of(known, season, None) for season in range(2016, 2026)]
    stars = sum(race.all_stars for race in races)
    for games, required in REQUIRED.items():
        days = [race_on(race, race.day(games=games)) for race in races]
        ours, naive = (
            sum(day.found_in_top_k(by) for day in days) / stars for by in ("probability", "points")
        )
        verdicts.check(
            f"after {games} games: {ours:.3f}, points {naive:.3f} ({required})", ours >= required
        )
        print(f"       {describe_record(track_record(known), games)}")
    print_calibration(races)
    chances = players_after(races, 32)
    print(reliability(chances["all_star"], chances["probability"]).round(3).to_string(index=False))

    def first_view() -> None:
        race = race_of(past.load(), 2026, None)
        race_on(race, race.day()).listing()

    first = in_all_star_runs(first_view, 3)
    verdicts.check(f"first view: {first:.2f} runs (2)", first <= 2)
    race = races[-1]
    move = seconds(lambda: race_on(race, race.day(games=40)).listing(), 9) / full_size_seconds(3)
    verdicts.check(f"a date move: {move:.3f} of a run (0.1)", move <= 0.1)
    lists = in_all_star_runs(lambda: snubs(past.load()), 3)
    verdicts.check(f"the snubs: {lists:.2f} runs (3)", lists <= 3)
    verdicts.exit()


if __name__ == "__main__":
    main()
