"""A threshold as a decision: why it was chosen, and what it costs beside the plain choices."""

import numpy as np
import pandas as pd

from ..evaluation.costs import Costs
from ..formats import counted, exact_text
from .comparison import OperatingPoint


def why(cut: OperatingPoint, costs: Costs, most_picks: int = 0) -> str:
    predictions, model = cut.run.predictions, cut.model
    where = "in hindsight" if model in predictions.user_models else "on the training data"
    cheapest = costs.cheapest_threshold(predictions, model)
    prices = f"a miss costs {costs.miss:g} and a wrong pick costs {costs.wrong_pick:g}"
    reasons = {
        f"It has the best F-beta {where}.": predictions.suggested_threshold(model, cut.beta),
        f"It is the cheapest {where}, when {prices}.": cheapest,
        f"It is as low as a limit of {counted(most_picks, 'pick')} allows.": (
            predictions.threshold_for(model, most_picks) if most_picks else None
        ),
    }
    if true := [text for text, value in reasons.items() if value == cut.threshold]:
        return " ".join(true)
    how = "It is the usual threshold." if cut.threshold == 0.5 else "It was chosen by hand."
    if cheapest is None:
        return how
    return f"{how} When {prices}, the cheapest {where} is {exact_text(cheapest)}."


def beside_the_plain_choices(cut: OperatingPoint, costs: Costs) -> pd.DataFrame:
    predictions, scale = cut.run.predictions, cut.run.predictions.scale(cut.model)
    choices = {f"This threshold, {exact_text(cut.threshold)}": cut.threshold}
    choices |= {"Pick nobody": np.inf, "Pick everybody": scale.low}
    if scale.is_probability and cut.threshold != 0.5:
        choices["The usual threshold, 0.5"] = 0.5
    counts = predictions.counts(cut.model, np.array(list(choices.values())))
    columns = {"Choice": list(choices), "Picks": counts.picks, "Misses": counts.misses}
    totals = [f"{-total:z,.10g}" for total in costs.goal(counts)]
    return pd.DataFrame(columns | {"Wrong picks": counts.wrong_picks, "Cost": totals})
