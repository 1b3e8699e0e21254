"""Parsing Cricsheet's archive against json.loads alone, its peak memory, and the scores."""

import io
import json
import resource
import sys
import zipfile
from functools import partial

from sklearn.metrics import log_loss

from core.centuries import article, study
from core.centuries.building.archive import read_archive
from core.centuries.data import fetch_archive, load
from core.centuries.features import with_knocks, with_strike
from core.centuries.replay.chances import live_model
from core.centuries.settings import CenturySettings

from .harness import Verdicts, seconds


def check_scores(verdicts: Verdicts) -> None:
    dataset = load()
    model = live_model(dataset)
    auc = study.run(dataset, CenturySettings()).predictions.interval("auc", "best").value
    verdicts.check(f"Best's AUC at 50 runs {auc:.3f} (0.655)", 0.655 <= auc < 0.75)
    theirs = study.run(dataset, article.on_its_dates(CenturySettings()))
    auc = theirs.predictions.interval("auc", "logistic").value
    verdicts.check(f"the article's model {auc:.3f} (0.653, within 0.04)", abs(auc - 0.653) < 0.04)
    for title, table in model.calibration.items():
        print(f"{title}\n{table.round(3).to_string(index=False)}")
        # With 95% intervals, one row in twenty misses by chance.
        misses = (~table["Said"].between(table["Low"], table["High"])).sum()
        verdicts.check(f"rows outside their interval: {misses} (1)", misses <= 1)
    states = with_strike(dataset["states"])
    balls = with_knocks(states[states["runs"] < 100], dataset).query("not is_settled")
    later = balls[balls["date"] >= model.first_test_date]
    print(f"Log loss over every ball: {log_loss(later['century'], model.chance(later)):.4f}")
    hard_cases = {
        "On 80 to 99, near the end": "runs >= 80 and (balls_left < 14 or target - team_runs < 8)",
        "On 80 to 99, at the end": "runs >= 80 and (balls_left <= 6 or target - team_runs <= 3)",
        "A weak batter, early": "career_average < 20 and runs < 10 and balls_left > 240",
    }
    for where, condition in hard_cases.items():
        balls = later.query(condition)
        print(
            f"{where}, {len(balls)} balls of {balls['knock'].nunique()} "
            f"knocks: said {model.chance(balls).mean():.3f}, happened {balls['century'].mean():.3f}"
        )


def main() -> None:
    verdicts, content = Verdicts(), fetch_archive()
    ours = seconds(lambda: read_archive(content))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        matches = (archive.read(name) for name in archive.namelist() if name.endswith(".json"))
        loads = sum(seconds(partial(json.loads, match)) for match in matches)
    verdicts.check(
        f"parsing {ours:.1f} s, {ours / loads:.1f} times json.loads (4)", ours < 4 * loads
    )
    verdicts.check(f"peak memory of the whole process {peak:.0f} MB (400)", peak < 400)
    check_scores(verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
