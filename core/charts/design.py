"""A chart's design and its rows, kept apart so that a redraw builds nothing."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from typing import Any

import altair as alt
import pandas as pd

from .colours import MODEL_COLOURS, PLAIN_COLOURS

Spec = dict[str, Any]

DASHES = ([1, 0], [10, 5], [3, 4], [14, 4, 3, 4], [6, 8])
# Large enough for the back of a room.
LEGIBLE: Spec = {
    "axis": {"labelFontSize": 15, "titleFontSize": 16},
    "legend": {"labelFontSize": 15, "symbolStrokeWidth": 3.5},
    "line": {"strokeWidth": 3.5},
}
# Two legends side by side are too wide for a phone. Altair does not know this setting of Vega's.
ON_A_PAGE = LEGIBLE | {"legend": LEGIBLE["legend"] | {"layout": {"direction": "vertical"}}}
ROWS = alt.NamedData("rows")
# A limit of 0 means that no name is cut short.
LEGEND = alt.Legend(title=None, orient="bottom", columns=3, labelLimit=0, offset=6)
LINE_LEGEND = alt.Legend(
    title=None,
    orient="bottom",
    columns=2,
    labelLimit=0,
    symbolType="stroke",
    symbolSize=900,
    columnPadding=24,
)
SEASON_TEXT = "({0} - 1) + '-' + slice('' + {0}, 2)"
remembered = lru_cache(maxsize=256)


def colour_scale(names: Iterable[str]) -> alt.Scale:
    """A model keeps its colour on every page; other series take the plain ones."""
    domain = list(names)
    others = [name for name in domain if name not in MODEL_COLOURS]
    colours = MODEL_COLOURS | dict(zip(others, cycle(PLAIN_COLOURS), strict=False))
    return alt.Scale(domain=domain, range=[colours[name] for name in domain])


def dashes(field: str, names: Sequence[str]) -> alt.StrokeDash:
    # When the colours start again, the dashes start one further on.
    patterns = [DASHES[(n + n // len(PLAIN_COLOURS)) % len(DASHES)] for n in range(len(names))]
    return alt.StrokeDash(
        field, scale=alt.Scale(domain=list(names), range=patterns), legend=LINE_LEGEND
    )


def finish(chart: Any, height: int) -> Spec:
    spec: Spec = chart.properties(height=height).to_dict()
    return spec | {"config": ON_A_PAGE}


@dataclass(frozen=True, eq=False)
class Picture:
    spec: Spec
    title: str
    datasets: Mapping[str, pd.DataFrame]

    def to_altair(self) -> alt.TopLevelMixin:
        rows = {
            name: json.loads(table.to_json(orient="records"))
            for name, table in self.datasets.items()
        }
        return alt.Chart.from_dict(
            self.spec | {"title": self.title, "width": 600, "datasets": rows, "config": LEGIBLE}
        )
