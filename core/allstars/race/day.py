"""The race after the games of one day."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...evaluation.metrics import top_picks
from ...formats import counted, season_name
from ...nba.finding import find_player
from ..analysis.whatif import PARTS
from ..reasons.explanation import Explainer
from ..roster import pick_roster
from .season import WEEK, Race

COLUMNS = [
    *("season", "date", "player_id", "player", "team", "conference", "games", "points"),
    *("rebounds", "assists", "probability", "roster", "all_star", "position", "injured", "reasons"),
]
# Points a game by which a team's margin moves from never winning to always winning.
MARGIN_RANGE = 30
LOCK = 0.85


@dataclass(frozen=True, eq=False, repr=False)
class RaceDay:
    race: Race
    # The last day with a game, on or before the one asked for.
    date: pd.Timestamp
    injured: Collection[str]
    # Everyone who has played, likeliest first, with every feature.
    league: pd.DataFrame
    # Each conference's team and first players out.
    roster: pd.DataFrame
    # True until every team has played. Nobody is selected before that.
    is_too_early: bool

    @property
    def season(self) -> int:
        return self.race.season

    @property
    def games(self) -> float:
        """Played by the average team."""
        return float(self.race.played[self.date])

    @property
    def players(self) -> pd.DataFrame:
        """The league, less any players who only complete a user's table."""
        return self.league[~self.league["is_filler"]]

    @property
    def notes(self) -> list[str]:
        """How a user's table was read, and what the model had to do without."""
        return [*self.race.notes, *filter(None, [self.race.describe_unknowns()])]

    @cached_property
    def table(self) -> pd.DataFrame:
        players = self.players.assign(reasons=self.reasons(self.players.index))
        figures = dict.fromkeys(["points", "rebounds", "assists"], 1) | {"probability": 6}
        table = players.reindex(columns=COLUMNS).round(figures).reset_index(drop=True)
        return table if self.race.has_dates else table.assign(date=pd.NaT)

    @property
    def title(self) -> str:
        when = f"on {self.date.day} {self.date:%B %Y}" if self.race.has_dates else "in your table"
        games = counted(round(self.games) or 1, "game")
        return f"The {season_name(self.season)} race {when}, after about {games}"

    def found_in_top_k(self, by: str = "probability") -> int:
        """The real All-Stars among as many players as were really chosen."""
        picks = top_picks(self.players[by], self.race.all_stars)
        return int(self.players["all_star"][picks].sum())

    @cached_property
    def explainer(self) -> Explainer:
        return self.race.model.explainer(self.league, self.games)

    def reasons(self, labels: pd.Index) -> pd.Series:
        is_injured = self.league.loc[labels, "injured"]
        return self.explainer.reasons(labels).mask(is_injured, "He is marked as injured.")

    def find(self, player: str) -> pd.Series:
        return find_player(player, self.players)

    def explain(self, player: str) -> pd.DataFrame:
        """A row for each theme, with its `effect` on his chance. Give his name or his id."""
        return self.explainer.table(self.find(player).name)

    def listing(self) -> pd.DataFrame:
        """The rosters and the first players out, for the terminal."""
        roster = self.roster
        groups = [~roster["selected"], roster["probability"] >= LOCK]
        table = roster[["player", "team", "position", "probability"]].rename(columns=str.title)
        if self.race.all_stars:
            table["Chosen"] = roster["all_star"].map({1: "Yes", 0: "No"})
        return table.assign(
            Reasons=self.reasons(roster.index),
            Conference=roster["pool"],
            Group=np.select(
                groups, ["Likeliest" if self.is_too_early else "First out", "Lock"], "Bubble"
            ),
        )

    def rival_of(self, player: pd.Series, among: Collection[str]) -> str:
        """The player of his conference who is nearest to him on the other side of the cut."""
        others = self.players[self.players["player_id"].isin(among)]
        is_across = (others["roster"] == "selected") != (player["roster"] == "selected")
        rivals = others[is_across & (others["conference"] == player["conference"])]
        rivals = rivals if len(rivals) else others
        return str(
            rivals.at[(rivals["probability"] - player["probability"]).abs().idxmin(), "player_id"]
        )

    def weeks_move(self) -> pd.Series:
        """Each fit player's change in chance over seven days. Empty until there is such a day."""
        days, players = self.race.played.index, self.players[~self.players["injured"]]
        if (earlier := days[days <= self.date - WEEK]).empty:
            return pd.Series(dtype=float)
        before = self.race.with_chances(self.race.rows_on([earlier[-1]]), self.injured)
        chances = before.set_index("player_id")["probability"]
        return players["probability"] - players["player_id"].map(chances).fillna(0)

    def what_if(self, player_id: str, edits: Mapping[str, float]) -> float:
        """His chance with some figures changed. Shots go with points, and margins with wins."""
        line = self.players.set_index("player_id").loc[player_id]
        changed = dict(edits)
        if "points" in edits and line["points"]:
            scale = edits["points"] / line["points"]
            changed |= {name: line[name] * scale for name in PARTS["points"] if name in line}
        if "team_win_pct" in edits:
            share, rivals = edits["team_win_pct"], self.league.drop_duplicates("team")
            rivals = rivals[
                (rivals["conference"] == line["conference"]) & (rivals["team"] != line["team"])
            ]
            changed["team_rank"] = 1 + (rivals["team_win_pct"] > share).sum()
            changed["team_strength"] = line["team_strength"] + MARGIN_RANGE * (
                share - line["team_win_pct"]
            )
        rows = self.race.rows_on([self.date], pd.DataFrame(changed, [player_id], dtype=float))
        return float(
            self.race.with_chances(rows, self.injured)
            .set_index("player_id")
            .at[player_id, "probability"]
        )

    def __repr__(self) -> str:
        return f"<{self.title}{' (demo data)' if self.race.is_demo else ''}>"


def race_on(race: Race, day: pd.Timestamp, injured: Collection[str] = ()) -> RaceDay:
    """`injured` are names or ids. The biggest scorer of a name is meant."""
    rows = race.rows_on([day])
    scorers = rows.sort_values("points", ascending=False)
    injured = [
        name if name in race.people.index else find_player(name, scorers)["player_id"]
        for name in injured
    ]
    players = race.with_chances(rows.assign(injured=rows["player_id"].isin(injured)), injured)
    players = players.sort_values(["probability", "player"], ascending=[False, True])
    fit_to_play = players[~players["injured"]]
    roster = pick_roster(fit_to_play, fit_to_play["probability"], race.season)
    if is_too_early := race.share_of_teams(players) < 1:
        roster = roster.assign(selected=False).sort_values("probability", ascending=False)
    players["roster"] = roster["selected"].map(
        {True: "selected", False: "" if is_too_early else "first out"}
    )
    players = players.fillna({"roster": ""})
    return RaceDay(race, day, injured, players, roster[~roster["is_filler"]], is_too_early)
