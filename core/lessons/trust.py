"""Our answers to the third class, on whether a model can be trusted."""

from dataclasses import replace

import pandas as pd

from ..charts import of_models, of_predictions
from ..charts.general import bar_chart, interval_chart
from ..evaluation.by_group import Groups
from ..evaluation.cases import curve_of, splits_of
from ..evaluation.costs import Costs
from ..evaluation.intervals import Interval
from ..evaluation.metrics import reliability
from ..evaluation.verdict import judge
from ..guide.ideas import ideas_from
from .experiment import Answer, Experiment


def luck(first: Experiment) -> Answer:
    start, settings = first.run(), first.settings
    assert start.hints
    idea = ideas_from(start.hints)[0]
    seeds = {f"Seed {seed}": first.run(settings.changed(seed=seed)) for seed in (1, 2, 3)}
    tried = first.run(settings.changed(features=tuple(idea.applied_to(settings.features))))
    verdicts = {
        name: verdict
        for name, run in (seeds | {idea.label: tried}).items()
        if (verdict := judge((start.predictions, run.predictions), ("hybrid", "hybrid")))
    }
    found = [
        run.predictions.counts("hybrid", first.view.threshold).hits
        for run in (start, *seeds.values())
    ]
    called_real = sum(verdicts[name].is_real for name in seeds)
    return Answer(
        f"No, not always. With nothing changed but the seed, the hybrid finds from "
        f"**{min(found)} to {max(found)}** All-Stars in this season. That is luck. The verdict "
        f"calls {called_real or 'none'} of those three changes real.\n\nThe first idea is: "
        f"{idea.label}. {verdicts[idea.label].sentence('that change')}",
        interval_chart(
            {name: verdict.interval for name, verdict in verdicts.items()},
            "Difference in average precision",
            "Each change, against the first run",
        ),
        "A bar is the change's 95% interval. We call a change real only if its whole bar lies on "
        "one side of 0.",
    )


def roc(first: Experiment) -> Answer:
    """One model and one threshold, on cases among whom All-Stars are more and more rare."""
    predictions, threshold = first.predictions().largest_test_of("hybrid"), first.view.threshold
    counts, ranking = predictions.counts("hybrid", threshold), predictions.ranking("hybrid")
    precisions = pd.Series(
        {
            f"1 in {1 + times * counts.negatives / counts.positives:,.0f}": counts.hits
            / (counts.hits + times * counts.wrong_picks)
            for times in (1, 10, 100)
        }
    )
    return Answer(
        f"No. In cross-validation, the hybrid's ROC AUC is **{ranking.auc():.2f}**, but its "
        f"average precision is only **{ranking.average_precision():.2f}**. The ROC curve divides "
        "the wrong picks by all the other players, who are many. Precision divides them by the "
        "picks, which are few.\n\nNow imagine ten times as many other players. The ROC curve would "
        f"stay the same. But the precision at {threshold:g} would fall from "
        f"**{precisions.iloc[0]:.2f}** to **{precisions.iloc[1]:.2f}**. So for a rare class, look "
        "at precision and recall.",
        bar_chart(precisions, "Precision", "The same model, as All-Stars become rarer"),
        "The recall and the false positive rate are the same in all three.",
    )


def calibration(first: Experiment) -> Answer:
    names = {"Without class weights": first, "With class weights": first.after()}
    tested = {name: now.predictions().largest_test_of("hybrid") for name, now in names.items()}
    plain, weighted = (
        reliability(side.truth, side.scores("hybrid"))
        .sort_values("predicted", key=lambda chance: (chance - 0.7).abs())
        .iloc[0]
        for side in tested.values()
    )
    one = tested["Without class weights"]
    table = one.table.assign(**{name: side.table["hybrid"] for name, side in tested.items()})
    both = replace(one, table=table, models={name: name for name in tested})
    is_calibrated = abs(plain["predicted"] - plain["observed"]) < 0.1
    return Answer(
        f"{'Yes, nearly' if is_calibrated else 'No'}. In cross-validation, {plain['cases']:.0f} "
        f"players got about {plain['predicted']:.0%}, and **{plain['observed']:.0%}** of them were "
        "All-Stars. A model whose probabilities come true is called calibrated.\n\nWith class "
        f"weights, it is not. Of those who got about {weighted['predicted']:.0%}, "
        f"**{weighted['observed']:.0%}** were All-Stars. The order of the players is still good, "
        "but the numbers no longer mean what they say.",
        of_predictions.calibration(both, *tested),
        "A calibrated model follows the diagonal. Your chart had one season, so its line jumped "
        "about. This one has all the others.",
    )


def more_data(now: Experiment) -> Answer:
    curve = now.compute(curve_of, now.run().cases, now.settings, "player")
    return Answer(
        f"{curve.reading}\n\nWith little data, a model can learn its training players by heart, so "
        "its two scores are far apart. More data brings them closer. Once the held-out score has "
        "stopped rising, more of the same data adds little, and a new feature is the better hope.",
        of_models.learning_curves(curve, "Training players"),
        "The solid lines are the held-out scores. See whether they still rise at the right.",
    )


def fairness(first: Experiment) -> Answer:
    def groups_of(now: Experiment) -> Groups:
        run = now.run()
        tested = run.predictions.largest_test_of("hybrid")
        splits = now.compute(splits_of, run.cases, run.settings, tested.keys)
        return Groups(tested, "hybrid", splits.members[now.view.split])

    threshold, informed = first.view.threshold, groups_of(first.after())
    before, after = (groups.table(threshold) for groups in (groups_of(first), informed))

    def pair(table: pd.DataFrame, rate: str) -> str:
        others, losing = table[rate]
        return f"**{losing:.2f}** on losing teams, and **{others:.2f}** on the others"

    tables = {"without the record": before, "with the record": after}
    recalls = {
        f"{group}, {name}": Interval(*table.loc[group, ["recall", "recall_low", "recall_high"]])
        for name, table in tables.items()
        for group in table.index
    }
    price = informed.price_of(informed.for_equal_recall(threshold), threshold, Costs(1, 1))
    return Answer(
        f"No. The hybrid's precision is {pair(before, 'precision')}. With the team's record as a "
        f"feature, it is {pair(after, 'precision')}. But then the recall is "
        f"{pair(after, 'recall')}.\n\nEach group can have its own threshold, for equal recall. "
        f"{price} When All-Stars are rarer in one group, only a perfect model can give both groups "
        "the same precision, the same recall and the same false positive rate. People have to "
        "choose which one matters.",
        interval_chart(recalls, "Recall", "The recall in each group"),
        "The feature that brings the precisions together moves the recalls apart.",
    )
