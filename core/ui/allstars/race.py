"""The Race page's tabs."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from ...allstars.features import FEATURE_NAMES
from ...allstars.models.roster import describe_rules
from ...allstars.race.model import FEWEST_LOGGED_SEASONS
from ...allstars.race.reasons import CONTENDERS, LOCK, listing
from ...allstars.race.season import RaceDay
from ...allstars.views import RaceView
from ...charts.general import line_chart
from ...nba.logs import LOGGED_SEASONS
from ..charts import draw
from ..display import card, show_table, yes_or_no
from ..state import Form, bound, pairs, pairs_text
from .player import chance_text
from .race_controls import choose_in, player_names
from .what_if import SLIDERS

EDITABLE = ("points", "rebounds", "assists", "games", "team_win_pct")
LINES_DRAWN = 5
GROUP_TITLES = {"Lock": "Locks", "Bubble": "On the bubble, and in", "First out": "First out"}
MOVERS = 5
TOO_EARLY_GAMES = 10


def rosters(today: RaceDay, injured: list[str]) -> None:
    race, players, chosen = today.race, today.players, today.roster[today.roster["selected"]]
    if injured:
        healthy = race.on(today.date).roster.query("selected")["player_id"]
        comes_in = chosen.loc[~chosen["player_id"].isin(healthy), "player"]
        out = players.loc[players["player_id"].isin(injured), "player"]
        st.text(f"Out: {', '.join(out) or 'nobody who has played yet'}")
        st.text(f"In: {', '.join(comes_in) or 'no change'}")
    if today.games < TOO_EARLY_GAMES:
        st.caption("It is early: one good week still moves a player a long way.")
    stars = players[players["all_star"] == 1]
    if len(stars) and len(chosen):
        st.markdown(
            f"**{int(chosen['all_star'].sum())} of these {len(chosen)}** were really chosen."
        )
    if unknowns := race.describe_unknowns():
        st.caption(unknowns)
    if today.roster.empty:
        st.info("None of these players is near a place. “Every player” has their chances.")
        return
    table = listing(today)
    conferences = table.groupby("Conference")
    for column, (name, rows) in zip(st.columns(2, gap="medium"), conferences, strict=False):
        with column:
            st.subheader(name, anchor=False)
            for group, title in GROUP_TITLES.items():
                if len(members := rows[rows["Group"] == group]):
                    items = "".join(_item(player) for _, player in members.iterrows())
                    st.html(f'<div class="race"><h4>{title}</h4><ul>{items}</ul></div>')
            missed = stars[(stars["conference"] == name) & ~stars.index.isin(chosen.index)]
            if len(missed):
                st.text(f"Chosen, but not on this roster: {', '.join(missed['player'])}")
    notes = [describe_rules(today.season), f"A lock has a chance of {LOCK:.0%} or more."]
    if today.season in LOGGED_SEASONS[:FEWEST_LOGGED_SEASONS] and not race.is_demo:
        notes.append("So few earlier seasons have logs that finished ones are learnt from too.")
    notes.append(
        f"“For” and “Against” compare a player with the {CONTENDERS} likeliest. All-round "
        "production weighs points, rebounds, assists, steals and blocks, less turnovers."
    )
    st.caption(" ".join([*notes, "Nothing here knows about fan votes."]))


def _item(player: pd.Series) -> str:
    """A list, because a grid would cut the reasons short."""
    mark = {"Yes": " · ★ chosen", "No": " · not chosen"}.get(player.get("Chosen"), "")
    return (
        f"<li><b>{escape(player['Player'])}</b> {escape(player['Team'])}{mark}"
        f"<strong>{escape(chance_text(player['Probability']))}</strong>"
        f"<small>{escape(player['Reasons'])}</small></li>"
    )


def through_time(today: RaceDay, injured: list[str], weekly: pd.DataFrame) -> None:
    players = today.race.movers(today, injured)
    players["change"] = players["probability"] - players["week_ago"]
    moved = players[players["change"].abs() >= 0.005]
    lists = {
        "Risers this week": moved[moved["change"] > 0].nlargest(MOVERS, "change"),
        "Fallers this week": moved[moved["change"] < 0].nsmallest(MOVERS, "change"),
    }
    for column, (title, rows) in zip(st.columns(2), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            changes = rows["week_ago"].map("{:.0%}".format).astype("str") + " → "
            changes += rows["probability"].map("{:.0%}".format).astype("str")
            show_table(
                pd.DataFrame({"Player": rows["player"], "Chance": changes}), title, height="content"
            )

    weekly = weekly[weekly.index < today.date]
    weekly.loc[today.date] = today.players.set_index("player_id")["probability"]
    if injured:
        st.caption("Earlier weeks are drawn as they were, with nobody marked as injured.")
    for conference, rows in players.groupby("conference"):
        leading = {
            "the leaders": rows.head(LINES_DRAWN),
            "around the cut": rows.iloc[9 : 9 + LINES_DRAWN],
        }
        for column, (title, drawn) in zip(st.columns(2), leading.items(), strict=True):
            lines = weekly[drawn["player_id"]].set_axis(drawn["player"].tolist(), axis=1)
            lines = lines.rename_axis("Date").reset_index().melt("Date", None, "Player", "Chance")
            with column:
                draw(
                    line_chart(
                        lines[["Player", "Date", "Chance"]], f"{conference}: {title}", points=True
                    )
                )


def what_if(today: RaceDay, injured: list[str]) -> None:
    race, view, players = today.race, Form(RaceView), today.players.set_index("player_id")
    names = {
        key: name for key, name in player_names(race, today.date).items() if key not in injured
    }
    first_out = next(iter(today.roster.query("not selected")["player_id"]), next(iter(names)))
    if view.value.player and view.value.player not in names:
        view.correct(edits=None)
    player_id = view.choose("player", names, first_out, resets=["edits"])
    line, edits = players.loc[player_id], dict[str, float]()
    linked = pd.to_numeric(pd.Series(pairs(view.value.edits)), errors="coerce").dropna()

    def on_change(name: str, value: float) -> None:
        choose_in(race, player=player_id, edits=pairs_text(edits | {name: value}))

    left, right = st.columns([3, 2], gap="large")
    for name in line.filter(EDITABLE).dropna().index:
        (low, high, step), real = SLIDERS[name], round(float(line[name]), 2)
        high = max(float(line["team_games"]) if name == "games" else high, real, low + step)
        value = min(max(float(linked.get(name, real)), low), high)
        limits = {"min_value": low, "max_value": high, "step": step, "format": "%g"}
        bound(
            left.slider,
            FEATURE_NAMES[name],
            f"race-if:{name}",
            value,
            partial(on_change, name),
            **limits,
        )
        if value != real:
            edits[name] = value
    with right:
        chance = race.what_if(today, player_id, edits, injured) if edits else line["probability"]
        card(
            "Chance", chance_text(chance), f"with his real line, {chance_text(line['probability'])}"
        )
        st.button("Back to his real line", on_click=view.reset, args=("edits",), disabled=not edits)
        st.caption("Shots scale with points, and his ranks are worked out again.")


def everyone(today: RaceDay) -> None:
    table = today.table.drop(columns=["season", "date", "player_id", "all_star"])
    table = table.rename(columns=str.capitalize)
    if today.table["all_star"].notna().any():
        table["All-Star"] = yes_or_no(today.table["all_star"])
    show_table(table, "Every player's chance")


def track_record(record: pd.DataFrame) -> None:
    if record.empty:
        st.info("Without the game logs, there is no track record.")
        return
    totals = record.groupby("point").sum()
    shares = totals[["made_it", "by_points"]].div(totals["picks"], axis=0)
    shares = shares.set_axis(["The race", "Points per game"], axis=1).rename_axis("Games played")
    rows = shares.reset_index().melt("Games played", None, "Model", "Share of picks that made it")
    draw(
        line_chart(
            rows[["Model", "Games played", "Share of picks that made it"]],
            "Each season predicted from the seasons before it. The vote ends after about 42 games",
            points=True,
        )
    )
