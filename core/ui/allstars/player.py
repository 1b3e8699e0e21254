"""The Player page: one player's probability, its reasons, and seasons like his."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from ...allstars import study
from ...allstars.analysis import chances, reasons, whatif
from ...allstars.analysis.chances import SeasonModel
from ...allstars.features import FEATURE_NAMES
from ...allstars.models.estimators import MODEL_NAMES
from ...charts.general import bar_chart
from ...formats import counted, season_name
from ...sources.cache import Dataset
from ..charts import draw
from ..display import plain_errors, show_table, yes_or_no
from ..training import compute, current_run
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
    return Subject(dataset, model, line, float(model.chances()[line.name]))


def _season_model(dataset: Dataset, form: AllStarForm) -> SeasonModel | None:
    settings, players = form.value, dataset["players"]
    stars = players[(players["season"] == settings.holdout) & (players["all_star"] == 1)]
    if study.passes_filters(stars, settings).any():
        # The explorer's own run, so moving between the two pages trains nothing.
        run = current_run(study.run, dataset, form)
        return SeasonModel(dataset, settings, run.leader, run.season_rows)
    with plain_errors():
        return compute(chances.train, dataset, settings)
    return None


def chance_text(probability: float) -> str:
    """Rounding must not promise a certainty."""
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{probability:.1%}"


def filter_note(subject: Subject) -> None:
    settings, line = subject.model.settings, subject.line
    failed = [
        f"{FILTER_UNITS[name]}: {line[name]:g}, minimum {minimum}"
        for name, minimum in chances.shortfalls(line, settings).items()
    ]
    if failed:
        lines, stars = chances.others_outside(subject.dataset, settings)
        st.warning(
            f"**He lies outside the training filter** ({'; '.join(failed)}). The model saw no line "
            "like his, so take its answer as rough: rates from little playing time can be wild. "
            f"In the training seasons, {stars:,} of {counted(lines, 'line')} outside the filter "
            "made an All-Star team.",
            icon=":material/filter_alt_off:",
        )
    if chances.barely_played(subject.model.rows, settings)[line.name]:
        st.caption(
            "He barely played, so whatever his rates, his chance is held to the share of such "
            "players who were chosen. More games lift that limit."
        )


def why(subject: Subject) -> None:
    model, line = subject.model, subject.line
    rows, final = model.rows.loc[[line.name]], model.uncapped(model.rows).loc[[line.name]]
    shares = reasons.contributions(model.scorer, rows, model.peers, final).iloc[0]
    outcome = "was" if line["all_star"] else "was not"
    st.subheader(f"{chance_text(subject.probability)} chance; he {outcome} an All-Star", False)
    st.markdown(reasons.in_words(shares))
    draw(
        bar_chart(
            shares.sort_values(ascending=False),
            "Change in log-odds",
            f"{subject.model_name}: what sets him apart from the average scored player that season",
        )
    )
    st.markdown("**The figures behind each theme**")
    figures = reasons.figures(rows, model.peers, model.settings.features)
    show_table(figures.round(3), "His figures")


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
    rows = pd.concat([subject.model.rows.loc[[subject.line.name]], seasons])
    table = rows[["points", "rebounds", "assists", "games", "age"]].rename(columns=FEATURE_NAMES)
    table.insert(0, "Player", rows["player"] + " " + rows["season"].map(season_name))
    show_table(
        table.assign(**{"All-Star": yes_or_no(rows["all_star"])}),
        "Similar seasons",
        height="content",
    )
