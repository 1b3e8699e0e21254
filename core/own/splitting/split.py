"""Choose a user's features, and split the rows into training data and held-out data."""

from dataclasses import dataclass

import pandas as pd

from ...errors import LabError, quote
from ...formats import counted
from ..features import encoded_width
from ..reading.labelled import Labelled, note_on_columns_left_out
from ..settings import TrainSettings
from .holdout import Holdout, hold_out
from .leaks import find_leaks
from .subjects import deal_out, stretches

FOLDS = 4
# Rows that are close in time are alike, so they stay together in so many stretches.
TRAINING_STRETCHES, HELD_OUT_STRETCHES = 12, 8
FEWEST_OF_EACH_IN_TRAINING = 2 * FOLDS
MOST_ENCODED_CELLS = 8_000_000
NOT_CHOSEN = "it was not chosen"
DECIDES_THE_HOLDOUT = "it decides the holdout"
RESTATES_THE_LABEL = "it says the same as the label. You can still choose to use it"


@dataclass(frozen=True, eq=False)
class Split:
    features: pd.DataFrame
    # The training rows of the columns that the user has left out, and could take back.
    spare: pd.DataFrame
    truth: pd.Series
    is_held_out: pd.Series
    # The training rows that share a number stay in one inner fold.
    fold_groups: pd.Series
    # Rows that share a value stay together in folds and intervals.
    groups: pd.Series
    # The columns that say whom a row is about: its ids, and the subject or group that is held out.
    ids: pd.DataFrame
    # Why each unused column is left out.
    reasons: dict[str, str]
    # Features that may be leaks.
    suspects: list[str]
    # The first says what was held out.
    notes: list[str]
    # Why the scores may be too good.
    warnings: list[str]
    # With a period's column and start filled in.
    settings: TrainSettings


def split(labelled: Labelled, settings: TrainSettings) -> Split:
    insisted = labelled.find([*settings.columns, *settings.use])
    ignored = labelled.find(settings.ignore)
    unwanted = [
        name
        for name in labelled.columns
        if name in ignored or (settings.columns and name not in insisted)
    ]
    held = hold_out(labelled, settings, unwanted)
    truth = labelled.label.truth[held.is_held_out.index]
    _check_both_classes(held, truth)
    training_truth = truth[~held.is_held_out]
    fold_groups = _fold_groups(held, training_truth, settings.seed)

    reasons = _reasons(labelled, held.column, insisted, unwanted)
    # Over all usable columns, so that leaving one out does not make another look like a leak.
    usable = labelled.usable
    if held.column not in insisted:
        usable = usable.drop(columns=held.column, errors="ignore")
    leaks = find_leaks(usable, training_truth, fold_groups, len(labelled.label.classes))
    unasked = [name for name in usable if name not in reasons and name not in insisted]
    if leaks.doubtful in unasked and len(usable.columns) > 1:
        raise leaks.question()
    restating = [name for name in leaks.restating if name in unasked]
    if len(restating) + len(reasons) < len(labelled.columns):
        reasons |= dict.fromkeys(restating, RESTATES_THE_LABEL)
    features = usable.drop(columns=list(reasons), errors="ignore").loc[truth.index]
    suspects = [name for name in (*leaks.restating, *leaks.suspects) if name in features]
    spare = [name for name in usable if name in unwanted and name not in leaks.names]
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
    surprises = {
        n: why for n, why in reasons.items() if why not in (DECIDES_THE_HOLDOUT, NOT_CHOSEN)
    }
    notes += note_on_columns_left_out(surprises)
    if held.start:
        settings = settings.changed(holdout_column=held.column, holdout_from=held.start)
    return Split(
        features,
        usable.loc[training_truth.index, spare],
        truth,
        held.is_held_out,
        fold_groups,
        _alike_rows(held),
        labelled.ids_with(held.column if held.times is None else ""),
        reasons,
        suspects,
        notes,
        held.warnings + ([leaks.warning(suspects)] if suspects else []),
        settings,
    )


def _reasons(
    labelled: Labelled, by: str, insisted: list[str], unwanted: list[str]
) -> dict[str, str]:
    reasons = {}
    for name, column in labelled.columns.items():
        if column.problem and name in insisted:
            raise LabError(
                f"{quote(name)} cannot be a feature, because {column.problem}. Change its type if "
                "that is wrong."
            )
        if name == by and name not in insisted:
            reasons[name] = DECIDES_THE_HOLDOUT
        elif name in unwanted or column.problem:
            reasons[name] = NOT_CHOSEN if name in unwanted else column.problem
    if len(reasons) == len(labelled.columns):
        raise LabError(
            " ".join(["No column can be a feature.", *note_on_columns_left_out(reasons)])
        )
    return reasons


def _stretches_of_time(held: Holdout) -> pd.Series | None:
    if held.times is None:
        return None
    earlier = stretches(held.times[~held.is_held_out], TRAINING_STRETCHES)
    later = stretches(held.times[held.is_held_out], HELD_OUT_STRETCHES) + TRAINING_STRETCHES
    return pd.concat([earlier, later]).astype(int)[held.times.index]


def _alike_rows(held: Holdout) -> pd.Series:
    """The largest units of which several are held out."""
    units = [held.together, held.groups, _stretches_of_time(held)]
    several = [u for u in units if u is not None and u[held.is_held_out].nunique() > 1]
    # With fewer stretches of time, an interval would say next to nothing.
    several = [u for u in several if held.times is None or u[held.is_held_out].nunique() >= FOLDS]
    return min(several, key=lambda unit: unit.nunique(), default=held.together)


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
                    f"Too few {kind}s: the {side} data has {count}, and needs at least {fewest}. "
                    f"A repeated row counts once. Held out: {held.description}. Check the "
                    "positive value, bring more rows, or hold out different rows."
                )


def _fold_groups(held: Holdout, truth: pd.Series, seed: int) -> pd.Series:
    """A number for each training row's group."""
    groups = held.together[truth.index]
    for coarser in (held.groups, _stretches_of_time(held)):
        if coarser is not None and coarser.groupby(truth).nunique().min() >= FOLDS:
            groups = coarser[truth.index]
    if groups.groupby(truth).nunique().min() < 2:
        raise LabError(
            "In the training data, all rows of one class belong to a single subject. A model would "
            "learn only to recognise that subject. Bring more subjects."
        )
    return deal_out(groups, truth, seed)
