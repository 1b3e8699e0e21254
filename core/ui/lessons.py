"""Short experiments. Every figure in an answer is computed when the lesson opens."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import streamlit as st

from ..allstars import study
from ..allstars.analysis import leaks
from ..allstars.settings import PAPER_MODELS, AllStarSettings
from ..charts import of_predictions
from ..charts.general import interval_chart
from ..charts.network import network_svg
from ..evaluation.costs import Costs
from ..evaluation.fitting import IMBALANCE_REMEDIES, chance
from ..evaluation.inside import disagreements
from ..evaluation.predictions import Predictions
from ..formats import score_text
from ..madness import data as madness_data
from ..madness import study as madness_study
from ..madness.settings import MadnessSettings
from ..sources.cache import Dataset
from ..views import LessonsView
from . import address
from .charts import draw
from .datasets import open_data
from .lesson_banner import way_in
from .madness.article import learning_curves
from .questions import MISS_COST, NO_FILTERS, QUESTIONS, STRICT_FILTERS
from .state import Form
from .training import compute

STUDY_PREFIXES = ("", "games.", "madness.", "centuries.")


def _settings(dataset: Dataset, query: Mapping[str, str]) -> AllStarSettings:
    return AllStarSettings.from_query({**query, "data": dataset.name})


def _predictions(dataset: Dataset, query: Mapping[str, str]) -> Predictions:
    return compute(study.run, dataset, _settings(dataset, query)).predictions


def _accuracy(dataset: Dataset) -> None:
    predictions = _predictions(dataset, NO_FILTERS)
    nobody, model = predictions.counts("hybrid", 1.0), predictions.counts("hybrid", 0.5)
    st.markdown(
        f"Only {nobody.positives} of {len(predictions.table)} players were All-Stars, so picking "
        f"**nobody** is **{nobody.metrics()['accuracy']:.1%}** accurate. The hybrid finds "
        f"{model.hits} of them and is {model.metrics()['accuracy']:.1%} accurate. Accuracy mostly "
        "counts the easy cases; recall, here 0 against "
        f"{model.metrics()['recall']:.2f}, shows the difference."
    )
    draw(of_predictions.confusion_matrix(predictions, nobody, 1.0))


def _trade_off(dataset: Dataset) -> None:
    predictions = _predictions(dataset, {})
    for threshold in (0.8, 0.5, 0.1):
        counts = predictions.counts("hybrid", threshold)
        scores = counts.metrics()
        st.markdown(
            f"At **{threshold}** it makes {counts.picks} picks and {counts.hits} are right: "
            f"precision {score_text(scores['precision'])}, recall {score_text(scores['recall'])}."
        )
    careful, thorough = (predictions.suggested_threshold("hybrid", beta) for beta in (0.5, 2))
    st.markdown(
        "The model is the same each time. Beta says which mistake you mind more: on the training "
        f"seasons, a beta of 0.5 chooses {careful:.2f} and a beta of 2 chooses {thorough:.2f}."
    )
    draw(of_predictions.trade_off(predictions, "hybrid", 0.5, 1.0))


def _filters(dataset: Dataset) -> None:
    predictions = _predictions(dataset, STRICT_FILTERS)
    counts, removed = predictions.counts("hybrid", 0.1), predictions.unscored
    everyone = counts.positives + len(removed)
    st.markdown(
        f"The recall card says **{counts.metrics()['recall']:.0%}**: {counts.hits} of the "
        f"{counts.positives} All-Stars that the model saw. But there were {everyone}, so it really "
        f"found **{counts.hits / everyone:.0%}**. No threshold can bring back those whom the "
        f"filters removed: {', '.join(removed)}."
    )
    draw(of_predictions.dot_plot(predictions, "hybrid", 0.1))


def _stacking(dataset: Dataset) -> None:
    predictions = _predictions(dataset, {})
    leads = {
        predictions.models[model]: predictions.interval("average_precision", "hybrid", minus=model)
        for model in PAPER_MODELS
    }
    union, hybrid = (predictions.counts(model, 0.5) for model in ("union", "hybrid"))
    st.markdown(
        f"The hybrid is clearly ahead of **{sum(lead.low > 0 for lead in leads.values())} of the "
        f"{len(leads)}** models inside it: only an interval wholly above 0 is a clear lead. Their "
        f"union finds {union.hits} All-Stars to the hybrid's {hybrid.hits}, but with {union.picks} "
        f"picks to {hybrid.picks}. One season is a small sample; the paper page repeats this over "
        "every season."
    )
    draw(
        interval_chart(
            leads, "Difference in average precision", "The hybrid's lead over each model"
        )
    )


def _network(dataset: Dataset) -> None:
    run = compute(study.run, dataset, _settings(dataset, {}))
    network, names = run.hybrid.classifier.network_, list(PAPER_MODELS.values())
    # Each model in turn says 0.9, while the other two say 0.1.
    alone = chance(network, 0.1 + 0.8 * np.eye(len(names)))
    answers = ", ".join(
        f"**{value:.2f}** when it is {name}" for name, value in zip(names, alone, strict=True)
    )
    disputed = disagreements(run.predictions, list(PAPER_MODELS), 0.5)
    st.markdown(
        f"Let one model say 0.9 and the other two 0.1. The network then answers: {answers}. So it "
        f"believes **{names[alone.argmax()]}** most, as pictured. At 0.5 the three disagree on "
        f"only {len(disputed)} of {len(run.predictions.table)} players, and the hybrid is right on "
        f"{disputed['Right'].str.contains('Hybrid').sum()} of those. Where its models agree, it "
        "has nothing to add."
    )
    inputs = np.where(alone == alone.max(), 0.9, 0.1)
    picture = network_svg(network, names, inputs, dark=st.context.theme.type == "dark")
    st.image(picture, width=640, alt="The network, when only its most trusted model says yes")


def _costs(dataset: Dataset) -> None:
    predictions, costs = _predictions(dataset, {}), Costs(miss=MISS_COST, wrong_pick=1)
    cheapest = costs.cheapest_threshold(predictions, "hybrid")
    usual, chosen = (costs.total(predictions, "hybrid", cut) for cut in (0.5, cheapest))
    st.markdown(
        f"A player is worth picking at a chance above 1 in {MISS_COST + 1}, or "
        f"{costs.break_even:.2f}. The training seasons choose **{cheapest:.2f}**. In the holdout "
        f"the mistakes cost **{chosen}** there, and **{usual}** at 0.5, which suits only "
        "mistakes of equal cost. All-Stars whom the filters removed count as misses in both."
    )
    draw(of_predictions.costs(predictions, "hybrid", 0.5, costs))


def _imbalance(dataset: Dataset) -> None:
    runs = {name: _predictions(dataset, {"imbalance": name}) for name in IMBALANCE_REMEDIES}
    for name, predictions in runs.items():
        scores = predictions.counts("hybrid", 0.5).metrics()
        st.markdown(
            f"**Remedy: {IMBALANCE_REMEDIES[name].lower()}.** At 0.5, "
            f"recall {score_text(scores['recall'])} and "
            f"precision {score_text(scores['precision'])}. Its chances add up to "
            f"{predictions.scores('hybrid').sum():.0f} All-Stars, where there were "
            f"{predictions.truth.sum()}. Average precision "
            f"{predictions.interval('average_precision', 'hybrid')}."
        )
    st.markdown(
        "A remedy lifts every probability, much as a lower threshold would. Average precision "
        "shows whether the order improved, and the curve what that did to calibration."
    )
    plain = runs["none"]
    table = plain.table.assign(**{name: run.table["hybrid"] for name, run in runs.items()})
    draw(
        of_predictions.calibration(
            replace(plain, table=table, models=IMBALANCE_REMEDIES), list(runs)
        )
    )


def _memorising(dataset: Dataset) -> None:
    tournaments = open_data(
        madness_data.load, "demo" if dataset.is_demo else "real", "madness.data"
    )
    run = compute(madness_study.run, tournaments, MadnessSettings(data=tournaments.name))
    scores = run.class_accuracy
    turn = min(run.history, key=lambda epoch: epoch["validation_loss"])["epoch"]
    st.markdown(
        f"MadNet's accuracy is **{scores.at['Training', 'madnet']:.0%}** on the teams it trained "
        f"on, and **{scores.at['Validation', 'madnet']:.0%}** on those kept for validation, where "
        f"always giving the commonest answer gets {scores.at['Validation', 'seeds']:.0%}. Its "
        f"validation loss was lowest at epoch {turn}; after that it was only memorising."
    )
    learning_curves(run.history)


def _leak(dataset: Dataset) -> None:
    scores = compute(leaks.leak_scores, dataset, _settings(dataset, {}), is_long=True)
    st.markdown(
        f"An honest forest has an average precision of **{scores[leaks.HONEST].value:.2f}**. Give "
        "it All-NBA teams and MVP votes, which are decided months after the All-Star game, and it "
        f"scores **{scores[leaks.FUTURE].value:.2f}**. Let it train on the holdout season and it "
        f"scores **{scores[leaks.PEEK].value:.2f}**. Neither could do that for next season. A "
        "threshold chosen on the test set is the same mistake, only smaller."
    )
    draw(
        interval_chart(
            scores, "Average precision", "One forest, with and without a leak on purpose"
        )
    )


ANSWERS = {
    "accuracy": _accuracy,
    "precision-and-recall": _trade_off,
    "filters": _filters,
    "stacking": _stacking,
    "network": _network,
    "costs": _costs,
    "imbalance": _imbalance,
    "held-out-data": _memorising,
    "leaks": _leak,
}


def show_lesson(name: str, dataset: Dataset) -> None:
    lesson = QUESTIONS[name]
    st.header(lesson.question, anchor=False)
    prepared = dict(lesson.query)
    # Only where demo data was asked for: a stand-in should not outlast the real data's return.
    if address.written().get("data") == "demo":
        prepared |= {f"{prefix}data": "demo" for prefix in STUDY_PREFIXES}
    with st.container(border=True):
        st.markdown(f"**Guess first, then try it.** {lesson.task}")
        st.page_link(
            lesson.page,
            label=":primary[**Open the experiment**]",
            icon=":material/science:",
            query_params=way_in(name, prepared),
        )
        st.caption("Your own settings are set aside meanwhile, and come back with you.")
    if Form(LessonsView).control("answers"):
        ANSWERS[name](dataset)
