"""The Player page's two lists: who, and in which season."""

import streamlit as st

from ...allstars.analysis.careers import career_lines, opening_season, player_labels, top_scorer
from ...allstars.building.league import full_seasons, labelled_seasons
from ...allstars.settings import DATA_SETS, PlayerView
from ...formats import season_name
from ...sources.cache import Dataset
from ..binding import bound, button
from ..state import Form
from .sidebar import AllStarForm


def current_player(dataset: Dataset, form: AllStarForm) -> str:
    """Until one is chosen, the page follows the holdout's top scorer."""
    return Form(PlayerView).value.id or top_scorer(dataset, form.value)


def choose_player(dataset: Dataset, form: AllStarForm) -> str | None:
    """The player's id, or None if this data lacks him in that season.

    Neither choice is ever swapped for another, so switching Data and back loses nothing.
    """
    view, labels = Form(PlayerView), player_labels(dataset)
    player_id = current_player(dataset, form)
    if player_id in labels and not form.is_set("holdout"):
        season = opening_season(dataset, form.value, player_id)
        if season != form.value.holdout:
            form.complete(holdout=season)

    def open_season(chosen: str, season: int) -> None:
        view.set(id=chosen)
        form.set(holdout=season)

    def open_player(chosen: str) -> None:
        if chosen in labels:
            open_season(chosen, opening_season(dataset, form.value, chosen))

    holdout = form.value.holdout
    played = {int(season) for season in career_lines(dataset, player_id)["season"]}
    choices = labels
    if player_id not in labels:
        choices = {player_id: f"{_name(dataset, player_id)} (not in this data)"} | labels
    left, right = st.columns([2, 1])
    with left:
        options = {"options": list(choices), "format_func": choices.get, "filter_mode": "contains"}
        # The browser remembers a choice by its label, and his label differs between data sets.
        key = f"control:player.id:{dataset.name}"
        meaning = (
            "If he did not pass the filters in this season, his best season opens. You can still "
            "choose any other."
        )
        bound(st.selectbox, "Player", key, player_id, open_player, help=meaning, **options)
    with right:
        bound(
            st.selectbox,
            "Holdout season",
            "control:holdout",
            holdout,
            lambda season: open_season(player_id, season),
            # The holdout is listed even if he missed it: the list shows what is in use.
            options=sorted(played | {holdout}),
            format_func=season_name,
        )
    if holdout in played:
        return player_id

    st.info(_why_absent(dataset, player_id, holdout), icon=":material/person_off:")
    with st.container(horizontal=True):
        if player_id in labels:
            season = opening_season(dataset, form.value, player_id)
            button(
                f"Open his {season_name(season)} season",
                type="primary",
                on_click=open_season,
                args=(player_id, season),
            )
        other = top_scorer(dataset, form.value)
        season = opening_season(dataset, form.value, other)
        button(
            f"Open {_name(dataset, other)} in {season_name(season)}",
            on_click=open_season,
            args=(other, season),
        )
    return None


def _name(dataset: Dataset, player_id: str) -> str:
    for table in (dataset["players"], full_seasons(dataset)):
        names = table.loc[table["player_id"] == player_id, "player"]
        if len(names):
            return str(names.iloc[-1])
    return "The chosen player"


def _why_absent(dataset: Dataset, player_id: str, season: int) -> str:
    name, data = _name(dataset, player_id), f"The “{DATA_SETS[dataset.name]}” data"
    covered = labelled_seasons(dataset["players"])
    span = f"{season_name(covered[0])} to {season_name(covered[-1])}"
    if player_id not in player_labels(dataset):
        return (
            f"{name} is not in this data. {data} covers {span}. "
            "He stays in the link, so he returns if you choose the other data set."
        )
    if season in covered:
        return f"{data} has no games for {name} in {season_name(season)}."
    if covered[0] < season < covered[-1]:
        return f"{season_name(season)} had no All-Star game, so there is nothing to predict."
    return f"{data} covers {span}, so it does not have {name} in {season_name(season)}."
