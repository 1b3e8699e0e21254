"""The controls, the paper's results and experiments, and the comparison with other forecasters."""

import streamlit as st

from ...charts.general import line_chart
from ...evaluation.metrics import case_losses
from ...formats import counted, season_name, season_span
from ...games import experiments, study
from ...games.features import GROUPS
from ...games.models import BEST_MODEL_SEASONS, FORECASTS, TWO_FORECASTS
from ...games.settings import GameSettings, GamesView
from ...games.study import GameRun
from ...sources.cache import Dataset
from ...sources.catalog import published
from ..binding import button
from ..charts import describe_charts, draw
from ..controls import advanced, choose_preset, feature_picker
from ..display import headline, show_sections
from ..frame import tabs
from ..state import Form
from ..training import compute, compute_on_request, train_button


def sidebar(dataset: Dataset, form: Form[GameSettings]) -> None:
    feature_picker(form, GROUPS)
    train_button(form)
    # The first season has none before it to learn from.
    years = study.seasons(dataset)
    seasons = {season: season_name(season) for season in years[1:]}
    season = form.choose(
        "season", seasons, GameSettings.season, each_has=["train_from", "train_to"]
    )
    form.span(
        "Training seasons",
        ("train_from", "train_to"),
        [year for year in years if year < season],
        help=(
            "This is for the paper's models. Ours always learns from the last "
            f"{BEST_MODEL_SEASONS} seasons."
        ),
    )
    choose_preset(form, ["models"])
    form.control("models")
    form.control("window")
    advanced(form, "seed", "cost", "rounds", "trees", "depth")


def describe(run: GameRun) -> str:
    settings = run.settings
    parts = [f"**{run.title}**", f"Our model trained on {season_span(run.best_seasons)}"]
    if settings.models:
        parts += [
            f"the paper's models on {season_span(run.training_seasons)}, with "
            f"{counted(len(settings.features), 'feature')}"
        ]
    return " · ".join([*parts, f"seed {settings.seed}"])


def accuracy(dataset: Dataset, run: GameRun) -> None:
    predictions = run.predictions
    counts = predictions.counts(predictions.headline, 0.5)
    headline(
        f"{predictions.models[predictions.headline]} picked the winner in "
        f"{counts.hits + counts.right_passes:,} of {len(predictions.table):,} games"
    )
    why = [experiments.benchmarks_by_season(dataset)] if run.is_the_papers_split else []
    show_sections([study.accuracy_table(run), *why])


def experiment_tabs(dataset: Dataset, run: GameRun, form: Form[GameSettings]) -> None:
    def window() -> None:
        accuracies = compute(experiments.by_window, dataset, run.settings)
        draw(
            line_chart(
                accuracies,
                "Do recent games matter more? Accuracy in ten folds of the training games",
                points=True,
                x_format="d",
            )
        )
        if run.is_the_papers_split:
            st.caption(f"Published: a peak of {published('games')['recent_window_peak']}.")

    def search() -> None:
        work = experiments.search_features
        if not (found := compute_on_request("Search the features", work, dataset, run.settings)):
            return
        show_sections([experiments.search_table(found, dataset.is_demo)])
        with st.container(horizontal=True):
            for name, (features, _) in found.items():
                button(f"Use the {name} set", on_click=form.set, kwargs={"features": features})

    panels = {
        "by-quarter": ("By quarter", lambda: show_sections([experiments.by_quarter(run)])),
        "recent-window": ("Recent window", window),
        "without-the-record": (
            "Without the record",
            lambda: show_sections([compute(experiments.without_record, dataset, run.settings)]),
        ),
        "feature-selection": ("Feature selection", search),
    }
    tabs(Form(GamesView), "experiment", panels)


def peers(dataset: Dataset) -> None:
    settings = GameSettings(data=dataset.name, preset="best", models=())
    predictions = compute(study.every_season, dataset, settings).predictions
    brier = predictions.interval("brier", "best").value
    headline(f"Over all seasons, our model has a Brier score of {brier:.3f}")
    describe_charts(subject="Every season's games")
    st.caption(
        "Each season is predicted from earlier games only. A lower Brier score is better. "
        f"Our models never see the other forecasts. {TWO_FORECASTS}"
    )
    by_season = predictions.table[["season"]].copy()
    for model in (*FORECASTS, "elo", predictions.baseline):
        losses = case_losses(predictions.truth, predictions.scores(model))
        by_season[predictions.models[model]] = losses["brier"]
    means = by_season.groupby("season").mean().rename_axis("Season").reset_index()
    rows = means.melt("Season", var_name="Model", value_name="Brier score")
    draw(line_chart(rows[["Model", "Season", "Brier score"]], "Season by season", points=True))
    show_sections(study.against_peers(predictions))
