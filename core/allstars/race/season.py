"""One season's race, and how it stood on any of its days."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd

from ...errors import LabError, quote
from ...evaluation.fitting import training_conditions
from ...formats import season_name
from ...nba.lines import day_after, games_by_day, lines_on, with_ranks
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..analysis.whatif import PARTS
from ..building.league import label
from ..building.reputation import add_reputation
from ..models.roster import pick_roster
from .model import RaceModel, fit
from .past import logged_seasons, past_logs

WEEK = pd.Timedelta(days=7)
OUTPUT = ["season", "date", "player_id", "player", "team", "conference", "games", "points"]
OUTPUT += ["rebounds", "assists", "probability", "roster", "all_star"]
# Points a game by which a team's margin moves from never winning to always winning.
MARGIN_RANGE = 30
SHORTEST_SEASON = 65


@dataclass(frozen=True, eq=False, repr=False)
class RaceDay:
    """The race after the games of one day."""

    season: int
    # The last day with a game, on or before the one asked for.
    date: pd.Timestamp
    # Played by the average team.
    games: float
    is_demo: bool
    # Everyone who has played, likeliest first, with every feature.
    players: pd.DataFrame
    # Each conference's team and first players out.
    roster: pd.DataFrame
    model: RaceModel

    @property
    def table(self) -> pd.DataFrame:
        figures = dict.fromkeys(["points", "rebounds", "assists"], 1) | {"probability": 6}
        return self.players[OUTPUT].round(figures).reset_index(drop=True)

    @property
    def title(self) -> str:
        return (
            f"The {season_name(self.season)} race on {self.date.day} {self.date:%B %Y}, "
            f"after about {int(self.games) or 1} games"
        )

    def __repr__(self) -> str:
        return f"<{self.title}{' (demo data)' if self.is_demo else ''}>"


@dataclass(frozen=True, eq=False)
class Race:
    season: int
    is_demo: bool
    lines: pd.DataFrame
    model: RaceModel
    # What was known of each player before the season and, where they are known, the selections.
    people: pd.DataFrame
    played: pd.Series

    def day(self, on: date | None = None, games: int | None = None) -> pd.Timestamp:
        """The last day with a game: by a date, by a number of games, or in the data."""
        days, name = self.played.index, season_name(self.season)
        if games is not None:
            if on is not None:
                raise LabError("Give a date or a number of games, not both.")
            if not 1 <= games <= round(self.played.iloc[-1]):
                raise LabError(f"Games must be from 1 to {self.played.iloc[-1]:.0f} in {name}.")
            return day_after(self.lines, games)
        if on is not None and not days[0].date() <= on <= date(self.season, 10, 31):
            raise LabError(f"{on} lies outside {name}, which began on {days[0].date()}.")
        return days[days <= pd.Timestamp(on or days[-1])][-1]

    @property
    def usual_day(self) -> pd.Timestamp:
        """The latest or, in a finished season, about when the vote closed: just past halfway."""
        if self.played.iloc[-1] < SHORTEST_SEASON or self.people["all_star"].isna().all():
            return self.played.index[-1]
        return day_after(self.lines, self.played.iloc[-1] / 2 + 1)

    def rows_on(
        self, days: Sequence[pd.Timestamp], edits: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """Every player's features on each day. `edits` replace figures, and are indexed by id."""
        rows = pd.concat(lines_on(self.lines, day, self.season).assign(date=day) for day in days)
        if edits is not None:
            rows = rows.set_index("player_id").astype({"games": float})
            rows.update(edits)
            rows = rows.reset_index()
        rows = with_ranks(rows.reset_index(drop=True), by="date")
        return rows.drop(columns="position").join(self.people, on="player_id")

    def with_chances(self, rows: pd.DataFrame, injured: Collection[str] = ()) -> pd.DataFrame:
        """An injured player gets no place, and his chance goes to the others."""
        chances = [
            self.model.chances(players, self.played[day])
            for day, players in rows[~rows["player_id"].isin(injured)].groupby("date")
        ]
        return rows.assign(probability=pd.concat(chances).reindex(rows.index, fill_value=0.0))

    def on(self, day: pd.Timestamp, injured: Collection[str] = ()) -> RaceDay:
        if unknown := set(injured) - set(self.people.index):
            raise LabError(f"No player of this season has the id {quote(min(unknown))}.")
        players = self.with_chances(self.rows_on([day]), injured)
        players = players.sort_values(["probability", "player"], ascending=[False, True])
        fit_to_play = players[~players["player_id"].isin(injured)]
        roster = pick_roster(fit_to_play, fit_to_play["probability"], self.season)
        players["roster"] = roster["selected"].map({True: "selected", False: "first out"})
        players = players.fillna({"roster": ""})
        return RaceDay(
            self.season, day, self.played[day], self.is_demo, players, roster, self.model
        )

    def movers(self, today: RaceDay, injured: Collection[str] = ()) -> pd.DataFrame:
        """Each fit player's chance now and a week before. Empty in the opening week."""
        players = today.players[~today.players["player_id"].isin(injured)]
        earlier = self.played.index[self.played.index <= today.date - WEEK]
        if earlier.empty:
            return players.head(0).assign(week_ago=0.0)
        before = self.on(earlier[-1], injured).players.set_index("player_id")["probability"]
        return players.assign(week_ago=players["player_id"].map(before).fillna(0))

    def what_if(
        self,
        today: RaceDay,
        player_id: str,
        edits: Mapping[str, float],
        injured: Collection[str] = (),
    ) -> float:
        """His chance with some figures changed. Shots go with points, and margins with wins."""
        line = today.players.set_index("player_id").loc[player_id]
        changed = dict(edits)
        if "points" in edits and line["points"]:
            scale = edits["points"] / line["points"]
            changed |= {name: line[name] * scale for name in PARTS["points"] if name in line}
        if "team_win_pct" in edits:
            share, rivals = edits["team_win_pct"], today.players.drop_duplicates("team")
            rivals = rivals[
                (rivals["conference"] == line["conference"]) & (rivals["team"] != line["team"])
            ]
            changed["team_rank"] = 1 + (rivals["team_win_pct"] > share).sum()
            changed["team_strength"] = line["team_strength"] + MARGIN_RANGE * (
                share - line["team_win_pct"]
            )
        rows = self.rows_on([today.date], pd.DataFrame(changed, [player_id], dtype=float))
        return float(
            self.with_chances(rows, injured).set_index("player_id").at[player_id, "probability"]
        )


@training_conditions()
def race_of(
    history: Dataset, season: int, feed: Dataset | None, progress: Progress = silent
) -> Race:
    """A season after the logs takes its games from `feed`."""
    progress(0.1, "Learning from earlier seasons")
    if season in logged_seasons(history):
        lines = past_logs(history, season)
    elif feed and "lines" in feed.tables:
        lines = feed["lines"]
    else:
        raise LabError(f"There are no game logs for {season_name(season)}.")
    people = pd.DataFrame({"player_id": lines["player_id"].unique(), "season": season})
    earlier = history["players"].query("season < @season").dropna(subset="position")
    positions = earlier.groupby("player_id")["position"].last()
    people = add_reputation(people, history).assign(
        position=people["player_id"].map(positions).fillna(""),
        all_star=label(people, history["honours"]),
    )
    people = people.drop(columns="season").set_index("player_id")
    model = fit(history["snapshots"], season)
    return Race(season, history.is_demo, lines, model, people, games_by_day(lines))


@training_conditions()
def trend(race: Race, progress: Progress = silent) -> pd.DataFrame:
    """Everyone's chance once a week: a row a day, a column a player."""
    progress(0.5, "Following the season week by week")
    days = race.played.index.to_series()
    weekly = days.groupby((days - days.iloc[0]) // WEEK).max()
    rows = race.with_chances(race.rows_on(weekly.tolist()))
    return rows.pivot(index="date", columns="player_id", values="probability")
