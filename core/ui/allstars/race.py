"""The Race page's tabs, other than those about one or two players."""

from typing import Any

import pandas as pd
import streamlit as st

from ...allstars.building.ranks import ROLES
from ...allstars.race.day import RaceDay, race_on
from ...allstars.race.model import FEWEST_LOGGED_SEASONS, vote_checkpoint
from ...allstars.reasons.explanation import CONTENDERS
from ...allstars.roster import describe_rules, places
from ...allstars.settings import RaceView
from ...charts.colours import GUIDE, OUTCOME_COLOURS
from ...charts.general import line_chart
from ...formats import chance_text, listed
from ...nba.logs import LOGGED_SEASONS
from ..address import href
from ..binding import bound
from ..browser import component
from ..charts import about_picture, draw
from ..display import headline, link_table, yes_or_no
from ..state import Form
from .race_controls import choose_in, player_names

MOST_LINES = 8
MOVERS = 5
TOO_EARLY_GAMES = 10
GAMES_AROUND_THE_VOTE = 10
ROLE_NAMES = {"G": "guard", "F": "forward", "C": "centre"}


def link_to(today: RaceDay, player_id: str) -> str:
    """To the tab that opens this player, in this same race."""
    changes = {"race.player": player_id, "race.section": "compare", "race.edits": None}
    return href("race", changes | ({} if today.race.is_uploaded else {"race.season": today.season}))


def caveats(today: RaceDay) -> str:
    """What a saved picture must say, because it is seen without the page."""
    injured = list(today.players.query("injured")["player"])
    sentences = ["This is not a real forecast."] if today.race.is_demo else []
    sentences += [f"Marked as injured: {listed(injured, len(injured))}."] if injured else []
    return " ".join(sentences)


def rosters(today: RaceDay) -> None:
    race, players, chosen = today.race, today.players, today.roster[today.roster["selected"]]
    if len(today.roster):
        leaders = today.roster.sort_values("probability", ascending=False).drop_duplicates("pool")
        verb = "leads" if len(leaders) == 1 else "lead"
        headline(f"{listed(list(leaders['player']))} {verb} the race")
    if out := listed(list(players.loc[players["injured"], "player"]), 20):
        healthy = race_on(race, today.date).roster.query("selected")["player_id"]
        comes_in = chosen.loc[~chosen["player_id"].isin(healthy), "player"]
        st.text(f"Out: {out}. In: {listed(list(comes_in), 20) or 'nobody new'}.")
    if today.is_too_early:
        st.info(
            "Some teams have not played yet, so there are no rosters. This list has only players "
            "who have played."
        )
    if today.roster.empty:
        st.info("None of these players is near a place. “Every player” has their chances.")
    else:
        _picture(today)
    stars = players[players["all_star"] == 1]
    if len(stars) and len(chosen):
        st.markdown(
            f"**{int(chosen['all_star'].sum())} of these {len(chosen)}** were really chosen."
        )
        if len(missed := stars[~stars.index.isin(chosen.index)]):
            st.text(f"Chosen, but not among our picks: {listed(list(missed['player']), 30)}.")
    notes = [race.describe_unknowns()]
    if today.games < TOO_EARLY_GAMES:
        notes.append("It is early, so one good week still moves a player a long way.")
    if today.games > vote_checkpoint(today.season) + GAMES_AROUND_THE_VOTE:
        notes.append("The real vote ended earlier, so the voters did not see all of these games.")
    if today.season in LOGGED_SEASONS[:FEWEST_LOGGED_SEASONS] and not race.is_demo:
        notes.append("Few earlier seasons have game logs, so the model learns from whole ones too.")
    notes.append(
        f"The reasons compare a player with a typical contender, from the top {CONTENDERS}. "
        "The model knows nothing about fan votes."
    )
    st.caption(" ".join(notes))


def _picture(today: RaceDay) -> None:
    roster, has_positions = today.roster, set(places(today.season)) != {"any_position"}
    moves, reasons = today.weeks_move(), today.reasons(roster.index)

    def player(row: pd.Series) -> dict[str, object]:
        role, moved = ROLES.get(row["position"], ""), round(100 * moves.get(row.name, 0))
        rivals = roster[roster["pool"] == row["pool"]]
        is_out_of_order = rivals.loc[~rivals["selected"], "probability"].max() > row["probability"]
        why = ""
        if row["selected"] and is_out_of_order:
            why = f"He is in because the rules keep places for a {ROLE_NAMES.get(role, 'player')}. "
        details = [row["team"], role if has_positions else "", "★" if row["all_star"] == 1 else ""]
        return {
            "name": row["player"],
            "details": " ".join(filter(None, details)),
            "probability": row["probability"],
            "chance": chance_text(row["probability"], 0),
            "moved": f"{'▲' if moved > 0 else '▼'}{abs(moved)}" if moved else "",
            "colour": OUTCOME_COLOURS["hits"] if row["selected"] else GUIDE,
            "reasons": why + reasons[row.name],
            "link": link_to(today, row["player_id"]),
        }

    pools = [
        {
            "name": name,
            "picks": int(rows["selected"].sum()),
            "players": [player(r) for _, r in rows.iterrows()],
        }
        for name, rows in roster.groupby("pool")
    ]
    key = [describe_rules(today.season)]
    if today.is_too_early:
        key = ["Some teams have not played yet, so their players are missing."]
    key += ["G is a guard, F a forward and C a centre."] if has_positions else []
    key += ["▲ and ▼ are the week's move, in percentage points."] if len(moves) else []
    key += ["★ marks a real All-Star."] if today.race.all_stars else []
    title = "Each player's chance of being an All-Star"
    about = about_picture(f"{title}, among those who have played" if today.is_too_early else title)
    bars = component("bars", "links.js", "save/picture.js", "bars/bars.js")
    bars(key="race-bars", data={"pools": pools, "key": " ".join(key), "about": about})


def lines_chart(today: RaceDay, weekly: pd.DataFrame, ids: list[str], title: str) -> None:
    players = today.players.set_index("player_id")
    lines = weekly[weekly.index < today.date].reindex(columns=ids)
    if lines.empty:
        st.caption("The lines through the season start after its first week.")
        return
    lines.loc[today.date] = players["probability"]
    lines = lines.set_axis(players.loc[ids, "player"].tolist(), axis=1).rename_axis("Date")
    rows = lines.reset_index().melt("Date", None, "Player", "Chance")
    draw(line_chart(rows[["Player", "Date", "Chance"]], title, points=True))
    if today.injured:
        st.caption("This chart draws earlier weeks as they were, with nobody marked as injured.")


def through_time(today: RaceDay, weekly: pd.DataFrame) -> None:
    view, names = Form(RaceView), player_names(today.race, today.date)
    in_doubt = (today.players["probability"] - 0.5).abs().nsmallest(MOVERS).index
    usual = today.players.loc[in_doubt, "player_id"].tolist()
    asked = [key for key in view.value.lines.split(",") if key]
    drawn = [key for key in asked if key in names][:MOST_LINES] or usual
    absent = [key for key in asked if key not in names]
    bound(
        st.multiselect,
        "Whose lines to show",
        f"race-lines:{today.season}",
        drawn,
        lambda chosen: choose_in(today.race, lines=[*chosen, *absent] or None),
        options=list(names),
        format_func=names.get,
        max_selections=MOST_LINES,
        filter_mode="contains",
    )
    lines_chart(today, weekly, drawn, "Their chances, week by week")

    moves = today.weeks_move()
    lists = {
        "Risers this week": moves[moves >= 0.005].nlargest(MOVERS),
        "Fallers this week": moves[moves <= -0.005].nsmallest(MOVERS),
    }
    for column, (title, moved) in zip(st.columns(2), lists.items(), strict=True):
        if len(moved):
            rows = today.players.loc[moved.index]
            before = (rows["probability"] - moved).map("{:.0%}".format)
            table = pd.DataFrame({"Player": rows["player"], "A week ago": before})
            with column:
                st.markdown(f"**{title}**")
                _players_table(today, table.assign(Chance=rows["probability"]), title)
    if today.injured and len(moves):
        st.caption(
            "In these lists, the injured players are left out of both weeks. So a move shows "
            "the week's games, and not the injury."
        )


def _players_table(today: RaceDay, table: pd.DataFrame, description: str, **options: Any) -> None:
    links = [link_to(today, key) for key in today.players.loc[table.index, "player_id"]]
    link_table(table, description, {"Player": links}, **options)


def everyone(today: RaceDay) -> None:
    players = today.players
    table = pd.DataFrame({"Player": players["player"], "Chance": players["probability"]})
    table = table.assign(Team=players["team"], Games=players["games"].round().astype(int))
    table = table.join(players.filter(["points", "rebounds", "assists"]).rename(columns=str.title))
    if today.race.all_stars:
        table["All-Star"] = yes_or_no(players["all_star"])
    _players_table(today, table, "Every player's chance", digits=1, most_height=520)


def track_record(record: pd.DataFrame) -> None:
    if record.empty:
        st.info("Without the game logs, there is no track record.")
        return
    totals = record.groupby("checkpoint").sum()
    shares = totals[["made_it", "by_points"]].div(totals["picks"], axis=0)
    shares = shares.set_axis(["The race", "Points per game"], axis=1).rename_axis("Games played")
    rows = shares.reset_index().melt("Games played", None, "Model", "Share of picks that made it")
    title = "Each season predicted from the seasons before it. The vote ends after about 42 games"
    draw(
        line_chart(
            rows[["Model", "Games played", "Share of picks that made it"]], title, points=True
        )
    )
