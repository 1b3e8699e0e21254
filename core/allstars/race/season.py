"""One season's race, and how it stood on any of its days."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import pandas as pd

from ...errors import LabError
from ...formats import listed, season_name
from ...models.conditions import training_conditions
from ...nba.lines import lines_on
from ...nba.standings import day_after, games_by_day
from ...nba.teams import teams_of
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.league import label
from ..building.reputation import add_reputation
from ..features import FEATURE_NAMES, GROUPS
from .model import FEATURES, RaceModel, fit, vote_checkpoint, with_ranks
from .past import CANDIDATES, game_lines, listed_positions

WEEK = pd.Timedelta(days=7)
SHORTEST_SEASON = 65
FIRST_GAMES = 3
# A feature is used if it is known for this share of the top scorers.
WELL_KNOWN = 0.9
USUAL_POSITION = {"G": "SG", "F": "SF"}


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


@dataclass(frozen=True, eq=False)
class Race:
    season: int
    is_demo: bool
    games: GameLogs | OneDay
    model: RaceModel
    # What was known of each player before the season and, where they are known, the selections.
    people: pd.DataFrame
    # How many were really chosen; 0 until that is known.
    all_stars: int
    is_uploaded: bool = False
    notes: Sequence[str] = ()

    @property
    def played(self) -> pd.Series:
        return self.games.played

    @property
    def has_dates(self) -> bool:
        return isinstance(self.games, GameLogs)

    @property
    def is_part_of_the_league(self) -> bool:
        return bool(self.people["is_filler"].any())

    def describe_unknowns(self) -> str:
        """Names the features that the model had to be trained without."""
        unknown = [name for name in FEATURES if name not in self.model.usual]
        honours = [name for name in unknown if name in GROUPS["Reputation"]]
        reasons = {
            "Our sources have not published these yet": honours,
            "Your table cannot give these": [name for name in unknown if name not in honours],
        }
        names = FEATURE_NAMES | {"recent_share": "Games played lately"}
        return " ".join(
            f"{reason}, so the model was trained without them: "
            f"{listed([names[name] for name in its], len(its))}."
            for reason, its in reasons.items()
            if its
        )

    def day(self, on: date | None = None, games: int | None = None) -> pd.Timestamp:
        """The last day with a game: by a date, by a number of games, or in the data."""
        days, name = self.played.index, season_name(self.season)
        if games is not None:
            if on is not None:
                raise LabError("Give a date or a number of games, not both.")
            if not 1 <= games <= round(self.played.iloc[-1]):
                raise LabError(f"Games must be from 1 to {self.played.iloc[-1]:.0f} in {name}.")
            return day_after(self.played, games)
        if on is not None and not days[0].date() <= on <= date(self.season, 10, 31):
            raise LabError(f"{on} lies outside {name}, which began on {days[0].date()}.")
        return days[days <= pd.Timestamp(on or days[-1])][-1]

    @property
    def usual_day(self) -> pd.Timestamp:
        """The latest or, in a finished season, about when the vote closed."""
        if self.is_uploaded or self.played.iloc[-1] < SHORTEST_SEASON or not self.all_stars:
            return self.played.index[-1]
        return day_after(self.played, vote_checkpoint(self.season))

    def rows_on(
        self, days: Sequence[pd.Timestamp], edits: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """Every player's features on each day. `edits` replace figures, and are indexed by id."""
        rows = pd.concat(self.games.on(day, self.season).assign(date=day) for day in days)
        if edits is not None:
            rows = rows.set_index("player_id").astype({"games": float})
            rows.update(edits)
            rows = rows.reset_index()
        rows = with_ranks(rows.reset_index(drop=True), by="date")
        return rows.drop(columns=self.people.columns, errors="ignore").join(
            self.people, on="player_id"
        )

    def share_of_teams(self, players: pd.DataFrame) -> float:
        """Below 1 only in a season's first days."""
        if self.is_demo or not self.has_dates or players["team_games"].max() > FIRST_GAMES:
            return 1.0
        return float(players["team"].nunique() / len(teams_of(self.season)))

    def with_chances(self, rows: pd.DataFrame, injured: Collection[str] = ()) -> pd.DataFrame:
        """An injured player gets no place, and his chance goes to the others."""
        chances = [
            self.model.chances(players, self.played[day], self.share_of_teams(players))
            for day, players in rows[~rows["player_id"].isin(injured)].groupby("date")
        ]
        return rows.assign(
            probability=pd.concat([pd.Series(dtype=float), *chances]).reindex(
                rows.index, fill_value=0.0
            )
        )


def new_race(
    past: Dataset, season: int, games: GameLogs | OneDay, positions: pd.Series | None = None
) -> Race:
    """`positions`, by id, are those that a user's table gives."""
    latest = with_ranks(games.on(games.played.index[-1], season))
    last_listed = listed_positions(past["players"], latest, season)
    given = latest["player_id"].map({} if positions is None else positions).astype("str").fillna("")
    # A table that says only "guard" or "forward" is made more exact, where that is possible.
    is_exact = ~given.isin(["", *USUAL_POSITION])
    people = add_reputation(latest[["season", "player_id"]], past).assign(
        position=given.where(is_exact, last_listed).fillna(given).replace(USUAL_POSITION),
        all_star=label(latest, past["honours"]),
        is_filler=latest.reindex(columns=["is_filler"])["is_filler"].notna(),
    )
    # Our own logs have every figure, so there only honours can be unknown.
    figures = latest if positions is not None else latest.select_dtypes("number").fillna(0)
    scorers = figures.assign(**people)[~people["is_filler"]].nlargest(CANDIDATES, "points")
    is_known = scorers.reindex(columns=FEATURES).notna().mean() >= WELL_KNOWN
    return Race(
        season,
        past.is_demo,
        games,
        fit(past["snapshots"], season, list(is_known.index[is_known])),
        people.drop(columns="season").set_index("player_id"),
        int(past["honours"].query("season == @season")["all_star"].sum()),
        is_uploaded=positions is not None,
    )


@training_conditions()
def race_of(past: Dataset, season: int, feed: Dataset | None, progress: Progress = silent) -> Race:
    """A season after the logs takes its games from `feed`."""
    progress(0.1, "Learning from earlier seasons")
    if (lines := game_lines(past, season, feed)) is None:
        raise LabError(f"There are no game logs for {season_name(season)}.")
    return new_race(past, season, GameLogs(lines))


@training_conditions()
def trend(race: Race, progress: Progress = silent) -> pd.DataFrame:
    """Everyone's chance once a week: a row a day, a column a player."""
    progress(0.5, "Following the season week by week")
    days = race.played.index.to_series()
    weekly = days.groupby((days - days.iloc[0]) // WEEK).max()
    rows = race.with_chances(race.rows_on(weekly.tolist()))
    return rows.pivot(index="date", columns="player_id", values="probability")
