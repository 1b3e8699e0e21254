"""The settings that the All-Star pages share."""

import streamlit as st

from ...allstars import data
from ...allstars.features import GROUPS, offered_features
from ...allstars.league import labelled_seasons
from ...allstars.settings import FILTERS, SET_BY_PRESET, AllStarSettings
from ...allstars.study import passes_filters, unscored_all_stars
from ...formats import counted, season_name
from ...sources.cache import Dataset
from ..controls import advanced, feature_picker
from ..datasets import open_data, open_study
from ..state import Form

AllStarForm = Form[AllStarSettings]


def open_allstars() -> tuple[Dataset, AllStarForm]:
    return open_study(data.load, AllStarSettings)


def open_full_seasons() -> tuple[Dataset, int]:
    """For pages that the January data cannot serve. Returns the seed too."""
    settings = Form(AllStarSettings).value
    return open_data(data.load, "demo" if settings.data == "demo" else "season"), settings.seed


def choose_holdout(dataset: Dataset, form: AllStarForm) -> None:
    seasons = {season: season_name(season) for season in labelled_seasons(dataset["players"])}
    form.choose("holdout", seasons, AllStarSettings.holdout)


def choose_data(form: AllStarForm) -> None:
    form.control("data", st.radio, resets=SET_BY_PRESET)


def model_controls(dataset: Dataset, form: AllStarForm) -> None:
    form.control("preset", resets=SET_BY_PRESET)
    form.control("earlier_only")
    with st.expander("Filters", expanded=True, icon=":material/filter_alt:"):
        _filters(dataset, form)
    offered = offered_features(dataset.name)
    groups = {
        title: {name: label for name, label in group.items() if name in offered}
        for title, group in GROUPS.items()
    }
    feature_picker(form, groups)
    added = ("boosting_rounds", "competition") if form.value.preset == "best" else ()
    advanced(form, "seed", "folds", "trees", "leaf_size", "rounds", "neurons", "epochs", *added)
    choose_data(form)


def _filters(dataset: Dataset, form: AllStarForm) -> None:
    settings, players = form.value, dataset["players"]
    season = players[players["season"] == settings.holdout]
    left = season[passes_filters(season, settings)]
    removed = unscored_all_stars(dataset, left, settings.holdout)
    st.markdown(
        f"**{len(left):,}** of {counted(len(season), 'player')} left in "
        f"{season_name(settings.holdout)}; **{counted(len(removed), 'All-Star')}** removed."
    )
    for statistic, (switch, minimum) in FILTERS.items():
        if statistic in players:
            is_on = form.control(switch)
            form.control(minimum, disabled=not is_on, label_visibility="collapsed")


def describe(settings: AllStarSettings) -> str:
    """The settings behind a result, in one line."""
    minimums = [
        f"{minimum} {statistic}"
        for statistic, minimum in settings.minimums().items()
        if settings.data != "january" or statistic == "games"
    ]
    return " · ".join(
        [
            f"Trained on {'earlier' if settings.earlier_only else 'all other'} seasons",
            counted(len(settings.features), "feature"),
            f"at least {', '.join(minimums)}" if minimums else "no filters",
            f"seed {settings.seed}",
            *(["statistics on 21 January"] if settings.data == "january" else []),
        ]
    )
