"""The settings that the All-Star pages share."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st

from ...allstars import data
from ...allstars.building.league import full_seasons, labelled_seasons, last_usual_season
from ...allstars.building.ranks import FULL_SCHEDULE
from ...allstars.features import FEATURE_NAMES, GROUPS, offered_features, preset_features
from ...allstars.settings import FILTERS, SET_BY_PRESET, AllStarSettings
from ...allstars.splitting import passes_filters
from ...formats import counted, season_name
from ...memo import once_for_each
from ...sources.cache import Dataset
from .. import address
from ..controls import advanced, choose_preset, feature_picker
from ..datasets import SOURCES, open_data, open_study, warn_of_missing_parts
from ..state import Form

AllStarForm = Form[AllStarSettings]
# These make the largest difference, so they come first.
FIRST_GROUPS = ("Team record", "All-round play", "Scoring")
HYBRID_SETTINGS = ("folds", "trees", "leaf_size", "rounds", "neurons", "epochs")
NAMED_IF_CHANGED = (
    "models",
    "imbalance",
    *HYBRID_SETTINGS,
    "boosting_rounds",
    "competition",
)


def open_allstars() -> tuple[Dataset, AllStarForm]:
    dataset, form = open_study(data.load, AllStarSettings)
    _keep_what_applies(dataset, form)
    return dataset, form


def _keep_what_applies(dataset: Dataset, form: AllStarForm) -> None:
    """Choices made on one data set carry over to another as far as they can."""
    settings, offered = form.value, offered_features(dataset.name)
    if missing := [name for name in settings.features if name not in offered]:
        # The link keeps them, for when the visitor goes back to the other data.
        kept = [name for name in settings.features if name in offered]
        form.override(features=tuple(kept) or preset_features(settings.preset, dataset.name))
    with st.container():
        if missing:
            st.info(_not_used(missing), icon=":material/info:")
    if settings.min_games > _most_games(dataset):
        form.override(
            f"Nobody in this data has played {settings.min_games} games, so that minimum is "
            "not used.",
            min_games=None,
        )


def _not_used(features: list[str]) -> str:
    names = ", ".join(FEATURE_NAMES[name] for name in features)
    return f"This data lacks {counted(len(features), 'feature')}, so we left out: {names}."


@once_for_each
def _seasons(dataset: Dataset) -> list[int]:
    return labelled_seasons(dataset["players"])


@once_for_each
def _most_games(dataset: Dataset) -> int:
    return min(int(dataset["players"]["games"].max()), FULL_SCHEDULE)


def open_full_seasons() -> tuple[Dataset, int]:
    """For pages that the January data cannot serve. Returns the seed too."""
    settings = Form(AllStarSettings).value
    dataset = open_data(data.load, "demo" if settings.data == "demo" else "season")
    warn_of_missing_parts(dataset.missing)
    return dataset, settings.seed


def choose_holdout(dataset: Dataset, form: AllStarForm) -> None:
    seasons = {season: season_name(season) for season in _seasons(dataset)}
    form.choose("holdout", seasons, AllStarSettings.holdout)


def choose_data(form: AllStarForm, keep: Mapping[str, str] | None = None, **options: Any) -> None:
    """`keep` writes choices into the link that would otherwise follow the data."""

    def on_change(name: str) -> None:
        address.edit(keep or {})
        before = form.value.features
        form.set(data=name)
        # Features that follow the preset change with the data, and should not do so unannounced.
        lost = [feature for feature in before if feature not in form.value.features]
        if lost and not form.is_set("features"):
            address.note(_not_used(lost))

    form.control("data", st.radio, on_change=on_change, **options)


def choose_features(dataset: Dataset, form: AllStarForm) -> None:
    offered = offered_features(dataset.name)
    groups = {
        title: {name: label for name, label in GROUPS[title].items() if name in offered}
        for title in dict.fromkeys([*FIRST_GROUPS, *GROUPS])
    }
    feature_picker(form, {title: group for title, group in groups.items() if group})


def model_controls(dataset: Dataset, form: AllStarForm, seasons: Sequence[int]) -> None:
    """`seasons` are those held out."""
    with st.container(key="filters"):
        _filters(dataset, form, seasons)
    choose_preset(form, SET_BY_PRESET)
    form.control("imbalance", st.radio)
    form.control("earlier_only")
    years = _seasons(dataset)
    if years[-1] > last_usual_season(dataset.name) or form.is_set("last_season"):
        form.choose("last_season", {year: season_name(year) for year in years}, years[-1])
    added = ("boosting_rounds", "competition") if form.value.preset == "best" else ()
    advanced(form, "models", "seed", "as_published", *HYBRID_SETTINGS, *added)
    choose_data(form)


@lru_cache(maxsize=64)
def _who_is_left(dataset: Dataset, settings: AllStarSettings, seasons: tuple[int, ...]) -> str:
    players = dataset["players"].filter([*FILTERS, "season", "all_star"])
    held_out = players[players["season"].isin(seasons)]
    left = held_out[passes_filters(held_out, settings)]
    stars = full_seasons(dataset).groupby("season")["all_star"].sum()
    removed = int(stars.reindex(seasons).sum() - left["all_star"].sum())
    where = season_name(seasons[0]) if len(seasons) == 1 else counted(len(seasons), "season")
    return (
        f"**Filters** keep {len(left):,} of {counted(len(held_out), 'player')} in {where}, and "
        f"remove {counted(removed, 'All-Star')}."
    )


def _filters(dataset: Dataset, form: AllStarForm, seasons: Sequence[int]) -> None:
    st.markdown(_who_is_left(dataset, form.value, tuple(seasons)))
    for statistic, (switch, minimum) in FILTERS.items():
        if statistic not in dataset["players"]:
            st.caption(f"This data has no {statistic}, so that filter is set aside.")
            continue
        top: dict[str, Any] = {"max_value": _most_games(dataset)} if statistic == "games" else {}
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            is_on = form.control(switch, width=150)
            form.control(minimum, disabled=not is_on, label_visibility="collapsed", **top)


def credit(dataset: Dataset) -> str:
    return SOURCES["demo" if dataset.is_demo else "allstars"]


def describe(dataset: Dataset, settings: AllStarSettings) -> str:
    """The settings behind a result, in one line."""
    minimums = [
        f"{minimum} {statistic}"
        for statistic, minimum in settings.minimums().items()
        if settings.data != "january" or statistic == "games"
    ]
    last = min(settings.last_season, _seasons(dataset)[-1])
    # With earlier seasons only, the last one differs for each season that is held out.
    others = (
        "earlier seasons"
        if settings.earlier_only
        else f"all other seasons up to {season_name(last)}"
    )
    preset = AllStarSettings(
        data=settings.data, preset=settings.preset, as_published=settings.as_published
    )
    changed = [
        f"{spec.label}: {spec.describe(getattr(settings, name))}"
        for name, spec in settings.specs().items()
        if name in NAMED_IF_CHANGED and getattr(settings, name) != getattr(preset, name)
    ]
    return " · ".join(
        [
            f"Trained on {others}",
            counted(len(settings.features), "feature"),
            f"at least {', '.join(minimums)}" if minimums else "no filters",
            f"seed {settings.seed}",
            *(["untuned models"] if settings.as_published else []),
            *(["statistics on 21 January"] if settings.data == "january" else []),
            *changed,
        ]
    )
