"""General charts. Each design is built once with named data, so a redraw only sends rows."""

import textwrap
from typing import Any

import altair as alt
import pandas as pd

from .colours import CLAY, GUIDE, MODEL_COLOURS, SLATE
from .design import (
    LINE_LEGEND,
    ROWS,
    SEASON_TEXT,
    Picture,
    Spec,
    colour_scale,
    dashes,
    finish,
    remembered,
)

# Players' names are long, so a phone has room for only one column of them.
NAMES_LEGEND = LINE_LEGEND.copy()
NAMES_LEGEND["columns"] = {"expr": "windowSize()[0] < 640 ? 1 : 2"}
# This many letters fit across a phone.
CAPTION_WIDTH = 56


def line_chart(
    rows: pd.DataFrame, title: str, *, points: bool = False, x_format: str = ""
) -> Picture:
    """Columns, in order: the series, x and y. Their names label the axes.

    An x named "Season" holds the years in which NBA seasons end, and is written as 1997-98.
    """
    series, x, y = rows.columns[:3]
    kind = "T" if pd.api.types.is_datetime64_any_dtype(rows[x]) else "Q"
    spec = _lines(tuple(rows[series].unique()), x, kind, y, points, x_format)
    return Picture(spec, title, {"rows": rows.iloc[:, :3].set_axis(["series", "x", "y"], axis=1)})


@remembered
def _lines(names: tuple[str, ...], x: str, kind: str, y: str, points: bool, x_format: str) -> Spec:
    axis = alt.Axis(format=x_format, tickMinStep=1) if x_format else alt.Axis()
    if kind == "T" and not x_format:
        axis = alt.Axis(format="%-d %b", labelSeparation=12)
    place = alt.Tooltip(f"x:{kind}", title=x)
    chart = alt.Chart(ROWS)
    if x == "Season":
        axis = alt.Axis(labelExpr=SEASON_TEXT.format("datum.value"), tickMinStep=1)
        chart = chart.transform_calculate(season=SEASON_TEXT.format("datum.x"))
        place = alt.Tooltip("season:N", title=x)
    y_axis = alt.Axis(format="%") if y == "Chance" else alt.Axis()
    base = chart.encode(
        x=alt.X(f"x:{kind}", title=x, axis=axis, scale=alt.Scale(zero=False, nice=False)),
        y=alt.Y("y:Q", title=y, axis=y_axis, scale=alt.Scale(zero=False)),
        color=alt.Color("series:N", scale=colour_scale(names), legend=NAMES_LEGEND),
    )
    dots = base.mark_circle(size=45, opacity=float(points)).encode(
        tooltip=[
            alt.Tooltip("series:N", title="Series"),
            place,
            alt.Tooltip("y:Q", title=y, format=".3f"),
        ]
    )
    # The legend takes its room from the chart.
    height = 320 + 22 * len(names)
    return finish(
        base.mark_line().encode(strokeDash=dashes("series:N", names).legend(NAMES_LEGEND)) + dots,
        height,
    )


def interval_chart(intervals: dict[str, Any], axis: str, title: str) -> Picture:
    """A dot and its 95% interval for each name. An axis named "Difference..." marks zero."""
    rows = pd.DataFrame(intervals.values(), columns=["value", "low", "high"])
    spec = _intervals(tuple(intervals), axis)
    return Picture(spec, title, {"rows": rows.assign(name=list(intervals))})


@remembered
def _intervals(names: tuple[str, ...], axis: str) -> Spec:
    is_models = any(name in MODEL_COLOURS for name in names)
    base = alt.Chart(ROWS).encode(
        y=alt.Y(
            "name:N",
            sort=list(names),
            title=None,
            axis=alt.Axis(labelOverlap=False, labelLimit=400),
        ),
        color=alt.Color("name:N", scale=colour_scale(names), legend=None)
        if is_models
        else alt.value(SLATE),
        tooltip=[
            "name:N",
            *(alt.Tooltip(f"{f}:Q", format=".3f") for f in ("value", "low", "high")),
        ],
    )
    x = alt.X("low:Q", title=axis, scale=alt.Scale(zero=False))
    bars = base.mark_rule(strokeWidth=3).encode(x=x, x2="high:Q")
    dots = base.mark_circle(size=130, opacity=1).encode(x="value:Q")
    zero = alt.Chart(ROWS).mark_rule(color=GUIDE, aria=False).encode(x=alt.datum(0))
    return finish(
        zero + bars + dots if axis.startswith("Difference") else bars + dots, 30 * len(names) + 70
    )


def bar_chart(values: pd.Series, axis: str, title: str) -> Picture:
    """Horizontal bars in the order given: one colour above zero and another below."""
    rows = pd.DataFrame({"name": values.index, "value": values.to_numpy()})
    return Picture(_bars(len(rows), axis), title, {"rows": rows})


@remembered
def _bars(count: int, axis: str) -> Spec:
    chart = (
        alt.Chart(ROWS)
        .mark_bar()
        .encode(
            x=alt.X("value:Q", title=axis),
            y=alt.Y(
                "name:N",
                sort=None,
                title=None,
                axis=alt.Axis(labelOverlap=False, labelLimit=400, minExtent=150),
            ),
            color=alt.condition("datum.value >= 0", alt.value(SLATE), alt.value(CLAY)),
            tooltip=["name:N", alt.Tooltip("value:Q", title=axis, format=".3f")],
        )
    )
    return finish(chart, 26 * count + 70)


def captioned_bars(values: pd.Series, axis: str, title: str) -> Picture:
    """Like `bar_chart`, for names that are whole phrases. Each stands above its bar."""
    captions = [textwrap.fill(name, CAPTION_WIDTH) for name in values.index]
    lines = pd.Series([caption.count("\n") + 1 for caption in captions])
    # In lines of text from the top. A bar takes one line.
    bottom = (lines + 1).cumsum()
    rows = pd.DataFrame({"name": captions, "value": values.to_numpy(), "top": bottom - lines - 1})
    rows = rows.assign(bar_top=bottom - 0.95, bar_bottom=bottom - 0.3)
    return Picture(_captioned_bars(int(bottom.max()), axis), title, {"rows": rows})


@remembered
def _captioned_bars(lines: int, axis: str) -> Spec:
    down = alt.Scale(domain=[lines, 0], nice=False)
    bars = (
        alt.Chart(ROWS)
        .mark_rect()
        .encode(
            x=alt.X("value:Q", title=axis, axis=alt.Axis(grid=False)),
            x2=alt.datum(0),
            y=alt.Y("bar_top:Q", scale=down, axis=None),
            y2="bar_bottom:Q",
            color=alt.condition("datum.value >= 0", alt.value(SLATE), alt.value(CLAY)),
            tooltip=["name:N", alt.Tooltip("value:Q", title=axis, format=".1f")],
        )
    )
    captions = (
        alt.Chart(ROWS)
        .mark_text(
            align="left",
            baseline="top",
            lineBreak="\n",
            fontSize=14,
            lineHeight=17,
            color="currentColor",
        )
        .encode(x=alt.value(0), y=alt.Y("top:Q", scale=down, axis=None), text="name:N")
    )
    return finish(bars + captions, 17 * lines + 70)
