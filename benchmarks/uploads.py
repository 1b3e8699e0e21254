"""Forecasting a whole season's game log against a tenth of it, and refusing what is too large."""

from contextlib import suppress
from functools import partial

from core.allstars.race import past
from core.allstars.race.day import race_on
from core.allstars.race.forecast import forecast
from core.errors import LabError
from core.nba.logs import season_logs

from .harness import Verdicts, seconds


def main() -> None:
    verdicts, known = Verdicts(), past.load()
    log = season_logs(2025).drop(columns=["source_id", "margin"])
    early = log[log["date"] <= log["date"].quantile(0.1)]
    small, large = (table.to_csv(index=False).encode() for table in (early, log))

    def work(content: bytes) -> None:
        race = forecast({"table": content}, known, {}).race
        race_on(race, race.usual_day)

    def refuse(content: bytes) -> None:
        with suppress(LabError):
            work(content)

    one, ten = seconds(partial(work, small), 3), seconds(partial(work, large), 3)
    verdicts.check(f"ten times the rows: {ten / one:.1f} times {one:.2f} s (12)", ten < 12 * one)
    for name, content in {"rows": large * 5, "bytes": large * 20}.items():
        share = seconds(partial(refuse, content)) / one
        verdicts.check(f"too many {name}: refused in {share:.2f} of a forecast (1)", share < 1)
    verdicts.exit()


if __name__ == "__main__":
    main()
