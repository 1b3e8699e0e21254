"""Bring the daily feed up to date when a visitor arrives."""

import streamlit as st

from ..nba import feed
from ..nba.logs import LOGGED_SEASONS
from ..sources.catalog import publishers
from .display import progress_bar

FIRST_COPY_SECONDS = 10


def check_feed() -> bool:
    """It is waited for only when there is no copy at all. True while it is still on its way."""
    season = feed.current_season()
    if season in LOGGED_SEASONS:
        return False
    update = feed.update_in_background(season)
    if feed.load(season):
        return False
    with progress_bar("Getting this season's games"):
        update.join(FIRST_COPY_SECONDS)
    if is_coming := update.is_alive():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("This season's games are still on their way.", icon=":material/downloading:")
            st.button("Look again")
    return is_coming


def feed_credit() -> None:
    (source,) = (publisher for publisher in publishers() if publisher["group"] == "feed")
    st.caption(f"[{source['credit']}]({source['home']}). Licence: {source['licence']}.")
