"""The Player page's Career tab: each of his seasons, held out in turn."""

import pandas as pd
import streamlit as st

from ...allstars.analysis.careers import career_lines
from ...allstars.reasons.season_model import by_player
from ...allstars.settings import AllStarSettings
from ...allstars.splitting import passes_filters
from ...charts.general import line_chart
from ...errors import LabError
from ...formats import season_name
from ..charts import draw
from ..display import link_table, yes_or_no
from ..starting import QUEUE
from ..training import compute, is_asked_for
from .player import Subject


def career(subject: Subject, settings: AllStarSettings) -> None:
    """Each season is its own job, so others get turns between them and finished ones are kept.

    `settings` are the link's. A cached run's are equal, but may not follow a new holdout alike.
    """
    dataset, player_id = subject.dataset, subject.line["player_id"]
    lines = career_lines(dataset, player_id)
    st.caption("Each season's probability comes from a model that did not train on that season.")
    requests = {
        int(year): (dataset, settings.changed(holdout=int(year))) for year in lines["season"]
    }
    found = {settings.holdout: subject.probability}
    for season, request in requests.items():
        if known := QUEUE.cached(by_player, *request):
            found[season] = known[player_id]

    missing = [season for season in requests if season not in found]
    how_long = f"This trains a model for each of his {len(missing)} other seasons."
    if missing and not is_asked_for("Train for his career", how_long, (player_id, settings)):
        missing = []
    status, picture, notes = st.empty(), st.empty(), st.container()
    with picture.container():
        _draw(subject, lines, found)
    for season in missing:
        label = f"{season_name(season)}, with {len(found)} of {len(requests)} seasons done. "
        try:
            with status.container():
                found[season] = compute(by_player, *requests[season], label=label)[player_id]
        except LabError as error:
            notes.caption(f"{season_name(season)} is left out. {error}")
        with picture.container():
            _draw(subject, lines, found)
    status.empty()


def _draw(subject: Subject, lines: pd.DataFrame, found: dict[int, float]) -> None:
    probability = lines["season"].map(found)
    series = {subject.model_name: probability, "All-Star (1 is yes)": lines["all_star"]}
    # A season that he missed is blank, which breaks the line.
    years = range(int(lines["season"].min()), int(lines["season"].max()) + 1)
    by_year = pd.DataFrame(series).set_axis(lines["season"]).reindex(years).rename_axis("Season")
    chart = by_year.reset_index().melt("Season", var_name="Series", value_name="Probability")
    chart = chart[["Series", "Season", "Probability"]]
    draw(line_chart(chart, "His career", points=True))
    is_inside = passes_filters(lines, subject.model.settings)
    table = pd.DataFrame(
        {
            "Season": lines["season"].map(season_name),
            "Games": lines["games"].map("{:.0f}".format),
            "Points": lines["points"].map("{:.1f}".format),
            "Probability": probability,
            "All-Star": yes_or_no(lines["all_star"]),
            "Passes the filters": yes_or_no(is_inside),
        }
    )
    link_table(table, "His seasons")
    if not is_inside.all():
        outside = ", ".join(table.loc[~is_inside, "Season"])
        st.caption(
            "The filters would remove these seasons, so their probabilities are only rough: "
            f"{outside}."
        )
