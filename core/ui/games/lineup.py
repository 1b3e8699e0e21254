"""One game: its two forecasts, the ticks that say who plays, and its teams' ratings."""

import re
from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from ...charts.general import line_chart
from ...games.building.lineups import ROTATION
from ...games.settings import GamesView
from ...games.tonight.outlook import Outlook
from ..binding import bound, button
from ..charts import draw
from ..display import card, card_row
from ..state import Form, pairs, pairs_text

# A label renders Markdown, so a name keeps only what names are made of.
NOT_IN_A_NAME = re.compile(r"[^\w .'-]|_")

view = Form(GamesView)
as_day = partial(pd.to_datetime, format="%Y-%m-%d", errors="coerce")


def show_game(
    season: Outlook, fixture: pd.DataFrame, date: pd.Timestamp, edit: Callable[..., None]
) -> None:
    """`fixture` has one row, or none for any two teams. `edit` writes a tick into the link."""
    played = season.games.dropna(subset="home_won")["date"]
    ratings = season.ratings().loc[: played.max() if len(played) else season.games["date"].min()]
    if fixture.empty:
        strongest, teams = ratings.iloc[-1].nlargest(2).index, []
        for column, side, team in zip(st.columns(2), ("home", "away"), strongest, strict=True):
            with column:
                teams.append(view.choose(side, season.names, team))
        fixture = season.fixture(*teams)
        st.caption("This game is imagined, on that morning, with both teams equally rested.")
    _who_plays(season, fixture, date, edit)
    if len(ratings) > 1:
        lines = ratings[fixture[["home", "away"]].iloc[0]].rename(columns=season.names)
        rows = lines.unstack().rename_axis(["Team", "Date"]).rename("Points better than average")
        draw(line_chart(rows.reset_index(), "Ratings through the season"))


def _who_plays(
    season: Outlook, fixture: pd.DataFrame, date: pd.Timestamp, edit: Callable[..., None]
) -> None:
    home, away = fixture[["home", "away"]].iloc[0]
    host, visitor = season.names[home], season.names[away]
    switched = switched_on(season, fixture, date)
    best, lineups = season.odds(fixture, date, switched)[["best", "lineups"]].iloc[0]
    rosters = {
        team: rows for team in (home, away) if (rows := season.roster(team, date)) is not None
    }
    if len(rosters) < 2:
        st.subheader(f"{host} beat {visitor} {best:.0%} of the time", anchor=False)
        st.caption(
            "This comes from the team ratings alone, because we do not know these teams' players. "
            "We know them once both teams have played a game in the season, from 2000-01 on (but "
            "not in 2012-13)."
        )
        return

    if pd.notna(lineups):
        before = season.odds(fixture, date)["lineups"].iloc[0]
        headline = f"{host} beat {visitor} {lineups:.0%} of the time, with these players"
        st.subheader(headline, anchor=False)
        moved = f"{100 * (lineups - before):+.1f} percentage points from {before:.1%}"
        with card_row():
            card(
                f"{host} win, with the ticked players",
                f"{lineups:.1%}",
                moved if lineups != before else None,
                "This is the chance if the ticked players play.",
            )
            meaning = "This forecast is made the day before, so it ignores the ticks."
            card(f"{host} win, as of the day before", f"{best:.1%}", None, meaning)
    else:
        st.info("A team needs five players. Tick some more.", icon=":material/groups:")

    def tick(player: str, plays: bool) -> None:
        # Read afresh: two quick clicks arrive before the page is drawn again.
        edit(switched=pairs_text(pairs(view.value.switched) | {player: int(plays)}))

    for column, (team, rows) in zip(st.columns(2), rosters.items(), strict=True):
        with column, st.container(border=True, gap=None):
            st.markdown(f"**{season.names[team]}**")
            for row in rows.itertuples():
                label = f"{NOT_IN_A_NAME.sub('', row.player)} · {row.role:.0f} min"
                if not row.played_last:
                    label += f" · last played {row.date.day} {row.date:%b}"
                key = f"plays:{date:%Y-%m-%d}:{row.player_id}"
                is_ticked = row.played_last != (row.player_id in switched)
                bound(st.checkbox, label, key, bool(is_ticked), partial(tick, row.player_id))
    st.caption(
        "The players of the team's last game are ticked at first. We have no injury report. "
        f"The model uses the {ROTATION} ticked players who usually play the most minutes. The two "
        "chances above come from two models, so they differ even before you change a tick."
    )
    if view.value.switched:
        button("Reset the ticks", on_click=view.reset, args=["switched"])


def switched_on(season: Outlook, games: pd.DataFrame, date: pd.Timestamp) -> set[str]:
    """The players of these games whose tick differs from what their team's last game suggests."""
    view.belong(["switched"], date.date())
    if not (ticks := pairs(view.value.switched)):
        return set()
    switched = set()
    for team in {*games["home"], *games["away"]}:
        if (roster := season.roster(team, date)) is not None:
            ticked = roster[roster["player_id"].isin(ticks)]
            as_last_time = ticked["played_last"].astype(int).astype("str")
            switched |= set(ticked["player_id"][ticked["player_id"].map(ticks) != as_last_time])
    return switched
