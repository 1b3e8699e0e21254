"""Your own predictions, scores or labelled table. This is `allstar_lab.own`."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..runs.run import Run
from ..tables.saved import Source, content_of
from . import scores as any_scores
from . import study
from .challenge import enter, leaderboard
from .run import OwnRun
from .settings import ScoreSettings, TrainSettings

__all__ = ["challenge", "leaderboard", "scores", "train"]


def _pairs(types: Mapping[str, str] | None) -> tuple[str, ...]:
    return tuple(f"{column}={kind}" for column, kind in (types or {}).items())


def train(
    table: Source,
    label: str,
    positive: object = "",
    *,
    features: Sequence[str] = (),
    use: Sequence[str] = (),
    ignore: Sequence[str] = (),
    types: Mapping[str, str] | None = None,
    date_order: str = "",
    sheet: str = "",
    holdout_share: float = 0.25,
    holdout_column: str = "",
    holdout_as: str = "",
    holdout_values: Sequence[object] = (),
    holdout_from: object = "",
    seed: int = 0,
) -> OwnRun:
    """Train the three base models and the hybrid on any table.

    `.notes` says what was held out and left out. `.columns` has each column's type and use.

    Parameters
    ----------
    label, positive : the column to predict, and the value in it that counts as yes. That can be
        left out for 0/1, yes/no, true/false and +/-.
    features : by default every usable column that does not give the label away.
    use, ignore : columns to add to those, and to leave out.
    types : a column's type, where ours is wrong: "number", "category", "date", "id" or "text".
    date_order : "day-first" or "month-first", for dates such as 01/03/2024.
    sheet : by default a workbook's largest sheet that has the label.
    holdout_share : how much to hold out, at random unless a column decides.
    holdout_column : hold out its latest rows if it has numbers or dates, or else whole groups.
    holdout_as : "period" or "groups", to say which of the two. With no column, whole subjects
        are held out if some column names them, unless this is "rows".
    holdout_values, holdout_from : just these groups of that column, or the period from here on.
    """
    settings = TrainSettings(
        label=label,
        positive=str(positive),
        columns=tuple(features),
        use=tuple(use),
        ignore=tuple(ignore),
        types=_pairs(types),
        date_order=date_order,
        sheet=sheet,
        holdout_share=holdout_share,
        holdout_column=holdout_column,
        holdout_as=holdout_as,
        holdout_values=tuple(map(str, holdout_values)),
        holdout_from=str(holdout_from),
        seed=seed,
    )
    return study.run(content_of(table), settings)


def scores(
    table: Source | Sequence[Source],
    truth: str,
    positive: object = "",
    *,
    columns: Sequence[str] = (),
    flip: Sequence[str] = (),
    types: Mapping[str, str] | None = None,
    sheet: str = "",
) -> OwnRun:
    """Any classifier's scores. A higher one means yes, except in the columns named in `flip`.

    `table` can be a pair, of the scores and then the truth, which are joined on their ids.
    `columns` are by default all that look like scores or predicted labels.
    """
    settings = ScoreSettings(
        label=truth,
        positive=str(positive),
        columns=tuple(columns),
        flip=tuple(flip),
        types=_pairs(types),
        sheet=sheet,
    )
    tables = table if isinstance(table, (list, tuple)) else [table]
    return any_scores.run(tuple(map(content_of, tables)), settings)


def challenge(run: Run, held_out: pd.DataFrame, entries: Mapping[str, Source]) -> OwnRun:
    """Add predictions for `held_out`, from `allstar_lab.allstars.rows`, to a run, by name.

    Each entry has the id column and a column of scores. `.notes` names any that was faulty.
    """
    return enter(run, held_out, {name: content_of(entry) for name, entry in entries.items()})
