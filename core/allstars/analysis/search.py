"""Find player-seasons by a player's name, or by any name that his team has had."""

import pandas as pd

from ...nba.finding import matching
from ...nba.names import name_key
from ...nba.teams import team_code, teams_of


def search(players: pd.DataFrame, text: str) -> pd.DataFrame:
    """A team's code means that team alone: "DEN" should not find every Dennis."""
    key = name_key(text)
    if not key:
        return players
    seasons = [int(season) for season in players["season"].unique()]
    wanted = {(season, code) for season in seasons for code in _teams_called(text, season)}
    teams = teams_played_for(players)
    on_team = [
        any((season, code) in wanted for code in codes)
        for season, codes in zip(players["season"], teams, strict=True)
    ]
    found = pd.Series(on_team, players.index, dtype=bool)
    is_code = text.strip().isupper() and len(key) <= 3 and found.any()
    if not is_code:
        found |= players.index.isin(matching(text, players["player"]))
    return players[found]


def teams_played_for(players: pd.DataFrame) -> list[list[str]]:
    """Each row's team codes: several for a traded player, whose stints read "LAC:33 DET:25"."""
    stints = players.get("stints", players["team"]).fillna("")
    return [
        [stint.split(":")[0] for stint in (spells or team).split()]
        for spells, team in zip(stints, players["team"].fillna(""), strict=True)
    ]


def _teams_called(text: str, season: int) -> set[str]:
    """That season's teams with this in their name, and the franchise that ever had this name."""
    key, teams = name_key(text), teams_of(season)
    codes = {code for code, name in teams["name"].items() if _names_team(key, name)}
    if franchise := team_code(text, season):
        codes.add(franchise)
    return codes


def _names_team(key: str, name: str) -> bool:
    """ "Blazers", "Portl" and "Sonics" do, but not a letter or two from the middle of a word."""
    words = name.split()
    starts_a_word = any(name_key("".join(words[n:])).startswith(key) for n in range(len(words)))
    return (len(key) >= 3 and starts_a_word) or (len(key) >= 5 and name_key(name).endswith(key))
