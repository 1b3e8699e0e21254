"""What lies behind one season's picks: the roster that they make, and the features that matter."""

import pandas as pd
import streamlit as st

from ...allstars.analysis.importance import SHUFFLES, importance
from ...allstars.roster import describe_rules, pick_roster
from ...allstars.study import AllStarRun
from ...charts.general import interval_chart
from ...memo import once_for_each
from ..charts import draw
from ..display import link_table, yes_or_no
from ..panel.component import Links
from ..training import compute


@once_for_each
def _roster(run: AllStarRun, model: str) -> tuple[str, dict[str, dict[str, pd.DataFrame]], str]:
    """The headline, each pool's two tables, and the real All-Stars who are in none of them."""
    roster = pick_roster(run.scored_rows, run.predictions.table[model], run.settings.holdout)
    chosen, real = roster[roster["selected"]], run.season_rows.query("all_star == 1")
    table = pd.DataFrame(
        {
            "Player": roster["player"] + " (" + roster["position"] + ")",
            "Probability": roster["probability"],
            "All-Star": yes_or_no(roster["all_star"]),
        }
    )
    pools = {
        name: {
            name: table.loc[pool.index[pool["selected"]]],
            "Just left out": table.loc[pool.index[~pool["selected"]]],
        }
        for name, pool in roster.groupby("pool")
    }
    headline = f"{int(chosen['all_star'].sum())} of the {len(chosen)} predicted were real All-Stars"
    return headline, pools, ", ".join(real.drop(index=chosen.index, errors="ignore")["player"])


def roster_panel(run: AllStarRun, model: str, links: Links) -> None:
    """Each conference's team and first players out, beside the real All-Stars."""
    headline, pools, left_out = _roster(run, model)
    st.subheader(headline, anchor=False)
    rules, keys = describe_rules(run.settings.holdout), run.predictions.table.index
    st.caption(f"{rules} They are filled by {run.predictions.safe_name(model)}.")
    for place, (name, tables) in zip(st.columns(len(pools)), pools.items(), strict=True):
        with place:
            for title, table in tables.items():
                addresses = [links.start + links.endings[n] for n in keys.get_indexer(table.index)]
                st.markdown(f"**{title}**")
                link_table(table, f"{name}: {title}", {"Player": addresses})
    if left_out:
        st.text(f"Real All-Stars who are not on these rosters: {left_out}")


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
