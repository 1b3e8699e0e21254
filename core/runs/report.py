"""A run to take away: one HTML file that needs nothing else, and a script that repeats it."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from .. import VERSION
from ..charts.colours import CLAY, SAGE, SLATE
from ..evaluation.by_group import Groups, as_text, describe_gap, largest_gap
from ..evaluation.costs import Costs
from ..evaluation.metrics import METRIC_NAMES, Counts
from ..evaluation.rule import Rule
from ..evaluation.summary import explanations, filled_in, headline_for, metrics_table, named_lists
from ..formats import exact_text, score_text
from .comparison import HISTORY_NOTE, OperatingPoint
from .decision import beside_the_plain_choices, counts_under, why

CURVE_COLOURS = {"precision": SLATE, "recall": CLAY, "f_beta": SAGE}
LONGEST_LIST = 10
SCRIPT = '''"""{title}. Run this where All-Star Lab is installed, or from its checkout."""

import sys

sys.path.append(".")
import allstar_lab as lab

settings = dict(
{settings}
)
run = {recipe}
print(run.scores(threshold={threshold}, beta={beta}).round(3).to_string())
'''


def python_script(point: OperatingPoint) -> str:
    run = point.run
    values = json.loads(json.dumps(asdict(run.settings), default=str))
    return SCRIPT.format(
        title=run.title,
        settings="\n".join(f"    {name}={value!r}," for name, value in values.items()),
        recipe=run.recipe,
        threshold=point.threshold,
        beta=point.beta,
    )


def run_json(point: OperatingPoint, data_checksum: str = "") -> str:
    run, predictions = point.run, point.run.predictions
    metrics = json.loads(run.scores(point.threshold, point.beta).round(6).to_json(orient="index"))
    # The threshold means nothing for a model on another scale.
    for model in set(metrics) - set(predictions.alike(point.model).models):
        metrics[model] = {name: metrics[model][name] for name in ("auc", "average_precision")}
    record = {
        "version": VERSION,
        "data_checksum": data_checksum,
        "study": run.study,
        "title": run.title,
        "demo": run.is_demo,
        "settings": run.settings.in_force(),
        "notes": run.notes,
        "model": point.model,
        "threshold": point.threshold,
        "beta": point.beta,
        "unscored": predictions.unscored,
        "metrics": metrics,
    }
    return json.dumps(record, indent=2, ensure_ascii=False, default=str)


@dataclass(frozen=True)
class Student:
    """What a student adds to a run."""

    name: str = ""
    notes: str = ""
    link: str = ""
    # What his screen said about the result, and the checksum of its data.
    caption: str = ""
    data_checksum: str = ""
    costs: Costs = field(default_factory=lambda: Costs(1, 1))
    # The runs of his visit.
    history: pd.DataFrame | None = None
    # By the lesson's question.
    answers: Mapping[str, str] = field(default_factory=dict)
    # Without one, the threshold alone decides.
    rule: Rule | None = None
    # With each group's threshold.
    groups: tuple[Groups, list[float]] | None = None
    # The group of each held-out case, if the groups have their own thresholds.
    held_out_groups: pd.Series | None = None
    # What the rule made of new rows.
    new_rows: pd.DataFrame | None = None


def _as_tag(marked: str, tag: str) -> Callable[[str], Markup]:
    """A filter that escapes a text, and puts `tag` around what the pattern finds in it."""
    return lambda text: Markup(re.sub(marked, rf"<{tag}>\1</{tag}>", str(escape(text))))


def _table(table: pd.DataFrame) -> Markup:
    """pandas escapes the cells."""
    return Markup(table.to_html(index=False, border=0, na_rep="", float_format="{:.4g}".format))


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
)
TEMPLATES.filters.update(
    table=_table,
    quoted_as_code=_as_tag("`([^`]*)`", "code"),
    starred_as_bold=_as_tag(r"\*\*(.+?)\*\*", "b"),
)


def html_report(point: OperatingPoint, credits: list[str], student: Student) -> str:
    run, predictions = point.run, point.run.predictions
    counts = predictions.counts(point.model, point.threshold)
    values = counts.metrics(point.beta)
    meanings = pd.DataFrame(
        [
            METRIC_NAMES[key],
            texts["meaning"],
            f"{filled_in(texts['blanks'], counts, point.beta)} = {score_text(values[key])}",
        ]
        for key, texts in explanations(predictions.words).items()
    ).set_axis(["Score", "Meaning", "Here"], axis=1)
    specs = run.settings.specs()
    settings = pd.DataFrame(
        {"Setting": specs[name].label, "Value": specs[name].describe(value)}
        for name, value in run.settings.in_force().items()
    )
    tables = {
        "What the scores mean": meanings,
        "Every model at this threshold": metrics_table(
            predictions.alike(point.model), point.threshold, point.beta
        ),
        "On the held-out data, over all thresholds, with 95% intervals": predictions.scoreboard(
            "average_precision", "auc"
        ),
        **named_lists(predictions, point.model, point.threshold, LONGEST_LIST),
        "Settings": settings,
    }
    rule = student.rule or Rule(point.threshold)
    decided = counts_under(rule, point, student.held_out_groups)
    is_one_threshold = not rule.group_thresholds and rule.at_most is None
    return TEMPLATES.get_template("report.html").render(
        title=f"{run.title} (demo data: a simulation)" if run.is_demo else run.title,
        student=student,
        rule=rule,
        headline=headline_for(predictions, point.model, decided),
        threshold=exact_text(point.threshold),
        beta=point.beta,
        notes=run.notes,
        why=why(point, student.costs, rule.at_most or 0),
        costs=_describe_costs(student.costs, decided),
        choices=beside_the_plain_choices(
            point, student.costs, None if is_one_threshold else decided
        ),
        groups=student.groups and _describe_groups(*student.groups, point, student.costs),
        history_note=HISTORY_NOTE,
        tables=tables,
        credits=credits,
        version=VERSION,
        **_curves(point, student.costs),
    )


def _describe_costs(costs: Costs, counts: Counts) -> str:
    return f"The mistakes cost {-costs.goal(counts):z,.10g} in all. {costs.describe(counts)}"


def _describe_groups(
    groups: Groups, each: list[float], point: OperatingPoint, costs: Costs
) -> dict[str, Any]:
    table = groups.table(each)
    sentences = [describe_gap(table, largest_gap(table)), f"These are the {groups.where}."]
    if set(each) != {point.threshold}:
        sentences.append(groups.price_of(each, point.threshold, costs))
    rows = as_text(table).assign(Threshold=list(map(exact_text, each)))
    return {"column": groups.column, "text": " ".join(sentences), "rows": rows}


def _curves(point: OperatingPoint, costs: Costs) -> dict[str, Any]:
    """The cost and the scores against the threshold, which is given as a share of its scale."""
    scale = point.run.predictions.scale(point.model)
    thresholds, last = scale.thresholds[::5], len(scale.thresholds) - 1
    counts = point.run.predictions.counts(point.model, thresholds)
    lines = pd.DataFrame(counts.metrics(point.beta) | {"cost": -costs.goal(counts)})
    lines = lines.set_axis(scale.along(thresholds))
    return {
        "position": scale.along(point.threshold),
        "ticks": [(share, scale.thresholds[round(share * last)]) for share in np.linspace(0, 1, 6)],
        "cost_curve": [("Cost", SLATE, lines["cost"].items())],
        "highest_cost": lines["cost"].max() or 1,
        "score_curves": [
            (METRIC_NAMES[key], colour, lines[key].dropna().items())
            for key, colour in CURVE_COLOURS.items()
        ],
    }
