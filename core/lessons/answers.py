"""Our answer to each lesson. Every figure in it is computed from that lesson's experiment."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from ..allstars.analysis import leaks
from ..allstars.analysis.two_features import players_curves
from ..allstars.settings import PAPER_MODELS
from ..charts import of_models, of_predictions
from ..charts.design import Picture
from ..charts.general import bar_chart, interval_chart, line_chart
from ..charts.network import network_svg
from ..evaluation.costs import Costs
from ..evaluation.hybrid_details import overruled
from ..evaluation.intervals import COULD_BE_CHANCE
from ..evaluation.verdict import against_each, judge
from ..formats import counted, listed, score_text
from . import trust
from .experiment import Answer, Experiment

MOST_DISPUTED = 20


def _at_its_threshold(now: Experiment) -> str:
    counts = now.counts()
    precision, recall = (score_text(counts.metrics()[name]) for name in ("precision", "recall"))
    return (
        f"the hybrid makes {counted(counts.picks, 'pick')}, of which {counts.hits} are right. Its "
        f"precision is **{precision}**, and its recall is **{recall}**."
    )


def _accuracy(first: Experiment) -> Answer:
    predictions, nobody, model = first.predictions(), first.counts(), first.after().counts()
    return Answer(
        f"Yes. Only {nobody.positives} of the {len(predictions.table)} players were All-Stars. "
        "So a "
        f"model that picks nobody is **{nobody.metrics()['accuracy']:.1%}** accurate. At "
        f"threshold {first.after().view.threshold:g}, the hybrid finds {model.hits} of them, and "
        f"is **{model.metrics()['accuracy']:.1%}** accurate.\n\nAccuracy mostly counts the easy "
        "cases: the many players who are correctly left out. Recall shows the real difference: it "
        f"goes from 0 to {model.metrics()['recall']:.2f}.",
        of_predictions.confusion_matrix(predictions, nobody, first.view.threshold),
        "The easy cases are at the bottom left of this confusion matrix.",
    )


def _trade_off(first: Experiment) -> Answer:
    ends = [
        f"At threshold {now.view.threshold:g}, {_at_its_threshold(now)}"
        for now in (first, first.after())
    ]
    is_perfect = first.predictions().interval("auc", "hybrid").value == 1
    is_possible = "Yes, in this season." if is_perfect else "No."
    return Answer(
        f"{is_possible} {' '.join(ends)}\n\nThe model is the same both times. A lower threshold "
        "finds more All-Stars, but also lets in more wrong picks. F-beta combines the two, and "
        "beta says which mistake you mind more.",
        of_predictions.trade_off(first.predictions(), "hybrid", first.after().view.threshold, 1.0),
        "As the threshold rises, the recall falls and the precision mostly rises.",
    )


def _costs(now: Experiment) -> Answer:
    predictions, view = now.predictions(), now.view
    costs = Costs(view.miss_cost, view.wrong_pick_cost)
    cheapest = costs.cheapest_threshold(predictions, "hybrid")
    usual, chosen = (costs.total(predictions, "hybrid", cut) for cut in (view.threshold, cheapest))
    return Answer(
        "It should move down. When a miss costs more, it is worth picking players who are less "
        "likely. With these costs, a pick is worth the risk if the player's probability is above "
        f"{costs.wrong_pick:g} / ({costs.miss:g} + {costs.wrong_pick:g}) = "
        f"{costs.break_even:.2f}.\n\nThat rule assumes perfect probabilities, so we also try "
        f"every threshold on the training data. On that data, the cheapest is **{cheapest:.2f}**. "
        f"In the held-out season, the mistakes cost **{chosen:g}** at that threshold, and "
        f"**{usual:g}** at {view.threshold:g}. "
        "You may have found a lower cost, but only because you could see the answers.",
        of_predictions.costs(predictions, "hybrid", view.threshold, costs),
        "The cost is high at both ends: from wrong picks on the left, and from misses on the "
        "right.",
    )


def _filters(now: Experiment) -> Answer:
    predictions, counts = now.predictions(), now.counts()
    return Answer(
        f"It hides All-Stars. Every player who is left is picked, yet the recall is only "
        f"**{counts.metrics()['recall']:.0%}**: {counts.hits} of {counts.positives}. If we counted "
        "only those who passed the filters, it would be 100%, and a harsher filter would look "
        "better. So a removed All-Star always counts as a miss.\n\n"
        "No threshold can bring back a player whom the model never saw. The filters removed: "
        f"{listed(predictions.unscored, 30) or 'no All-Star'}.",
        of_predictions.dot_plot(predictions, "hybrid", now.view.threshold),
        "The removed All-Stars are not among these dots.",
    )


def _imbalance(first: Experiment) -> Answer:
    runs = {"Without class weights": first, "With class weights": first.after()}
    lines = [f"{name}, {_at_its_threshold(now)}" for name, now in runs.items()]
    plain, weighted = (now.predictions() for now in runs.values())
    table = plain.table.assign(**{n: now.predictions().table["hybrid"] for n, now in runs.items()})
    both = replace(plain, table=table, models={name: name for name in runs})
    verdict = judge((plain, weighted), ("hybrid", "hybrid"))
    assert verdict
    answer = "Yes, a little." if verdict.word == "better" else "No."
    return Answer(
        "\n\n".join([f"{answer} {verdict.sentence('class weighting')}", *lines])
        + "\n\nClass weights raise every probability, which works like a lower "
        "threshold. Average precision shows whether the players are in a better order. The price "
        "is that the probabilities become too high.",
        of_predictions.calibration(both, *runs),
        "A line below the diagonal means that the probabilities are too high.",
    )


def _by_step(now: Experiment, model: str, steps: str) -> Picture:
    scores = pd.DataFrame(now.trained().precisions[model], columns=of_models.SIDES)
    rows = scores.assign(**{steps: scores.index + 1}).melt(steps, None, "Data", "Average precision")
    title = f"The two scores as {steps.lower()} are added"
    return line_chart(rows[["Data", steps, "Average precision"]], title)


def _forests(first: Experiment) -> Answer:
    one, many = (now.two_scores("random_forest")[1] for now in (first, first.after()))
    return Answer(
        f"One tree has a held-out average precision of **{one:.2f}**, and "
        f"{first.after().maps.step} trees have **{many:.2f}**.\n\nEach tree makes mistakes that "
        "come from its own random sample. Different trees make different mistakes, so these "
        "cancel out in the average, and the map becomes smoother. The first few trees bring most "
        "of the gain.",
        _by_step(first, "random_forest", "Trees"),
        "The held-out score rises quickly at first, and then levels off.",
    )


def _boosting(first: Experiment) -> Answer:
    last = first.after()
    trained = last.trained()
    weights = pd.Series(trained.weights[last.maps.step - 1]).nlargest(8)
    heaviest = trained.dots.loc[weights.index]
    top = heaviest.iloc[0]
    return Answer(
        "It works hardest on the players who do not fit the pattern. After "
        f"{last.maps.step} rounds, the heaviest is **{top['name']}**, who scored {top['x']:.1f} "
        f"points a game and was {'an' if top['truth'] else 'not an'} All-Star. He counts "
        f"{weights.iloc[0]:.0f} times as much as at the start.\n\nThis is the strength of "
        "boosting, and also its danger. A few strange cases, or wrong labels, can take over the "
        "model.",
        bar_chart(weights.set_axis(heaviest["name"]), "Weight", "The heaviest training players"),
        "At the start, every player had a weight of 1.",
    )


def _mlp(first: Experiment) -> Answer:
    one, many = (now.two_scores("mlp")[1] for now in (first, first.after()))
    return Answer(
        "One neuron can draw only a straight line. Many neurons can bend it, because each adds a "
        f"line of its own. Here the held-out score is **{one:.2f}** with one neuron, and "
        f"**{many:.2f}** with {first.after().maps.neurons}.\n\nA bend helps only if the real "
        "boundary is curved. For another example, press “Try two moons” on Your data.",
        of_models.complexity(
            first.after().on_the_maps(players_curves),
            "mlp",
            "Hidden neurons",
            first.after().maps.neurons,
        ),
        "Follow the held-out score from one neuron, on the left, to many.",
    )


def _both_scores(now: Experiment, model: str) -> str:
    training, held_out = now.two_scores(model)
    return f"scores **{training:.2f}** in training and **{held_out:.2f}** held out."


def _overfitting(first: Experiment) -> Answer:
    lines = [
        f"With leaves of {now.maps.leaf_size}, the forest {_both_scores(now, 'random_forest')}"
        for now in (first, first.after())
    ]
    curves = first.on_the_maps(players_curves)
    return Answer(
        f"No. {' '.join(lines)}\n\nWith tiny leaves, the forest learns single players by heart. "
        "That says nothing about new players, and is called overfitting.",
        of_models.complexity(
            curves, "random_forest", "Smallest leaf", first.after().maps.leaf_size
        ),
        "The training score keeps rising to the right, but the held-out score does not follow.",
    )


def _held_out(first: Experiment) -> Answer:
    lines = [
        f"With {now.maps.rows:,} training players, AdaBoost {_both_scores(now, 'adaboost')}"
        for now in (first, first.after())
    ]
    return Answer(
        f"Only the held-out score does. {' '.join(lines)}\n\nA few players are easy to learn by "
        "heart, so a high training score can come from too little data. With more players the "
        "training score falls, but that does not mean that the model is worse.",
        _by_step(first, "adaboost", "Rounds"),
        f"This is the gap between the two scores with {first.maps.rows} players.",
    )


def _stacking(now: Experiment) -> Answer:
    predictions = now.predictions()
    verdicts = against_each(predictions, "hybrid")
    gaps = {name: verdicts[model].interval for model, name in PAPER_MODELS.items()}
    behind = [name for name, gap in gaps.items() if gap.high < 0]
    tested = predictions.largest_test_of("hybrid")
    scores = [
        f"{predictions.models[model]} {tested.average_precision(model):.2f}"
        for model in (*PAPER_MODELS, "hybrid")
    ]
    verdict = "Yes." if len(behind) == len(gaps) else "Not clearly better than the best of them."
    return Answer(
        f"{verdict} In cross-validation, the average precisions are: {listed(scores)}. A model is "
        "clearly behind the hybrid only if the whole interval of their difference is below zero. "
        f"That is true for **{listed(behind) or 'none of them'}**.\n\nStacking helps most when the "
        "models make different mistakes.",
        interval_chart(
            gaps, "Difference in average precision", f"Each model minus Hybrid. {COULD_BE_CHANCE}"
        ),
    )


def _network(now: Experiment) -> Answer:
    run, threshold, models = now.run(), now.view.threshold, list(PAPER_MODELS)
    table, names = run.predictions.table, list(PAPER_MODELS.values())
    spread = table[models].max(axis=1) - table[models].min(axis=1)
    disputed = table.loc[spread.nlargest(MOST_DISPUTED).index]
    closest = disputed[models].sub(disputed["hybrid"], axis=0).abs().idxmin(axis=1)
    trusted = closest.value_counts().idxmax()
    followed = disputed[closest == trusted]
    exceptions = ""
    if against_all := overruled(run.predictions, models, threshold):
        exceptions = (
            " Near the threshold it can even disagree with all three, as it does for "
            f"{listed(against_all)}."
        )
    inputs = followed[models].iloc[0].to_numpy()
    return Answer(
        f"It believes **{PAPER_MODELS[trusted]}** most, but not always. Take the {len(disputed)} "
        f"players on whom the models differ most. For {len(followed)} of them, the hybrid's "
        "answer is closest to the answer of that model.\n\nThe hybrid does not count votes. It "
        "mixes the three probabilities, with more weight on the models that did well on players "
        f"whom they had not seen.{exceptions}",
        lambda is_dark: network_svg(run.hybrid.classifier.network_, names, inputs, dark=is_dark),
        f"This is {followed['player'].iloc[0]}, one of those {len(followed)}.",
    )


def _leaks(now: Experiment) -> Answer:
    scores = now.compute(leaks.leak_scores, now.dataset, now.settings)
    honest, future, peek = (scores[way].value for way in leaks.WAYS.values())
    return Answer(
        f"The honest forest has an average precision of **{honest:.2f}**. With the awards that are "
        f"decided later, it scores **{future:.2f}**. When it also trains on the held-out season, "
        f"it scores **{peek:.2f}**.\n\nNeither model could do that for next season, because "
        "neither would have that information. To choose a threshold on the held-out data is the "
        "same mistake, only smaller.",
        interval_chart(scores, "Average precision", "One forest, with and without a leak"),
    )


ANSWERS: dict[str, Callable[[Experiment], Answer]] = {
    "accuracy": _accuracy,
    "precision-and-recall": _trade_off,
    "costs": _costs,
    "filters": _filters,
    "imbalance": _imbalance,
    "forests": _forests,
    "boosting": _boosting,
    "mlp": _mlp,
    "overfitting": _overfitting,
    "held-out-data": _held_out,
    "stacking": _stacking,
    "network": _network,
    "leaks": _leaks,
    "luck": trust.luck,
    "roc": trust.roc,
    "calibration": trust.calibration,
    "more-data": trust.more_data,
    "fairness": trust.fairness,
}
