"""A run to take away: one HTML file that needs nothing else, and a script that repeats it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from html import escape

import numpy as np
import pandas as pd

from ..charts.colours import CLAY, SAGE, SLATE
from ..evaluation.costs import Costs
from ..evaluation.metrics import METRIC_NAMES
from ..evaluation.summary import explanations, filled_in, headline, metrics_table, named_lists
from ..formats import exact_text, score_text
from .comparison import Cut

CURVE_COLOURS = {"precision": SLATE, "recall": CLAY, "f_beta": SAGE}
LONGEST_LIST = 50
QUOTED, AS_CODE = re.compile("`([^`]*)`"), r"<code>\1</code>"
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; display: block; overflow-x: auto }
.notes { white-space: pre-wrap; overflow-wrap: anywhere }
.answer { min-height: 5em; padding: .4rem; border: 1px solid #889 }
section { break-inside: avoid }
th, td { padding: .2rem .8rem; border-bottom: 1px solid #ccd; text-align: left }
"""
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


def python_script(cut: Cut) -> str:
    run = cut.run
    values = json.loads(json.dumps(asdict(run.settings), default=str))
    return SCRIPT.format(
        title=run.title,
        settings="\n".join(f"    {name}={value!r}," for name, value in values.items()),
        recipe=run.recipe,
        threshold=cut.threshold,
        beta=cut.beta,
    )


def run_json(cut: Cut) -> str:
    run, predictions = cut.run, cut.run.predictions
    metrics = json.loads(run.scores(cut.threshold, cut.beta).round(6).to_json(orient="index"))
    # The threshold means nothing for a model on another scale.
    for model in set(metrics) - set(predictions.alike(cut.model).models):
        metrics[model] = {name: metrics[model][name] for name in ("auc", "average_precision")}
    record = {
        "study": run.study,
        "title": run.title,
        "demo": run.is_demo,
        "settings": run.settings.in_force(),
        "notes": run.notes,
        "model": cut.model,
        "threshold": cut.threshold,
        "beta": cut.beta,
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
    costs: Costs | None = None
    # The runs of his visit.
    history: pd.DataFrame | None = None
    # By the lesson's question.
    answers: Mapping[str, str] = field(default_factory=dict)


def html_page(title: str, parts: list[str]) -> str:
    """The parts are HTML, and the title is text."""
    start = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{STYLE}</style>'
    )
    return "\n".join([start, f"<h1>{escape(title)}</h1>", *parts, "</html>"])


def _table(table: pd.DataFrame) -> str:
    return str(table.to_html(index=False, border=0, na_rep="", float_format="{:.4g}".format))


def _paragraph(text: str) -> str:
    return f'<p class="notes">{QUOTED.sub(AS_CODE, escape(text))}</p>'


def html_report(cut: Cut, credits: list[str], student: Student) -> str:
    run, predictions = cut.run, cut.run.predictions
    counts = predictions.counts(cut.model, cut.threshold)
    values = counts.metrics(cut.beta)
    meanings = pd.DataFrame(
        [
            METRIC_NAMES[key],
            texts["meaning"],
            f"{filled_in(texts['blanks'], counts, cut.beta)} = {score_text(values[key])}",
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
            predictions.alike(cut.model), cut.threshold, cut.beta
        ),
        "Over all thresholds, with 95% intervals": predictions.scoreboard(
            "average_precision", "auc"
        ),
        **named_lists(predictions, cut.model, cut.threshold, LONGEST_LIST),
        "Settings": settings,
    }
    parts = [
        *_cover(student),
        f"<p><b>{escape(headline(predictions, cut.model, cut.threshold))}</b>, at threshold ",
        f"{exact_text(cut.threshold)} and beta {cut.beta:g}.</p>",
        *map(_paragraph, run.notes),
        _curves(cut),
        *_own_work(cut, student),
        *(f"<h2>{escape(name)}</h2>{_table(rows)}" for name, rows in tables.items() if len(rows)),
        f"<p>Made with All-Star Lab. {escape('. '.join(credits))}</p>",
    ]
    return html_page(f"{run.title} (demo data: a simulation)" if run.is_demo else run.title, parts)


def _cover(student: Student) -> Iterator[str]:
    if student.name.strip():
        yield f"<p>By {escape(student.name)}</p>"
    if student.notes.strip():
        yield f'<h2>Notes</h2><p class="notes">{escape(student.notes)}</p>'
    if student.link.startswith(("http://", "https://")):
        link = escape(student.link)
        yield f'<p class="notes">Open it: <a href="{link}">{link}</a></p>'


def _own_work(cut: Cut, student: Student) -> Iterator[str]:
    predictions = cut.run.predictions
    if costs := student.costs:
        total = costs.total(predictions, cut.model, cut.threshold)
        details = costs.describe(predictions, cut.model, cut.threshold)
        yield "<h2>Costs</h2>" + _paragraph(f"The mistakes cost {total:,.10g} in all. {details}")
    if student.history is not None and len(student.history) > 1:
        yield "<h2>The runs of this visit</h2>" + _table(student.history)
    if student.answers:
        yield "<h2>Lesson answers</h2>"
    for question, answer in student.answers.items():
        yield f'<h3>{escape(question)}</h3><p class="notes">{escape(answer)}</p>'


def _curves(cut: Cut) -> str:
    """Precision, recall and F-beta against the threshold, as inline SVG."""
    scale = cut.run.predictions.scale(cut.model)
    thresholds = scale.thresholds[::5]
    scores = cut.run.predictions.counts(cut.model, thresholds).metrics(cut.beta)
    at = 600 * scale.along(cut.threshold)
    marks = [f'<path d="M0 0V240H600M{at:.0f} 0V240" fill="none" stroke="#889"/>']
    for tick in np.linspace(0, 1, 6):
        value = scale.thresholds[round(tick * (len(scale.thresholds) - 1))]
        marks.append(f'<text x="{600 * tick - 9:.0f}" y="258">{value:g}</text>')
        marks.append(f'<text x="-28" y="{244 - 240 * tick:.0f}">{tick:.1f}</text>')
    for row, (key, colour) in enumerate(CURVE_COLOURS.items()):
        points = " ".join(
            f"{600 * x:.0f},{240 - 240 * y:.0f}"
            for x, y in zip(scale.along(thresholds), scores[key], strict=True)
            if not np.isnan(y)
        )
        marks.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3"/>'
        )
        marks.append(
            f'<text x="612" y="{20 + 20 * row}" fill="{colour}">{METRIC_NAMES[key]}</text>'
        )
    return (
        '<svg viewBox="-35 -10 720 290" font-size="13" role="img" aria-label="Scores by threshold">'
        f'{"".join(marks)}<text x="270" y="276">Threshold</text></svg>'
    )
