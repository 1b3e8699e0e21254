"""What surrounds the players' lines: selections, awards, the draft and team records."""

from collections.abc import Callable

import pandas as pd

from ...formats import season_name
from ...nba.standings import STANDING, standings
from ...nba.teams import conferences
from ...sources.cache import Dataset, Tables
from .ranks import add_ranks

TABLE_NAMES = ("players", "honours", "draft", "teams", "running")
# Runs train on later seasons only when asked, so that a shared link keeps its result.
LAST_USUAL_SEASON = 2025
LAST_JANUARY_SEASON = 2026
ALL_NBA_POINTS = {"1st": 3, "2nd": 2, "3rd": 1}
KEY = ["season", "player_id"]
NONE_RUNNING = pd.DataFrame({"season": [0], "games": [0], "is_over": [False]}).head(0)


def read_league_tables(read: Callable[[str], pd.DataFrame]) -> Tables:
    selections = read("All-Star Selections.csv").query("lg == 'NBA'")
    all_nba = read("End of Season Teams.csv").query("lg == 'NBA' and type == 'All-NBA'")
    votes = read("Player Award Shares.csv").query("award == 'nba mvp'")
    honours = pd.concat(
        [
            selections[[*KEY, "player"]].assign(all_star=1),
            all_nba[KEY].assign(all_nba=all_nba["number_tm"].map(ALL_NBA_POINTS)),
            votes[KEY].assign(mvp_share=votes["share"]),
        ]
    )
    # A player drafted twice went where the later draft sent him.
    draft = read("Draft Pick History.csv").dropna(subset="overall_pick").sort_values("season")
    teams = read("Team Summaries.csv").query("lg == 'NBA'").dropna(subset=["abbreviation", "w"])
    team_names = {"abbreviation": "team", "w": "wins", "l": "losses", "srs": "strength"}
    return {
        "honours": honours.groupby(KEY, as_index=False).first().fillna({"player": ""}).fillna(0),
        "draft": draft.drop_duplicates("player_id", keep="last")[[*KEY, "player", "overall_pick"]],
        "teams": teams[["season", *team_names]].rename(columns=team_names),
    }


def label(players: pd.DataFrame, honours: pd.DataFrame) -> pd.Series:
    """1 or 0; missing for a season with no selections, whether cancelled or still to come."""
    selected = honours.loc[honours["all_star"] == 1, KEY]
    is_selected = pd.MultiIndex.from_frame(players[KEY]).isin(pd.MultiIndex.from_frame(selected))
    return pd.Series(is_selected, players.index, float).where(
        players["season"].isin(selected["season"])
    )


def assemble(tables: Tables) -> Tables:
    """Label the players, and add the features that depend on their own season alone."""
    players = add_ranks(add_team_context(tables["players"], tables["teams"]))
    running = tables.get("running", NONE_RUNNING)
    # A season in progress is neither trained on nor held out, even after its All-Star game.
    labels = label(players, tables["honours"]).mask(players["season"].isin(running["season"]))
    return {**tables, "players": players.assign(all_star=labels), "running": running}


def known_players(players: pd.DataFrame) -> pd.DataFrame:
    """A row for each player, season and team, as `match_names` takes them."""
    who = players[[*KEY, "player"]].assign(born=players["season"] - players["age"])
    return who.join(stints_of(players)["team"]).reset_index(drop=True)


def full_seasons(dataset: Dataset) -> pd.DataFrame:
    """Everyone's end-of-season line, which the January data keeps beside its own."""
    return dataset.tables.get("lines", dataset["players"])


def last_usual_season(data: str) -> int:
    """The newest season that a run trains on, unless it is asked for more."""
    return LAST_JANUARY_SEASON if data == "january" else LAST_USUAL_SEASON


def labelled_seasons(players: pd.DataFrame) -> list[int]:
    return sorted(map(int, players.loc[players["all_star"].notna(), "season"].unique()))


def describe_newest(dataset: Dataset) -> str:
    text = f"Finished seasons run to {season_name(labelled_seasons(dataset['players'])[-1])}."
    for running in dataset["running"].itertuples():
        text += f" {season_name(running.season)} is "
        if running.is_over:
            text += "over, and waits for its honours to be published."
        else:
            text += f"in progress, after about {running.games} games."
    return text


def stints_of(players: pd.DataFrame) -> pd.DataFrame:
    """A row for each team that a player played for, in order, from texts like "LAC:33 DET:25"."""
    stints = players["stints"].str.split().explode().str.extract(r"(?P<team>\w+):(?P<games>\d+)")
    return stints.dropna().astype({"games": float})


def add_team_context(players: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """A traded player's teams are weighted by his games; his conference is the first one's."""
    teams = standings(records).set_index(["season", "team"])[STANDING].astype(float)
    stints = stints_of(players).join(players["season"])
    values = stints.join(teams, on=["season", "team"])[STANDING]
    weights = values.notna().mul(stints["games"], axis=0).groupby(level=0).sum()
    players = players.join(values.mul(stints["games"], axis=0).groupby(level=0).sum() / weights)
    return players.assign(conference=conferences(players))
