"""One player's reasons, and two players side by side, for any All-Star model."""

from collections.abc import Hashable

import streamlit as st

from ...allstars.reasons.explanation import CONTENDERS, Explainer
from ...charts.design import Picture
from ...charts.general import bar_chart, captioned_bars
from ...errors import quote
from ...formats import chance_text
from ..charts import draw
from ..display import link_table

POINTS = "Percentage points of probability"
REALLY = {1: ". He was an All-Star.", 0: ". He was not an All-Star."}
ABOUT_THE_FIGURES = (
    "A reason shows what the model has learned, and not what makes a player good. For example, "
    "stars have the ball often, so many turnovers can count for a player.\n\n"
    f"The contenders are the {CONTENDERS} likeliest players. A typical contender has their middle "
    "(median) figures. “All-round production” adds points, steals, blocks, 0.6 of the rebounds "
    "and 0.8 of the assists, and takes away 0.8 of the turnovers."
)


def why(explainer: Explainer, label: Hashable, *, in_log_odds: bool) -> None:
    effects = explainer.effects([label]).iloc[0]
    reasons = explainer.clear_reasons(label, effects)
    values, axis = 100 * effects, POINTS
    if in_log_odds:
        values, axis = explainer.effects([label], in_log_odds=True).iloc[0], "Change in log-odds"
    values = values.sort_values(ascending=False)
    labels = [
        f"{theme} · {reasons[theme]}" if theme in reasons else theme for theme in values.index
    ]
    chance = chance_text(explainer.players.at[label, "probability"])
    title = f"Why he has {chance}, and a typical contender has {explainer.typical_chance:.0%}"
    _beside_the_figures(explainer, [label], captioned_bars(values.set_axis(labels), axis, title))


def compare(explainer: Explainer, label: Hashable, other: Hashable) -> None:
    one, two = (explainer.players.loc[key] for key in (label, other))
    for column, player in zip(st.columns(2, gap="medium"), (one, two), strict=True):
        with column:
            real = REALLY.get(player.get("all_star"), "")
            st.text(f"{player['player']}: {chance_text(player['probability'])} chance{real}")
            effects = explainer.effects([player.name]).iloc[0]
            reasons = explainer.clear_reasons(player.name, effects)
            sides = {theme: "For" if effects[theme] > 0 else "Against" for theme in reasons}
            st.text("\n".join(f"{sides[theme]}: {reasons[theme]}" for theme in reasons))
    right, left = (f"{quote(p['player'])} ({chance_text(p['probability'], 0)})" for p in (one, two))
    title = f"What separates them. Bars to the right favour {right}, and to the left {left}"
    values = 100 * explainer.separating(label, other)
    _beside_the_figures(explainer, [label, other], bar_chart(values, POINTS, title))


def _beside_the_figures(explainer: Explainer, labels: list[Hashable], chart: Picture) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw(chart)
    with right:
        link_table(explainer.figures(labels), "The figures that the model uses", most_height=380)
    st.caption(ABOUT_THE_FIGURES)
