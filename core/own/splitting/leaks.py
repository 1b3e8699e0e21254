"""Spot the columns that tell the label too well, as one written after the outcome would."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import TargetEncoder

from ...errors import quote
from ...evaluation.fitting import group_splits
from ...evaluation.metrics import Ranking
from ...formats import listed

ROWS_OF_EACH_CLASS_CHECKED = 2000
GIVEAWAY_AUC = 0.99
# A column is suspect from the first of these. Beside such a one, so are others from the second.
SUSPECT_AUC, ACCOMPLICE_AUC = 0.92, 0.8
# A measurement is suspect only if it is one of a few that lead all the others by this much.
LEAD, MOST_LEADERS = 0.1, 2
ROWS_A_RANGE, MOST_RANGES = 15, 100
RARELY = 0.01


def auc_alone(features: pd.DataFrame, truth: pd.Series, groups: pd.Series) -> pd.DataFrame:
    """For each column, from the best down: the ROC AUC that it gets by itself.

    `as_a_record` is what it gets as a category or a flag, or else just by being filled in.
    `is_one_sided` says that only one class has it filled in.
    """
    truth = truth.sample(frac=1, random_state=0).groupby(truth).head(ROWS_OF_EACH_CLASS_CHECKED)
    rows = features.loc[truth.index]
    numbers = rows.select_dtypes("number")
    places = numbers.loc[:, numbers.nunique() > 2].rank(pct=True)
    # A measurement is also cut into ranges, because its middle may be what tells.
    values = rows.rank(method="dense")
    values[places.columns] = np.ceil(places * np.clip(len(rows) // ROWS_A_RANGE, 4, MOST_RANGES))
    encoder = TargetEncoder(target_type="binary", cv=group_splits(groups[truth.index], 5))
    shares = pd.DataFrame(encoder.fit_transform(values.to_numpy(), truth), columns=values.columns)

    def aucs(scores: pd.DataFrame) -> pd.Series:
        return pd.Series({name: Ranking(truth, scores[name]).auc() for name in scores}, dtype=float)

    def either_way(scores: pd.DataFrame) -> pd.Series:
        return 0.5 + (aucs(scores) - 0.5).abs()

    # A measurement is "filled in" unless it has its commonest value, which may be 0 or blank.
    flags = places.join(numbers.drop(columns=places.columns)).fillna(-1)
    is_filled = flags.apply(lambda values: values != values.mode()[0]).astype(int)
    by_value, by_filling = aucs(shares), either_way(is_filled)
    auc = pd.concat([by_value, by_filling, either_way(places.fillna(0.5))], axis=1).max(axis=1)
    table = pd.DataFrame({"auc": auc, "as_a_record": by_filling.combine_first(by_value)})
    only_one_class_has_it = is_filled.groupby(truth).mean().min() <= RARELY
    table["is_one_sided"] = only_one_class_has_it.reindex(table.index, fill_value=False)
    return table.sort_values("auc", ascending=False)


def suspects(alone: pd.DataFrame) -> list[str]:
    """What is written down after an outcome is mostly a record: a flag, a reason, or a date.

    Honest measurements can be strong too, but then there are many, and they fall off step by step.
    """
    is_suspect = alone["auc"] >= GIVEAWAY_AUC
    is_suspect |= alone["is_one_sided"] & (alone["as_a_record"] >= ACCOMPLICE_AUC)
    if is_suspect.any() or alone["as_a_record"].max() >= SUSPECT_AUC:
        is_suspect |= alone["as_a_record"] >= ACCOMPLICE_AUC
    others = alone.loc[~is_suspect, "auc"]
    for leaders in range(1, min(MOST_LEADERS, len(others) // 2) + 1):
        last_leader, first_follower = others.iloc[leaders - 1], others.iloc[leaders]
        if last_leader >= max(SUSPECT_AUC, first_follower + LEAD):
            is_suspect[others.index[:leaders]] = True
    return list(alone.index[is_suspect])


def describe_suspects(names: list[str], aucs: pd.Series) -> str:
    named = listed([f"{quote(name)} ({aucs[name]:.2f})" for name in names], 12)
    subject = "One column has" if len(names) == 1 else "Each of these columns has"
    return (
        f"These scores may come from a leak. {subject} a very high ROC AUC by itself: {named}. "
        "If a column is known only after the outcome, leave it out, or the scores will be too good."
    )
