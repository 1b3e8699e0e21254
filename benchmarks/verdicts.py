"""The verdict on a change: luck must not be called real, and real changes must be found."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import ndtri

import allstar_lab as lab
from core.allstars.features import PAPER_FEATURES, offered_features
from core.evaluation.by_group import Groups, largest_gap
from core.evaluation.cases import into_groups
from core.runs.run import Run

from .harness import Verdicts

CHANGES, MOST_CALLED_REAL, FEWEST_REAL_CLICKS = 40, 2, 17
MODELS = ("hybrid", "random_forest", "adaboost", "mlp")
TABLES, RARE_SHARE = 20, 0.06


def with_noise(seed: int) -> Run:
    def noise(rows: pd.DataFrame) -> np.ndarray:
        return np.random.default_rng([seed, len(rows)]).normal(size=len(rows))

    return lab.allstars.run(seed=seed, extra_features={"noise": noise})


def verdict_on(pair: list[Run], model: str | None = None) -> str:
    return str(lab.compare(pair, model=model)["verdict"][1])


def called_real(pairs: list[list[Run]], model: str | None = None) -> int:
    return sum(verdict_on(pair, model) != "could be chance" for pair in pairs)


def gaps_in_shuffled_groups(run: Run, shuffles: int) -> int:
    """Single players are shuffled here. `intervals` shuffles whole patients."""
    generator, tested = np.random.default_rng(0), run.predictions.largest_test_of("hybrid")
    found = 0
    for count in generator.choice([2, 4, 10, 30], shuffles):
        members = pd.Series(generator.integers(count, size=len(tested.groups))).astype("str")
        found += bool(largest_gap(Groups(tested, "hybrid", into_groups(members)).table(0.5)))
    return found


def rare_table(rows: int, seed: int) -> pd.DataFrame:
    """`first` alone has a ROC AUC of 0.65, and with `second` it has 0.75."""
    generator = np.random.default_rng(seed)
    truth = generator.random(rows) < RARE_SHARE
    alone, together = np.sqrt(2) * ndtri([0.65, 0.75])
    shifts = {"first": alone, "second": np.sqrt(together**2 - alone**2), "noise": 0}
    columns = {name: generator.normal(shift * truth).round(3) for name, shift in shifts.items()}
    return pd.DataFrame(columns | {"ill": truth.astype(int)})


def check_luck(verdicts: Verdicts, runs: list[Run]) -> None:
    luck = {
        "the seed": [runs[seed : seed + 2] for seed in range(CHANGES)],
        "a column of noise": [[runs[seed], with_noise(seed)] for seed in range(CHANGES)],
    }
    for kind, pairs in luck.items():
        counts = {model: called_real(pairs, model) for model in MODELS}
        verdicts.check(
            f"of {CHANGES} changes of {kind}, these are called real ({MOST_CALLED_REAL}): {counts}",
            max(counts.values()) <= MOST_CALLED_REAL,
        )
    pairs = [list(pair) for pair in combinations(runs[:20], 2)]
    print(f"       of all {len(pairs)} pairs of 20 seeds, {called_real(pairs)} are called real")


def check_real_changes(verdicts: Verdicts, first: Run) -> None:
    clicks = [set(PAPER_FEATURES) ^ {feature} for feature in offered_features("season")]
    real = called_real([[first, lab.allstars.run(features=features)] for features in clicks])
    verdicts.check(
        f"of {len(clicks)} clicks on a feature, {real} are called real ({FEWEST_REAL_CLICKS})",
        real >= FEWEST_REAL_CLICKS,
    )
    known = {
        "points alone": (first, lab.allstars.run(features=["points"]), "is worse"),
        "at least 75 games and 70 starts": (
            first,
            lab.allstars.run(min_games=75, min_starts=70),
            "is worse",
        ),
        "class weights": (
            first,
            lab.allstars.run(imbalance="weights"),
            "only makes the probabilities",
        ),
        "Games from free throw attempts alone": (
            lab.games.run(),
            lab.games.run(features=["free_throw_attempts"]),
            "is worse",
        ),
    }
    for name, (before, after, expected) in known.items():
        row = lab.compare([before, after]).iloc[1]
        verdicts.check(
            f"{name}: {row['change']:+.3f} ({row['low']:+.3f} to {row['high']:+.3f}). "
            f"{row['reason']}",
            expected in row["reason"],
        )


def check_rare_positives(verdicts: Verdicts) -> None:
    for rows in (2000, 5000, 10_000):
        better = noise_called_real = 0
        for seed in range(TABLES):
            table = rare_table(rows, seed)
            first, both, with_noise = (
                lab.own.train(table, "ill", features=["first", *more])
                for more in ([], ["second"], ["noise"])
            )
            better += verdict_on([first, both]) == "better"
            noise_called_real += called_real([[first, with_noise]])
        verdicts.check(
            f"{rows:,} rows with 6% positives: a ROC AUC from 0.65 to 0.75 is better in {better} "
            f"of {TABLES} tables (most), and noise is called real in {noise_called_real} (1)",
            better > TABLES / 2 and noise_called_real <= 1,
        )


def main() -> None:
    verdicts = Verdicts()
    runs = [lab.allstars.run(seed=seed) for seed in range(CHANGES + 1)]
    gaps = gaps_in_shuffled_groups(runs[0], 400)
    verdicts.check(f"of 400 shuffled groupings, {gaps} are said to have a gap (4)", gaps <= 4)
    check_luck(verdicts, runs)
    check_real_changes(verdicts, runs[0])
    check_rare_positives(verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
