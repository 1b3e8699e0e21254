"""The controls, the funnel, the article's figures, and predictability by milestone."""

import streamlit as st

from ...centuries import article, study
from ...centuries.settings import FILTERS, CenturySettings
from ...centuries.study import CenturyRun
from ...charts.general import bar_chart, interval_chart, line_chart
from ...sources.cache import Dataset
from ..binding import button
from ..charts import draw
from ..display import headline, link_table, show_sections
from ..state import Form
from ..training import compute, train_button


def sidebar(dataset: Dataset, form: Form[CenturySettings]) -> None:
    form.control("milestone")
    train_button(form)
    for name in FILTERS:
        form.control(name)
    form.control("first_date")
    # With no end given, every match is used, so the box shows the newest one's day.
    newest = dataset.columns("knocks", ["date"])["date"].max().date()
    form.control("last_date", shown=None if form.is_set("last_date") else newest)
    button(
        "Use the article's settings",
        on_click=form.restore,
        args=(article.on_its_dates(form.value),),
    )
    form.control("seed")


def funnel_and_models(run: CenturyRun) -> None:
    predictions = run.predictions
    headline(f"Our model ranks knocks with a ROC AUC of {predictions.interval('auc', 'best')}")
    lead = predictions.interval("auc", "best", "logistic")
    st.markdown(f"Its lead over logistic regression is {lead}.")
    left, right = st.columns(2, gap="medium")
    with left:
        steps = run.funnel.set_axis([f"{step}: {count:,}" for step, count in run.funnel.items()])
        draw(bar_chart(steps, "Knocks", "What each filter leaves"))
    with right:
        scores = {
            name: predictions.interval("auc", model) for model, name in predictions.models.items()
        }
        draw(interval_chart(scores, "ROC AUC", "95% intervals, by whole matches"))


def article_panel(dataset: Dataset, run: CenturyRun) -> None:
    theirs = compute(study.run, dataset, article.on_its_dates(run.settings))
    dates = theirs.settings
    st.caption(
        f"This always uses 50 runs and all three filters, from {dates.first_date} to "
        f"{dates.last_date}. Cricsheet has since withheld Afghanistan's matches, which the "
        "article had."
    )
    show_sections([article.thresholds(theirs), article.odds_ratios(theirs)])


def milestone_panel(dataset: Dataset, run: CenturyRun) -> None:
    scores = compute(study.by_milestone, dataset, run.settings)
    best = scores[scores["Model"] == "Our model"].drop(columns="Model")
    first, last = best.iloc[0], best.iloc[-1]
    headline(
        f"From {first['Runs']:.0f}, {first['Went on']:.0%} reach a hundred; "
        f"from {last['Runs']:.0f}, {last['Went on']:.0%}"
    )
    left, right = st.columns(2, gap="medium")
    with left:
        shares = best[["Runs", "Went on"]].assign(Series="Share that reached a hundred")
        draw(
            line_chart(
                shares[["Series", "Runs", "Went on"]], "A hundred grows likelier", points=True
            )
        )
    with right:
        draw(line_chart(scores, "Telling apart knocks that have come equally far", points=True))
    st.caption(
        "The AUC need not grow with the score. Early on, many batters have too few balls left, "
        "which is easy to see. Near 100 runs, it is mostly luck."
    )
    link_table(best, "Our model's AUC by milestone, with 95% intervals")
