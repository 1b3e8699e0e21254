"""A threshold as a decision: why it was chosen, and what it costs beside the plain choices."""

import numpy as np
import pandas as pd

from ..evaluation.costs import Costs
from ..evaluation.metrics import Counts, count
from ..evaluation.rule import Rule
from ..formats import counted, exact_text
from .comparison import OperatingPoint


def why(point: OperatingPoint, costs: Costs, most_picks: int = 0) -> str:
    predictions, model = point.run.predictions, point.model
    where = "in hindsight" if model in predictions.user_models else "on the training data"
    cheapest = costs.cheapest_threshold(predictions, model)
    prices = f"a miss costs {costs.miss:g} and a wrong pick costs {costs.wrong_pick:g}"
    reasons = {
        f"It has the best F-beta {where}.": predictions.suggested_threshold(model, point.beta),
        f"It is the cheapest {where}, when {prices}.": cheapest,
        f"It is as low as a limit of {counted(most_picks, 'pick')} allows.": (
            predictions.threshold_for(model, most_picks) if most_picks else None
        ),
    }
    if true := [text for text, value in reasons.items() if value == point.threshold]:
        return " ".join(true)
    how = "It is the usual threshold." if point.threshold == 0.5 else "It was chosen by hand."
    if cheapest is None:
        return how
    return f"{how} When {prices}, the cheapest {where} is {exact_text(cheapest)}."


def counts_under(rule: Rule, point: OperatingPoint, groups: pd.Series | None) -> Counts:
    """On the held-out cases. `groups` has each one's group."""
    truth, scores = point.run.predictions.everyone(point.model)
    members = None if groups is None else groups.reset_index(drop=True).reindex(range(len(truth)))
    return count(truth, rule.picks(pd.Series(scores), members), 0.5)


def beside_the_plain_choices(
    point: OperatingPoint, costs: Costs, under_the_rule: Counts | None = None
) -> pd.DataFrame:
    predictions, scale = point.run.predictions, point.run.predictions.scale(point.model)
    choices = {f"This threshold, {exact_text(point.threshold)}": point.threshold}
    choices |= {"Pick nobody": np.inf, "Pick everybody": scale.low}
    if scale.is_probability and point.threshold != 0.5:
        choices["The usual threshold, 0.5"] = 0.5
    each = {name: predictions.counts(point.model, value) for name, value in choices.items()}
    if under_the_rule:
        each = {"The whole rule": under_the_rule} | each
    return pd.DataFrame(
        {
            "Choice": name,
            "Picks": counts.picks,
            "Misses": counts.misses,
            "Wrong picks": counts.wrong_picks,
            "Cost": f"{-costs.goal(counts):z,.10g}",
        }
        for name, counts in each.items()
    )
