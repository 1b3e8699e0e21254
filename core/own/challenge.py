"""Beat the hybrid: set a class's predictions beside a run's own."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..errors import LabError, quote
from ..evaluation.metrics import Ranking
from ..formats import listed
from ..progress import Progress, silent
from ..runs.run import Run
from ..tables.any_table import read_any_table
from ..tables.table import heading_key
from .columns import find_column, read_column
from .label import Label
from .run import OwnRun, free_name
from .score_columns import read_scores
from .scores import BACKWARDS_AUC, MOST_MODELS

NAMED_AT_MOST = 8
# As the rows that are handed out write it.
REVERSED = "seems reversed: a higher score must mean a likelier All-Star."
LABEL = Label("all_star", "1", ["0", "1"], pd.Series())


def enter(
    run: Run, held_out: pd.DataFrame, files: Mapping[str, bytes], progress: Progress = silent
) -> OwnRun:
    """`held_out` is what was handed out: the run's rows in order, with an id first.

    A faulty file is named in the notes, and costs the others nothing.
    """
    predictions, notes = run.predictions, []
    table, brought, refused = predictions.table.copy(), [], dict[str, str]()
    for done, (file, content) in enumerate(files.items()):
        progress(done / len(files), "Reading the predictions")
        stem = PurePath(file).name.replace(".csv", "").replace(".xlsx", "")
        try:
            entries = _read_entry(content, held_out)
        except LabError as error:
            notes.append(f"{quote(file)} is left out. {error}")
            refused[free_name(stem, refused)] = str(error).replace("`", "")
            continue
        for column, scores in entries.items():
            name = stem if len(entries) == 1 else f"{stem}: {column}"
            brought.append(free_name(name, [*table, *predictions.models.values()]))
            table[brought[-1]] = scores.to_numpy()
            if _seems_reversed(predictions.truth, scores):
                notes.append(f"{quote(name)} {REVERSED}")

    def precision(name: str) -> float:
        return Ranking(predictions.truth, table[name]).average_precision()

    predictions = replace(
        predictions,
        table=table,
        models={**predictions.models, **{name: name for name in brought}},
        headline=max(brought, key=precision, default=predictions.headline),
        brought=tuple(brought),
    )
    return OwnRun(
        "challenge", run.title, run.settings, run.is_demo, predictions, notes=notes, refused=refused
    )


def _seems_reversed(truth: np.ndarray, scores: pd.Series) -> bool:
    return Ranking(truth, scores).auc() < BACKWARDS_AUC


def _read_entry(content: bytes, held_out: pd.DataFrame) -> dict[str, pd.Series]:
    wanted = held_out.iloc[:, 0]
    table = read_any_table(content, with_column=str(wanted.name)).table
    ids = table.text(find_column(table, str(wanted.name))).str.lower()
    if not ids.isin(wanted).any():
        raise LabError(
            "None of its ids is among the rows that were handed out. For homework, check the "
            "secret word. Otherwise, check the season and the filters."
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
    found = [s for name in added if (s := read_scores(table, read_column(table, name), LABEL))]
    # One model's answer often comes as both classes' probabilities and a predicted label.
    repeats = set(other_classes_columns(found, LABEL))
    if not all(scores.are_labels for scores in found):
        repeats |= {scores.name for scores in found if scores.are_labels}
    chosen = {scores.name: scores.values for scores in found if scores.name not in repeats}
    if added and not chosen:
        table.numbers(added[-1])  # This names the cell that is no number.
    if not 0 < len(chosen) <= MOST_MODELS:
        raise LabError(f"It needs from 1 to {MOST_MODELS} new columns, of scores.")
    for name, values in chosen.items():
        table.refuse(values.isna(), name, "should be a score")
    return {name: values.set_axis(ids)[wanted] for name, values in chosen.items()}


def _named(fault: str, ids: pd.Series, names: pd.Series) -> str:
    shown = [quote(f"{key} ({names[key]})" if key in names.index else key) for key in ids]
    return f"{fault} rows: {listed(shown, NAMED_AT_MOST)}."


def leaderboard(run: Run) -> pd.DataFrame:
    """The entries, the hybrid and the baseline by average precision, with paired 95% intervals."""
    predictions, rows = run.predictions, []
    for model in (*predictions.brought, "hybrid", predictions.baseline):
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


def marks(run: OwnRun) -> pd.DataFrame:
    """A row for each entry, those that could not be marked included."""
    predictions, rows = run.predictions, []
    verdicts = leaderboard(run).set_index("Model")["Verdict"]
    for name in predictions.brought:
        precision = predictions.interval("average_precision", name).value
        gap = predictions.interval("average_precision", name, minus="hybrid")
        verdict = verdicts[name]
        if _seems_reversed(predictions.truth, predictions.table[name]):
            verdict += f". It {REVERSED}"
        rows.append([name, precision, *gap, verdict])
    rows += [[name, *[np.nan] * 4, f"Not marked. {why}"] for name, why in run.refused.items()]
    interval = ["Its 95% interval: from", "Its 95% interval: to"]
    columns = ["Entry", "Average precision", "Minus the hybrid", *interval, "Verdict"]
    return pd.DataFrame(rows, columns=columns).round(3).sort_values("Entry")
