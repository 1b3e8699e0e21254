"""Pictures of a table of predictions."""

import altair as alt
import numpy as np
import pandas as pd

from ..errors import LabError
from ..evaluation.costs import Costs
from ..evaluation.metrics import METRIC_NAMES, Counts, ratio, reliability
from ..evaluation.predictions import Predictions
from ..evaluation.scale import Scale
from ..evaluation.summary import outcomes
from ..formats import threshold_text
from ..memo import once_for_each
from .colours import GUIDE, OUTCOME_COLOURS, SLATE
from .design import LINE_LEGEND, ROWS, Picture, Spec, colour_scale, dashes, finish, remembered

OUTCOMES = ["Hit", "Wrong pick", "Miss", "Correctly left out"]
OUTCOME_SCALE = alt.Scale(domain=OUTCOMES, range=list(OUTCOME_COLOURS.values()))
MOST_DOTS = 1500
SMALLEST_DRAWN = 1e-12
GOLDEN_RATIO = 0.6180339887
NOW = alt.NamedData("now")
UNIT = alt.Scale(domain=[0, 1])


def _capitalised(noun: str) -> str:
    return noun[0].upper() + noun[1:] + "s"


def _along(field: str, title: str, scale: Scale) -> alt.X:
    """An x axis on the scale of a model's scores."""
    x, ends = alt.X(f"{field}:Q", title=title), [scale.low, scale.high]
    smallest = scale.first_step or max(min(scale.crowded_ends, default=1), SMALLEST_DRAWN)
    if scale.is_even or smallest > max(scale.step, scale.first_step or 0):
        return x.scale(domain=ends, nice=False).axis(tickCount=10)
    powers = 10.0 ** np.arange(np.ceil(np.log10(smallest)), np.log10(scale.high) + 0.01)
    # Unlike a plain logarithmic scale, this one has a place for zero.
    return x.scale(domain=ends, type="symlog", constant=smallest, nice=False).axis(
        values=powers[:: len(powers) // 7 + 1].tolist(), format="~g"
    )


def dot_plot(predictions: Predictions, model: str, threshold: float) -> Picture:
    words, cases = predictions.words, len(predictions.table)
    rows = pd.DataFrame(
        {
            "name": predictions.labels.to_numpy(),
            "probability": predictions.scores(model),
            "outcome": outcomes(predictions, model, threshold),
            "height": predictions.truth + 0.1 + 0.8 * (np.arange(cases) * GOLDEN_RATIO % 1),
        }
    )
    which = f"Every {words.case}"
    if cases > MOST_DOTS:
        rows = rows.sample(MOST_DOTS, random_state=0)
        which = f"A sample of {MOST_DOTS:,} of the {cases:,} {words.case}s"
    spec = _dots(
        _capitalised(words.positive),
        _capitalised(words.negative),
        cases > 400,
        predictions.scale(model),
    )
    title = f"{which}. Those to the right of the threshold, {threshold_text(threshold)}, are picked"
    return Picture(spec, title, {"rows": rows, "now": pd.DataFrame({"probability": [threshold]})})


@remembered
def _dots(positives: str, negatives: str, crowded: bool, scale: Scale) -> Spec:
    x = _along("probability", scale.name, scale)
    lanes = alt.Axis(
        values=[0.5, 1.5],
        labelExpr=f"split(datum.value > 1 ? '{positives}' : '{negatives}', ' ')",
        grid=False,
    )
    shapes = alt.Scale(domain=OUTCOMES, range=["circle", "triangle-up", "diamond", "circle"])
    legend = alt.Legend(title=None, orient="bottom", symbolOpacity=1, offset=4)
    dots = (
        alt.Chart(ROWS)
        .mark_point(filled=True, size=35 if crowded else 110, opacity=0.8)
        .encode(
            x=x,
            y=alt.Y("height:Q", title=None, scale=alt.Scale(domain=[0, 2]), axis=lanes),
            color=alt.Color("outcome:N", scale=OUTCOME_SCALE, legend=legend),
            shape=alt.Shape("outcome:N", scale=shapes, legend=legend),
            tooltip=[
                alt.Tooltip("name:N", title="Name"),
                alt.Tooltip("probability:Q", title="Probability", format=".3f"),
                alt.Tooltip("outcome:N", title="Outcome"),
            ],
        )
    )
    picked = (
        alt.Chart(NOW).mark_rect(color=GUIDE, opacity=0.08).encode(x=x, x2=alt.datum(scale.high))
    )
    cut = alt.Chart(NOW).mark_rule(color=GUIDE, strokeWidth=2.5).encode(x=x)
    return finish(picked + cut + dots, 280)


def confusion_matrix(predictions: Predictions, counts: Counts, threshold: float) -> Picture:
    words = predictions.words
    rows = pd.DataFrame(
        {
            "truth": np.repeat([_capitalised(words.positive), _capitalised(words.negative)], 2),
            "call": ["Left out", "Picked"] * 2,
            "outcome": ["Miss", "Hit", "Correctly left out", "Wrong pick"],
            "name": ["false negatives", "true positives", "true negatives", "false positives"],
            "count": [counts.misses, counts.hits, counts.right_passes, counts.wrong_picks],
        }
    )
    return Picture(_matrix(), f"Confusion matrix at {threshold_text(threshold)}", {"rows": rows})


@remembered
def _matrix() -> Spec:
    base = alt.Chart(ROWS).encode(
        x=alt.X("call:N", sort=None, title=None, axis=alt.Axis(orient="top", labelAngle=0)),
        y=alt.Y(
            "truth:N", sort=None, title=None, axis=alt.Axis(labelExpr="split(datum.label, ' ')")
        ),
        tooltip=alt.value(None),
    )
    cells = base.mark_rect(cornerRadius=6, opacity=0.85).encode(
        color=alt.Color("outcome:N", scale=OUTCOME_SCALE, legend=None)
    )
    numbers = base.mark_text(size=30, dy=-8, fontWeight="bold", color="black")
    names = base.mark_text(size=14, dy=20, color="black")
    layers = (
        cells + numbers.encode(text=alt.Text("count:Q", format=",")) + names.encode(text="name:N")
    )
    return finish(layers, 300)


def trade_off(predictions: Predictions, model: str, threshold: float, beta: float) -> Picture:
    def sweep(thresholds: np.ndarray) -> pd.DataFrame:
        counts = predictions.counts(model, thresholds)
        scores = {METRIC_NAMES[key]: value for key, value in counts.metrics(beta).items()}
        return pd.DataFrame({"Threshold": thresholds, "Picks": counts.picks} | scores)

    title = f"{predictions.safe_name(model)} at every threshold, now {threshold_text(threshold)}"
    return Picture(
        _trade_off(predictions.scale(model)),
        title,
        {
            "rows": sweep(predictions.scale(model).thresholds[::5]),
            "now": sweep(np.array([threshold])),
        },
    )


@remembered
def _trade_off(scale: Scale) -> Spec:
    names = list(METRIC_NAMES.values())
    x = _along("Threshold", "Threshold", scale)

    def folded(data: alt.NamedData) -> alt.Chart:
        return (
            alt.Chart(data)
            .transform_fold([*names], as_=["metric", "score"])
            .encode(
                x=x,
                y=alt.Y("score:Q", title=None, scale=UNIT),
                color=alt.Color("metric:N", scale=colour_scale(names), legend=LINE_LEGEND),
            )
        )

    hover = alt.selection_point(
        name="hover", nearest=True, on="pointerover", fields=["Threshold"], empty=False
    )
    readout = (
        alt.Chart(ROWS)
        .mark_rule(color=GUIDE)
        .encode(
            x=x,
            opacity=alt.condition(hover, alt.value(0.6), alt.value(0)),
            tooltip=[
                "Threshold:Q",
                "Picks:Q",
                *(alt.Tooltip(f"{n}:Q", format=".3f") for n in names),
            ],
        )
        .add_params(hover)
    )
    cut = alt.Chart(NOW).mark_rule(color=GUIDE, strokeWidth=2).encode(x=x)
    marks = folded(NOW).mark_circle(size=220, opacity=1)
    return finish(
        folded(ROWS).mark_line().encode(strokeDash=dashes("metric:N", names))
        + cut
        + marks
        + readout,
        340,
    )


def _points(predictions: Predictions, kind: str, cuts: dict[str, np.ndarray]) -> pd.DataFrame:
    """Where each model's thresholds lie on its curve."""
    points = []
    for model, thresholds in cuts.items():
        counts = predictions.counts(model, thresholds)
        recall = ratio(counts.hits, counts.positives)
        if kind == "ROC":
            x, y = ratio(counts.wrong_picks, counts.negatives), recall
        else:
            x, y = recall, ratio(counts.hits, counts.picks)
        # Of the thresholds that pick the same cases, one is enough.
        for place in np.unique(counts.picks, return_index=True)[1]:
            points.append((predictions.models[model], x[place], y[place], thresholds[place]))
    return pd.DataFrame(points, columns=["model", "x", "y", "order"])


@once_for_each
def _lines(predictions: Predictions, kind: str, *models: str) -> pd.DataFrame:
    return _points(predictions, kind, {name: predictions.scale(name).thresholds for name in models})


def curve(kind: str, predictions: Predictions, models: list[str], threshold: float) -> Picture:
    """`kind` is "Precision-recall" or "ROC". Dots mark the first model's threshold."""
    axes = ("1 - specificity", "Recall") if kind == "ROC" else ("Recall", "Precision")
    spec = _curves(tuple(predictions.models[model] for model in models), *axes, kind == "ROC")
    rows, alike = _lines(predictions, kind, *models), predictions.alike(models[0]).models
    now = _points(
        predictions, kind, {name: np.array([threshold]) for name in models if name in alike}
    )
    return Picture(
        spec,
        f"{kind} curve. The dots are at threshold {threshold_text(threshold)}",
        {"rows": rows, "now": now},
    )


@once_for_each
def calibration(predictions: Predictions, *wanted: str) -> Picture:
    """Scores that are no probabilities promise nothing, and are left out."""
    if not (models := [model for model in wanted if predictions.scale(model).is_probability]):
        raise LabError("These scores are not probabilities, so they have no calibration.")
    rows = pd.concat(
        reliability(predictions.truth, predictions.scores(model)).assign(
            model=predictions.models[model], order=lambda bins: bins["predicted"]
        )
        for model in models
    ).rename(columns={"predicted": "x", "observed": "y"})
    spec = _curves(tuple(rows["model"].unique()), "Probability given", "Share that came true", True)
    return Picture(
        spec,
        "Calibration: on the diagonal, probabilities come true as often as they say",
        {"rows": rows, "now": rows},
    )


@remembered
def _curves(names: tuple[str, ...], x: str, y: str, diagonal: bool) -> Spec:
    place = {
        "x": alt.X("x:Q", title=x, scale=UNIT),
        "y": alt.Y("y:Q", title=y, scale=UNIT),
        "color": alt.Color("model:N", scale=colour_scale(names), legend=LINE_LEGEND),
    }
    tooltip = [
        alt.Tooltip("model:N", title="Model"),
        alt.Tooltip("x:Q", title=x, format=".3f"),
        alt.Tooltip("y:Q", title=y, format=".3f"),
    ]
    chart = alt.Chart(ROWS).mark_line().encode(
        **place, order="order:Q", strokeDash=dashes("model:N", names)
    ) + alt.Chart(NOW).mark_circle(size=220, opacity=1).encode(**place, tooltip=tooltip)
    if diagonal:
        ends = alt.sequence(0, 2, as_="end")
        guide = alt.Chart(ends).mark_line(color=GUIDE, strokeDash=[3, 4], strokeWidth=1)
        chart += guide.encode(x="end:Q", y="end:Q")
    return finish(chart, 400)


def costs(predictions: Predictions, model: str, threshold: float, prices: Costs) -> Picture:
    marks = {"Now": threshold}
    if (cheapest := prices.cheapest_threshold(predictions, model)) is not None:
        marks[f"Cheapest in {predictions.thresholds_chosen_in(model)}"] = cheapest
    scale = predictions.scale(model)
    totals = prices.total(predictions, model, scale.thresholds)
    rows = pd.DataFrame({"Threshold": scale.thresholds, "Total cost": totals})
    now = pd.DataFrame({"mark": list(marks), "Threshold": list(marks.values())})
    title = "The total cost of the mistakes, at every threshold"
    return Picture(_costs(scale, tuple(marks)), title, {"rows": rows, "now": now})


@remembered
def _costs(scale: Scale, names: tuple[str, ...]) -> Spec:
    x = _along("Threshold", "Threshold", scale)
    total = alt.Chart(ROWS).mark_line(color=SLATE).encode(x=x, y="Total cost:Q")
    marks = alt.Chart(NOW).mark_rule(color=GUIDE, strokeWidth=3)
    return finish(total + marks.encode(x=x, strokeDash=dashes("mark:N", names)), 340)
