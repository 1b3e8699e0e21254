"""Your own predictions, scores or labelled table. This is `allstar_lab.own`."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import cleandoc
from typing import Any

import pandas as pd

from ..errors import LabError
from ..runs.run import Run
from ..tables.any_table import Source, as_file
from . import study
from .run import OwnRun
from .saved_scores import scores as any_scores
from .saved_scores.challenge import enter, leaderboard
from .settings import ScoreSettings, TrainSettings

__all__ = ["challenge", "leaderboard", "scores", "train"]


def _as_texts(options: Mapping[str, Any]) -> dict[str, Any]:
    """A table's cells are texts, so the year 2024 is too, and `types` can be a dict."""

    def converted(name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            return [f"{column}={kind}" for column, kind in value.items()]
        if isinstance(value, Iterable) and not isinstance(value, str):
            return list(map(str, value))
        return str(value) if name in ("positive", "holdout_from") else value

    return {name: converted(name, value) for name, value in options.items() if value is not None}


def train(table: Source, label: str, positive: object = "", **settings: Any) -> OwnRun:
    """Train the three base models and the hybrid on any table.

    `.notes` says what was held out and left out. `.columns` has each column's type and use. The
    setting `columns` can also be called `features`, and `types` is a dict.
    """
    if "features" in settings and "columns" in settings:
        raise LabError("Give `features` or `columns`, not both. They mean the same.")
    settings.setdefault("columns", settings.pop("features", None))
    settings |= {"label": label, "positive": positive}
    content = as_file(table)
    return study.with_its_table(study.run(content, TrainSettings(**_as_texts(settings))), content)


def scores(
    table: Source | Sequence[Source], truth: str, positive: object = "", **settings: Any
) -> OwnRun:
    """Any classifier's scores. `table` can be a pair, of the scores and then the truth."""
    tables = table if isinstance(table, (list, tuple)) else [table]
    chosen = ScoreSettings(**_as_texts(settings | {"label": truth, "positive": positive}))
    content = tuple(map(as_file, tables))
    return study.with_its_table(any_scores.run(content, chosen), content)


train.__doc__ = f"{cleandoc(train.__doc__ or '')}\n\n{TrainSettings.help_text()}"
scores.__doc__ = f"{scores.__doc__}\n\n{ScoreSettings.help_text()}"


def challenge(run: Run, held_out: pd.DataFrame, entries: Mapping[str, Source]) -> OwnRun:
    """Add predictions for `held_out`, from `allstar_lab.allstars.rows`, to a run, by name.

    Each entry has the id column and a column of scores. `.notes` names any that was faulty.
    """
    return enter(run, held_out, {name: as_file(entry) for name, entry in entries.items()})
