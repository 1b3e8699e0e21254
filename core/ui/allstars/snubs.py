"""The lists of snubs and surprises, in which every name leads to that day's race."""

import pandas as pd
import streamlit as st

from ...allstars.race import past
from ...allstars.race.snubs import NEEDS_LOGS, snubs
from ...formats import season_name, season_span
from ..address import href
from ..datasets import open_data, warn_of_missing_parts
from ..display import link_table
from ..training import compute

# Kind: (its title, the heading for the other player).
KINDS = {
    "snub": ("Snubs: the likeliest players who were left out", "Picked instead"),
    "surprise": ("Surprises: the least likely players who were chosen", "Left out instead"),
}


def snubs_panel(is_demo: bool) -> None:
    known = open_data(past.load, "demo" if is_demo else "real", has_banner=False)
    if not past.has_logs(known):
        warn_of_missing_parts([NEEDS_LOGS])
        return
    found = compute(snubs, known)
    st.markdown(
        f"Each season from {season_span(past.logged_seasons(known))} is judged on what the voters "
        "could see: the games up to the vote. The chances are those of the Race page on that day. "
        "A snub must have played three quarters of his "
        "team's games, and half of its recent ones, because an injured player is not snubbed.\n\n"
        "“Picked instead” is the least likely All-Star of his conference and position. The data "
        "does not show an injury in the last days before the vote. Nor does it say who was voted "
        "in by the fans, or who replaced an injured player. Check those before you quote a row."
    )
    for kind, (title, instead) in KINDS.items():
        rows = found[found["kind"] == kind]
        table = pd.DataFrame(
            {
                "Player": rows["player"] + " " + rows["season"].map(season_name),
                "Chance": rows["probability"],
                "Games": [f"{r.games} of {r.team_games}" for r in rows.itertuples()],
                "Team": [f"{r.team} {r.team_wins}-{r.team_losses}" for r in rows.itertuples()],
                instead: rows["instead"],
                "Reasons": rows["reasons"],
            }
        )
        links = {
            "Player": [
                _link(row, row["player_id"], row["instead_id"]) for _, row in rows.iterrows()
            ],
            instead: [
                _link(row, row["instead_id"], row["player_id"]) for _, row in rows.iterrows()
            ],
        }
        st.subheader(title, anchor=False)
        link_table(table, title, links)


def _link(row: pd.Series, player: str, other: str) -> str:
    day = {"season": row["season"], "date": row["date"].date(), "section": "compare"}
    cleared = dict.fromkeys(["source", "injured", "edits"])
    changes = day | cleared | {"player": player, "other": other}
    return href("race", {f"race.{name}": value for name, value in changes.items()})
