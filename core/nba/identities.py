"""Give the players in game logs Basketball-Reference's ids, which the honours use."""

from collections.abc import Collection

import pandas as pd

from .names import name_key
from .player_ids import directory
from .teams import team_code

# Someone back from abroad or from injury was last listed this many seasons ago at most.
LONGEST_ABSENCE = 5


def _with_ids(lines: pd.DataFrame, ids: pd.Series, publisher: str) -> pd.DataFrame:
    """An unknown player, such as a rookie, keeps his publisher's id and spelling."""
    names = directory().drop_duplicates("bref_id", keep="last").set_index("bref_id")["player"]
    found = lines["source_id"].map(ids).astype("str")
    return lines.assign(
        player_id=found.fillna(f"{publisher}-" + lines["source_id"]),
        player=found.map(names).fillna(lines["player"]).astype("str"),
    )


def by_nba_id(lines: pd.DataFrame) -> pd.DataFrame:
    known = directory().drop_duplicates("nba_id", keep="last")
    return _with_ids(
        lines, known["bref_id"].set_axis(known["nba_id"].astype(int).astype("str")), "nba"
    )


def by_espn_name(lines: pd.DataFrame, season: int, taken: Collection[str] = ()) -> pd.DataFrame:
    """By name and team; then by name alone; then, as Ronald is Ron, by surname and team.

    `taken` are ids already known to be other people's.
    """
    everyone = directory()
    listed = everyone[everyone["year"] == season]
    if is_unlisted := listed.empty:
        listed = everyone[everyone["year"].between(season - LONGEST_ABSENCE, season)]
    listed = listed[~listed["bref_id"].isin(taken)]
    roster = [
        (name_key(row.player), team_code(row.team, season), row.bref_id)
        for row in listed.itertuples()
    ]
    people = lines.groupby("source_id").agg(name=("player", "last"), teams=("team", set))
    ids: dict[str, str] = {}
    for rule in ("name and team", "name", "surname and team"):
        # Without that season's rosters a surname is no evidence: a rookie may share one.
        if rule == "surname and team" and is_unlisted:
            break
        claimed = set(ids.values())
        roster = [entry for entry in roster if entry[2] not in claimed]
        for person in people.drop(index=list(ids)).itertuples():
            found = _matches(rule, person.name, person.teams, roster)
            if len(found) == 1 and not found & claimed:
                claimed |= found
                ids[person.Index] = found.pop()
    return _with_ids(lines, pd.Series(ids, dtype="str"), "espn")


def _matches(
    rule: str, name: str, teams: set[str], roster: list[tuple[str, str | None, str]]
) -> set[str]:
    key = name_key(name)
    if rule == "name":
        return {found for other, _, found in roster if other == key}
    mates = [(other, found) for other, team, found in roster if team in teams]
    if rule == "name and team":
        return {found for other, found in mates if other == key}
    words = [word for word in map(name_key, name.split()) if len(word) > 3]
    return {
        found
        for other, found in mates
        if words and (other.endswith(words[-1]) or other == words[0])
    }
