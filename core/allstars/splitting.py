"""Which players a run trains on and which it scores: the filters and the holdout season."""

import pandas as pd

from ..errors import LabError
from ..formats import season_name
from ..sources.cache import Dataset
from .building.league import labelled_seasons
from .building.reputation import add_reputation
from .features import FEATURE_NAMES, offered_features
from .settings import FILTERS, AllStarSettings

FEWEST_TRAINING_SEASONS = 3
FEWEST_MINUTES = 200
# For data that records no minutes.
STARTER_MINUTES = 36


def passes_filters(players: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    """An unknown figure is not zero, so it passes."""
    minimums = pd.Series(settings.minimums(), dtype=float)
    is_too_low = players.reindex(columns=minimums.index) < minimums
    return ~is_too_low.any(axis=1)


def on_training_side(rows: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    season = rows["season"]
    is_other = season < settings.holdout if settings.earlier_only else season != settings.holdout
    return is_other & (season <= settings.last_season) & rows["all_star"].notna()


def training_rows(rows: pd.DataFrame, settings: AllStarSettings) -> pd.DataFrame:
    if not settings.features:
        raise LabError("Choose at least one feature.")
    for name in settings.features:
        if name not in offered_features(settings.data):
            raise LabError(f"This data set has no feature “{FEATURE_NAMES[name]}”.")
    others = rows[on_training_side(rows, settings)]
    _check_enough_seasons(labelled_seasons(rows), others["season"].nunique(), settings)
    training = others[passes_filters(others, settings)]
    has_both_kinds = training.groupby("season")["all_star"].nunique() == 2
    usable = int(has_both_kinds.sum())
    # With a majority usable, the inner folds have both kinds of player to learn from.
    needed = max(FEWEST_TRAINING_SEASONS, training["season"].nunique() // 2 + 1)
    if usable < needed:
        raise LabError(
            f"The filters leave both All-Stars and other players in only {usable} of the "
            f"{others['season'].nunique()} training seasons, and {needed} are needed. Loosen them."
        )
    return training


def _check_enough_seasons(seasons: list[int], available: int, settings: AllStarSettings) -> None:
    if available >= FEWEST_TRAINING_SEASONS:
        return
    need = f"Training needs {FEWEST_TRAINING_SEASONS} seasons, and the data has"
    if not settings.earlier_only or len(seasons) <= FEWEST_TRAINING_SEASONS:
        raise LabError(f"{need} {available or 'none'} to train on.")
    raise LabError(
        f"{need} {available or 'none'} before {season_name(settings.holdout)}. "
        f"Choose {season_name(seasons[FEWEST_TRAINING_SEASONS])} or later, "
        "or switch off “Train on earlier seasons only”."
    )


def with_reputations(dataset: Dataset, settings: AllStarSettings) -> pd.DataFrame:
    """Every season with every feature, and no trace of the holdout in later reputations."""
    seasons = labelled_seasons(dataset["players"])
    if settings.holdout not in seasons:
        reason = f"The data covers {season_name(seasons[0])} to {season_name(seasons[-1])}."
        if seasons[0] < settings.holdout < seasons[-1]:
            reason = "That season had no All-Star game."
        raise LabError(f"There are no All-Stars for {season_name(settings.holdout)}. {reason}")
    return add_reputation(dataset["players"], dataset, hidden=[settings.holdout])


def split(dataset: Dataset, settings: AllStarSettings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The filtered training side, and the whole holdout season."""
    rows, name = with_reputations(dataset, settings), season_name(settings.holdout)
    season_rows = rows[rows["season"] == settings.holdout]
    left = season_rows[passes_filters(season_rows, settings)]
    if left.empty:
        raise LabError(f"The filters leave no players in {name}. Loosen them.")
    if not left["all_star"].any():
        raise LabError(f"The filters leave no All-Stars in {name}. Loosen them.")
    return training_rows(rows, settings), season_rows


def shortfalls(line: pd.Series, settings: AllStarSettings) -> dict[str, int]:
    """The filters that this line fails, each with its minimum."""
    minimums = settings.minimums()
    return {name: low for name, low in minimums.items() if name in line and line[name] < low}


def barely_played(rows: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    """Outside the filters, and on court too briefly for his rates to mean anything."""
    minutes = rows["games"] * rows.get("minutes", STARTER_MINUTES)
    return (minutes < FEWEST_MINUTES) & ~passes_filters(rows, settings)


def outside_the_filters(dataset: Dataset, settings: AllStarSettings) -> pd.DataFrame:
    """The lines of the training seasons that the filters kept out of training."""
    players = dataset["players"].filter([*FILTERS, "season", "all_star"])
    return players[on_training_side(players, settings) & ~passes_filters(players, settings)]


def cap_if_barely_played(dataset: Dataset, settings: AllStarSettings) -> float:
    """The share of those who barely played who were chosen, and never quite zero."""
    outside = outside_the_filters(dataset, settings)
    chosen = outside.loc[barely_played(outside, settings), "all_star"]
    return float((chosen.sum() + 0.5) / (len(chosen) + 1))
