"""Tournament teams and games from 2003 on, with statistics from before each tournament."""

import io
from dataclasses import replace

import pandas as pd

from .. import DATA_FOLDER
from ..errors import DataUnavailableError
from ..progress import Progress, silent
from ..sources.cache import Dataset, Tables, cached_dataset, demo_dataset
from ..sources.catalog import sources
from ..sources.fetch import fetch_all
from . import demo
from .bracket.odds import REGION_LETTERS, place
from .features import wins_above_seeding
from .settings import MadnessSettings

NO_POLL = (
    "The preseason poll could not be loaded. So our model uses only ratings and seeds, and "
    "its chances differ from the usual ones."
)

PRESEASON_WEEK = 1


def load(name: str = "real", progress: Progress = silent) -> Dataset:
    MadnessSettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("madness", "tournaments", lambda: _assemble(*demo.simulate()))
    polls = poll_files()
    found = cached_dataset(
        "madness", name, ["teams", "games"], lambda: _build(polls, progress), *polls.values()
    )
    return replace(found, missing=() if polls else (NO_POLL,))


def _build(polls: dict[str, bytes], progress: Progress) -> Tables:
    files = fetch_all(sources("madness"), progress)

    def read(name: str) -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(files[name]))

    seeds, slots = read("MNCAATourneySeeds.csv"), read("MNCAATourneySlots.csv")
    results, names = read("MNCAATourneyCompactResults.csv"), read("MTeams.csv")
    season = read("champion_updated_core_historical.csv")
    season = season.merge(seeds, on=["Season", "TeamID"])
    teams = pd.DataFrame(
        {
            "season": season["Season"],
            "team_id": season["TeamID"],
            "team": season["TeamID"].map(names.set_index("TeamID")["TeamName"]),
            "region": season["Seed"].str[0],
            "seed": season["Seed"].str[1:3].astype(int),
        }
    ).join(_statistics(season))
    teams["poll"] = preseason_votes(teams, polls)
    seeds = seeds[seeds["Season"].isin(teams["season"])]
    return _assemble(teams, play_slots(seeds, slots, results))


def _statistics(season: pd.DataFrame) -> pd.DataFrame:
    """Only named columns are read: the file also holds each team's tournament result."""
    rs = season.filter(regex="^rs_").rename(columns=lambda name: name.removeprefix("rs_"))
    attempts, rebounds = rs["fga"] + 0.475 * rs["fta"], rs["orb"] + rs["drb"]
    possessions = attempts - rs["orb"] + rs["to"]
    return pd.DataFrame(
        {
            # The source has no SRS or SOS; these track them (r = 0.98 and 0.96).
            "srs": season["kp_adjem"],
            "sos": season["kp_adjem"] * season["usp_pace"] / 100 - rs["avg_margin"],
            "pace": season["usp_pace"],
            "offensive_rating": 100 * rs["avg_pts_for"] / possessions,
            "free_throw_rate": rs["fta"] / rs["fga"],
            "three_attempt_rate": rs["fga3"] / rs["fga"],
            "true_shooting": rs["avg_pts_for"] / (2 * attempts),
            "rebound_pct": 100 * rebounds / (rebounds + rs["opp_or"] + rs["opp_dr"]),
            "assist_pct": 100 * rs["ast"] / rs["fgm"],
            "steal_pct": 100 * rs["stl"] / possessions,
            "block_pct": 100 * rs["blk"] / (rs["opp_fga"] - rs["opp_fga3"]),
            "effective_pct": (rs["fgm"] + 0.5 * rs["fgm3"]) / rs["fga"],
            "turnover_pct": 100 * rs["to"] / (attempts + rs["to"]),
            "offensive_rebound_pct": 100 * rs["orb"] / (rs["orb"] + rs["opp_dr"]),
            "free_throws_per_shot": rs["ftm"] / rs["fga"],
        }
    ).round(4)


def play_slots(seeds: pd.DataFrame, slots: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """Every slot's winner and loser. Round 0 is the play-in; a walkover has no margin."""
    rows = []
    for season, field in seeds.groupby("Season"):
        holder = dict(zip(field["Seed"], field["TeamID"], strict=True))
        played = results[results["Season"] == season]
        margins = {(g.WTeamID, g.LTeamID): g.WScore - g.LScore for g in played.itertuples()}
        order = slots[slots["Season"] == season]
        rounds = pd.to_numeric(order["Slot"].str.extract(r"^R(\d)")[0]).fillna(0).astype(int)
        for slot in order.assign(round=rounds).sort_values("round", kind="stable").itertuples():
            winner, loser = holder[slot.StrongSeed], holder[slot.WeakSeed]
            is_walkover = (winner, loser) not in margins and (loser, winner) not in margins
            # After a walkover, only the team that went on can have lost or won again.
            went_on = played[["WTeamID", "LTeamID"]].eq(loser).any(axis=None)
            if (loser, winner) in margins or (is_walkover and went_on):
                winner, loser = loser, winner
            holder[slot.Slot] = winner
            rows.append([season, slot.round, winner, loser, margins.get((winner, loser))])
    return pd.DataFrame(rows, columns=["season", "round", "winner", "loser", "margin"])


def _region_names(teams: pd.DataFrame) -> list[str]:
    """The source has only letters. Their names, and so the Final Four's pairs, change each year."""
    names = pd.read_csv(DATA_FOLDER / "madness_regions.csv", index_col="season")
    names = names.reindex(teams["season"].unique(), method="nearest")
    return [names.at[team.season, team.region] for team in teams.itertuples()]


def _assemble(teams: pd.DataFrame, slots: pd.DataFrame) -> Tables:
    """Games name their teams by row of the team table, the better seed first."""
    keys = pd.MultiIndex.from_frame(teams[["season", "team_id"]])
    winner, loser = (
        pd.Series(keys.get_indexer(pd.MultiIndex.from_frame(slots[["season", side]])))
        for side in ("winner", "loser")
    )
    is_main = slots["round"] > 0
    wins = winner[is_main].value_counts().reindex(teams.index, fill_value=0)
    teams = teams.assign(
        wins=wins,
        wins_above_seeding=wins_above_seeding(teams["seed"], wins),
        in_main_draw=~teams.index.isin(loser[~is_main]),
        place=place(teams["region"].map(REGION_LETTERS.index), teams["seed"]),
        region=_region_names(teams),
    )
    standing = (teams["seed"] * 100 + teams["place"]).to_numpy()
    a_won = standing[winner] < standing[loser]
    games = slots[["season", "round"]].assign(
        a=winner.where(a_won, loser),
        b=loser.where(a_won, winner),
        a_won=a_won.astype(int),
        margin=slots["margin"].where(a_won, -slots["margin"]),
    )
    return {"teams": teams, "games": games[is_main].dropna().reset_index(drop=True)}


def poll_files() -> dict[str, bytes]:
    """Empty where they cannot be had, as from a mirror that was built without them."""
    try:
        return fetch_all(sources("madness-poll"))
    except DataUnavailableError:
        return {}


def preseason_votes(teams: pd.DataFrame, files: dict[str, bytes]) -> pd.Series:
    """0 for a team that got none, and missing for a year with no poll."""
    if not files:
        return pd.Series(float("nan"), teams.index)
    # Only named columns are read: the file also holds each team's tournament result.
    polls = pd.read_csv(
        io.BytesIO(files["AP Poll Data.csv"]), usecols=["YEAR", "WEEK", "TEAM", "AP VOTES"]
    )
    polls = polls[polls["WEEK"] == PRESEASON_WEEK]
    ids = pd.read_csv(io.BytesIO(files["team_id_map.csv"])).set_index("TEAM")["TeamID"]
    # In one year the poll spells State out.
    team_ids = polls["TEAM"].map(ids).fillna(polls["TEAM"].str.replace(" State", " St.").map(ids))
    votes = polls.groupby(["YEAR", team_ids])["AP VOTES"].max()
    found = votes.reindex(pd.MultiIndex.from_frame(teams[["season", "team_id"]])).set_axis(
        teams.index
    )
    return found.fillna(0).where(teams["season"].isin(polls["YEAR"]))
