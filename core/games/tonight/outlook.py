"""The season in progress as rows of the games table. Games still to come have no winner."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from scipy.special import expit

from ...errors import LabError
from ...formats import season_name
from ...models.conditions import training_conditions
from ...models.fitting import chance
from ...nba.standings import records
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.lineups import (
    LAST,
    ON_THE_FLOOR,
    TIP_OFF,
    USUAL,
    known_before,
    strength,
    team_sides,
    totals_before,
    with_usual,
)
from ..building.players import rate_season
from ..building.ratings import DAILY_DRIFT, RATING_COLUMNS, Morning, mornings, team_index
from ..data import games_before, season_lines, team_names
from ..features import BOX_SCORE, REST
from ..models import BestModel, best_inputs, fit_best

SIMULATIONS = 2000
MOST_ABSENT = 5
# The slope of the log-odds of winning against the expected margin.
LOG_ODDS_A_POINT = 0.145


def feed_games(feed: Dataset, season: int, history: pd.DataFrame) -> pd.DataFrame:
    """Either of the feed's files may be ahead of the other, or absent."""
    fixtures = []
    if "schedule" in feed.tables:
        listed = feed["schedule"]
        has_score = listed["is_played"] & (listed["home_points"] != listed["away_points"])
        scores = {name: listed[name].where(has_score) for name in ("home_points", "away_points")}
        fixtures.append(listed.assign(**scores))
    if "box" in feed.tables:
        box = feed["box"]
        hosts = box[box["is_home"]].drop_duplicates("game_id")
        scores = {"home_points": hosts["team_points"], "away_points": hosts["opponent_points"]}
        fixtures.append(hosts.assign(**scores))
    columns = ["game_id", "date", "team", "opponent", "neutral", "home_points", "away_points"]
    # The box scores have the last word, on whatever they say.
    games = pd.concat(fixtures).reindex(columns=columns).groupby("game_id").last().reset_index()
    games = games.rename(columns={"team": "home", "opponent": "away"})
    ids = history.groupby("home")["home_team"].last()
    for side in ("home", "away"):
        games[f"{side}_team"] = games[side].map(ids)
        if "box" in feed.tables:
            games = games.join(_team_totals(box).add_prefix(f"{side}_"), on=["game_id", side])
    margin = games["home_points"] - games["away_points"]
    return games.assign(
        season=season,
        date=games["date"].astype(history["date"].dtype),
        neutral=games["neutral"].eq(True),
        home_won=(margin > 0).astype(float).where(margin.notna()),
    ).sort_values(["date", "game_id"], ignore_index=True)


def _team_totals(box: pd.DataFrame) -> pd.DataFrame:
    box = box.assign(defensive_rebounds=box["rebounds"] - box["offensive_rebounds"])
    return box.groupby(["game_id", "team"])[[name for name in BOX_SCORE if name != "points"]].sum()


def coming(games: pd.DataFrame, today: date) -> pd.DataFrame:
    return games[games["home_won"].isna() & (games["date"] >= pd.Timestamp(today))]


@dataclass(frozen=True, eq=False)
class Outlook:
    games: pd.DataFrame
    names: dict[str, str]
    # Each team's row in a morning's ratings.
    rows: dict[str, int]
    mornings: list[Morning]
    model: BestModel
    # The NBA's id for each team.
    ids: dict[str, int]
    # Each team-game's line-up, and each player's ratings after each of his games, where logged.
    sides: pd.DataFrame | None
    players: pd.DataFrame | None

    def morning(self, date: pd.Timestamp) -> Morning:
        """On a day without games, the next one with some: no game lies between them."""
        return next((day for day in self.mornings if day.date >= date), self.mornings[-1])

    def _rated(self, fixtures: pd.DataFrame, date: pd.Timestamp) -> pd.DataFrame:
        morning = self.morning(date)
        home, away = (morning.ratings[fixtures[side].map(self.rows)] for side in ("home", "away"))
        return fixtures.assign(
            home_edge=morning.home_edge[0] * ~fixtures["neutral"],
            **dict(zip(RATING_COLUMNS, (home - away).T, strict=True)),
        )

    def team_chances(self, fixtures: pd.DataFrame, date: pd.Timestamp) -> np.ndarray:
        """From that morning's team ratings alone: one night's absences say little of April."""
        return chance(self.model.teams, best_inputs(self._rated(fixtures, date)))

    def chances(
        self,
        fixtures: pd.DataFrame,
        date: pd.Timestamp,
        present: Mapping[str, pd.DataFrame] | None = None,
    ) -> np.ndarray:
        """Our home win probabilities that morning, or Lineups' given who is `present`.

        `present` has, for each team, rows of its `roster`.
        """
        known = self._rated(fixtures, date).assign(date=date, season=self.games["season"].iloc[0])
        if self.sides is not None:
            for side in ("home", "away"):
                known[f"{side}_team"] = known[side].map(self.ids)
            home, away = (known_before(known, side, self.sides) for side in ("home", "away"))
            known[[*LAST, *USUAL]] = home - away
        if present:
            teams = strength(pd.concat(present.values()), ["team"])
            known[TIP_OFF] = (
                teams.loc[known["home"]].to_numpy() - teams.loc[known["away"]].to_numpy()
            )
        return self.model.chances(known, "lineups" if present else "best")

    def fixture(self, home: str, away: str) -> pd.DataFrame:
        """An imagined game, with both teams equally rested."""
        if home == away:
            raise LabError("Choose two different teams.")
        fixture = {"home": home, "away": away, "neutral": False, "closing": False}
        return pd.DataFrame([fixture | dict.fromkeys(REST, 0)])

    def roster(self, team: str, date: pd.Timestamp) -> pd.DataFrame | None:
        """Those who played in its last game, and the chief absentees. The biggest roles first."""
        if self.players is None or not self.model.with_players:
            return None
        earlier = self.players[self.players["date"] < date]
        last_game = earlier.loc[earlier["team"] == team, "date"].max()
        if pd.isna(last_game):
            return None
        lines = earlier[earlier["team"] == team].drop_duplicates("player_id", keep="last")
        lines = lines.assign(played_last=lines["date"] == last_game)
        lines = lines.sort_values("role", ascending=False)
        # An absentee who has since played for another team has left.
        is_absent = ~lines["played_last"] & (
            lines["player_id"].map(earlier.groupby("player_id")["team"].last()) == team
        )
        return lines[lines["played_last"] | (is_absent & (is_absent.cumsum() <= MOST_ABSENT))]

    def odds(
        self, fixtures: pd.DataFrame, date: pd.Timestamp, switched: Collection[str] = ()
    ) -> pd.DataFrame:
        """The home team's chance by `best`, and by `lineups` where five a side are known.

        Those who played in a team's last game play, unless they are `switched`, and the reverse.
        """
        present = {}
        for team in {*fixtures["home"], *fixtures["away"]}:
            if (rows := self.roster(team, date)) is not None:
                present[team] = rows[rows["played_last"] != rows["player_id"].isin(switched)]
        full = [team for team, rows in present.items() if len(rows) >= ON_THE_FLOOR]
        table = fixtures.assign(best=self.chances(fixtures, date), lineups=np.nan)
        if len(known := fixtures[fixtures[["home", "away"]].isin(full).all(axis=1)]):
            table.loc[known.index, "lineups"] = self.chances(known, date, present)
        return table

    def next_games(self, today: pd.Timestamp) -> pd.DataFrame:
        """Those still to come, from today on. If there are none, those of the latest day."""
        if len(to_come := coming(self.games, today.date())):
            return to_come
        played = self.games.dropna(subset="home_won")
        return played[played["date"] == played["date"].max()]

    def ratings(self) -> pd.DataFrame:
        """Points better than an average team: a row a day, a column a team."""
        weights = self.model.teams.coef_[0, : len(RATING_COLUMNS)] / LOG_ODDS_A_POINT
        points = [day.ratings[list(self.rows.values())] @ weights for day in self.mornings]
        table = pd.DataFrame(points, [day.date for day in self.mornings], list(self.rows))
        return table.sub(table.mean(axis=1), axis=0)

    def final_wins(
        self, is_left: pd.Series, date: pd.Timestamp, generator: np.random.Generator
    ) -> pd.DataFrame:
        """A row a run. Each draws how wrong the ratings are, then plays the remaining games."""
        left, codes = self.games[is_left], pd.Index(self.rows)
        so_far = team_records(self.games[~is_left], codes)["wins"].to_numpy()
        if left.empty:
            return pd.DataFrame(np.tile(so_far, (SIMULATIONS, 1)), columns=codes)
        home, away = (codes.get_indexer(left[side]) for side in ("home", "away"))
        days_left = max((left["date"].max() - date).days, 0)
        # A random walk's mean over the days left has a third of its final variance.
        variance = (
            self.morning(date).variance[list(self.rows.values())] + DAILY_DRIFT * days_left / 3
        )
        errors = generator.normal(
            0, LOG_ODDS_A_POINT * np.sqrt(variance), (SIMULATIONS, len(codes))
        )
        chances = self.team_chances(left, date)
        teams, totals = np.eye(len(codes)), []
        # A few runs at a time, because all at once would take 30 MB for each visitor.
        for some in np.array_split(errors, 20):
            log_odds = np.log(chances / (1 - chances)) + some[:, home] - some[:, away]
            home_won = generator.random(log_odds.shape) < expit(log_odds)
            totals.append(so_far + home_won @ teams[home] + ~home_won @ teams[away])
        return pd.DataFrame(np.vstack(totals), columns=codes)

    def simulate(self, date: pd.Timestamp, seed: int) -> pd.DataFrame:
        is_left, codes = self.games["date"] >= date, pd.Index(self.rows)
        totals = self.final_wins(is_left, date, np.random.default_rng(seed)).to_numpy()
        so_far = team_records(self.games[~is_left], codes)["wins"].to_numpy()
        low, high = np.percentile(totals, [10, 90], axis=0, method="nearest")
        return pd.DataFrame(
            {
                "Team": codes.map(self.names),
                "Wins so far": so_far,
                "Expected": totals.mean(axis=0),
                "Low": low,
                "High": high,
                "Real": team_records(self.games, codes)["wins"].to_numpy(),
            }
        ).sort_values("Expected", ascending=False)


def team_records(games: pd.DataFrame, codes: Sequence[str]) -> pd.DataFrame:
    """Each of these teams' wins and losses in the games that have been played."""
    played = games.dropna(subset="home_won")
    home_margin = 2 * played["home_won"] - 1
    sides = [("home", home_margin), ("away", -home_margin)]
    results = pd.concat(played.assign(team=played[side], margin=by) for side, by in sides)
    return records(results)[["wins", "losses"]].reindex(codes, fill_value=0)


@training_conditions()
def outlook(dataset: Dataset, season: int, progress: Progress = silent) -> Outlook:
    progress(0.2, "Rating the teams day by day")
    if not (dataset["games"]["season"] == season).any():
        raise LabError(f"The data has no games in {season_name(season)}.")
    history = games_before(dataset, season + 1)
    lines = season_lines(dataset, season)
    return build_outlook(dataset, history, lines, has_players=lines is not None)


def build_outlook(
    dataset: Dataset, history: pd.DataFrame, lines: pd.DataFrame | None, *, has_players: bool
) -> Outlook:
    """For the last season of `history`. Before its opening night it has no `lines`."""
    season = int(history["season"].iloc[-1])
    games = history[history["season"] == season]
    names = team_names(games, dataset.is_demo)
    ids = history.groupby("home")["home_team"].last()[list(names)]
    sides = players = None
    if has_players:
        sides = dataset["sides"].query("season < @season")
        if lines is not None:
            rated = rate_season(lines, totals_before(dataset["players"], season))
            sides = pd.concat([sides, team_sides(games, rated)], ignore_index=True)
            players = rated.after
        sides = with_usual(sides)
        # Of earlier seasons, only each team's last game is still needed.
        is_earlier = sides["season"] < season
        sides = pd.concat([sides[is_earlier].groupby("id").tail(1), sides[~is_earlier]])
    columns = ["season", "game_id", "date", "home", "away", "home_won", "neutral", "closing", *REST]
    return Outlook(
        games[columns],
        names,
        dict(zip(ids.index, team_index(history).get_indexer(ids), strict=True)),
        [day for day in mornings(history) if day.date >= games["date"].iloc[0]],
        fit_best(history, season),
        ids.to_dict(),
        sides,
        players,
    )
