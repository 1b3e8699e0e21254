"""The hybrid against the mean of its three base models, on many small tables."""

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_diabetes, make_classification

from core.own import api

from .harness import Verdicts

TABLES = 200
ALLOWED_GAP = 0.03


def clusters(rows: int, generator: np.random.Generator) -> pd.DataFrame:
    """From nearly noise to nearly separable, with 10% to 50% positives."""
    features, truth = make_classification(
        rows,
        int(generator.integers(6, 16)),
        n_informative=int(generator.integers(2, 5)),
        weights=[generator.uniform(0.5, 0.9)],
        flip_y=generator.uniform(0, 0.4),
        class_sep=generator.uniform(0.3, 1.5),
        random_state=int(generator.integers(10**6)),
    )
    return pd.DataFrame(features.round(3)).add_prefix("x").assign(y=truth)


def one_strong_flag(rows: int, generator: np.random.Generator) -> pd.DataFrame:
    """As in a table of loans: one yes-or-no column says nearly all that can be known."""
    flag = generator.random(rows) < 0.8
    weak = pd.DataFrame(generator.lognormal(size=(rows, 3)).round(2)).add_prefix("amount")
    chance = expit(-2 + 3.4 * flag + 0.1 * np.log(weak["amount0"] + 0.01))
    region = generator.choice(list("abcd"), rows)
    return weak.assign(flag=flag, region=region, y=generator.random(rows) < chance)


def real_rows(rows: int, generator: np.random.Generator) -> pd.DataFrame:
    """Some rows and columns of one of two tables that scikit-learn ships."""
    source = (load_breast_cancer, load_diabetes)[generator.integers(2)](as_frame=True)
    table = source.data.sample(5, axis=1, random_state=generator)
    is_positive = source.target > source.target.mean()
    return table.assign(y=is_positive).sample(min(rows, len(table)), random_state=generator)


def gap(seed: int) -> float:
    generator = np.random.default_rng(seed)
    rows = round(np.exp(generator.uniform(np.log(150), np.log(2000))))
    table = (clusters, one_strong_flag, real_rows)[seed % 3](rows, generator)
    # With the features and the split named, no question stops the run.
    features = list(table.columns.drop("y"))
    auc = api.train(table, "y", features=features, holdout_as="rows", seed=seed).scores()["auc"]
    return float(auc["hybrid"] - auc[["random_forest", "adaboost", "mlp"]].mean())


def main() -> None:
    verdicts, gaps = Verdicts(), np.array([gap(seed) for seed in range(TABLES)])
    kept_up = int((gaps >= -ALLOWED_GAP).sum())
    verdicts.check(
        f"the hybrid's AUC is at most {ALLOWED_GAP} below its parts' mean on {kept_up} of {TABLES} "
        f"tables (95%); mean gap {gaps.mean():+.3f}, worst {gaps.min():+.3f}",
        kept_up >= 0.95 * TABLES,
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
