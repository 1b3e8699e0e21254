"""The race's track record, its calibration, and what its first view and a date move cost."""

import pandas as pd

from core.allstars.race import past
from core.allstars.race.season import race_of
from core.allstars.race.snubs import snubs
from core.allstars.race.track_record import describe_record, track_record
from core.evaluation.calibration import reliability

from .harness import Verdicts, all_star_run_seconds, in_all_star_runs, seconds

REQUIRED = {20: 0.77, 32: 0.82, 42: 0.83}


def main() -> None:
    verdicts, known = Verdicts(), past.load()
    races = [race_of(known, season, None) for season in range(2016, 2026)]
    stars = sum(race.all_stars for race in races)
    for games, required in REQUIRED.items():
        days = [race.on(race.day(games=games)) for race in races]
        ours, naive = (
            sum(day.found_in_top_k(by) for day in days) / stars for by in ("probability", "points")
        )
        verdicts.check(
            f"after {games} games: {ours:.3f}, points {naive:.3f} ({required})", ours >= required
        )
        print(f"       {describe_record(track_record(known), games)}")
    chances = pd.concat(race.on(race.day(games=32)).players for race in races)
    print(reliability(chances["all_star"], chances["probability"]).round(3).to_string(index=False))

    def first_view() -> None:
        race = race_of(past.load(), 2026, None)
        race.on(race.day()).listing()

    first = in_all_star_runs(first_view, 3)
    verdicts.check(f"first view: {first:.2f} runs (2)", first <= 2)
    race = races[-1]
    move = seconds(lambda: race.on(race.day(games=40)).listing(), 9) / all_star_run_seconds(3)
    verdicts.check(f"a date move: {move:.3f} of a run (0.1)", move <= 0.1)
    lists = in_all_star_runs(lambda: snubs(past.load()), 3)
    verdicts.check(f"the snubs: {lists:.2f} runs (3)", lists <= 3)
    verdicts.exit()


if __name__ == "__main__":
    main()
