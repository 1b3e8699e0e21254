"""What lies behind one season's picks: the roster that they make, and the features that matter."""

import pandas as pd
import streamlit as st

from ...allstars.analysis.importance import SHUFFLES, importance
from ...allstars.roster import describe_rules, pick_roster
from ...allstars.study import AllStarRun
from ...charts.general import interval_chart
from ..charts import draw
from ..display import link_table, yes_or_no
from ..training import compute
from .opening import player_addresses


def roster_panel(run: AllStarRun, model: str) -> None:
    """Each conference's team and first players out, beside the real All-Stars."""
    predictions, season = run.predictions, run.settings.holdout
    roster = pick_roster(run.scored_rows, predictions.table[model], season)
    chosen, real = roster[roster["selected"]], run.season_rows.query("all_star == 1")
    st.subheader(
        f"{int(chosen['all_star'].sum())} of the {len(chosen)} predicted were real All-Stars",
        anchor=False,
    )
    st.caption(f"{describe_rules(season)} They are filled by {predictions.safe_name(model)}.")
    pools = roster.groupby("pool")
    for place, (name, pool) in zip(st.columns(len(pools)), pools, strict=True):
        with place:
            for title, rows in (
                (name, pool[pool["selected"]]),
                ("Just left out", pool[~pool["selected"]]),
            ):
                table = pd.DataFrame(
                    {
                        "Player": rows["player"] + " (" + rows["position"] + ")",
                        "Probability": rows["probability"],
                        "All-Star": yes_or_no(rows["all_star"]),
                    }
                )
                st.markdown(f"**{title}**")
                link_table(table, f"{name}: {title}", {"Player": player_addresses(rows)})
    if len(left_out := real.drop(index=chosen.index, errors="ignore")):
        st.text(f"Real All-Stars who are not on these rosters: {', '.join(left_out['player'])}")


def importance_panel(run: AllStarRun, model: str) -> None:
    falls = compute(importance, run, model)
    st.subheader(f"What “{run.predictions.models[model]}” leans on", anchor=False)
    st.caption(
        f"To test a feature, we shuffle its values among the held-out players, {SHUFFLES} times. "
        "The more the score falls, the more the model needs that feature. A bar is the 95% "
        "interval of the fall."
    )
    axis = "Fall in average precision"
    left, right = st.columns(2, gap="medium")
    with left:
        draw(interval_chart(falls["themes"], axis, "Related features shuffled together"))
    with right:
        top = dict(list(falls["features"].items())[:12])
        draw(
            interval_chart(
                top,
                axis,
                "Each feature alone. One can look useless because a similar one replaces it",
            )
        )
