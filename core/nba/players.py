"""Who is who: give a player from any publisher his Basketball-Reference id, as honours have it."""

import io
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from functools import cache

import pandas as pd

from ..sources.catalog import sources
from ..sources.fetch import fetch
from .names import NameIndex, name_words

# Someone back from abroad or from injury was last listed this many seasons ago at most.
LONGEST_ABSENCE = 5


@cache
def directory() -> pd.DataFrame:
    """A row for each player, season and team, with NBA.com's id beside ours."""
    (source,) = sources("player-ids")
    names = {"year": "season", "bref_id": "player_id"}
    rows = pd.read_csv(io.BytesIO(fetch(source)), usecols=["player", "team", "nba_id", *names])
    rows = rows.dropna().rename(columns=names).sort_values("season", kind="stable")
    return rows.assign(
        player=rows["player"].str.rstrip("*"),
        nba_id=rows["nba_id"].astype(int).astype("str"),
        # A rookie's id is sometimes guessed wrongly, and corrected the next season.
        player_id=rows.groupby("nba_id")["player_id"].transform("last"),
    )


def match_names(people: pd.DataFrame, known: pd.DataFrame, season: int) -> pd.Series:
    """The id of each of `people` who can be only one known player. The others are left out.

    `people` have a `player` name and a set of `teams`. `known` has a row for each player, season
    and team. Either may give the year `born`, which tells namesakes apart.
    """
    known = known[known["season"].between(season - LONGEST_ABSENCE, season)]
    index = NameIndex(known["player"], known["player_id"])
    born = known.groupby("player_id")["born"].median().to_dict() if "born" in known else {}
    rosters: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in known[known["season"] == season].itertuples():
        rosters[row.team][row.player_id] = name_words(row.player)

    def candidates(person: pd.Series, rule: str) -> set[str]:
        mates = {key: words for team in person["teams"] for key, words in rosters[team].items()}
        if rule == "surname and team":
            own = name_words(person["player"])
            return {key for key, words in mates.items() if own[-1] in words or words[-1] in own}
        found = index.candidates(person["player"])
        return found & set(mates) if rule == "name and team" else found

    def has_another_age(person: pd.Series, key: str) -> bool:
        return bool(abs(person.get("born", float("nan")) - born.get(key, float("nan"))) > 1)

    ids: dict[Hashable, str] = {}
    # The last rule finds Ronald Holland as Ron Holland, and ZhiZhi Wang as Wang Zhizhi.
    for rule in ("name and team", "name", "surname and team"):
        claimed, matches = set(ids.values()), {}
        for label, person in people.drop(index=list(ids)).iterrows():
            found = [
                k for k in candidates(person, rule) - claimed if not has_another_age(person, k)
            ]
            if len(found) == 1:
                matches[label] = found[0]
        claims = Counter(matches.values())
        ids |= {label: key for label, key in matches.items() if claims[key] == 1}
    return pd.Series(ids, dtype="str")


def by_nba_id(lines: pd.DataFrame) -> pd.DataFrame:
    """For game lines whose `source_id` is NBA.com's."""
    return _with_ids(lines, directory().groupby("nba_id")["player_id"].last(), "nba")


def by_espn_name(lines: pd.DataFrame, season: int, taken: Collection[str] = ()) -> pd.DataFrame:
    """For game lines whose `source_id` is ESPN's. `taken` are known to be other people's ids."""
    people = lines.groupby("source_id").agg(player=("player", "last"), teams=("team", set))
    known = directory()[~directory()["player_id"].isin(taken)]
    return _with_ids(lines, match_names(people, known, season), "espn")


def _with_ids(lines: pd.DataFrame, ids: pd.Series, publisher: str) -> pd.DataFrame:
    """An unknown player, such as a rookie, keeps his publisher's id and spelling."""
    names = directory().groupby("player_id")["player"].last()
    found = lines["source_id"].map(ids).astype("str")
    return lines.assign(
        player_id=found.fillna(f"{publisher}-" + lines["source_id"]),
        player=found.map(names).fillna(lines["player"]).astype("str"),
    )
