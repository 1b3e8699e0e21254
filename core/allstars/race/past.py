"""What the race learns from: past seasons, as they stood after several numbers of games."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import pandas as pd

from ...formats import season_name
from ...nba import feed
from ...nba.feed_status import feed_status
from ...nba.lines import lines_on
from ...nba.logs import LOGGED_SEASONS, STATISTICS, season_logs
from ...nba.standings import day_after, games_by_day
from ...progress import Progress, each, part, silent
from ...settings import StudySettings
from ...sources.cache import Dataset, Tables, demo_dataset
from .. import data
from ..building.league import KEY, label
from ..building.reputation import NEWCOMER, add_reputation
from . import demo
from .model import CHECKPOINTS, FEATURES, WHOLE_SEASON, past_forecasts, vote_checkpoint, with_ranks

TABLE_NAMES = ("snapshots", "votes", "players", "honours", "draft")
# The model learns from each day's most productive players. Nobody else is ever chosen.
CANDIDATES = 150
# What is kept of each player's finished season.
WHO = [*KEY, "player", "team", "stints", "position", "age", "games_share"]
FINAL = list(dict.fromkeys([*WHO, *STATISTICS, *NEWCOMER]))
NO_LOGS = (
    "The game logs could not be loaded, so only a table of your own can be forecast. The model "
    "then learns from finished seasons."
)


def load(name: str = "real", progress: Progress = silent) -> Dataset:
    StudySettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("allstars", "race", lambda: _simulate(progress))
    seasons = data.load("season", part(progress, 0, 0.2))

    def build(logged: list[int]) -> Tables:
        return _build(seasons, logged, season_logs, part(progress, 0.4, 1))

    return data.with_or_without_logs("race", TABLE_NAMES, build, seasons, NO_LOGS, progress)


def has_logs(past: Dataset) -> bool:
    return NO_LOGS not in past.missing


def logged_seasons(past: Dataset) -> list[int]:
    if past.is_demo:
        return list(demo.SEASONS)
    return LOGGED_SEASONS if has_logs(past) else []


def feeds(past: Dataset) -> dict[int, Dataset]:
    """The seasons after the logs for which the daily feed has games. Uses no network."""
    if past.is_demo or not has_logs(past):
        return {}
    loaded = {s: feed.load(s) for s in range(LOGGED_SEASONS[-1] + 1, feed.current_season() + 2)}
    return {season: found for season, found in loaded.items() if found and "lines" in found.tables}


def game_lines(past: Dataset, season: int, its_feed: Dataset | None) -> pd.DataFrame | None:
    if season in logged_seasons(past):
        return past[f"logs {season}"] if past.is_demo else season_logs(season)
    return its_feed.tables.get("lines") if its_feed else None


def _simulate(progress: Progress) -> Tables:
    seasons = data.load("demo")
    logs = {season: demo.simulate(seasons, season) for season in demo.SEASONS}
    tables = _build(seasons, list(logs), logs.__getitem__, progress)
    return {**tables, **{f"logs {season}": lines for season, lines in logs.items()}}


def _build(
    seasons: Dataset, logged: list[int], logs_of: Callable[[int], pd.DataFrame], progress: Progress
) -> Tables:
    players, honours = seasons["players"], seasons["honours"]
    unlogged = players[players["season"] < logged[0]] if logged else players
    days = [
        _candidates(unlogged.assign(checkpoint=WHOLE_SEASON, recent_share=unlogged["games_share"]))
    ]
    finals, votes = [players[FINAL]], []
    for season, step in each(logged, progress, season_name):
        step(0, "Reading the game logs")
        lines = logs_of(season)
        played = games_by_day(lines)
        dates = {checkpoint: day_after(played, checkpoint) for checkpoint in CHECKPOINTS}
        rows = [
            lines_on(lines, day, season).assign(checkpoint=n, date=day) for n, day in dates.items()
        ]
        ranked = with_ranks(pd.concat(rows, ignore_index=True), by="checkpoint")
        days.append(_candidates(ranked))
        votes.append(ranked[ranked["checkpoint"] == vote_checkpoint(season)])
        if season > players["season"].max():
            # Next season's reputations need a line for this one.
            last = with_ranks(lines_on(lines, played.index[-1], season))
            last["stints"] = last["team"] + ":" + last["games"].astype("str")
            finals.append(last.filter(FINAL))
    lines = pd.concat(finals, ignore_index=True)
    tables = {"players": lines, "honours": honours, "draft": seasons["draft"]}

    def completed(parts: list[pd.DataFrame]) -> pd.DataFrame:
        rows = add_reputation(pd.concat(parts, ignore_index=True), replace(seasons, tables=tables))
        stars = rows["season"].map(honours.groupby("season")["all_star"].sum())
        return rows.assign(all_star=label(rows, honours), all_stars=stars).dropna(subset="all_star")

    learnt = completed(days)
    snapshots = learnt[[*FEATURES, "all_star", "all_stars"]].astype("float32")
    snapshots = snapshots.join(learnt[["season", "checkpoint"]])
    snapshots["forecast"] = past_forecasts(snapshots.join(learnt["conference"]))
    # Everyone on the day of each vote, for the snubs.
    at_the_vote = completed(votes) if votes else learnt.head(0)
    positions = [
        listed_positions(lines, rows, season) for season, rows in at_the_vote.groupby("season")
    ]
    return {
        **tables,
        "snapshots": snapshots,
        "votes": at_the_vote.assign(position=pd.concat([pd.Series(dtype="str"), *positions])),
    }


def listed_positions(finals: pd.DataFrame, players: pd.DataFrame, season: int) -> pd.Series:
    """Each player's position in the last season before this one that gives it."""
    earlier = finals[finals["season"] < season].dropna(subset="position")
    return players["player_id"].map(earlier.groupby("player_id")["position"].last())


def _candidates(rows: pd.DataFrame) -> pd.DataFrame:
    place = rows.groupby(["season", "checkpoint"])["production"].rank(ascending=False)
    return rows[place <= CANDIDATES].filter([*KEY, "checkpoint", "conference", *FEATURES])


def why_not_today(past: Dataset, today: date) -> str:
    """Blank while the newest race is live, up to date and undecided."""
    if past.is_demo or not has_logs(past):
        return ""
    season, newest = feed.current_season(today), max([*logged_seasons(past), *feeds(past)])
    if past["honours"].query("season == @season")["all_star"].any() and newest >= season:
        return f"The All-Stars of {season_name(season)} have been chosen, and are marked."
    notes = [feed_status(feed.load(season), season, today)]
    if newest < season:
        notes.append(f"The newest race that we have is that of {season_name(newest)}.")
    elif today >= date(season, 2, 1):
        notes.append(
            "We do not know yet who this season's real All-Stars are. Our source lists them after "
            "the All-Star game. Then “Get the latest seasons” marks them."
        )
    return " ".join(notes).strip()
