"""Links to the Forecast page lead to the Race page, which now takes a user's own table."""

import streamlit as st

link = st.query_params.to_dict() | {"race.source": "table"}
if season := link.pop("forecast.season", None):
    link["race.table_season"] = season
st.switch_page("pages/race.py", query_params=link)
