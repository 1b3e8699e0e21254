"""Tell players apart in a list, and choose the season on which to open one."""

from functools import lru_cache

import pandas as pd
from anyascii import anyascii

from ...formats import season_name
from ...nba.finding import other_spellings
from ...sources.cache import Dataset
from ..building.league import labelled_seasons
from ..settings import AllStarSettings
from ..splitting import FEWEST_TRAINING_SEASONS, passes_filters


@lru_cache(maxsize=3)
def player_labels(dataset: Dataset) -> dict[str, str]:
    """A different label for each id, the best known first."""
    careers = (
        dataset["players"]
        .dropna(subset="all_star")
        .sort_values("season")
        .groupby("player_id")
        .agg(
            name=("player", "last"),
            team=("team", "first"),
            first=("season", "min"),
            last=("season", "max"),
            points=("points", "sum"),
            selections=("all_star", "sum"),
        )
        .sort_values(["selections", "points"], ascending=False)
    )
    is_namesake = careers["name"].map(anyascii).duplicated(keep=False)
    labels = {}
    for career in careers.itertuples():
        details = [season_name(career.first)]
        if career.last != career.first:
            details = [f"{season_name(career.first)} to {season_name(career.last)}"]
        if is_namesake[career.Index]:
            details.append(f"first with {career.team}")
        details = [*other_spellings(career.name), *details]
        labels[career.Index] = f"{career.name} ({', '.join(details)})"
    unique = pd.Series(labels)
    unique = unique.mask(unique.duplicated(keep=False), unique + " " + unique.index)
    return dict(unique.items())


def career_lines(dataset: Dataset, player_id: str) -> pd.DataFrame:
    """His seasons that had an All-Star game, in order."""
    players = dataset["players"]
    lines = players[(players["player_id"] == player_id) & players["all_star"].notna()]
    return lines.sort_values("season")


def opening_season(dataset: Dataset, settings: AllStarSettings, player_id: str) -> int:
    """The holdout if it suits him, or else the suitable season in which he scored most."""
    lines = career_lines(dataset, player_id)
    suitable = lines[passes_filters(lines, settings)]
    if settings.earlier_only:
        too_early = labelled_seasons(dataset["players"])[:FEWEST_TRAINING_SEASONS]
        suitable = suitable[~suitable["season"].isin(too_early)]
    if suitable.empty:
        suitable = lines
    if settings.holdout in set(suitable["season"]):
        return settings.holdout
    return int(suitable.at[(suitable["points"] * suitable["games"]).idxmax(), "season"])


def top_scorer(dataset: Dataset, settings: AllStarSettings) -> str:
    """The holdout's, or the whole data's if it lacks that season."""
    players = dataset["players"].dropna(subset="all_star")
    season = players[players["season"] == settings.holdout]
    if season.empty:
        season = players
    return str(season.at[(season["points"] * season["games"]).idxmax(), "player_id"])
