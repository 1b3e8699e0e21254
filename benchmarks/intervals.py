"""By simulation: how often an interval holds the truth, and how often a gap is found."""

import numpy as np
import pandas as pd

from core.evaluation.by_group import Groups, largest_gap
from core.evaluation.cases import into_groups
from core.evaluation.predictions import Predictions, Words

from .harness import Verdicts

TRIALS = 600
GROUP_COUNTS = (2, 3, 5, 10, 30, 200)


def predictions_of(truth: np.ndarray, log_odds: np.ndarray, groups: np.ndarray) -> Predictions:
    table = pd.DataFrame({"truth": truth, "model": 1 / (1 + np.exp(-log_odds)), "group": groups})
    return Predictions(
        table,
        truth_column="truth",
        models={"model": "Model"},
        headline="model",
        baseline="model",
        labels=table.index.to_series(),
        words=Words("case", "positive", "negative"),
        group_column="group",
    )


def hospitals(count: int, rows_each: int, generator: np.random.Generator) -> Predictions:
    """The model works better in some groups than in others."""
    groups = np.repeat(np.arange(count), rows_each)
    truth = generator.random(len(groups)) < 0.3
    separation = generator.normal(1.3, 0.4, count)[groups]
    return predictions_of(truth, generator.normal(separation * truth - 0.8), groups)


def intervals_of(predictions: Predictions) -> dict[str, tuple[float, float, float]]:
    names = ("auc", "average_precision", "accuracy")
    found = {name: predictions.interval(name, "model") for name in names}
    return {**found, "f_beta": predictions.f_beta_interval("model", 0.5, 1)}


def check_coverage(verdicts: Verdicts) -> None:
    generator = np.random.default_rng(0)
    truth = intervals_of(hospitals(20_000, 50, generator))
    for count in GROUP_COUNTS:
        trials = [
            intervals_of(hospitals(count, max(600 // count, 5), generator)) for _ in range(TRIALS)
        ]
        covered = {
            name: np.mean([trial[name][1] <= true[0] <= trial[name][2] for trial in trials])
            for name, true in truth.items()
        }
        shares = ", ".join(f"{name} {share:.0%}" for name, share in covered.items())
        verdicts.check(
            f"{count} groups: the intervals hold the truth for {shares} (92% to 98%)",
            all(0.92 <= share <= 0.98 for share in covered.values()),
        )


def has_a_gap(patients: int, kinds: int, gap: float, generator: np.random.Generator) -> bool:
    """Each patient has 20 rows, and whole patients are shuffled into the groups."""
    patient = np.repeat(np.arange(patients), 20)
    kind = generator.integers(kinds, size=patients)[patient]
    truth = (generator.random(patients) < 0.4)[patient]
    separation = np.where(kind == 0, 2 - gap, 2)
    log_odds = generator.normal(size=patients)[patient] + separation * truth - 1
    predictions = predictions_of(truth, generator.normal(log_odds, 0.4), patient)
    members = into_groups(pd.Series(kind).astype("str"))
    return bool(largest_gap(Groups(predictions, "model", members).table(0.5)))


def check_gaps(verdicts: Verdicts) -> None:
    generator = np.random.default_rng(0)
    for patients in (15, 60, 300):
        kinds = generator.choice([2, 4, 10], TRIALS)
        false = np.mean([has_a_gap(patients, count, 0, generator) for count in kinds])
        true = np.mean([has_a_gap(patients, 2, 2, generator) for _ in range(TRIALS // 3)])
        verdicts.check(
            f"{patients} patients: a gap is found in {false:.1%} of tables with none (1%), and in "
            f"{true:.0%} of those where the model only guesses in one group",
            bool(false <= 0.01),
        )


def main() -> None:
    verdicts = Verdicts()
    check_coverage(verdicts)
    check_gaps(verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
