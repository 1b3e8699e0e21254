"""One game's two forecasts, and the ticks that say who plays."""

import re
from functools import partial

import pandas as pd
import streamlit as st

from ...games.lineups import ROTATION
from ...games.outlook import Outlook
from ...games.views import GamesView
from ...settings import LONGEST_TEXT
from ..display import card, card_row
from ..state import Form, bound

# The settings that hold the ticks, which go when the Match-up's date changes.
TICKS = ("switched", "switched_in")
# A label renders Markdown, so a name keeps only what names are made of.
NOT_IN_A_NAME = re.compile(r"[^\w .'-]|_")


def who_plays(season: Outlook, fixture: pd.DataFrame, date: pd.Timestamp, **pinned: str) -> None:
    """`fixture` has one row. A tick also writes `pinned`, so that its link keeps to this game."""
    home, away = fixture[["home", "away"]].iloc[0]
    switched, host = switched_on(season, date), season.names[home]
    best, lineups = season.odds(fixture, date, switched)[["best", "lineups"]].iloc[0]
    rosters = {
        team: rows for team in (home, away) if (rows := season.roster(team, date)) is not None
    }
    if len(rosters) < 2:
        _headline(season, home, away, best)
        st.caption(
            "This comes from the team ratings alone, because we do not know these teams' players. "
            "We know them once both teams have played a game in the season, from 2000-01 on (but "
            "not in 2012-13)."
        )
        return

    if pd.notna(lineups):
        before = season.odds(fixture, date)["lineups"].iloc[0]
        _headline(season, home, away, lineups, ", with these players")
        moved = (
            f"{100 * (lineups - before):+.1f} percentage points from your ticks"
            if lineups != before
            else None
        )
        with card_row():
            card(
                f"{host} win, with these players (Lineups)",
                f"{lineups:.1%}",
                moved,
                "This is the chance if the ticked players play.",
            )
            card(
                f"{host} win, as of the day before (Best)",
                f"{best:.1%}",
                None,
                "This forecast is made the day before, so it ignores the ticks.",
            )
    else:
        st.info("A team needs five players. Tick some more.", icon=":material/groups:")

    view, morning = Form(GamesView), f"{season.known_on(date):%Y-%m-%d}"

    def switch(player: str, _: bool) -> None:
        # Read afresh: two quick clicks arrive before the page is drawn again.
        text = ",".join(sorted(switched_on(season, date) ^ {player}))
        if len(text) <= LONGEST_TEXT:
            view.set(switched=text or None, switched_in=morning if text else None, **pinned)

    for column, (team, rows) in zip(st.columns(2), rosters.items(), strict=True):
        with column, st.container(border=True, gap=None):
            st.markdown(f"**{season.names[team]}**")
            for row in rows.itertuples():
                label = f"{NOT_IN_A_NAME.sub('', row.player)} · {row.role:.0f} min"
                if not row.played_last:
                    label += f" · last played {row.date.day} {row.date:%b}"
                key = f"plays:{morning}:{row.player_id}"
                is_ticked = row.played_last != (row.player_id in switched)
                bound(st.checkbox, label, key, bool(is_ticked), partial(switch, row.player_id))
    st.caption(
        "The players of the team's last game are ticked at first. We have no injury report. "
        f"The {ROTATION} ticked players with the most usual minutes count."
    )
    if switched:
        st.button("Reset the ticks", on_click=view.reset, args=TICKS)


def switched_on(season: Outlook, date: pd.Timestamp) -> set[str]:
    """A tick reverses what was known on one morning, so on any other it does nothing."""
    view = Form(GamesView).value
    made_on = pd.to_datetime(view.switched_in.split(":")[0], format="%Y-%m-%d", errors="coerce")
    if pd.isna(made_on) or season.known_on(made_on) != season.known_on(date):
        return set()
    return set(view.switched.split(",")) - {""}


def _headline(season: Outlook, home: str, away: str, chance: float, given: str = "") -> None:
    host, visitor = season.names[home], season.names[away]
    st.subheader(f"{host} beat {visitor} {chance:.0%} of the time{given}", anchor=False)
