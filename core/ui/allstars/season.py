"""What lies behind one season's picks: the roster that they make, and the features that matter."""

import pandas as pd
import streamlit as st

from ...allstars.analysis.reasons import SHUFFLES, importance
from ...allstars.models.roster import describe_rules, pick_roster
from ...allstars.study import AllStarRun
from ...charts.general import interval_chart
from ..charts import draw
from ..display import show_table, yes_or_no
from ..training import compute


def roster_panel(run: AllStarRun, model: str) -> None:
    predictions, season = run.predictions, run.settings.holdout
    roster = pick_roster(run.scored_rows, predictions.table[model], season)
    st.caption(f"{describe_rules(season)} Chosen by {predictions.safe_name(model)}.")
    show_roster(roster, run.season_rows)


def show_roster(roster: pd.DataFrame, everyone: pd.DataFrame) -> None:
    """Each pool's team and first players out, beside the real All-Stars where they are known."""
    if roster.empty:
        st.info("No player in this table is likely to be selected.", icon=":material/info:")
        return
    chosen, real = roster[roster["selected"]], everyone[everyone["all_star"] == 1]
    if len(real):
        st.subheader(
            f"{int(chosen['all_star'].sum())} of the {len(chosen)} predicted were real All-Stars",
            anchor=False,
        )
    pools = roster.groupby("pool")
    for place, (name, pool) in zip(st.columns(len(pools)), pools, strict=True):
        table = pd.DataFrame(
            {
                "Player": pool["player"],
                "Position": pool["position"],
                "Probability": pool["probability"],
            }
        )
        if len(real):
            table["All-Star"] = yes_or_no(pool["all_star"])
        with place:
            st.markdown(f"**{name}**")
            show_table(table[pool["selected"]], f"{name} roster", height="content")
            if not pool["selected"].all():
                st.markdown("First players out")
                show_table(table[~pool["selected"]], f"{name}: first out", height="content")
            left_out = real.drop(index=chosen.index, errors="ignore")
            if len(pools) > 1:
                left_out = left_out[left_out["conference"] == name]
            if len(left_out):
                st.text(f"Real All-Stars not on this roster: {', '.join(left_out['player'])}")


def importance_panel(run: AllStarRun, model: str) -> None:
    falls = compute(importance, run, model)
    st.subheader(f"What “{run.predictions.models[model]}” leans on", anchor=False)
    st.caption(
        f"Each is shuffled {SHUFFLES} times among the held-out players; a bar is the 95% "
        "interval of the fall. One feature can look idle because a related one stands in for it."
    )
    axis = "Fall in average precision"
    left, right = st.columns(2, gap="medium")
    with left:
        draw(interval_chart(falls["themes"], axis, "Related features shuffled together"))
    with right:
        top = dict(list(falls["features"].items())[:12])
        draw(
            interval_chart(
                top, axis, "Each alone: one with close relatives, such as points, looks idle"
            )
        )
