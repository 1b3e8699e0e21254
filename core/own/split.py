"""Choose a user's features, and split the rows into training data and held-out data."""

from dataclasses import dataclass, replace

import pandas as pd

from ..errors import LabError, quote
from ..formats import counted
from . import holdout
from .features import encoded_width, giveaways
from .labelled import Labelled, note_on_columns_left_out, note_on_rows_left_out
from .settings import TrainSettings

FOLDS = 4
FEWEST_OF_EACH_IN_TRAINING = 2 * FOLDS
MOST_ENCODED_CELLS = 8_000_000
NOT_CHOSEN = "it was not chosen"
GIVES_THE_LABEL_AWAY = (
    "it alone gives the label away, and may be known only after the outcome. You can still "
    "choose to use it"
)


@dataclass(frozen=True, eq=False)
class Split:
    features: pd.DataFrame
    truth: pd.Series
    is_held_out: pd.Series
    # The training rows that share a number stay in one inner fold.
    fold_groups: pd.Series
    # Why each unused column is left out.
    reasons: dict[str, str]
    # The first says what was held out.
    notes: list[str]
    # With the start of a period filled in.
    settings: TrainSettings


def split(labelled: Labelled, settings: TrainSettings) -> Split:
    truth, notes = labelled.label.truth, list(labelled.notes)
    by = labelled.find([settings.holdout_column])[0] if settings.holdout_column else ""
    insisted = labelled.find([*settings.columns, *settings.use])
    usable = _usable_columns(labelled, by, insisted)
    reasons = _reasons(labelled, by, insisted, settings)

    if by:
        column = holdout.deciding_column(labelled.table, labelled.columns[by], settings)
        if column.problem:
            raise LabError(f"{quote(by)} cannot decide the holdout, because {column.problem}.")
        notes += column.note_on_strays()
        notes += note_on_rows_left_out(column.values.isna(), f"no {quote(by)}")
        truth = truth[column.values.notna()]
    elif settings.holdout_values or settings.holdout_from or settings.holdout_as:
        raise LabError("Name the column that those groups, or that period, are in.")
    # Over all usable columns, so that ticking a feature does not change the split.
    copies = holdout.copy_groups(usable.loc[truth.index])
    if by:
        held = holdout.by_column(labelled.table, column, truth, settings)
    else:
        held = holdout.at_random(copies, truth, settings)
        if repeats := int(copies.duplicated().sum()):
            notes.append(
                f"The table has {counted(repeats, 'repeated row')}. A row and its copies stay "
                "together, so no held-out row was seen in training."
            )
    _check_both_classes(held, truth, copies)

    training_truth, fold_groups = truth[~held.is_held_out], copies[~held.is_held_out]
    if by and column.values.groupby(training_truth).nunique().min() >= FOLDS:
        fold_groups = column.values[training_truth.index]
    features = usable.loc[truth.index, [name for name in usable if name not in reasons]]
    found = giveaways(features, training_truth)
    kept = [name for name in found if name in insisted or len(found) == len(features.columns)]
    reasons |= {name: GIVES_THE_LABEL_AWAY for name in found if name not in kept}
    features = features.drop(columns=reasons, errors="ignore")
    if len(features) * encoded_width(features) > MOST_ENCODED_CELLS:
        raise LabError(
            f"With a column for each category, that is more than the limit of "
            f"{MOST_ENCODED_CELLS:,} cells. Choose fewer features."
        )

    summary = (
        f"{labelled.label.meaning} Held out: {held.description}, "
        f"{counted(held.is_held_out.sum(), 'row')}. Trained on the "
        f"other {counted(len(training_truth), 'row')}, with "
        f"{counted(len(features.columns), 'feature')}."
    )
    notes += [note for name in features for note in labelled.columns[name].note_on_strays()]
    unasked = {name: why for name, why in reasons.items() if name != by and why != NOT_CHOSEN}
    notes += note_on_columns_left_out(unasked)
    notes += [
        f"{quote(name)} alone gives the label away. If it is known only after the outcome, these "
        "scores mean nothing."
        for name in kept
    ]
    return Split(
        features,
        truth,
        held.is_held_out,
        holdout.dealt(fold_groups, training_truth, settings.seed),
        reasons,
        [summary, *notes],
        replace(settings, holdout_from=held.start),
    )


def _usable_columns(labelled: Labelled, by: str, insisted: list[str]) -> pd.DataFrame:
    for name in insisted:
        if why := "it decides the holdout" if name == by else labelled.columns[name].problem:
            raise LabError(
                f"{quote(name)} cannot be a feature, because {why}."
                + (" Change its type if that is wrong." if name != by else "")
            )
    usable = (c for c in labelled.columns.values() if not c.problem and c.name != by)
    return pd.DataFrame({column.name: column.values for column in usable})


def _reasons(
    labelled: Labelled, by: str, insisted: list[str], settings: TrainSettings
) -> dict[str, str]:
    ignored, reasons = labelled.find(settings.ignore), {}
    for name, column in labelled.columns.items():
        if name == by:
            reasons[name] = "it decides the holdout"
        elif name in ignored or (settings.columns and name not in insisted):
            reasons[name] = NOT_CHOSEN
        elif column.problem:
            reasons[name] = column.problem
    if len(reasons) == len(labelled.columns):
        raise LabError(
            " ".join(["No column can be a feature.", *note_on_columns_left_out(reasons)])
        )
    return reasons


def _check_both_classes(held: holdout.Holdout, truth: pd.Series, copies: pd.Series) -> None:
    for side, is_on_side, fewest in (
        ("training", ~held.is_held_out, FEWEST_OF_EACH_IN_TRAINING),
        ("held-out", held.is_held_out, 1),
    ):
        if not is_on_side.any():
            raise LabError(f"Holding out {held.description} leaves no {side} rows.")
        for value, kind in ((1, "positive"), (0, "negative")):
            if (count := copies[is_on_side & (truth == value)].nunique()) < fewest:
                raise LabError(
                    f"Too few {kind}s: the {side} data has {count}, not counting copies, and needs "
                    f"at least {fewest}. Held out: {held.description}. Check the positive value, "
                    "bring more rows, or hold out others."
                )
