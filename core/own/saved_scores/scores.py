"""Any classifier's scores, from a table that also has the truth."""

import pandas as pd

from ...errors import LabError, quote
from ...evaluation.metrics import Ranking
from ...evaluation.predictions import Predictions
from ...evaluation.scale import scale_of
from ...formats import counted
from ...progress import Progress, silent
from ..reading.files import Content
from ..reading.labelled import (
    Labelled,
    note_on_columns_left_out,
    note_on_rows_left_out,
    read_labelled,
)
from ..run import BASELINE, GROUP, WORDS, OwnRun, column_report, free_name, predictions_table
from ..settings import ScoreSettings
from ..splitting.split import NOT_CHOSEN
from ..splitting.subjects import kept_together, plain_subjects
from .positive_class import for_the_positive_class
from .score_columns import Scores, best_first, read_scores, seeming_features

MOST_MODELS = 12
BACKWARDS_AUC = 0.4
SEEMS_A_FEATURE = (
    "it seems to be a feature, and not to be a score. If it comes from a weak model, choose it "
    "under Columns, or with the option `use`"
)


def run(content: Content, settings: ScoreSettings, progress: Progress = silent) -> OwnRun:
    progress(0.0, "Reading your table")
    labelled = read_labelled(content, settings)
    chosen, reasons = _choose(labelled, settings)
    flipped, notes = labelled.find(settings.flip), list(labelled.notes)
    lacks_a_score = pd.concat([scores.values for scores in chosen], axis=1).isna().any(axis=1)
    truth = labelled.label.truth[~lacks_a_score]
    if truth.nunique() < 2:
        raise LabError("The rows that have every score are not of both classes. Use fewer columns.")
    notes += [note for scores in chosen for note in labelled.columns[scores.name].note_on_strays()]
    notes += note_on_rows_left_out(lacks_a_score, "a blank score")

    models = pd.DataFrame(index=truth.index)
    for scores in chosen:
        name, values = scores.name, scores.values[truth.index]
        if name in flipped:
            is_a_share = scores.are_probabilities or scores.are_labels
            name, values = (f"1 - {name}", 1 - values) if is_a_share else (f"Minus {name}", -values)
            # The subtraction leaves 0.29999... where 0.3 is meant.
            values = values.round(15)
        models[free_name(name, ["row", "truth", GROUP, BASELINE, *models])] = values
        notes += _notes_on(scores, values, truth, is_flipped=scores.name in flipped)
    notes += note_on_columns_left_out({n: why for n, why in reasons.items() if why != NOT_CHOSEN})
    notes.insert(
        0, f"{labelled.label.meaning} That is {truth.sum():,} of {counted(len(truth), 'row')}."
    )

    if subjects := plain_subjects(labelled):
        notes.append(
            f"{subjects.source} seems to name a subject with several rows, such as a patient with "
            "several visits. So the intervals keep each subject's rows together."
        )
    groups = kept_together(pd.Series(range(len(truth)), truth.index), subjects)
    ids = labelled.ids_with(subjects.column if subjects else "")

    predictions = Predictions(
        predictions_table(labelled, ids, models.assign(**{BASELINE: truth.mean()}), groups),
        truth_column="truth",
        models={name: name for name in models} | {BASELINE: "Base rate"},
        headline=models.columns[0],
        baseline=BASELINE,
        labels=labelled.row_names[truth.index].reset_index(drop=True),
        words=WORDS,
        group_column=GROUP if subjects else "",
        user_models=tuple(models),
        population=labelled.population,
        key_column="row",
    )
    report = column_report(labelled, reasons)
    used = tuple(scores.name for scores in chosen)
    return OwnRun(
        "scores",
        "Your scores",
        settings,
        False,
        predictions,
        report,
        notes=notes,
        columns_used=used,
    )


def _choose(labelled: Labelled, settings: ScoreSettings) -> tuple[list[Scores], dict[str, str]]:
    """The columns to judge, the leading one first, and why each of the others is left out."""
    named, ignored = labelled.find(settings.columns), labelled.find(settings.ignore)
    flipped, truth = labelled.find(settings.flip), labelled.label.truth
    insisted = [*named, *labelled.find(settings.use), *flipped]
    found, reasons = [], {}
    for name, column in labelled.columns.items():
        if scores := read_scores(labelled.table, column, labelled.label):
            found.append(scores)
        else:
            reasons[name] = column.problem or "it holds neither numbers nor predicted labels"
            if name in insisted:
                raise LabError(f"{quote(name)} cannot be a score, because {reasons[name]}.")
    # Columns that were not chosen can still show what a chosen one means.
    found, doubts = for_the_positive_class(found, labelled.label, insisted, flipped)
    doubts = {s.name: why for s in found if (why := _doubt(labelled, s))} | doubts
    if others := [scores for scores in found if scores.name not in doubts]:
        doubts |= dict.fromkeys(seeming_features(others, truth), SEEMS_A_FEATURE)
    reasons |= {name: why for name, why in doubts.items() if name not in insisted}
    unwanted = [name for name in labelled.columns if named and name not in insisted]
    reasons |= dict.fromkeys([*ignored, *unwanted], NOT_CHOSEN)

    chosen = best_first([scores for scores in found if scores.name not in reasons], truth)
    if not chosen:
        advice = (
            "A column of scores is needed beside the truth. If it is here, choose it under "
            "Columns, or with the option `columns`. If it is in another file, give both files, or "
            "choose that one under “Join it to”."
        )
        raise LabError(" ".join([advice, *note_on_columns_left_out(reasons)]))
    if len(chosen) > MOST_MODELS:
        raise LabError(f"There are {len(chosen)} columns of scores. Choose up to {MOST_MODELS}.")
    # Those that the user named come first, in his order.
    chosen.sort(key=lambda s: named.index(s.name) if s.name in named else len(named))
    return chosen, reasons


def _doubt(labelled: Labelled, scores: Scores) -> str:
    """Why a column that could be a score is not taken for one unless the user says so."""
    if scores.is_named_as_a_score:
        return ""
    if scores.is_about_the_case:
        return SEEMS_A_FEATURE
    if scores.values.isna().any() and not scores.are_probabilities:
        return "it has blanks, and may not be a score"
    return labelled.columns[scores.name].problem


def _notes_on(scores: Scores, values: pd.Series, truth: pd.Series, is_flipped: bool) -> list[str]:
    name, scale = quote(scores.name), scale_of(values.to_numpy())
    notes = [f"{name} {scores.note}."] if scores.note else []
    if scores.are_labels:
        notes.append(
            f"{name} holds predicted labels, not scores. They count as 1 and 0, so moving the "
            "threshold does not change them."
        )
    if not scale.is_probability:
        notes.append(f"{name} is not a probability, so the threshold uses its own scale.")
    if is_flipped and not scale.is_probability:
        notes.append(f"Flipped, a threshold of -5 picks the rows where {name} is 5 or less.")
    if scale.is_logarithmic:
        notes.append(f"Nearly all values of {name} are very small, so its scale is logarithmic.")
    if scale.crowded_ends:
        notes.append(f"Many values of {name} lie very near 0 or 1, so those ends are stretched.")
    if scores.are_probabilities and values.min() >= 0.5 > truth.mean():
        notes.append(
            f"No value of {name} is below 0.5, so it may be the probability of the predicted "
            "class. If so, these scores mean nothing: add the column of predicted labels."
        )
    if Ranking(truth, values).auc() < BACKWARDS_AUC:
        notes.append(
            f"Flipped, {name} is higher for the negative rows. It may be better not to flip it."
            if is_flipped
            else f"{name} is higher for the negative rows. If a lower score means yes, flip it "
            "(under Columns, or with the option `flip`). "
            "Otherwise, check the positive value."
        )
    return notes
