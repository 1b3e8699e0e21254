"""Hand a run's scores to the browser, and take back the choice when the hand lets go."""

from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from ...charts.colours import MODEL_COLOURS, OUTCOME_COLOURS
from ...disk import digest
from ...evaluation.metrics import f_beta_goal
from ...evaluation.predictions import Predictions
from ...evaluation.scale import Scale
from ...evaluation.summary import explanations, headline
from ...formats import counted
from ...guide.ideas import Idea
from ...memo import once_for_each
from ...runs.comparison import OperatingPoint
from ...views import ProjectorView, View
from ..binding import bound_component
from ..browser import Large, component
from ..charts import caption
from ..guide import Guide, send_hints
from ..lesson_banner import hides_the_ideas
from ..private_names import link_name
from ..state import Form
from .change import Change

SCRIPTS = ["outbox.js", "choice.js", "links.js", "large.js"]
PARTS = ("counting", "scale", "dots", "names", "change", "ideas", "view", "panel")
SCRIPTS += [*(f"panel/{name}.js" for name in PARTS), "panel/ideas.css"]
EACH_BETA = [f_beta_goal(tenths / 10) for tenths in range(1, 51)]


@dataclass(frozen=True)
class Links:
    """Where each dot leads: the table's rows in order, then the unscored positives."""

    start: str
    endings: list[str]


def scale_data(scale: Scale) -> dict[str, Any]:
    return asdict(scale) | {"stops": None if scale.is_even else scale.thresholds.tolist()}


def _cases(predictions: Predictions) -> dict[str, Any]:
    return {
        "truth": predictions.truth.astype(int).tolist(),
        "labels": predictions.labels.tolist(),
        "unscored": predictions.unscored,
    }


def run_data(predictions: Predictions) -> dict[str, Any]:
    tested = predictions.cross_validated or predictions

    def model_data(model: str) -> dict[str, Any]:
        scale, name = predictions.scale(model), predictions.models[model]
        return {
            "name": name,
            "averagePrecision": tested.average_precision(model) if model in tested.models else None,
            "colour": MODEL_COLOURS.get(name),
            "scores": predictions.scores(model).tolist(),
            "scale": scale_data(scale),
            "stopsAtEveryCase": model in predictions.user_models,
            "suggested": predictions.best_thresholds(model, EACH_BETA),
            "suggestedIn": predictions.thresholds_chosen_in(model),
        }

    words = predictions.words
    return _cases(predictions) | {
        "version": digest(*(predictions.scores(model).tobytes() for model in predictions.models)),
        "models": {
            link_name(predictions, model): model_data(model) for model in predictions.models
        },
        "baseline": link_name(predictions, predictions.baseline),
        "testedOn": _tested_on(tested, is_held_out=tested is predictions),
        "words": vars(words),
        "explanations": explanations(words),
        "colours": OUTCOME_COLOURS,
    }


def _tested_on(tested: Predictions, *, is_held_out: bool) -> str:
    if is_held_out:
        return "held out"
    noun = tested.words.group if tested.has_groups else tested.words.case
    return f"on {counted(int(tested.groups.max()) + 1, f'other {noun}')}"


@once_for_each
def _large_run_data(predictions: Predictions) -> Large:
    return Large("run", run_data(predictions))


@once_for_each
def _large_scores(predictions: Predictions, model: str) -> Large:
    cases = _cases(predictions) | {"scores": predictions.scores(model).tolist()}
    return Large("earlier", {"earlier": cases})


def change_data(change: Change) -> dict[str, Any]:
    """The verdict, and the earlier scores if they are for the same cases."""
    comparison = change.comparison
    before = {}
    if change.earlier:
        before = _large_scores(change.earlier.run.predictions, change.earlier.model).sent()
    return before | {
        "verdict": comparison.verdict.word if comparison.verdict else "",
        "opening": comparison.opening,
        "reason": comparison.reason,
        "details": change.details,
    }


def live_panel(
    point: OperatingPoint,
    change: Change | None,
    guide: Guide | None,
    form: Form[View],
    links: Links | None,
    *,
    is_below: bool,
) -> None:
    predictions = point.run.predictions
    hidden_parts = [part for part in predictions.parts if part != point.model]
    predictions = predictions.without(*hidden_parts)
    projector = Form(ProjectorView)
    choice: dict[str, Any] = {
        "model": link_name(predictions, point.model),
        "threshold": point.threshold,
        "beta": point.beta,
    }

    # The session keeps `on_edit`. It gets only the scales, so that the run's memory can be freed.
    scales = {
        link_name(predictions, model): predictions.scale(model) for model in predictions.models
    }
    on_screen = dict(choice)

    features = guide.choice if guide else None

    def on_edit(edit: dict[str, Any]) -> None:
        if "present" in edit:
            projector.set(present="true" if edit["present"] else None)
        if "search" in edit:
            form.set(search=edit["search"] or None)
        if "idea" in edit and features:
            features.follow(Idea(**edit["idea"]))
        if "choice" in edit:
            choose(dict(edit["choice"]))

    def choose(changed: dict[str, Any]) -> None:
        on_screen.update(changed)
        # The link holds the threshold as a place on the model's scale.
        position = scales[on_screen["model"]].position_of(on_screen["threshold"])
        has_moved = form.is_set("threshold") and position != form.value.threshold
        if "threshold" in changed or ("model" in changed and has_moved):
            changed["threshold"] = position
        form.set(**changed)

    # Streamlit knows an element by its position, so the optional parts share one container.
    with st.container(key="large-data"):
        run = _large_run_data(predictions).sent()
        if guide:
            send_hints(guide.hints)
        verdict = change_data(change) if change else None
    data = run | {
        "choice": choice,
        "change": verdict,
        "guide": guide.for_the_panel(point) if guide and not hides_the_ideas() else None,
        "isBelow": is_below,
        "caption": caption() if projector.value.present else "",
        "isPresenting": projector.value.present,
        "links": vars(links) if links else None,
        # For clients that read the server's messages and run no script.
        "headline": headline(predictions, point.model, point.threshold),
    }
    bound_component(component("panel", *SCRIPTS), form.key("panel"), data, on_edit)
