"""The verdict on a change: luck must not be called real, and real changes must be found."""

import numpy as np
import pandas as pd

import allstar_lab as lab
from core.allstars.features import GROUPS, PAPER_FEATURES, offered_features
from core.evaluation.by_group import Groups, largest_gap
from core.evaluation.cases import into_groups
from core.runs.run import Run

from .harness import Verdicts

CHANGES, MOST_CALLED_REAL = 40, 2
MODELS = ("hybrid", "random_forest", "adaboost", "mlp")
THRESHOLDS = (0.2, 0.35, 0.5, 0.8)


def with_noise(seed: int) -> Run:
    def noise(rows: pd.DataFrame) -> np.ndarray:
        return np.random.default_rng([seed, len(rows)]).normal(size=len(rows))

    return lab.allstars.run(seed=seed, extra_features={"noise": noise})


def called_real(pairs: list[list[Run]], model: str, threshold: float) -> int:
    verdicts = [lab.compare(pair, threshold, model=model)["verdict"][1] for pair in pairs]
    return sum(verdict != "could be chance" for verdict in verdicts)


def gaps_in_shuffled_groups(run: Run, shuffles: int) -> int:
    generator, tested = np.random.default_rng(0), run.predictions.largest_test_of("hybrid")
    found = 0
    for count in generator.choice([2, 4, 10, 30], shuffles):
        members = pd.Series(generator.integers(count, size=len(tested.groups))).astype("str")
        found += bool(largest_gap(Groups(tested, "hybrid", into_groups(members)).table(0.5)))
    return found


def main() -> None:
    verdicts = Verdicts()
    runs = [lab.allstars.run(seed=seed) for seed in range(CHANGES + 1)]
    gaps = gaps_in_shuffled_groups(runs[0], 400)
    verdicts.check(f"of 400 shuffled groupings, {gaps} are said to have a gap (4)", gaps <= 4)
    luck = {
        "the seed": [runs[seed : seed + 2] for seed in range(CHANGES)],
        "a column of noise": [[runs[seed], with_noise(seed)] for seed in range(CHANGES)],
    }
    for kind, pairs in luck.items():
        counts = {(m, t): called_real(pairs, m, t) for m in MODELS for t in THRESHOLDS}
        usual = counts["hybrid", 0.5]
        verdicts.check(
            f"of {CHANGES} changes of {kind}, {usual} are called real ({MOST_CALLED_REAL}); over "
            f"four models and four thresholds, {sum(counts.values())} of {CHANGES * len(counts)}, "
            f"and {max(counts.values())} at most",
            usual <= MOST_CALLED_REAL,
        )
    record = [name for name in GROUPS["Team record"] if name in offered_features("season")]
    real = {
        "adding the team's record": (
            lab.allstars.run(features=[*PAPER_FEATURES, *record]),
            "better",
        ),
        "points alone": (lab.allstars.run(features=["points"]), "worse"),
        "at least 75 games and 70 starts": (lab.allstars.run(min_games=75, min_starts=70), "worse"),
    }
    for name, (run, expected) in real.items():
        row = lab.compare([runs[0], run]).iloc[1]
        verdicts.check(
            f"{name}: {row['change']:+.3f} ({row['low']:+.3f} to {row['high']:+.3f}), "
            f"{row['verdict']} ({expected})",
            row["verdict"] == expected,
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
