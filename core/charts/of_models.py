"""Pictures of the trained models: their maps, their complexity, a tree, and the MLP's neurons."""

import math

import altair as alt
import numpy as np
import pandas as pd

from ..evaluation.base_model_details import Node
from ..evaluation.learning_curve import LearningCurve
from ..evaluation.predictions import Words
from ..evaluation.training_steps import GRID, TrainingSteps
from ..formats import counted
from ..models.hybrid import HYBRID_NAMES
from .colours import CLAY, GUIDE, MODEL_COLOURS, SLATE
from .design import (
    LEGEND,
    LINE_LEGEND,
    ROWS,
    Picture,
    Spec,
    colour_scale,
    dashes,
    finish,
    remembered,
)

SIDES = ["Training", "Held out"]


def maps(trained: TrainingSteps, step: int, threshold: float, held_out: bool) -> alt.HConcatChart:
    """The four maps for a notebook. The page draws them itself, so that they can move."""
    (xs, ys), (x_name, y_name) = trained.axes, trained.data.feature_names
    x = alt.X("x:Q", title=x_name, scale=alt.Scale(domain=[xs[0], xs[-1]], nice=False))
    y = alt.Y("y:Q", title=y_name, scale=alt.Scale(domain=[ys[0], ys[-1]], nice=False))
    dots = trained.dots.loc[trained.dots["held_out"] == held_out, ["x", "y", "truth", "name"]]
    cases = alt.Chart(dots).mark_circle(clip=True, color="#1b2430")
    cases = cases.encode(
        x=x,
        y=y,
        size=alt.condition("datum.truth", alt.value(20), alt.value(6)),
        opacity=alt.condition("datum.truth", alt.value(0.9), alt.value(0.3)),
        tooltip="name:N",
    )
    charts = []
    for model in trained.frames:
        name, chances = HYBRID_NAMES[model], trained.map_of(model, step)
        picked = chances >= round(threshold, 2)
        is_edge = picked[:-1, :-1] != picked[1:, 1:]
        row, column = np.indices((GRID - 1, GRID - 1)).reshape(2, -1)
        cells = pd.DataFrame(
            {"x": xs[column], "x2": xs[column + 1], "y": ys[row], "y2": ys[row + 1]}
        )
        cells = cells.assign(Probability=chances[row, column], edge=is_edge[row, column]).round(5)
        shade = alt.Color("Probability:Q").scale(
            domain=[0, 1], range=["white", MODEL_COLOURS[name]]
        )
        colour = alt.Chart(cells).mark_rect().encode(x=x, x2="x2", y=y, y2="y2", color=shade)
        contour = (
            alt.Chart(cells[cells["edge"]]).mark_square(size=9, color="black").encode(x=x, y=y)
        )
        score = trained.precisions[model][step - 1, int(held_out)]
        title = alt.Title(name, subtitle=f"{SIDES[held_out]}: average precision {score:.2f}")
        charts.append((colour + contour + cases).properties(title=title, width=220, height=220))
    return alt.hconcat(*charts).resolve_scale(color="independent")


def learning_curves(curve: LearningCurve, axis: str) -> Picture:
    rows = pd.concat(
        curve.table[["cases"]].assign(model=name, side=side, score=curve.table[f"{model}_{ending}"])
        for model, name in curve.models.items()
        for ending, side in zip(("training", "held_out"), SIDES, strict=True)
    )
    spec = _learning_curves(tuple(curve.models.values()), axis)
    return Picture(spec, "The two scores, as the training data grows", {"rows": rows})


@remembered
def _learning_curves(names: tuple[str, ...], axis: str) -> Spec:
    base = alt.Chart(ROWS).encode(
        x=alt.X("cases:Q", title=axis),
        y=alt.Y("score:Q", title="Average precision", scale=alt.Scale(zero=False)),
        color=alt.Color("model:N", scale=colour_scale(names), legend=LEGEND),
    )
    lines = base.mark_line(strokeWidth=2).encode(strokeDash=dashes("side:N", SIDES[::-1]))
    # The leading model is thicker and on top, because another often runs along it.
    lines += lines.mark_line(strokeWidth=5).transform_filter(alt.datum.model == names[0])
    tooltip = ["model:N", "side:N", "cases:Q", alt.Tooltip("score:Q", format=".3f")]
    return finish(lines + base.mark_circle(size=60, opacity=1).encode(tooltip=tooltip), 400)


def complexity(curves: pd.DataFrame, model: str, axis: str, chosen: int) -> Picture:
    rows = curves[curves["model"] == model]
    spec = _complexity(
        axis, tuple(rows["value"]), math.floor(10 * curves[SIDES].min(axis=None)) / 10
    )
    long = rows.melt("value", SIDES, "side", "score")
    return Picture(spec, HYBRID_NAMES[model], {"rows": long, "now": long[long["value"] == chosen]})


@remembered
def _complexity(axis: str, order: tuple[int, ...], lowest: float) -> Spec:
    place = {
        "x": alt.X("value:O", title=axis, sort=list(order), axis=alt.Axis(labelAngle=0)),
        "y": alt.Y("score:Q", title="Average precision", scale=alt.Scale(domain=[lowest, 1])),
        "color": alt.Color("side:N", legend=LINE_LEGEND).scale(domain=SIDES, range=[SLATE, CLAY]),
    }
    lines = alt.Chart(ROWS).mark_line().encode(**place, strokeDash=dashes("side:N", SIDES))
    tooltip = ["side:N", alt.Tooltip("score:Q", format=".3f")]
    dots = alt.Chart(ROWS).mark_circle(size=50, opacity=1).encode(**place, tooltip=tooltip)
    now = alt.Chart(alt.NamedData("now")).mark_circle(size=260, opacity=1).encode(**place)
    return finish(lines + dots + now, 300)


def neuron_image(response: np.ndarray, weight: float) -> np.ndarray:
    """Red, green, blue and opacity for each cell, from a response between 0 and 1."""
    colour = list(bytes.fromhex((MODEL_COLOURS["MLP"] if weight > 0 else CLAY).removeprefix("#")))
    image = np.full((*response.shape, 4), [*colour, 0], dtype=np.uint8)
    image[..., 3] = 15 + 240 * response[::-1]
    return image


def tree_diagram(nodes: list[Node], words: Words) -> str:
    """In Graphviz's language. One case's path is drawn in the forest's colour."""
    green = MODEL_COLOURS["Random forest"]
    lines = [
        'digraph { bgcolor=transparent; ranksep=0.25; nodesep=0.15; edge [fontname="sans-serif"]',
        'node [shape=box, style="rounded,filled", fontname="sans-serif", fontsize=12]',
    ]
    parents = {node.parent for node in nodes}
    for node in nodes:
        heading = (
            node.question
            if node.number in parents
            else ("More questions" if node.question else "Leaf")
        )
        share = f"{node.positive_share:.0%} {words.positive}s"
        text = f"{heading}\n{counted(node.cases, words.case)}, {share}"
        # A user's heading stays text: within quotes, only these two marks mean anything.
        label = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        line = f'color="{green}", penwidth=3' if node.is_on_path else f'color="{GUIDE}"'
        fill = "#d9f0df" if node.is_on_path else "#f2f5f8"
        lines.append(f'{node.number} [label="{label}", fillcolor="{fill}", {line}]')
        if node.parent is not None:
            answer = f'label=" {node.answer}", fontcolor="{green if node.is_on_path else GUIDE}"'
            lines.append(f"{node.parent} -> {node.number} [{answer}, {line}]")
    return "\n".join([*lines, "}"])
