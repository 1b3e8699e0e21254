"""The controls, MadNet's learning curves and verdicts, and the record over all tournaments."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...charts.general import line_chart
from ...madness import study
from ...madness.bracket import picks
from ...madness.madnet import History
from ...madness.settings import MadnessSettings, MadnessView
from ...madness.study import MadnessRun
from ...sources.cache import Dataset
from ..charts import describe_charts, draw
from ..display import headline, link_table, show_sections
from ..panel.threshold import threshold_panel
from ..state import Form
from ..training import compute, train_button

LISTED = 8


def _shows_every_year(view: MadnessView) -> bool:
    is_pooled = view.section == "is-this-an-upset" and view.pooled
    return is_pooled or view.section == "every-tournament"


def _shows_madnet(view: MadnessView) -> bool:
    if view.section in ("madnet", "over-and-undervalued", "is-this-an-upset", "your-own-field"):
        return not _shows_every_year(view)
    return view.picker == "madnet" and not _shows_every_year(view)


def sidebar(dataset: Dataset, form: Form[MadnessSettings], view: MadnessView) -> DeltaGenerator:
    """Only the controls that change the open tab. Returns a place for a bracket's own."""
    if not _shows_every_year(view):
        years = {year: str(year) for year in study.seasons(dataset)}
        form.choose("season", years, MadnessSettings.season)
    form.control("earlier_only")
    place = st.container()
    with st.container():
        if _shows_madnet(view):
            for name in ("epochs", "dropout", "l2", "seed"):
                form.control(name)
            train_button(form)
    form.control("data", st.radio)
    return place


def describe(run: MadnessRun, view: MadnessView) -> str:
    settings = run.settings
    held_out = "Each tournament" if _shows_every_year(view) else run.title
    others = "earlier tournaments" if settings.earlier_only else "the others"
    text = f"{held_out} is held out · Trained on {others}"
    if _shows_madnet(view):
        text += (
            f" · MadNet has {settings.epochs} epochs, dropout {settings.dropout:g}, L2 "
            f"{settings.l2:g} and random seed {settings.seed}"
        )
    return text


def learning_curves(history: History) -> None:
    epochs = pd.DataFrame(history)
    for column, score in zip(st.columns(2), ("Loss", "Accuracy"), strict=True):
        rows = pd.concat(
            pd.DataFrame(
                {"Side": side, "Epoch": epochs["epoch"], score: epochs[f"{side}_{score}".lower()]}
            )
            for side in ("Training", "Validation")
        )
        with column:
            draw(line_chart(rows, f"MadNet's {score.lower()}, epoch by epoch"))
    st.caption(
        "The training curves are measured with dropout on, so they look worse than the final score."
    )


def madnet_panel(run: MadnessRun) -> None:
    scores = run.class_accuracy["madnet"]
    headline(
        f"MadNet gives the right class to {scores['Training']:.0%} of its training teams, and "
        f"{scores['Held out']:.0%} of the held-out ones"
    )
    learning_curves(run.history)
    show_sections(study.accuracy_tables(run))


def value_panel(run: MadnessRun, field: pd.DataFrame) -> None:
    values = picks.valuations(run.models, field)
    st.caption(
        "Wins Above Seeding is the games that a team wins, minus those that its seed usually "
        "wins. These are MadNet's predictions of it. They are rough, and our own model, which "
        "usually picks the bracket, often disagrees."
    )
    lists = {"Undervalued": values.head(LISTED), "Overvalued": values.tail(LISTED)[::-1]}
    for column, (title, table) in zip(st.columns(2), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            link_table(table, title)
    st.markdown(
        "**Upset alerts:** these first-round teams have the weaker seed, but are ones that MadNet "
        f"prefers, or that ours gives at least {picks.UPSET_ALERT:.0%}"
    )
    link_table(picks.upset_alerts(run.models, field), "Upset alerts")


def upset_panel(dataset: Dataset, run: MadnessRun) -> None:
    is_pooled = Form(MadnessView).control("pooled")
    games = compute(study.pools_of, dataset, run.settings.earlier_only)[0] if is_pooled else run
    threshold_panel(study.as_upsets(games), MadnessView, also_trained=["madness.pooled"])


def record_panel(dataset: Dataset, run: MadnessRun) -> None:
    pooled, scores = compute(study.pools_of, dataset, run.settings.earlier_only)
    predictions = pooled.predictions
    headline(f"Our bracket scores {scores['Our model'].mean():.0f} points in an average year")
    st.markdown(study.describe_pools(scores))
    rows = scores.rename(columns={"Season": "Year"})
    rows = rows.melt("Year", var_name="Model", value_name="Pool score")
    title = "Each tournament held out in turn"
    describe_charts(subject=pooled.title)
    draw(line_chart(rows[["Model", "Year", "Pool score"]], title, points=True, x_format="d"))
    gain = predictions.interval("log_loss", "best", minus="seeds")
    st.markdown(
        f"Over {len(predictions.table):,} games, our model's log loss minus that of the seeds "
        f"alone is {gain}. Below 0, ours is better."
    )
    link_table(predictions.scoreboard("accuracy", "log_loss"), "Scores on every game")
