"""Forecast a season from the user's own table."""

import streamlit as st

from core.nba import feed
from core.ui.allstars import forecast
from core.ui.allstars.sidebar import open_full_seasons
from core.ui.display import plain_errors
from core.ui.frame import open_page

open_page(
    "pages/forecast.py",
    "Forecast this season",
    "Bring this week's numbers. The model learns from earlier seasons only.",
)
dataset, seed = open_full_seasons()
if not dataset.is_demo:
    # This season's standings come from it.
    feed.update_in_background(feed.current_season())
with st.sidebar:
    season = forecast.choose_season(dataset)
    forecast.refresh_button(dataset)

files = forecast.take_files(dataset)
with plain_errors():
    forecast.show_forecast(files, dataset, season, seed)
