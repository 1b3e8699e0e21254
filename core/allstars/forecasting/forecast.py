"""Predict a season in progress from earlier seasons alone."""

from dataclasses import dataclass, replace

import pandas as pd

from ...evaluation.fitting import training_conditions
from ...evaluation.predictions import Predictions
from ...formats import season_name
from ...progress import Progress, silent
from ...runs.run import Run
from ...sources.cache import Dataset
from .. import study
from ..analysis import reasons
from ..analysis.every_season import all_stars, hits_in_top
from ..building.league import label
from ..building.reputation import add_reputation
from ..building.statistics import SHOOTING
from ..features import GROUPS, present, preset_features
from ..models.baseline import Baseline, fit_baseline
from ..models.best import Best, fit_best
from ..models.estimators import BASELINE, MODEL_NAMES
from ..models.roster import pick_roster
from ..settings import AllStarSettings
from ..uploads.upload import Upload

# These grow through a season. Their shares of the schedule stand in for them.
COUNTS = ("games", "starts")
COVERAGE_NEEDED = 0.9
REGULARS = 150
EXPLAINED_AT_ONCE = 250
# In part of a league, the best of the table need not be the best there is.
LIKELY = 0.5
PART_OF_A_ROSTER = (
    "These are not full rosters, as the table holds only part of the league. Only players more "
    "likely than not to be selected are given a place."
)
OUTPUT = [
    *("player", "team", "games", "points", "probability", "roster", "reasons"),
    *("conference", "position"),
]


@dataclass(frozen=True, eq=False)
class Forecaster:
    """Holds nothing of any upload, so visitors can share one."""

    best: Best
    baseline: Baseline
    # How often those below the minutes filter were All-Stars.
    fringe_rate: float


@dataclass(frozen=True, eq=False)
class Forecast:
    # Likeliest first.
    players: pd.DataFrame
    roster: pd.DataFrame
    # Present where the season's selections are known.
    scored: Run | None

    @property
    def table(self) -> pd.DataFrame:
        return self.players[[*OUTPUT, "all_star"] if self.scored else OUTPUT].convert_dtypes()


def plan(upload: Upload, dataset: Dataset, seed: int = 0) -> AllStarSettings:
    """The best preset, less whatever the table cannot support."""
    regulars = upload.players.nlargest(REGULARS, "points")
    coverage = regulars.replace({"": None}).notna().mean()
    # Some tables give a traded player no team, which should not cost the rest their records.
    records = regulars.loc[regulars["team"] != ""].filter(GROUPS["Team record"])
    coverage.update(records.notna().mean())
    supported = {
        *coverage.index[coverage >= COVERAGE_NEEDED],
        # A blank percentage means no attempts, not a gap in the table.
        *present(regulars, list(SHOOTING)),
        *(
            GROUPS["Reputation"]
            if regulars["player_id"].isin(dataset["players"]["player_id"]).any()
            else ()
        ),
    }
    if not upload.is_whole_league:
        supported -= set(GROUPS["Standing in the season"]) - {"games_share", "starts_share"}
    features = preset_features("best", dataset.name)
    return AllStarSettings(
        data=dataset.name,
        preset="best",
        holdout=upload.season,
        earlier_only=True,
        features=tuple(name for name in features if name in supported and name not in COUNTS),
        minutes_filter="minutes" in supported,
        competition=upload.is_whole_league and {"conference", "position"} <= supported,
        seed=seed,
    )


def describe_groups(settings: AllStarSettings) -> str:
    used = [title for title, group in GROUPS.items() if set(group) & set(settings.features)]
    if "points_z" not in settings.features and "Standing in the season" in used:
        used[used.index("Standing in the season")] = "Share of games played"
    unused = [title for title in GROUPS if title not in used]
    text = f"Trained on seasons before {season_name(settings.holdout)}, with: "
    text += ", ".join(used).lower()
    return text + (f". Not in this table: {', '.join(unused).lower()}." if unused else ".")


@training_conditions()
def train(dataset: Dataset, settings: AllStarSettings, progress: Progress = silent) -> Forecaster:
    rows = add_reputation(dataset["players"], dataset, hidden=[settings.holdout])
    training = study.training_rows(rows, settings)
    best, baseline = fit_best(training, settings, progress)[0], fit_baseline(training)[0]
    earlier = rows[rows["season"] < settings.holdout]
    fringe = earlier.loc[~study.passes_filters(earlier, settings), "all_star"]
    return Forecaster(best, baseline, float((fringe.sum() + 0.5) / (fringe.count() + 1)))


def predict(
    upload: Upload,
    dataset: Dataset,
    settings: AllStarSettings,
    forecaster: Forecaster,
    progress: Progress = silent,
) -> Forecast:
    best, players = forecaster.best, add_reputation(upload.players, dataset)
    players.loc[players["is_ambiguous"], list(GROUPS["Reputation"])] = float("nan")
    passes = study.passes_filters(players, settings)
    regulars = players[passes]
    # The models never saw a fringe player, whose few minutes can give wild rates.
    scores = best.predict(players)[["best"]].join(forecaster.baseline.predict(players))
    scores["best"] = scores["best"].clip(upper=forecaster.fringe_rate)
    minutes = players.get("minutes", pd.Series(float("nan"), players.index))
    fringe = f"under {settings.min_minutes} a game."
    players["reasons"] = [
        f"Plays {value:.1f} minutes, {fringe}" if pd.notna(value) else "His minutes are not given."
        for value in minutes
    ]
    among = "the league" if upload.is_whole_league else "this table"
    if passes.any():
        scores.loc[passes, "best"] = best.predict(regulars)["best"]
    peers = regulars.nlargest(EXPLAINED_AT_ONCE, "minutes" if settings.minutes_filter else "points")
    for start in range(0, len(regulars), EXPLAINED_AT_ONCE):
        progress(start / len(regulars), "Working out the reasons")
        rows = regulars.iloc[start : start + EXPLAINED_AT_ONCE]
        shares = reasons.contributions(best, rows, peers, scores.loc[rows.index, "best"])
        players.loc[rows.index, "reasons"] = reasons.in_figures(players, shares, among)

    players["probability"] = scores["best"].round(6)
    players["all_star"] = label(players, dataset["honours"])
    least = 0.0 if upload.is_whole_league else LIKELY
    roster = pick_roster(players, players["probability"], upload.season, least)
    # Who is first out cannot be told from part of a league.
    if not upload.is_whole_league:
        roster = roster[roster["selected"]]
    places = {True: "selected", False: "first out"}
    players["roster"] = [
        places.get(chosen, "") for chosen in roster["selected"].reindex(players.index)
    ]
    ordered = players.sort_values(
        ["probability", "points", "player"], ascending=[False, False, True]
    )
    scored = _score(ordered, scores, dataset, settings) if players["all_star"].sum() else None
    return Forecast(ordered, roster, scored)


def _score(
    players: pd.DataFrame, scores: pd.DataFrame, dataset: Dataset, settings: AllStarSettings
) -> Run:
    stars = dataset["honours"].query("season == @settings.holdout and all_star == 1")
    absent = stars.loc[~stars["player_id"].isin(players["player_id"]), "player"]
    predictions = Predictions(
        players[["season", "player", "team", "all_star"]].join(scores),
        truth_column="all_star",
        models={name: MODEL_NAMES[name] for name in scores},
        headline="best",
        baseline=BASELINE,
        labels=players["player"],
        words=replace(study.WORDS, unscored="not found in the table"),
        group_column="season",
        unscored=tuple(absent),
    )
    title = f"Forecast of {season_name(settings.holdout)}"
    return Run("forecast", title, settings, dataset.is_demo, predictions)


def bubble(forecast: Forecast) -> pd.DataFrame:
    """The last three in and the first three out of each conference."""
    roster = forecast.roster
    last_in = roster[roster["selected"]].groupby("pool").tail(3)
    return roster[roster.index.isin(last_in.index) | ~roster["selected"]]


def verdict(scored: Run) -> str:
    predictions = scored.predictions
    stars = all_stars(predictions)
    return (
        f"The top {stars} holds {hits_in_top(predictions, 'best')} of the {stars} real All-Stars; "
        f"points per game finds {hits_in_top(predictions, BASELINE)}."
    )
