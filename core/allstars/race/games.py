"""Where a race's games come from: logs, in which any day can be looked at, or one day's table."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ...nba.lines import lines_on
from ...nba.standings import games_by_day


@dataclass(frozen=True, eq=False)
class GameLogs:
    """Games from logs, the daily feed's or a user's, in which any day can be looked at."""

    lines: pd.DataFrame

    @cached_property
    def played(self) -> pd.Series:
        return games_by_day(self.lines)

    def on(self, day: pd.Timestamp, season: int) -> pd.DataFrame:
        return lines_on(self.lines, day, season)


@dataclass(frozen=True, eq=False)
class OneDay:
    """Games from a table of averages. Rows marked `is_filler` only complete its league."""

    rows: pd.DataFrame
    games: float

    @property
    def played(self) -> pd.Series:
        """Such a table does not show its date, so this one is never given to the user."""
        return pd.Series([self.games], [pd.Timestamp(0)])

    def on(self, day: pd.Timestamp, season: int) -> pd.DataFrame:
        return self.rows
