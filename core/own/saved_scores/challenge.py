"""Beat the hybrid: set a class's predictions beside a run's own."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...evaluation.metrics import Ranking
from ...formats import listed
from ...progress import Progress, silent
from ...runs.run import Run
from ...tables.table import Table, heading_key
from ..reading.columns import find_column, read_column
from ..reading.files import File, read_content, sheet_with
from ..reading.label import Label
from ..run import OwnRun, free_name
from .positive_class import for_the_positive_class
from .score_columns import Scores, read_scores
from .scores import BACKWARDS_AUC

NAMED_AT_MOST = 8
# As the rows that are handed out write it.
REVERSED = "seems reversed: a higher score must mean a likelier All-Star."
FILE_ENDING = re.compile(r"(?i)(\.(csv|tsv|txt|xlsx?))+$")
# Headings that can only mean the answer. `1` is scikit-learn's column for the positive class.
ANSWER_HEADING = re.compile(r"(?i)(y.?)?(scores?|prob(a|ability)?|pred(iction|icted)?)|all.?star|1")


@dataclass(frozen=True, eq=False, repr=False)
class ChallengeRun(OwnRun):
    # The heading of the column that each entry was marked on.
    marked_columns: dict[str, str] = field(default_factory=dict)


def enter(
    run: Run, held_out: pd.DataFrame, files: Mapping[str, File], progress: Progress = silent
) -> ChallengeRun:
    """`held_out` is what was handed out: the run's rows in order, with an id first.

    Each file is one entry. A faulty file is named in the notes, and costs the others nothing.
    """
    predictions, (authors, notes) = run.predictions, _latest_files(files)
    table, marked, refused = predictions.table.copy(), dict[str, str](), dict[str, str]()
    for done, (file, author) in enumerate(authors.items()):
        progress(done / len(authors), "Reading the predictions")
        name = free_name(author, [*table, *predictions.models.values(), *refused])
        try:
            scores, others = _read_entry(files[file], held_out, predictions.truth)
        except LabError as error:
            notes.append(f"{quote(file)} is left out. {error}")
            refused[name] = str(error).replace("`", "")
            continue
        table[name], marked[name] = scores.values.to_numpy(), scores.name
        if others and not ANSWER_HEADING.fullmatch(scores.name):
            notes.append(
                f"{quote(name)} is marked on its column {quote(scores.name)}, and not on "
                f"{listed([*map(quote, others)], NAMED_AT_MOST)}. To mark another column, give it "
                "the heading `score`."
            )
        if _seems_reversed(predictions.truth, scores.values):
            notes.append(f"{quote(name)} {REVERSED}")

    def precision(name: str) -> float:
        return Ranking(predictions.truth, table[name]).average_precision()

    predictions = replace(
        predictions,
        table=table,
        models={**predictions.models, **{name: name for name in marked}},
        headline=max(marked, key=precision, default=predictions.headline),
        user_models=tuple(marked),
    )
    return ChallengeRun(
        # A report credits a study's sources, and a homework has none.
        "homework" if run.study == "homework" else "challenge",
        run.title,
        run.settings,
        run.is_demo,
        predictions,
        notes=notes,
        refused=refused,
        marked_columns=marked,
    )


def _latest_files(files: Mapping[str, File]) -> tuple[dict[str, str], list[str]]:
    """Each author's last file, with his name, and a note for each file that it replaces."""
    latest, notes = dict[str, str](), []
    for file in files:
        # The folder counts, because `ann/answers.csv` is no correction of `bo/answers.csv`.
        author = FILE_ENDING.sub("", file).casefold()
        if author in latest:
            notes.append(f"{quote(file)} replaces {quote(latest[author])}.")
        latest[author] = file
    stems = {file: FILE_ENDING.sub("", PurePath(file).name) for file in latest.values()}
    shared = {stem for stem, count in Counter(stems.values()).items() if count > 1}
    return {file: file if stem in shared else stem for file, stem in stems.items()}, notes


def _seems_reversed(truth: np.ndarray, scores: pd.Series) -> bool:
    return Ranking(truth, scores).auc() < BACKWARDS_AUC


def _read_entry(
    content: File, held_out: pd.DataFrame, truth: np.ndarray
) -> tuple[Scores, list[str]]:
    """The scores in the order of `held_out`, and the other columns that could have been meant."""
    wanted = held_out.iloc[:, 0]
    table = read_content(content, choose=sheet_with(str(wanted.name))).table
    ids = table.text(find_column(table, str(wanted.name))).str.lower()
    if not ids.isin(wanted).any():
        raise LabError(
            "None of its ids is among the rows that were handed out. For homework, check the "
            "secret word, and mark it with the version of All-Star Lab that set it. Otherwise, "
            "check the season and the filters."
        )
    faults = {
        "Missing": wanted[~wanted.isin(ids)],
        "Repeated": ids[ids.duplicated()].drop_duplicates(),
        "Unknown": ids[~ids.isin(wanted)].drop_duplicates(),
    }
    names = held_out.set_index(wanted.name).get("player", pd.Series())
    if messages := [_named(fault, rows, names) for fault, rows in faults.items() if len(rows)]:
        raise LabError(" ".join(messages))
    handed_out = set(map(heading_key, held_out))
    added = [name for name in table.cells if heading_key(name) not in handed_out]
    label = Label("all_star", "1", ["0", "1"], ids.map(pd.Series(truth, wanted, dtype=int)))
    scores, *others = _likeliest_answer_first(table, added, label)
    table.refuse(~np.isfinite(scores.values), scores.name, "should be a score")
    rivals = [other.name for other in others if not other.are_labels]
    return replace(scores, values=scores.values.set_axis(ids)[wanted]), rivals


def _as_scores(table: Table, name: str, label: Label) -> Scores | None:
    scores = read_scores(table, read_column(table, name), label)
    if scores or not ANSWER_HEADING.fullmatch(name):
        return scores
    # A blank or damaged answer still counts, so that no feature is marked in its place.
    numbers = table.parsed(name)
    is_words = np.isinf(numbers).all() and heading_key(name) != "score"
    return None if is_words else Scores(name, numbers, are_labels=False)


def _likeliest_answer_first(table: Table, added: list[str], label: Label) -> list[Scores]:
    """A student's own features may stand beside his scores. Doing well makes none the answer."""
    found = [scores for name in added if (scores := _as_scores(table, name, label))]
    if added and not found:
        table.numbers(added[-1])  # This names the cell that is no number.
    if not found:
        raise LabError("It needs a new column of numbers, with the heading `score`.")
    answers = [scores.name for scores in found if ANSWER_HEADING.fullmatch(scores.name)]
    found, other_class = for_the_positive_class(found, label, answers, flipped=[])
    picks = [s.values for s in found if s.are_labels and ANSWER_HEADING.fullmatch(s.name)]

    def signs(scores: Scores) -> tuple[bool, ...]:
        is_graded, values = not scores.are_labels, scores.values
        is_called_the_answer = bool(ANSWER_HEADING.fullmatch(scores.name))
        decides_the_picks = any(values[p == 1].min() >= values[p == 0].max() for p in picks)
        return (
            is_graded and heading_key(scores.name) == "score",
            is_graded and is_called_the_answer,
            is_graded and decides_the_picks,
            scores.are_probabilities and scores.is_named_as_a_score,
            is_called_the_answer,
            scores.are_probabilities or scores.is_named_as_a_score,
            is_graded,
        )

    candidates = [scores for scores in found if scores.name not in other_class]
    # Among equals the last column leads, because scores are made after features.
    return sorted(candidates, key=signs)[::-1]


def _named(fault: str, ids: pd.Series, names: pd.Series) -> str:
    shown = [quote(f"{key} ({names[key]})" if key in names.index else key) for key in ids]
    return f"{fault} rows: {listed(shown, NAMED_AT_MOST)}."


def leaderboard(run: Run) -> pd.DataFrame:
    """The entries, the hybrid and the baseline by average precision, with paired 95% intervals."""
    predictions, rows = run.predictions, []
    for model in (*predictions.user_models, "hybrid", predictions.baseline):
        precision = predictions.interval("average_precision", model)
        lead = predictions.interval("average_precision", model, minus="hybrid")
        verdict = "No clear difference"
        if lead.low > 0 or lead.high < 0:
            verdict = "Ahead" if lead.value > 0 else "Behind"
        against = ["", ""] if model == "hybrid" else [str(lead), verdict]
        rows.append([predictions.models[model], precision.value, *against])
    columns = ["Model", "Average precision", "Minus the hybrid", "Verdict"]
    return pd.DataFrame(rows, columns=columns).sort_values(
        columns[1], ascending=False, ignore_index=True
    )


def marks(run: ChallengeRun) -> pd.DataFrame:
    """A row for each entry, those that could not be marked included."""
    predictions, rows = run.predictions, []
    verdicts = leaderboard(run).set_index("Model")["Verdict"]
    for name in predictions.user_models:
        precision = predictions.interval("average_precision", name).value
        gap = predictions.interval("average_precision", name, minus="hybrid")
        verdict = verdicts[name]
        if _seems_reversed(predictions.truth, predictions.table[name]):
            verdict += f". It {REVERSED}"
        rows.append([name, precision, *gap, verdict, run.marked_columns[name]])
    rows += [[name, *[np.nan] * 4, f"Not marked. {why}", ""] for name, why in run.refused.items()]
    interval = ["Its 95% interval: from", "Its 95% interval: to"]
    columns = ["Entry", "Average precision", "Minus the hybrid", *interval, "Verdict", "Column"]
    return pd.DataFrame(rows, columns=columns).round(3).sort_values("Entry")
