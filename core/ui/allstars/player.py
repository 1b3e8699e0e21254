"""The Player page: one player's probability, its reasons, what would change it, and his career."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from ...allstars import reasons, whatif
from ...allstars.every_season import BySeason, holdouts
from ...allstars.features import FEATURE_NAMES
from ...allstars.study import AllStarRun, passes_filters
from ...errors import LabError
from ...formats import season_name
from ...sources.cache import Dataset
from ..charts import bar_chart, line_chart
from ..display import card, show_table, yes_or_no
from ..state import Form, bound, just_arrived, link, pairs, pairs_text
from ..views import PlayerView
from .every_season import run_seasons
from .sidebar import AllStarForm

# Statistic: (the slider's top, its step).
SLIDERS = {
    "points": (45.0, 0.1),
    "rebounds": (20.0, 0.1),
    "assists": (15.0, 0.1),
    "steals": (4.0, 0.1),
    "blocks": (6.0, 0.1),
    "games": (82.0, 1.0),
    "team_win_pct": (1.0, 0.01),
}


@dataclass(frozen=True)
class Subject:
    """One player in the held-out season."""

    dataset: Dataset
    run: AllStarRun
    line: pd.Series

    @property
    def probability(self) -> float:
        predictions = self.run.predictions
        if self.line.name not in predictions.table.index:
            raise LabError("The filters removed him that season. Loosen them in the explorer.")
        return float(predictions.table.at[self.line.name, predictions.headline])


def choose_player(dataset: Dataset, form: AllStarForm) -> str:
    """Choosing a player moves the holdout into his career."""
    players = dataset["players"].dropna(subset="all_star")
    careers = players.groupby("player_id").agg(
        name=("player", "last"),
        first=("season", "min"),
        last=("season", "max"),
        points=("points", "sum"),
    )
    names = {
        career.Index: f"{career.name} ({career.first}-{career.last})"
        for career in careers.sort_values("points", ascending=False).itertuples()
    }
    view, season = Form(PlayerView), players[players["season"] == form.value.holdout]
    if just_arrived() and "holdout" in link() and view.value.id not in set(season["player_id"]):
        # A holdout chosen on another page outranks the player last looked at.
        view.reset("id", "edits")
    top_scorer = (season if len(season) else players).nlargest(1, "points")["player_id"].item()
    left, right = st.columns([2, 1])
    with left:
        player_id: str = view.choose("id", names, top_scorer, resets=["edits"])
    view.set(id=player_id)
    career = players[players["player_id"] == player_id].set_index("season")["points"]
    peak = int(career.idxmax())
    if form.value.holdout not in career.index:
        form.set(holdout=peak)
    with right:
        form.choose("holdout", {int(year): season_name(year) for year in career.index}, peak)
    return player_id


def why(subject: Subject) -> None:
    run, line = subject.run, subject.line
    final = pd.Series([subject.probability])
    rows = run.season_rows.loc[[line.name]]
    shares = reasons.contributions(run.ensemble, rows, run.scored_rows, final).iloc[0]
    outcome = "was" if line["all_star"] else "was not"
    st.subheader(f"{subject.probability:.1%} chance; he {outcome} an All-Star", anchor=False)
    st.markdown(reasons.in_words(shares))
    bar_chart(
        shares.sort_values(ascending=False),
        "Change in log-odds",
        "What sets him apart from the average scored player that season",
    )


def _edit_sliders(line: pd.Series) -> dict[str, float]:
    view = Form(PlayerView)
    edits: dict[str, float] = {}
    linked = pd.to_numeric(pd.Series(pairs(view.value.edits)), errors="coerce").dropna()

    def on_change(name: str, value: float) -> None:
        view.set(edits=pairs_text(edits | {name: value}))

    for name, (top, step) in SLIDERS.items():
        if name in line:
            real = round(float(line[name]), 2)
            low, high = (1.0, round(line["team_games"])) if name == "games" else (0.0, top)
            high = max(float(high), real)
            value = min(max(float(linked.get(name, real)), low), high)
            limits = {"min_value": low, "max_value": high, "step": step, "format": "%g"}
            bound(
                st.slider,
                FEATURE_NAMES[name],
                f"what-if:{name}",
                value,
                partial(on_change, name),
                **limits,
            )
            if value != real:
                edits[name] = value
    st.button("Back to his real line", on_click=view.reset, args=("edits",), disabled=not edits)
    return edits


@st.fragment
def what_if(subject: Subject, probability: float) -> None:
    run, line = subject.run, subject.line
    left, right = st.columns([3, 2], gap="large")
    with left:
        edits = _edit_sliders(line)
    edited = whatif.edit_season(run.season_rows, line.name, edits)
    scores = run.ensemble.predict(edited.loc[run.scored_rows.index])
    now = scores.at[line.name, run.predictions.headline]
    with right:
        card("Probability", f"{now:.1%}", f"really {probability:.1%}")
        if not passes_filters(edited, run.settings)[line.name]:
            st.info("The filters would remove this line, so the model has seen none like it.")
        st.caption(
            "Nothing is retrained. Shots scale with points, at the same accuracy; advanced "
            "statistics move as they do across that season's players; ranks are worked out again."
        )
        moved = [
            {
                "Feature": FEATURE_NAMES[name],
                "Really": line[name],
                "Now": edited.at[line.name, name],
            }
            for name in run.settings.features
            if isinstance(line[name], float) and abs(line[name] - edited.at[line.name, name]) > 1e-6
        ]
        if moved:
            show_table(pd.DataFrame(moved).round(2), "Features that changed")


def career(subject: Subject) -> None:
    dataset, settings, player_id = subject.dataset, subject.run.settings, subject.line["player_id"]
    lines = dataset["players"][dataset["players"]["player_id"] == player_id]
    scored = set(lines.loc[passes_filters(lines, settings), "season"])
    seasons = [season for season in holdouts(dataset, settings) if season in scored]
    st.caption("Each season's probability comes from a model that did not train on that season.")

    def draw(results: BySeason) -> None:
        leader, names = subject.run.predictions.headline, subject.run.predictions.models
        rows = pd.concat(result.table for _, result in sorted(results.items()))
        rows = rows[rows["player_id"] == player_id]
        series = rows.rename(
            columns={leader: names[leader], "all_star": "All-Star (1 is yes)"}
        ).melt("season", [names[leader], "All-Star (1 is yes)"], "Series", "Probability")
        chart = series.rename(columns={"season": "Season"})[["Series", "Season", "Probability"]]
        line_chart(chart, "His career", points=True, x_format="d")

    run_seasons(dataset, settings, seasons, draw)
    if removed := sorted(set(lines["season"]) - scored):
        st.caption(f"Removed by the filters: {', '.join(map(season_name, removed))}.")


def similar(subject: Subject) -> None:
    seasons = whatif.similar_seasons(subject.dataset["players"], subject.line)
    if seasons.empty:
        st.info("The data has no earlier seasons to compare with.")
        return
    stars = int(seasons["all_star"].sum())
    st.subheader(
        f"{stars} of the {len(seasons)} closest earlier seasons were All-Star seasons", False
    )
    st.caption("Close in scoring, rebounding and assists for their era, games, team place and age.")
    rows = pd.concat([subject.run.season_rows.loc[[subject.line.name]], seasons])
    table = rows[["points", "rebounds", "assists", "games", "age"]].rename(columns=FEATURE_NAMES)
    table.insert(0, "Player", rows["player"] + " " + rows["season"].map(season_name))
    show_table(
        table.assign(**{"All-Star": yes_or_no(rows["all_star"])}),
        "Similar seasons",
        height="content",
    )
