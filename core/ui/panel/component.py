"""Hand a run's scores to the browser, and take back the choice when the hand lets go."""

from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from ...charts.colours import OUTCOME_COLOURS
from ...evaluation.metrics import f_beta_goal, threshold_within
from ...evaluation.predictions import Predictions
from ...evaluation.summary import headline
from ...runs.comparison import Cut
from ...views import View
from ..browser import component
from ..state import Form

SCRIPTS = ["choice.js", "links.js"]
SCRIPTS += [f"panel/{name}.js" for name in ("counting", "scale", "dots", "view", "panel")]
EACH_BETA = [f_beta_goal(tenths / 10) for tenths in range(1, 51)]


@dataclass(frozen=True)
class Links:
    """Where each dot leads: the table's rows in order, then the unscored positives."""

    start: str
    endings: list[str]


def run_data(predictions: Predictions, pick_limit: int | None) -> dict[str, Any]:
    def model_data(model: str) -> dict[str, Any]:
        scores, scale = predictions.scores(model), predictions.scale(model)
        stops = None if scale.is_even else scale.thresholds.tolist()
        can_limit_picks = pick_limit and scale.is_probability
        return {
            "name": predictions.models[model],
            "scores": scores.tolist(),
            "scale": asdict(scale) | {"stops": stops},
            "stopsAtEveryCase": model in predictions.brought,
            "suggested": predictions.best_thresholds(model, EACH_BETA),
            "suggestedIn": predictions.thresholds_chosen_in(model),
            "within": threshold_within(scores, pick_limit or 0) if can_limit_picks else None,
        }

    words = predictions.words
    return {
        "version": hash(predictions.scores(predictions.headline).tobytes()) % 2**32,
        "truth": predictions.truth.astype(int).tolist(),
        "labels": predictions.labels.tolist(),
        "unscored": predictions.unscored,
        "models": {predictions.link_name(model): model_data(model) for model in predictions.models},
        "baseline": predictions.link_name(predictions.baseline),
        "pickLimit": pick_limit,
        "words": vars(words),
        "colours": OUTCOME_COLOURS,
        "hint": f"Drag the line. Each dot is a {words.case}.",
    }


def live_panel(
    cut: Cut, form: Form[View], pick_limit: int | None, links: Links | None, *, is_below: bool
) -> None:
    predictions, key = cut.run.predictions, form.key("panel")
    choice = {
        "model": predictions.link_name(cut.model),
        "threshold": cut.threshold,
        "beta": cut.beta,
    }

    # A session keeps its callbacks, so this one must not hold on to the whole run.
    scales = {
        predictions.link_name(model): predictions.scale(model) for model in predictions.models
    }

    def on_release() -> None:
        if chosen := st.session_state[key].chosen:
            changed = {name: chosen[name] for name in choice if chosen[name] != choice[name]}
            position = scales[chosen["model"]].position_of(chosen["threshold"])
            if "threshold" in changed or position != form.value.threshold:
                changed["threshold"] = position
            form.set(**changed)

    data = run_data(predictions, pick_limit) | {
        "choice": choice,
        "isBelow": is_below,
        "links": vars(links) if links else None,
        # For clients that read the server's messages and run no script.
        "headline": headline(predictions, cut.model, cut.threshold),
    }
    panel = component("panel", *SCRIPTS)
    panel(key=key, data=data, on_chosen_change=on_release)
