"""What the panel needs to know of players: where their dots lead, and who was filtered out."""

from urllib.parse import urlencode

import pandas as pd

from ...allstars.building.league import full_seasons
from ...allstars.study import with_removed_all_stars
from ...evaluation.predictions import Predictions
from ...formats import csv_bytes, season_name
from ...memo import once_for_each
from ...runs.comparison import OperatingPoint
from ...sources.cache import Dataset
from ..address import link
from ..downloads import PREDICTIONS, Files
from ..panel.component import Links


def player_links(dataset: Dataset, predictions: Predictions) -> Links:
    return Links(_start(), _endings_of_dots(predictions, dataset))


def predictions_file(dataset: Dataset, point: OperatingPoint) -> Files:
    """With the All-Stars whom a filter removed, so that the file's recall is the screen's."""
    table = point.run.predictions.table
    return {PREDICTIONS: (".csv", lambda: csv_bytes(with_removed_all_stars(dataset, table)))}


@once_for_each
def _endings_of_dots(predictions: Predictions, dataset: Dataset) -> list[str]:
    table, lines = predictions.table, full_seasons(dataset)
    stars = lines[(lines["all_star"] == 1) & lines["season"].isin(table["season"])]
    labels = stars["player"]
    if table["season"].nunique() > 1:
        labels = labels + " " + stars["season"].map(season_name)
    removed = stars.set_index(labels).reindex(predictions.unscored)
    return _endings(pd.concat([table, removed]))


def player_addresses(players: pd.DataFrame) -> list[str]:
    start = _start()
    return [start + ending for ending in _endings(players)]


def _start() -> str:
    own = ("holdout", "player.id")
    shared = {name: text for name, text in link().items() if name not in own}
    return f"player?{urlencode(shared)}&".replace("?&", "?")


def _endings(players: pd.DataFrame) -> list[str]:
    return [
        urlencode({"holdout": int(season), "player.id": player_id})
        for season, player_id in zip(players["season"], players["player_id"], strict=True)
    ]
