"""Six short experiments. Every figure in an answer is computed when the lesson opens."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from ..allstars import leaks, study
from ..allstars.models import PAPER_MODELS
from ..allstars.settings import AllStarSettings
from ..evaluation.predictions import Predictions
from ..formats import score_text
from ..madness import data as madness_data
from ..madness import study as madness_study
from ..madness.settings import MadnessSettings
from ..sources.cache import Dataset
from . import threshold_charts
from .charts import interval_chart
from .datasets import open_data
from .madness.article import learning_curves
from .state import Form
from .training import compute
from .views import LessonsView

NO_FILTERS = {"games_filter": "0", "starts_filter": "0", "minutes_filter": "0"}
STRICT_FILTERS = {"min_games": "70", "min_starts": "60"}
STUDY_PREFIXES = ("", "games.", "madness.", "centuries.")


@dataclass(frozen=True)
class Lesson:
    question: str
    task: str
    page: str
    query: Mapping[str, str]
    answer: Callable[[Dataset], None]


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
    threshold_charts.confusion_matrix(predictions, nobody, 1.0)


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
    threshold_charts.trade_off(predictions, "hybrid", 0.5, 1.0)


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
    threshold_charts.dot_plot(predictions, "hybrid", 0.1)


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
    interval_chart(leads, "Difference in average precision", "The hybrid's lead over each model")


def _memorising(dataset: Dataset) -> None:
    tournaments = open_data(madness_data.load, "demo" if dataset.is_demo else "real")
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
    scores = compute(leaks.leak_scores, dataset, _settings(dataset, {}))
    st.markdown(
        f"An honest forest has an average precision of **{scores[leaks.HONEST].value:.2f}**. Give "
        "it All-NBA teams and MVP votes, which are decided months after the All-Star game, and it "
        f"scores **{scores[leaks.FUTURE].value:.2f}**. Let it train on the holdout season and it "
        f"scores **{scores[leaks.PEEK].value:.2f}**. Neither could do that for next season. A "
        "threshold chosen on the test set is the same mistake, only smaller."
    )
    interval_chart(scores, "Average precision", "One forest, with and without a leak on purpose")


LESSONS = {
    "Accuracy": Lesson(
        "Can a useless model be more than 90% accurate?",
        "The filters are off and the threshold is 1. Read the accuracy, then slide to 0.5.",
        "app.py",
        NO_FILTERS | {"threshold": "1"},
        _accuracy,
    ),
    "Precision and recall": Lesson(
        "Can you find every All-Star without a wrong pick?",
        "Slide the threshold from 0.8 down to 0.1, and count the dots that cross the line.",
        "app.py",
        {"threshold": "0.8"},
        _trade_off,
    ),
    "Filters": Lesson(
        "What does a filter hide?",
        "These filters ask for 70 games and 60 starts. Compare the recall with the headline.",
        "app.py",
        STRICT_FILTERS | {"threshold": "0.1", "tab": "Hits and misses"},
        _filters,
    ),
    "Stacking": Lesson(
        "Are three models better than one?",
        "Compare the hybrid with each model inside it. Look at the picks, and at the intervals.",
        "app.py",
        {"tab": "All models"},
        _stacking,
    ),
    "Held-out data": Lesson(
        "A network scores very well on its training data. How good is it?",
        "In March Madness, watch the two curves part. Then try fewer epochs or more dropout.",
        "pages/madness.py",
        {"madness.section": "MadNet"},
        _memorising,
    ),
    "Leaks": Lesson(
        "How much does a peek at the answers flatter a score?",
        "In the cricket study, compare the F1 of a threshold chosen on the test set with one "
        "chosen on training data. Then guess what a bigger leak would do to the All-Stars.",
        "pages/centuries.py",
        {"centuries.section": "The article"},
        _leak,
    ),
}


def show_lesson(lesson: Lesson, dataset: Dataset) -> None:
    st.header(lesson.question, anchor=False)
    demo = {f"{prefix}data": "demo" for prefix in STUDY_PREFIXES if dataset.is_demo}
    with st.container(border=True):
        st.markdown(f"**Guess first, then try it.** {lesson.task}")
        query = {**lesson.query, **demo}
        st.page_link(
            lesson.page,
            label=":primary[**Open the experiment**]",
            icon=":material/science:",
            query_params=query,
        )
    if Form(LessonsView).control("answers"):
        lesson.answer(dataset)
