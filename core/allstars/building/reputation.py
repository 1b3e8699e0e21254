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
    honours, lines = dataset["honours"], full_seasons(dataset)
    selections, all_nba, votes = (
        _History(honours[honours[name] > 0], name, rows, hidden)
        for name in ("all_star", "all_nba", "mvp_share")
    )
    draft = dataset["draft"].set_index("player_id").reindex(rows["player_id"])
    was_drafted = draft["season"].to_numpy() < rows["season"].to_numpy()
    pick = np.where(was_drafted, draft["overall_pick"].clip(upper=UNDRAFTED_PICK), UNDRAFTED_PICK)
    return rows.assign(
        earlier_selections=selections.total(),
        selected_last_time=selections.latest(),
        recent_selections=selections.total(YEARLY_FADE),
        last_all_nba=all_nba.latest(),
        recent_all_nba=all_nba.total(YEARLY_FADE),
        last_mvp_share=np.sqrt(votes.latest()),
        career_mvp_share=np.sqrt(votes.total()),
        draft_pick=np.log(pick),
        **{
            f"last_{name}": _History(lines, name, rows, hidden, absent).latest()
            for name, absent in NEWCOMER.items()
        },
    )


class _History:
    """A figure for each player in each season that it was recorded, seen from later seasons."""

    def __init__(
        self,
        records: pd.DataFrame,
        column: str,
        rows: pd.DataFrame,
        hidden: Collection[int],
        absent: float = 0.0,
    ) -> None:
        self._is_published = rows["season"].to_numpy() - 1 <= records["season"].max()
        records = records.loc[~records["season"].isin(hidden), ["season", "player_id", column]]
        seasons, season_codes = np.unique(records["season"], return_inverse=True)
        player_codes, players = pd.factorize(records["player_id"])
        # Column 0 is "before the records begin"; the last row is any unknown player.
        self._values = np.full((len(players) + 1, len(seasons) + 1), absent)
        self._values[player_codes, season_codes + 1] = records[column].fillna(absent)
        self._players = players.get_indexer(rows["player_id"])
        self._previous = np.searchsorted(seasons, rows["season"])

    def latest(self) -> np.ndarray:
        """Last season's. It is unknown before the records begin, and after they end."""
        is_known = (self._previous > 0) & self._is_published
        return np.where(is_known, self._values[self._players, self._previous], np.nan)

    def total(self, fade: float = 1.0) -> np.ndarray:
        running = self._values.copy()
        for season in range(1, running.shape[1]):
            running[:, season] += fade * running[:, season - 1]
        return np.asarray(running[self._players, self._previous])
