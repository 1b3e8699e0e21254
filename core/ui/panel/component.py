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
from ...memo import once_for_each
from ...runs.comparison import OperatingPoint, changes, holds_out_the_same, verdict_on
from ...views import ProjectorView, View
from ..browser import Large, component
from ..state import Form

SCRIPTS = ["choice.js", "links.js", "large.js"]
SCRIPTS += [
    f"panel/{name}.js" for name in ("counting", "scale", "dots", "names", "change", "view", "panel")
]
EACH_BETA = [f_beta_goal(tenths / 10) for tenths in range(1, 51)]
NO_VERDICT = {
    False: "The two runs were tested on different data, so their scores cannot be compared.",
    True: "There are too few cases to compare the two scores.",
}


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
    def model_data(model: str) -> dict[str, Any]:
        scale, name = predictions.scale(model), predictions.models[model]
        return {
            "name": name,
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
        "models": {predictions.link_name(model): model_data(model) for model in predictions.models},
        "baseline": predictions.link_name(predictions.baseline),
        "words": vars(words),
        "explanations": explanations(words),
        "colours": OUTCOME_COLOURS,
        "hint": f"Drag the line. Each dot is a {words.case}.",
    }


@once_for_each
def _large_run_data(predictions: Predictions) -> Large:
    return Large("run", run_data(predictions))


@once_for_each
def _large_scores(predictions: Predictions, model: str) -> Large:
    cases = _cases(predictions) | {"scores": predictions.scores(model).tolist()}
    return Large("earlier", {"earlier": cases})


def change_data(earlier: OperatingPoint, now: OperatingPoint, name: str) -> dict[str, Any]:
    """What was changed, the verdict, and the earlier scores if they are for the same cases."""
    is_comparable, verdict = holds_out_the_same(earlier.run, now.run), verdict_on(earlier, now)
    before = _large_scores(earlier.run.predictions, earlier.model).sent() if is_comparable else {}
    return before | {
        "what": ". ".join(filter(None, [name, *changes(earlier, now)])),
        "verdict": verdict.word if verdict else "",
        "opening": verdict.opening if verdict else "There is no verdict.",
        "reason": verdict.reason if verdict else NO_VERDICT[is_comparable],
    }


def live_panel(
    cut: OperatingPoint,
    earlier: tuple[OperatingPoint, str] | None,
    form: Form[View],
    pick_limit: int | None,
    links: Links | None,
    *,
    is_below: bool,
) -> None:
    predictions, key = cut.run.predictions, form.key("panel")
    predictions = predictions.without(*(part for part in predictions.parts if part != cut.model))
    projector = Form(ProjectorView)
    choice = {
        "model": predictions.link_name(cut.model),
        "threshold": cut.threshold,
        "beta": cut.beta,
    }

    # A session keeps its callbacks, so this one must not hold on to the whole run.
    scales = {
        predictions.link_name(model): predictions.scale(model) for model in predictions.models
    }
    # While a new run trains, this drawing can report more than once.
    last_told = dict(choice)

    def on_release() -> None:
        if chosen := st.session_state[key].chosen:
            changed = {name: chosen[name] for name in choice if chosen[name] != last_told[name]}
            position = scales[chosen["model"]].position_of(chosen["threshold"])
            if "threshold" in changed or position != form.value.threshold:
                changed["threshold"] = position
            last_told.update(chosen)
            form.set(**changed)

    def on_present() -> None:
        projector.set(present=None if projector.value.present else "true")

    # One place for the large data, so that the panel keeps its own whether or not there is any.
    with st.container(key="large-data"):
        run = _large_run_data(predictions).sent()
        change = change_data(earlier[0], cut, earlier[1]) if earlier else None
    data = run | {
        "pickLimit": pick_limit,
        "choice": choice,
        "change": change,
        "isBelow": is_below,
        "isPresenting": projector.value.present,
        "links": vars(links) if links else None,
        # For clients that read the server's messages and run no script.
        "headline": headline(predictions, cut.model, cut.threshold),
    }
    panel = component("panel", *SCRIPTS)
    panel(key=key, data=data, on_chosen_change=on_release, on_present_change=on_present)
