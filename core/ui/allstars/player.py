"""The Player page: one player's probability, its reasons, and seasons like his."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from ...allstars import study
from ...allstars.analysis import whatif
from ...allstars.features import FEATURE_NAMES
from ...allstars.models import MODEL_NAMES
from ...allstars.reasons import season_model
from ...allstars.reasons.season_model import SeasonModel
from ...allstars.settings import PlayerView
from ...allstars.splitting import barely_played, outside_the_filters, passes_filters, shortfalls
from ...formats import chance_text, counted, season_name
from ...nba.finding import searchable
from ...sources.cache import Dataset
from ..charts import describe_charts
from ..display import headline, link_table, plain_errors, yes_or_no
from ..state import Form
from ..training import compute, current_run
from . import explaining
from .opening import player_addresses
from .sidebar import AllStarForm

FILTER_UNITS = {"games": "games", "starts": "starts", "minutes": "minutes a game"}


@dataclass(frozen=True)
class Subject:
    """One player in the held-out season."""

    dataset: Dataset
    model: SeasonModel
    line: pd.Series
    probability: float

    @property
    def model_name(self) -> str:
        return MODEL_NAMES[self.model.scorer.name]


def open_subject(dataset: Dataset, form: AllStarForm, player_id: str) -> Subject:
    """If no model can be trained, the page says why and ends here."""
    model = _season_model(dataset, form)
    if model is None:
        st.stop()
    line = model.rows[model.rows["player_id"] == player_id].iloc[0]
    describe_charts(subject=f"{line['player']}, {season_name(line['season'])}")
    return Subject(dataset, model, line, model.explainer.players.at[line.name, "probability"])


def _season_model(dataset: Dataset, form: AllStarForm) -> SeasonModel | None:
    settings, players = form.value, dataset["players"]
    stars = players[(players["season"] == settings.holdout) & (players["all_star"] == 1)]
    if passes_filters(stars, settings).any():
        # The explorer's own run, so moving between the two pages trains nothing.
        return current_run(study.run, dataset, form).season_model
    with plain_errors():
        return compute(season_model.train, dataset, settings)
    return None


def filter_note(subject: Subject) -> None:
    settings, line = subject.model.settings, subject.line
    failed = [
        f"{FILTER_UNITS[name]}: {line[name]:g}, minimum {minimum}"
        for name, minimum in shortfalls(line, settings).items()
    ]
    if failed:
        outside = outside_the_filters(subject.dataset, settings)
        lines, stars = len(outside), int(outside["all_star"].sum())
        st.warning(
            f"**The filters would remove him** ({'; '.join(failed)}). The model never saw a "
            f"player like him, so its answer is only rough. In the training seasons, {stars:,} of "
            f"the {counted(lines, 'player-season')} outside the filters ended in an All-Star "
            "place.",
            icon=":material/filter_alt_off:",
        )
    if barely_played(subject.model.rows, settings)[line.name]:
        st.caption(
            "He barely played, so his chance is limited to the share of such players who were "
            "chosen. With more games, that limit goes."
        )


def why(subject: Subject) -> None:
    outcome, view = "was" if subject.line["all_star"] else "was not", Form(PlayerView)
    chance = chance_text(subject.probability)
    headline(f"{subject.line['player']}: {chance} chance, and he {outcome} an All-Star")
    explaining.why(subject.model.explainer, subject.line.name, in_log_odds=view.value.log_odds)
    view.control("log_odds")


def compare(subject: Subject) -> None:
    explainer, line = subject.model.explainer, subject.line
    others = explainer.players.drop(index=line.name)
    others = others.sort_values(["all_star", "points"], ascending=False)
    names = dict(zip(others["player_id"], others["player"].map(searchable), strict=True))
    # Until one is chosen: the nearest in chance of those who had the other outcome.
    rivals = others[others["all_star"] != line["all_star"]]
    nearest = rivals.at[(rivals["probability"] - subject.probability).abs().idxmin(), "player_id"]
    other = Form(PlayerView).choose("other", names, nearest, filter_mode="contains")
    explaining.compare(explainer, line.name, others["player_id"].eq(other).idxmax())


def similar(subject: Subject) -> None:
    seasons = whatif.similar_seasons(subject.dataset["players"], subject.line)
    if seasons.empty:
        st.info("The data has no earlier seasons to compare with.")
        return
    stars = int(seasons["all_star"].sum())
    headline(f"{stars} of the {len(seasons)} closest earlier seasons were All-Star seasons")
    st.caption(
        "The first row is his own season. The others are close to it in scoring, rebounding and "
        "assists for their era, games, team place and age."
    )
    rows = pd.concat([subject.model.rows.loc[[subject.line.name]], seasons])
    table = rows[["points", "rebounds", "assists", "games", "age"]].rename(columns=FEATURE_NAMES)
    table.insert(0, "Player", rows["player"] + " " + rows["season"].map(season_name))
    table["All-Star"] = yes_or_no(rows["all_star"])
    table = table.astype({"Games": int, "Age": "Int64"})
    link_table(table, "Similar seasons", {"Player": player_addresses(rows)}, digits=1)
