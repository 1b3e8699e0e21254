"""Work out who the players in a user's table are, and which season it describes."""

import pandas as pd

from ...nba.names import NameIndex, name_key
from ...nba.player_ids import by_nba_id
from ...nba.teams import franchise
from ...sources.cache import Dataset
from ..building.team_context import conferences

LONGEST_ABSENCE = 5
REFERENCE_ID = r"[a-z.']{2,12}\d\d"
# No two seasons share this much of their rosters, once a table has this many players.
SAME_ROSTERS, ENOUGH_PLAYERS = 0.95, 100
USUAL_POSITION = {"G": "SG", "F": "SF"}


def _known_people(dataset: Dataset) -> pd.DataFrame:
    """Name, rough year of birth and years in the league, by id. Rookies come from the draft."""
    players, draft = dataset["players"], dataset["draft"]
    people = pd.concat([players.assign(born=players["season"] - players["age"]), draft])
    return people.groupby("player_id").agg(
        player=("player", "first"),
        born=("born", "median"),
        first=("season", "min"),
        last=("season", "max"),
    )


def season_by_rosters(players: pd.DataFrame, dataset: Dataset) -> int | None:
    """The known season in which nearly all of these players were on these teams."""

    def pairs(rows: pd.DataFrame) -> pd.Series:
        names = {name: name_key(name) for name in rows["player"].unique()}
        teams = {team: franchise(team) or "" for team in rows["team"].unique()}
        return rows["player"].map(names) + "|" + rows["team"].map(teams)

    players = players[players["team"] != ""]
    if len(players) < ENOUGH_PLAYERS:
        return None
    lines = dataset["players"][["season", "player", "stints"]]
    lines = lines.assign(team=lines["stints"].str.findall(r"[A-Z]+")).explode("team")
    lines = lines.dropna().reset_index(drop=True)
    votes = lines.loc[pairs(lines).isin(pairs(players)), "season"].value_counts()
    is_clear = len(votes) and votes.max() >= SAME_ROSTERS * len(players)
    return int(votes.idxmax()) if is_clear else None


def season_by_ages(players: pd.DataFrame, dataset: Dataset, share: float = 1 / 3) -> int | None:
    """The season in which over this share of the players were the age that the table gives."""
    people = _known_people(dataset).dropna(subset="born")
    born = people.set_index(people["player"].map(name_key))["born"]
    seasons = players["player"].map(name_key).map(born[~born.index.duplicated(keep=False)])
    votes = (seasons + players["age"]).value_counts()
    return int(votes.idxmax()) if len(votes) and votes.max() > share * len(players) else None


def _reference_ids(players: pd.DataFrame, known: pd.Index) -> pd.Series:
    """Basketball-Reference's ids are kept and NBA.com's are mapped. Any others are dropped."""
    ids = players["player_id"]
    kept = ids.where(ids.isin(known) | ids.str.fullmatch(REFERENCE_ID), "")
    numbers = ids[(kept == "") & ids.str.fullmatch(r"[0-9]{1,9}")].astype(int)
    if numbers.empty:
        return kept
    mapped = by_nba_id().reindex(numbers).set_axis(numbers.index).dropna()
    # ESPN and Kaggle number their players too, so the names must bear the numbers out.
    names = players.loc[mapped.index, "player"]
    agreeing = sum(name_key(a) == name_key(b) for a, b in zip(names, mapped["player"], strict=True))
    if agreeing > len(mapped) / 2:
        found = mapped["player_id"].drop_duplicates(keep=False)
        kept.update(found[found.isin(known)])
    return kept


def identify(players: pd.DataFrame, season: int, dataset: Dataset) -> pd.DataFrame:
    """Fill in missing ids by name. Adds `is_ambiguous`; such players get no id."""
    people = _known_people(dataset)
    people = people[(people["first"] <= season) & (people["last"] >= season - LONGEST_ABSENCE)]
    index, born = NameIndex(people["player"], people.index), people["born"].to_dict()
    players = players.assign(player_id=_reference_ids(players, people.index))
    nameless = players[players["player_id"] == ""]

    def plausible(name: str, age: float) -> list[str]:
        """Namesakes of the right age, or failing that, those whose age is unknown."""
        gaps = {found: abs(season - age - born[found]) for found in index.candidates(name)}
        return [found for found, gap in gaps.items() if gap <= 1] or [
            found for found, gap in gaps.items() if pd.isna(gap)
        ]

    options = pd.Series(map(plausible, nameless["player"], nameless["age"]), nameless.index, object)
    matched = options[options.map(len) == 1].map(lambda found: found[0]).astype("str")
    contested = matched.duplicated(keep=False) | matched.isin(players["player_id"])
    ambiguous = options.index[options.map(len) > 1].union(matched.index[contested])
    matched = matched[~contested]

    players = players.assign(is_ambiguous=players.index.isin(ambiguous))
    players.loc[matched.index, "player_id"] = matched
    damaged = matched[
        players.loc[matched.index, "player"].map(lambda name: "?" in name_key(name)).astype(bool)
    ]
    players.loc[damaged.index, "player"] = damaged.map(people["player"]).astype("str")
    return players


def fill_profiles(players: pd.DataFrame, season: int, dataset: Dataset) -> pd.DataFrame:
    """NBA.com gives no positions and ESPN no ages. A player's earlier seasons supply them."""
    earlier = dataset["players"].query("season < @season").drop_duplicates("player_id", keep="last")
    last = earlier.set_index("player_id").reindex(players["player_id"]).set_axis(players.index)
    given = players["position"]
    usual = given.replace(USUAL_POSITION)
    # A table that says only "guard" or "forward" is not overruled, just made more exact.
    fits = (given == "") | (given.isin(list(USUAL_POSITION)) & (last["position"].str[-1] == given))
    return players.assign(
        age=players["age"].fillna(last["age"] + season - last["season"]),
        position=usual.mask(fits & last["position"].notna(), last["position"]),
    )


def fill_conferences(players: pd.DataFrame, season: int, dataset: Dataset) -> pd.DataFrame:
    """Some tables list a traded player only as TOT. He most likely began where he last played."""
    known = players["conference"][players["conference"] != ""]
    if len(known) < len(players) / 2:
        return players
    earlier = dataset["players"].query("season < @season").drop_duplicates("player_id", keep="last")
    last_teams = earlier.assign(team=earlier["stints"].str.extract(r"(\w+):\d+$")[0])
    before = conferences(last_teams).set_axis(earlier["player_id"])
    guess = players["player_id"].map(before).fillna(known.value_counts().sort_index().idxmin())
    return players.assign(conference=players["conference"].replace({"": None}).fillna(guess))
