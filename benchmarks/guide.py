"""The hints and the search: whether they tell the truth, what they cost, and what noise gets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

import allstar_lab as lab
from core.allstars import data, study
from core.allstars.features import PAPER_FEATURES
from core.allstars.settings import AllStarSettings
from core.guide.hints import hints_for
from core.guide.search import best_features
from core.models.conditions import training_conditions
from core.runs.run import Run

from .harness import Verdicts, seconds

STARTS = {
    "the paper's features": PAPER_FEATURES,
    "those and the team's winning share": (*PAPER_FEATURES, "team_win_pct"),
    "points alone": ("points",),
    "points, rebounds and assists": ("points", "rebounds", "assists"),
    "minutes, blocks, usage and draft pick": ("minutes", "blocks", "usage", "draft_pick"),
}
NOISE_COLUMNS, NOISE_TABLES = 200, 10
# Each kind of table: its rows, its share of positives, and what its noise is passed through.
NOISE: dict[str, tuple[int, float, Callable[[pd.DataFrame], Any]]] = {
    "300 rows": (300, 0.5, pd.DataFrame),
    "1,000 rows": (1000, 0.3, pd.DataFrame),
    "2,000 skewed rows with 6% positives": (2000, 0.06, np.exp),
}


def cross_validated(run: Run) -> float:
    return run.predictions.largest_test_of("hybrid").average_precision("hybrid")


def check_hints(verdicts: Verdicts) -> None:
    for name, features in STARTS.items():
        start = lab.allstars.run(features=features)
        assert start.hints
        clicks = {feature: set(features) ^ {feature} for feature in start.hints.names}
        scores = {f: cross_validated(lab.allstars.run(features=s)) for f, s in clicks.items() if s}
        real = pd.Series(scores) - cross_validated(start)
        # As on screen, where a blank stands for no change.
        shown = pd.Series(start.hints.worth_showing).reindex(real.index, fill_value=0)
        verdicts.check(
            f"from {name}, the hints correlate at {real.corr(shown):.2f} with what the hybrid "
            f"did (0.9). Of {(shown != 0).sum()} hints, {(shown * real < 0).sum()} point the "
            "wrong way",
            real.corr(shown) >= 0.9,
        )


@training_conditions()
def check_costs(verdicts: Verdicts) -> None:
    dataset, settings = data.load(), AllStarSettings()
    runs = {
        "All-Stars": lambda: study.run(dataset, settings),
        "Games": lab.games.run,
        "a table of 500 by 30": lambda: lab.own.train(noise_table(500, 0.3, 0, 30), "ill"),
        "a table of 20,000 by 100": lambda: lab.own.train(noise_table(20_000, 0.3, 0, 100), "ill"),
    }
    for name, train in runs.items():
        hints, search = map(median, zip(*(costs_in_runs(train) for _ in range(3)), strict=True))
        verdicts.check(
            f"{name}: the hints take {hints:.2f} runs (0.25), and the search {search:.1f} (5)",
            hints <= 0.25 and search <= 5,
        )


def costs_in_runs(train: Callable[[], Run]) -> tuple[float, float]:
    """Against a run without its hints."""
    run = train()
    assert run.candidates
    candidates = run.candidates(run.settings)
    hints = seconds(lambda: hints_for(replace(candidates)))
    one_run = seconds(train) - hints
    return hints / one_run, seconds(run.best_features) / one_run


def check_later_seasons(verdicts: Verdicts) -> None:
    def later_score(features: Sequence[str]) -> float:
        run = lab.allstars.every_season(range(2016, 2026), earlier_only=True, features=features)
        return float(run.scores()["average_precision"]["hybrid"])

    steps = lab.allstars.run(2016, earlier_only=True).best_features()
    four = list(steps["feature"][:4])
    ours, papers = later_score(four), later_score(PAPER_FEATURES)
    verdicts.check(
        f"chosen to 2015, {', '.join(four)} score {ours:.3f} on 2016-2025, and the paper's "
        f"features {papers:.3f} (0.03 more)",
        ours - papers >= 0.03,
    )


def noise_table(rows: int, share: float, seed: int, columns: int = NOISE_COLUMNS) -> pd.DataFrame:
    generator = np.random.default_rng(seed)
    table = pd.DataFrame(generator.normal(size=(rows, columns)).round(3)).add_prefix("noise ")
    return table.assign(ill=(generator.random(rows) < share).astype(int))


def on_noise(table: pd.DataFrame) -> dict[str, float]:
    starts = [lab.own.train(table, "ill", features=few) for few in (None, ["noise 0"])]
    assert starts[0].candidates
    search = best_features(starts[0].candidates, starts[0].settings)
    features = list(search.table["feature"])
    steps = [lab.own.train(table, "ill", features=features[:count]) for count in (1, 4, 8)]
    words = [lab.compare([start, step])["verdict"][1] for start in starts for step in steps]
    return {
        "hints": sum(run.what_to_try()["gain"].any() for run in starts),
        "lead": search.table["score"].mean() - search.guessing,
        "recommended": search.enough > 0,
        "better": words.count("better"),
    }


def check_noise(verdicts: Verdicts) -> None:
    for name, (rows, share, shape) in NOISE.items():
        results = []
        for seed in range(NOISE_TABLES):
            table = noise_table(rows, share, seed)
            results.append(on_noise(shape(table.drop(columns="ill")).join(table["ill"])))
        total = pd.DataFrame(results).sum()
        lead = total["lead"] / NOISE_TABLES
        verdicts.check(
            f"noise, {name}: {total['hints']:.0f} of {2 * NOISE_TABLES} runs have a hint (1). The "
            f"search leads guessing by {lead:+.3f} (0.02), and recommends a step in "
            f"{total['recommended']:.0f} of {NOISE_TABLES} tables (1). {total['better']:.0f} of "
            f"{6 * NOISE_TABLES} uses of a step are called better (2)",
            total["hints"] <= 1
            and abs(lead) <= 0.02
            and total["recommended"] <= 1
            and total["better"] <= 2,
        )


def main() -> None:
    verdicts = Verdicts()
    check_costs(verdicts)
    check_later_seasons(verdicts)
    check_noise(verdicts)
    check_hints(verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
