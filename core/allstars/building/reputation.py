"""Reputation, standing in for popularity: what a player had done before the season began."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...sources.cache import Dataset
from .league import full_seasons

UNDRAFTED_PICK = 75
YEARLY_FADE = 0.6
# The line credited to someone who did not play last season.
NEWCOMER = {"points_z": -2.0, "production_z": -2.0, "win_shares_pace": 0.0}
# No model takes these, but a reason gives them in place of the z-scores.
NEWCOMER |= {"points": 0.0, "production": 0.0}


def add_reputation(
    rows: pd.DataFrame, dataset: Dataset, hidden: Collection[int] = ()
) -> pd.DataFrame:
    """Seasons in `hidden` are passed over as if never played.

    Later seasons' reputations would otherwise carry a holdout's labels into training.
    """
    honours = dataset["honours"]
    players = pd.Categorical(rows["player_id"])
    selections, all_nba, votes = (
        _History(honours[honours[name] > 0], players, rows["season"], hidden)
        for name in ("all_star", "all_nba", "mvp_share")
    )
    lines = _History(full_seasons(dataset), players, rows["season"], hidden)
    draft = dataset["draft"].set_index("player_id").reindex(players.categories).iloc[players.codes]
    was_drafted = draft["season"].to_numpy() < rows["season"].to_numpy()
    pick = np.where(was_drafted, draft["overall_pick"].clip(upper=UNDRAFTED_PICK), UNDRAFTED_PICK)
    return rows.assign(
        earlier_selections=selections.total("all_star"),
        selected_last_time=selections.latest("all_star"),
        recent_selections=selections.total("all_star", YEARLY_FADE),
        last_all_nba=all_nba.latest("all_nba"),
        recent_all_nba=all_nba.total("all_nba", YEARLY_FADE),
        last_mvp_share=np.sqrt(votes.latest("mvp_share")),
        career_mvp_share=np.sqrt(votes.total("mvp_share")),
        draft_pick=np.log(pick),
        **{f"last_{name}": lines.latest(name, absent) for name, absent in NEWCOMER.items()},
    )


class _History:
    """Players' figures in each season that they were recorded, seen from later seasons."""

    def __init__(
        self,
        records: pd.DataFrame,
        players: pd.Categorical,
        seasons: pd.Series,
        hidden: Collection[int],
    ) -> None:
        self._is_published = seasons.to_numpy() - 1 <= records["season"].max()
        self._records, self._is_shown = records, ~records["season"].isin(hidden).to_numpy()
        shown = records.loc[self._is_shown, ["season", "player_id"]]
        recorded, season_codes = np.unique(shown["season"], return_inverse=True)
        player_codes, known = pd.factorize(shown["player_id"])
        # Column 0 is "before the records begin"; the last row is any unknown player.
        self._shape = len(known) + 1, len(recorded) + 1
        self._cells = player_codes, season_codes + 1
        self._players = known.get_indexer(players.categories)[players.codes]
        self._previous = np.searchsorted(recorded, seasons)

    def _values(self, column: str, absent: float = 0.0) -> np.ndarray:
        values = np.full(self._shape, absent)
        values[self._cells] = self._records[column].fillna(absent)[self._is_shown]
        return values

    def latest(self, column: str, absent: float = 0.0) -> np.ndarray:
        """Last season's. It is unknown before the records begin, and after they end."""
        values = self._values(column, absent)[self._players, self._previous]
        return np.where((self._previous > 0) & self._is_published, values, np.nan)

    def total(self, column: str, fade: float = 1.0) -> np.ndarray:
        running = self._values(column)
        for season in range(1, running.shape[1]):
            running[:, season] += fade * running[:, season - 1]
        return np.asarray(running[self._players, self._previous])
