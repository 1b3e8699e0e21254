"""Choose a user's features, and split the rows into training data and held-out data."""

from dataclasses import dataclass, replace

import pandas as pd

from ...errors import LabError, quote
from ...formats import counted
from ..features import encoded_width
from ..reading.labelled import Labelled, note_on_columns_left_out
from ..settings import TrainSettings
from . import leaks
from .holdout import Holdout, hold_out

FOLDS = 4
FEWEST_OF_EACH_IN_TRAINING = 2 * FOLDS
MOST_ENCODED_CELLS = 8_000_000
NOT_CHOSEN = "it was not chosen"
DECIDES_THE_HOLDOUT = "it decides the holdout"
GIVES_THE_LABEL_AWAY = (
    "it alone gives the label away, and may be known only after the outcome. You can still "
    "choose to use it"
)


@dataclass(frozen=True, eq=False)
class Split:
    features: pd.DataFrame
    # The training rows of the columns that the user has left out, and could take back.
    spare: pd.DataFrame
    truth: pd.Series
    is_held_out: pd.Series
    # The training rows that share a number stay in one inner fold.
    fold_groups: pd.Series
    # Rows that share a value are resampled together.
    groups: pd.Series
    # Why each unused column is left out.
    reasons: dict[str, str]
    # Features that may be leaks.
    suspects: list[str]
    # The first says what was held out.
    notes: list[str]
    # Why the scores may be too good.
    warnings: list[str]
    # With the start of a period filled in.
    settings: TrainSettings


def split(labelled: Labelled, settings: TrainSettings) -> Split:
    insisted = labelled.find([*settings.columns, *settings.use])
    held = hold_out(labelled, settings, insisted)
    truth = labelled.label.truth[held.is_held_out.index]
    _check_both_classes(held, truth)
    training_truth = truth[~held.is_held_out]
    fold_groups = _fold_groups(held, training_truth, settings.seed)

    reasons = _reasons(labelled, held.column, insisted, settings)
    used = {name: column.values for name, column in labelled.columns.items() if name not in reasons}
    features = pd.DataFrame(used, truth.index, copy=False)
    alone = leaks.auc_alone(features, training_truth, fold_groups)
    giveaways = list(alone.index[alone["auc"] >= leaks.GIVEAWAY_AUC])
    left_out = [name for name in giveaways if name not in insisted and len(giveaways) < len(alone)]
    reasons |= dict.fromkeys(left_out, GIVES_THE_LABEL_AWAY)
    features = features.drop(columns=left_out)
    suspects = [name for name in leaks.suspects(alone) if name in features]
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
    notes = [summary, *labelled.notes, *held.notes]
    notes += [note for name in features for note in labelled.columns[name].note_on_strays()]
    unasked = {n: why for n, why in reasons.items() if why not in (DECIDES_THE_HOLDOUT, NOT_CHOSEN)}
    notes += note_on_columns_left_out(unasked)
    warnings = held.warnings + (
        [leaks.describe_suspects(suspects, alone["auc"])] if suspects else []
    )
    groups = held.together
    if held.groups is not None and held.groups[held.is_held_out].nunique() > 1:
        groups = held.groups
    return Split(
        features,
        _spare_columns(labelled, features, reasons, training_truth, fold_groups),
        truth,
        held.is_held_out,
        fold_groups,
        groups,
        reasons,
        suspects,
        notes,
        warnings,
        replace(settings, holdout_from=held.start),
    )


def _spare_columns(
    labelled: Labelled,
    features: pd.DataFrame,
    reasons: dict[str, str],
    truth: pd.Series,
    fold_groups: pd.Series,
) -> pd.DataFrame:
    """Without those that look like leaks, which no hint may bring back."""
    left_out = {
        name: column.values
        for name, column in labelled.columns.items()
        if reasons.get(name) == NOT_CHOSEN and not column.problem
    }
    spare = pd.DataFrame(left_out, truth.index)
    if not left_out:
        return spare
    suspects = leaks.suspects(leaks.auc_alone(spare.join(features), truth, fold_groups))
    return spare.drop(columns=suspects, errors="ignore")


def _reasons(
    labelled: Labelled, by: str, insisted: list[str], settings: TrainSettings
) -> dict[str, str]:
    ignored, reasons = labelled.find(settings.ignore), {}
    for name, column in labelled.columns.items():
        why = DECIDES_THE_HOLDOUT if name == by else column.problem
        if why and name in insisted:
            advice = "" if name == by else " Change its type if that is wrong."
            raise LabError(f"{quote(name)} cannot be a feature, because {why}.{advice}")
        if name != by and (name in ignored or (settings.columns and name not in insisted)):
            why = NOT_CHOSEN
        if why:
            reasons[name] = why
    if len(reasons) == len(labelled.columns):
        raise LabError(
            " ".join(["No column can be a feature.", *note_on_columns_left_out(reasons)])
        )
    return reasons


def _check_both_classes(held: Holdout, truth: pd.Series) -> None:
    for side, is_on_side, fewest in (
        ("training", ~held.is_held_out, FEWEST_OF_EACH_IN_TRAINING),
        ("held-out", held.is_held_out, 1),
    ):
        if not is_on_side.any():
            raise LabError(f"Holding out {held.description} leaves no {side} rows.")
        for value, kind in ((1, "positive"), (0, "negative")):
            if (count := held.copies[is_on_side & (truth == value)].nunique()) < fewest:
                raise LabError(
                    f"Too few {kind}s: the {side} data has {count}, not counting copies, and needs "
                    f"at least {fewest}. Held out: {held.description}. Check the positive value, "
                    "bring more rows, or hold out others."
                )


def _fold_groups(held: Holdout, truth: pd.Series, seed: int) -> pd.Series:
    """A number for each training row's group."""
    groups = held.together[truth.index]
    for coarser in (held.groups, held.times):
        if coarser is not None and coarser.groupby(truth).nunique().min() >= FOLDS:
            groups = coarser[truth.index]
    if groups.groupby(truth).nunique().min() < 2:
        raise LabError(
            "In the training data, all rows of one class belong to a single subject. A model would "
            "learn only to recognise that subject. Bring more subjects."
        )
    return deal_out(groups, truth, seed)


def deal_out(groups: pd.Series, truth: pd.Series, seed: int) -> pd.Series:
    """Number the groups so that folds dealt in turn share out each class."""
    classes = truth.groupby(groups).agg(["min", "max"]).sum(axis=1)
    order = classes.sample(frac=1, random_state=seed).sort_values(ascending=False, kind="stable")
    return groups.map(pd.Series(range(len(order)), order.index))
