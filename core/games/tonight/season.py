"""The season in progress: odds for every game, the forecasts' record, and playoff chances."""

from dataclasses import dataclass
from datetime import date
from itertools import product

import numpy as np
import pandas as pd

from ...evaluation.intervals import mean_interval
from ...evaluation.metrics import case_losses
from ...models.conditions import training_conditions
from ...nba.teams import teams_of
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building import demo
from ..building.lineups import lineup_features
from ..building.ratings import rating_features
from ..data import games_before, season_lines
from ..features import REST, schedule
from ..models import FORECASTS, MODEL_NAMES
from .outlook import Outlook, build_outlook, feed_games, team_records

DEMO_DAYS_PLAYED = 55
# Each team's last two games are scheduled only in December, after the cup's group stage.
GAMES_A_TEAM, MOST_UNSCHEDULED = 82, 2

DIRECT_PLACES, PLAY_IN_PLACES = 6, 4


@dataclass(frozen=True, eq=False)
class Tonight:
    outlook: Outlook
    # The season's games, played or not, with a column for each forecast.
    games: pd.DataFrame
    # Absent without a schedule.
    standings: pd.DataFrame | None

    def record(self) -> pd.DataFrame:
        """Each game was forecast from earlier games only."""
        played = self.games.dropna(subset="home_won")
        truth, rows = played["home_won"].to_numpy(bool), []
        for model in (*FORECASTS, "home_team_wins"):
            losses = case_losses(truth, played[model].to_numpy())
            right = int(losses["accuracy"].sum())
            brier = mean_interval(losses["brier"]).text(4)
            rows.append([MODEL_NAMES[model], right, len(played) - right, brier])
        return pd.DataFrame(rows, columns=["Forecast", "Right", "Wrong", "Brier score"])


def demo_day() -> date:
    """The simulation's last season is stopped on this morning."""
    return (demo.opening_night(demo.SEASONS[-1]) + pd.Timedelta(days=DEMO_DAYS_PLAYED)).date()


def _so_far(
    dataset: Dataset, feed: Dataset | None, season: int
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The season's games and its players' lines. With no feed, those of the demo."""
    if feed:
        return feed_games(feed, season, dataset["games"]), feed.tables.get("lines")
    games, today = dataset["games"].query("season == @season"), pd.Timestamp(demo_day())
    lines = season_lines(dataset, season)
    assert lines is not None
    games = games.assign(home_won=games["home_won"].where(games["date"] < today))
    return games, lines[lines["date"] < today]


@training_conditions()
def tonight(
    dataset: Dataset, feed: Dataset | None, season: int, progress: Progress = silent
) -> Tonight:
    progress(0.2, "Rating the teams and their players")
    games, lines = _so_far(dataset, feed, season)
    earlier = games_before(dataset, season)
    history = pd.concat([earlier, games], ignore_index=True)
    for features in (schedule(history), rating_features(history)):
        history[features.columns] = features
    outlook = build_outlook(dataset, history, lines, has_players="sides" in dataset.tables)

    games = history[history["season"] == season]
    if outlook.sides is not None:
        games = games.assign(**lineup_features(games, outlook.sides))
    table = outlook.games.assign(
        **{name: outlook.model.chances(games, name) for name in FORECASTS},
        home_team_wins=earlier.loc[earlier["season"] == earlier["season"].max(), "home_won"].mean(),
    )
    progress(0.8, "Playing out the season")
    has_schedule = feed is None or "schedule" in feed.tables
    return Tonight(outlook, table, _standings(outlook, dataset.is_demo) if has_schedule else None)


def _unscheduled_wins(
    games: pd.DataFrame, hosts_win: pd.DataFrame, runs: int, generator: np.random.Generator
) -> np.ndarray:
    """A game that has no opponent yet is played against an average one."""
    listed = pd.concat([games["home"], games["away"]]).value_counts()[hosts_win.index]
    missing = GAMES_A_TEAM - listed
    chances = (hosts_win.mean(axis=1) + 1 - hosts_win.mean(axis=0)) / 2
    is_a_full_season = missing.median() <= MOST_UNSCHEDULED
    missing = missing.clip(lower=0) * is_a_full_season
    return np.asarray(generator.binomial(missing, chances, (runs, len(listed))))


def _standings(outlook: Outlook, is_demo: bool) -> pd.DataFrame:
    games, codes = outlook.games, pd.Index(outlook.names)
    is_left, generator = games["home_won"].isna(), np.random.default_rng(0)
    played = games[~is_left]
    day = played["date"].max() + pd.Timedelta(days=1) if len(played) else games["date"].min()
    totals = outlook.final_wins(is_left, day, generator)

    pairs = pd.DataFrame(product(codes, codes), columns=["home", "away"])
    pairs = pairs.assign(neutral=False, closing=False, **dict.fromkeys(REST, 0))
    hosts_win = pd.DataFrame(outlook.team_chances(pairs, day).reshape(len(codes), -1), codes, codes)
    conference = pd.Series("League", codes)
    if not is_demo:
        totals += _unscheduled_wins(games, hosts_win, len(totals), generator)
        conference = teams_of(int(games["season"].iloc[0]))["conference"][codes]
    chances = pd.concat(
        playoff_chances(totals[teams], hosts_win, generator)
        for teams in conference.groupby(conference).groups.values()
    )
    so_far = team_records(played, codes)
    table = pd.DataFrame(
        {
            "Conference": conference,
            "Team": pd.Series(outlook.names),
            "Won": so_far["wins"],
            "Lost": so_far["losses"],
            "Expected wins": totals.mean(),
        }
    )
    return table.join(chances).sort_values("Expected wins", ascending=False)


def playoff_chances(
    wins: pd.DataFrame, hosts_win: pd.DataFrame, generator: np.random.Generator
) -> pd.DataFrame:
    """`wins` has a row a run and a column for each team of one conference.

    `hosts_win` has the chance that a row's team beats a column's at home. Lots break ties.
    """
    runs, teams = len(wins), wins.columns
    chances = hosts_win.loc[teams, teams].to_numpy()
    places = np.argsort(-wins.to_numpy() - generator.random(wins.shape), axis=1).T

    def play(home: np.ndarray, away: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        home_won = generator.random(runs) < chances[home, away]
        return np.where(home_won, home, away), np.where(home_won, away, home)

    def share(*chosen: np.ndarray) -> np.ndarray:
        return np.bincount(np.concatenate(chosen), minlength=len(teams)) / runs

    direct, play_in = places[:DIRECT_PLACES], places[DIRECT_PLACES:][:PLAY_IN_PLACES]
    seventh, has_second_chance = play(play_in[0], play_in[1])
    survivor, _ = play(play_in[2], play_in[3])
    eighth, _ = play(has_second_chance, survivor)
    shares = {
        "Playoffs": share(*direct, seventh, eighth),
        "Top six": share(*direct),
        "Play-in": share(*play_in),
    }
    return pd.DataFrame(shares, teams)
