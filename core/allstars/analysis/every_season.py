"""Hold out each season in turn, and score the lot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...evaluation.intervals import Interval, ratio_interval
from ...evaluation.metrics import top_picks
from ...evaluation.predictions import Predictions
from ...formats import listed, season_name, season_span
from ...progress import Progress, silent
from ...runs.run import Run
from ...sources.cache import Dataset
from ...study import hold_out_each, pooled
from .. import study
from ..building.league import labelled_seasons
from ..settings import AllStarSettings
from ..splitting import FEWEST_TRAINING_SEASONS, passes_filters

BySeason = Mapping[int, Predictions]


def holdouts(dataset: Dataset, settings: AllStarSettings) -> list[int]:
    seasons = labelled_seasons(dataset["players"])
    return seasons[FEWEST_TRAINING_SEASONS:] if settings.earlier_only else seasons


def untrainable(dataset: Dataset, settings: AllStarSettings, seasons: Iterable[int]) -> list[int]:
    """Those of `seasons` that the filters leave with no All-Star, or with too few to learn from."""
    players = dataset["players"].dropna(subset="all_star")
    labels = players[passes_filters(players, settings)].groupby("season")["all_star"]
    stars, kinds = labels.sum(), labels.nunique()

    def has_history(season: int) -> bool:
        usable = (kinds[kinds.index < season] == 2).sum()
        return not settings.earlier_only or usable >= FEWEST_TRAINING_SEASONS

    return [season for season in seasons if not (stars.get(season) and has_history(season))]


def describe_skipped(seasons: Sequence[int]) -> str:
    names = listed([season_name(season) for season in seasons])
    return (
        f"These seasons were skipped: {names}. In them, the filters leave no All-Star, or too few "
        "earlier seasons to learn from. Loosen the filters to include them."
    )


def predict_season(
    dataset: Dataset,
    settings: AllStarSettings,
    every_model: bool = True,
    progress: Progress = silent,
) -> Predictions:
    """A run's predictions alone: small enough to keep every season in the cache."""
    if every_model or settings.preset != "best":
        run = study.run(dataset, settings, progress, with_hints=False)
        return replace(run.predictions, training=None)
    return study.best_alone(dataset, settings, progress)


def for_cross_validation(settings: AllStarSettings, seasons: Sequence[int]) -> AllStarSettings:
    """Settings for one run that covers all of `seasons`: if possible, the Explorer's own."""
    return settings.changed(
        holdout=settings.holdout if settings.holdout in seasons else max(seasons),
        last_season=max(settings.last_season, *seasons),
        earlier_only=False,
    )


def cross_validated(dataset: Dataset, run: Run, seasons: Iterable[int]) -> BySeason:
    """The seasons as one run predicts them: its holdout, and the others by cross-validation."""
    predictions = run.predictions
    assert predictions.training is not None
    described = dataset["players"].loc[predictions.training.index, study.DESCRIPTION]
    table = described.join(predictions.training.drop(columns="season").astype({"all_star": int}))
    plain = replace(predictions, training=None)
    results, removed = {int(predictions.table["season"].iloc[0]): plain}, plain.training_unscored
    for season, rows in table[list(predictions.table)].groupby("season"):
        unscored = tuple(removed.index[removed == season])
        results[season] = replace(plain, table=rows, labels=rows["player"], unscored=unscored)
    return {season: results[season] for season in seasons if season in results}


def pool(
    dataset: Dataset, results: BySeason, settings: AllStarSettings, is_cross_validated: bool = False
) -> Run:
    seasons, predictions = sorted(results), pooled(results, names_the_season=True)
    how = "cross_validate=True, " if is_cross_validated else ""
    recipe = f"lab.allstars.every_season({seasons}, {how}**settings)"
    title, notes = f"All-Stars, {season_span(seasons)}", list(dataset.missing)
    title += ", in cross-validation" if is_cross_validated else ""
    run = Run("allstars", title, settings, dataset.is_demo, predictions, recipe=recipe, notes=notes)
    return replace(run, cases=study.cases)


def each_season(
    dataset: Dataset, settings: AllStarSettings, seasons: Iterable[int], progress: Progress = silent
) -> BySeason:
    def predict(one: AllStarSettings, step: Progress) -> Predictions:
        return predict_season(dataset, one, progress=step)

    return hold_out_each(predict, settings, "holdout", seasons, progress)


def all_stars(predictions: Predictions) -> int:
    """That season's k: the filtered out count too."""
    return int(predictions.truth.sum()) + len(predictions.unscored)


def hits_in_top(predictions: Predictions, model: str, picks: int | None = None) -> int:
    """Real All-Stars among the top `picks`, by default the top k."""
    picked = top_picks(
        predictions.scores(model), all_stars(predictions) if picks is None else picks
    )
    return int(predictions.truth[picked].sum())


def share_found(
    results: Iterable[Predictions], model: str, picks: int | None = None, minus: str | None = None
) -> Interval:
    """The share of all real All-Stars found, or its paired difference from another model's."""
    seasons = list(results)
    hits = np.array([hits_in_top(season, model, picks) for season in seasons])
    if minus:
        hits -= np.array([hits_in_top(season, minus, picks) for season in seasons])
    found = ratio_interval(hits, list(map(all_stars, seasons)), range(len(seasons)))
    return found.within(-1 if minus else 0, 1)


def scoreboard(results: Sequence[Predictions]) -> pd.DataFrame:
    first = results[0]
    leader = first.models[first.headline]
    return pd.DataFrame(
        {
            "Model": name,
            "Top k": str(share_found(results, model)),
            "Top 40": str(share_found(results, model, study.PAPER_PICKS)),
            f"Top k minus {leader}": ""
            if model == first.headline
            else str(share_found(results, model, minus=first.headline)),
        }
        for model, name in first.models.items()
    )


def scores_by_season(results: BySeason, models: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Model": predictions.models[model],
            "Season": season,
            "Share found": hits_in_top(predictions, model) / all_stars(predictions),
        }
        for model in models
        for season, predictions in sorted(results.items())
    )
