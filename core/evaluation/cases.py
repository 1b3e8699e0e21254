"""The rows behind a run's predictions, and the groups into which their columns split them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd

from ..errors import LabError
from ..formats import season_name
from ..models.hybrid import COMBINERS
from ..progress import Progress, silent
from .learning_curve import Learner, LearningCurve, learning_curve
from .predictions import Predictions

MOST_GROUPS, MOST_PLAIN_NUMBERS = 40, 6
BLANK, OTHERS = "Blank", "All others"


@dataclass(frozen=True, eq=False)
class Cases:
    """A run does not carry these, since they are large. Its study makes them again when asked."""

    # Every column that is known of each case, indexed by the predictions' keys.
    rows: pd.DataFrame
    # The columns' names on screen. If there are any, the page offers only these.
    names: Mapping[str, str] = field(default_factory=dict)
    learner: Learner | None = None
    # The key in `rows` of each unscored positive, by its group and its name.
    unscored: Mapping[tuple[Any, str], Hashable] = field(default_factory=dict)

    def rows_of(
        self, keys: Sequence[Hashable], unscored: Sequence[tuple[Any, str]]
    ) -> pd.DataFrame:
        found = [*keys, *(self.unscored.get(case, -1) for case in unscored)]
        return self.rows.reindex(found).reset_index(drop=True)


def descriptions(predictions: Predictions) -> Cases:
    """For a run that has nothing but its table of predictions."""
    scores = [predictions.truth_column, *predictions.models, *COMBINERS]
    rows = predictions.table.drop(columns=scores, errors="ignore")
    return Cases(rows.set_axis(list(predictions.keys[0])))


def curve_of(
    make_cases: Callable[[Any], Cases] | None, settings: Any, noun: str, progress: Progress = silent
) -> LearningCurve:
    if not (learner := make_cases and make_cases(settings).learner):
        raise LabError("These scores come with no single set of training data to try amounts of.")
    return learning_curve(learner, noun, progress)


@dataclass(frozen=True, eq=False)
class Splits:
    """Every column that is worth splitting by, at one byte for each case."""

    members: pd.DataFrame
    names: dict[str, str]


def splits_of(
    make_cases: Callable[[Any], Cases], settings: Any, keys: Any, progress: Progress = silent
) -> Splits:
    progress(0.0, "Forming the groups")
    cases = make_cases(settings)
    rows = cases.rows_of(*keys)
    names = {name: label for name, label in cases.names.items() if name in rows}
    names = names or {name: name for name in rows}
    members = pd.DataFrame({name: into_groups(rows[name]) for name in names})
    # A column of ids has nearly everyone among the others.
    useful = [
        name
        for name, groups in members.items()
        if groups.nunique() > 1
        and groups.eq(OTHERS).mean() < 0.8
        and groups.nunique() < len(groups) / 2
    ]
    return Splits(members[useful], {name: names[name] for name in useful})


def held_out_groups(
    make_cases: Callable[[Any], Cases],
    settings: Any,
    keys: tuple[Any, Any],
    name: str,
    progress: Progress = silent,
) -> pd.Series:
    """The held-out cases' groups, as the tested cases form them. `keys` has those of both."""
    cases = make_cases(settings)
    held_out, tested = (cases.rows_of(*its_keys)[name] for its_keys in keys)
    return into_groups(held_out, like=tested)


def into_groups(values: pd.Series, like: pd.Series | None = None) -> pd.Series:
    """A category as it is, and a number or a date in a few plain ranges.

    The groups are those of `like`, if it is given. Then a value that fits none is blank.
    """
    values, like = (_plain(column) for column in (values, values if like is None else like))
    if like.name == "season" and like.dtype.kind == "f":
        groups = _ranges(values, like, lambda year: season_name(int(year)), round)
    elif like.dtype.kind == "M":
        groups = _ranges(values, like, lambda day: f"{day:%Y-%m-%d}", pd.Timestamp.normalize)
    elif like.dtype.kind == "f":
        # The ends are rounded to about the width of a range, which keeps them short.
        width = like.quantile(0.75) - like.quantile(0.25) or like.std()
        digits = -int(np.floor(np.log10(width / 1.5))) if width > 0 else 0
        digits = min(digits, 0) if _is_whole(like) else digits
        groups = _ranges(values, like, "{:z.10g}".format, lambda end: round(end, digits))
    else:
        largest = like.value_counts().index[:MOST_GROUPS]
        groups = values.where(values.isin(largest) | values.isna(), OTHERS)
        groups = groups.astype(pd.CategoricalDtype(dict.fromkeys([*sorted(largest), OTHERS])))
    if BLANK not in groups.cat.categories:
        groups = groups.cat.add_categories(BLANK)
    return groups.fillna(BLANK).cat.remove_unused_categories()


def _plain(values: pd.Series) -> pd.Series:
    """Floats, dates or texts."""
    values = values.infer_objects()
    if values.dtype.kind in "iuf":
        return values.astype(float).where(np.isfinite(values))
    if values.dtype == bool:
        return values.map({True: "Yes", False: "No"})
    return values if values.dtype.kind == "M" else values.astype("str").replace("", None)


def _is_whole(values: pd.Series) -> bool:
    return values.dtype.kind == "f" and not (values.dropna() % 1).any()


def _ranges(
    values: pd.Series, like: pd.Series, text: Callable[[Any], str], rounded: Callable[[Any], Any]
) -> pd.Series:
    """About a quarter of `like` in each. A range holds its lower end."""
    if like.nunique() <= MOST_PLAIN_NUMBERS:
        names = {value: text(value) for value in sorted(like.dropna().unique())}
        return values.map(names).astype(pd.CategoricalDtype(dict.fromkeys(names.values())))
    ends = sorted({rounded(end) for end in like.quantile([0.25, 0.5, 0.75])})
    # Where most cases share one value, such as 0, they are a range of their own.
    ends = [end for end in ends if end > like.min()] or [like[like > like.min()].min()]

    def span(low: Any, high: Any) -> str:
        if _is_whole(like):
            return " to ".join(dict.fromkeys([text(low), text(high - 1)]))
        return f"{text(low)} to under {text(high)}"

    is_time = like.dtype.kind == "M" or like.name == "season"
    first, last = ("Before {}", "{} or later") if is_time else ("Under {}", "{} or more")
    middle = starmap(span, pairwise(ends))
    labels = [first.format(text(ends[0])), *middle, last.format(text(ends[-1]))]
    places = np.where(values.isna(), -1, sum((values >= end).astype(int) for end in ends))
    return pd.Series(pd.Categorical.from_codes(places, labels), values.index)
