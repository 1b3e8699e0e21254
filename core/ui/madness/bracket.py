"""The drawn bracket, its forced picks and its odds, for a held-out or an uploaded field."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...formats import csv_bytes
from ...madness.bracket.drawing import bracket_svg, printable_page, region_tables
from ...madness.bracket.field import play_in_games, usable_models
from ...madness.bracket.odds import STAGES, expected_score, pool_score
from ...madness.bracket.picks import pick_bracket, picks_table
from ...madness.models import MODEL_NAMES
from ...madness.settings import MadnessView
from ...madness.study import MadnessRun
from ..display import headline, show_table
from ..downloads import download_button
from ..state import Form
from .forcing import Choices, force_controls, forced_picks

# Only the browser knows how much room there is, so both layouts are sent and it shows one.
STYLE = """<style>
.bracket {container-type: inline-size}
.bracket img {width: 100%}
.bracket .regions {display: none}
.bracket table {width: 100%; table-layout: fixed; border-collapse: collapse; margin-bottom: 1rem}
.bracket caption {caption-side: top; text-align: left; font-weight: bold; color: inherit}
.bracket th, .bracket td {font-size: 13px; line-height: 1.2; padding: 4px; text-align: left}
.bracket td {border: 1px solid #8a949e88; overflow-wrap: anywhere}
.bracket .right {background: #3d9be044}
.bracket .wrong {background: #f0a50044}
@container (max-width: 760px) {
  .bracket img {display: none}
  .bracket .regions {display: block}
}
</style>"""


def held_out_field(run: MadnessRun, controls: DeltaGenerator) -> None:
    season = run.settings.season
    tag = f"demo{season}" if run.is_demo else str(season)
    name = f"Demo tournament {season}" if run.is_demo else f"March Madness {season}"
    view = Form(MadnessView)
    view.belong(["forced", "team"], tag)
    bracket_panel(run, run.field, view, tag, name, controls)


def bracket_panel(
    run: MadnessRun,
    field: pd.DataFrame,
    choices: Choices,
    tag: str,
    name: str,
    controls: DeltaGenerator,
) -> None:
    teams = field[field["in_main_draw"]]
    with controls:
        pickers = {name: MODEL_NAMES[name] for name in usable_models(run.models, field)}
        picker = Form(MadnessView).choose("picker", pickers, next(iter(pickers)))
        draw, _ = pick_bracket(field, picker, run.models[picker])
        force_controls(choices, teams)
    forced = forced_picks(choices, draw, teams, tag)
    picks, odds = pick_bracket(field, picker, run.models[picker], forced)[1], draw.odds(forced)

    champion = teams["team"].iloc[picks.argmax()]
    headline(f"This bracket picks {champion} to win it all")
    st.markdown(_describe_score(run, field, picks, odds, is_forced=bool(forced)))
    if forced:
        st.text(
            "Forced: "
            + ", ".join(f"{teams['team'].iloc[r]} ({STAGES[n - 1]})" for r, n in forced.items())
        )
    title = f"{name}: picks by “{MODEL_NAMES[picker]}”"
    if forced:
        title += f", {len(forced)} forced"
    show_bracket(teams, picks, title)
    if play_ins := play_in_games(field):
        st.text(f"The bracket shows our pick from each play-in game: {'; '.join(play_ins)}.")
    if "wins" in teams:
        st.caption(
            "✓ marks a pick that came true, ✗ one that did not. The printed page has neither."
        )
    st.caption(
        "A correct pick scores 10 points in the first round, and twice as many in each later "
        "round. A pick that you force counts as won. "
    )

    table = picks_table(teams, picks, odds)
    files: dict[str, tuple[str, Callable[[], bytes | str]]] = {
        "Page to print (HTML)": (".html", partial(printable_page, teams, picks, title)),
        "Bracket (SVG)": (".svg", partial(bracket_svg, teams, picks, title)),
        "Picks and odds (CSV)": (".csv", partial(csv_bytes, table)),
    }
    with st.container(horizontal=True):
        for label, (ending, content) in files.items():
            download_button(
                label, f"bracket {tag.removeprefix('demo')}", ending, run.is_demo, content
            )
    show_table(table, "Each team's odds of reaching each round", 3)


def _describe_score(
    run: MadnessRun, field: pd.DataFrame, picks: np.ndarray, odds: np.ndarray, *, is_forced: bool
) -> str:
    condition = "If your forced picks come true, the" if is_forced else "The"
    text = f"{condition} model expects it to score {expected_score(picks, odds):,.0f} points."
    if "wins" in field:
        wins = field.loc[field["in_main_draw"], "wins"].to_numpy()
        by_seed = pick_bracket(field, "seeds", run.models["seeds"])[1]
        text += (
            f" It really scored **{pool_score(picks, wins):,} points**, against "
            f"{pool_score(by_seed, wins):,} for always picking the better seed."
        )
    return text


def show_bracket(teams: pd.DataFrame, picks: np.ndarray, title: str) -> None:
    picture = bracket_svg(teams, picks, title, dark=st.context.theme.type == "dark")
    source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    st.html(
        f'<div class="bracket">{STYLE}<img alt="{escape(title)}" src="{source}">'
        f'<div class="regions"><p>{escape(title)}</p>{region_tables(teams, picks)}</div></div>'
    )
