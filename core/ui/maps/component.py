"""Hand every step of training to the browser, and take back the choice when the hand lets go."""

import zlib
from base64 import b64encode
from functools import lru_cache
from typing import Any

import numpy as np

from ...charts.colours import CLAY, MODEL_COLOURS, SLATE
from ...disk import digest
from ...evaluation.training_steps import GRID, LEVELS, STEPS, TrainingSteps
from ...models.hybrid import HYBRID_NAMES
from ...views import MapsView
from ..binding import bound_component
from ..browser import component
from ..state import Form

STEP_NAMES = {"random_forest": "tree", "adaboost": "round", "mlp": "epoch"}
# A dot's area follows its weight. This is the radius, out of 255, of a case with its first weight.
FIRST_SIZE = 32


@lru_cache(maxsize=2)
def _unchanging(trained: TrainingSteps) -> dict[str, Any]:
    sizes = (FIRST_SIZE * np.sqrt(trained.weights)).clip(1, 255).astype(np.uint8)
    packed = zlib.compress(
        b"".join(rows.tobytes() for rows in (*trained.frames.values(), sizes)), 1
    )
    dots = trained.dots
    return {
        "version": digest(packed),
        "packed": b64encode(packed).decode(),
        "steps": STEPS,
        "grid": GRID,
        "levels": LEVELS,
        "firstSize": FIRST_SIZE,
        "axes": [
            {"name": name, "low": axis[0], "high": axis[-1]}
            for name, axis in zip(trained.data.feature_names, trained.axes, strict=True)
        ],
        "dots": dots[["x", "y", "truth", "name"]].to_dict("list"),
        "trainingCount": int((~dots["held_out"]).sum()),
        "models": [
            {
                "name": HYBRID_NAMES[model],
                "colour": MODEL_COLOURS[HYBRID_NAMES[model]],
                "stepName": STEP_NAMES.get(model),
                "hasWeights": model == "adaboost",
                "precisions": precisions.tolist(),
            }
            for model, precisions in trained.precisions.items()
        ],
        "sideColours": {"training": SLATE, "held-out": CLAY},
        "words": vars(trained.data.words),
    }


def live_maps(trained: TrainingSteps, form: Form[MapsView], case: int) -> None:
    key, view = form.key("maps"), form.value
    # A link may hold more decimals than the slider has.
    threshold = round(view.threshold, 2)
    choice = {"step": view.step, "threshold": threshold, "dots": view.dots, "case": case}

    def on_edit(edit: dict[str, Any]) -> None:
        changed = dict(edit["choice"])
        if "case" in changed:
            changed["case"] = trained.dots["key"].get(changed["case"])
        form.set(**changed)

    maps = component("maps", "outbox.js", "choice.js", "maps/map.js", "maps/maps.js")
    bound_component(maps, key, _unchanging(trained) | {"choice": choice}, on_edit)
