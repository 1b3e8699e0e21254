"""How strong the players who are there make a team, and how strong it usually is."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from .players import RATINGS, Rated, no_totals, rate_season

# The logs list only those who got on the floor, and a ninth or tenth man often does so because
# the game is already won or lost. Counting further down the bench would leak the result.
ROTATION = 8
ON_THE_FLOOR = 5
# When the eight usually play less than this, a replacement-level player gets the missing minutes.
# His ratings are twice as far below average as those of a player from the end of the bench.
LEAST_MINUTES = 200
REPLACEMENT = {
    **{"game_score": -3.8, "plus_minus": -2.4, "points": -4.0, "field_goal_attempts": -2.5},
    **{"long_minutes": -12.2, "unproven": 0.5},
}
# In games. About as long as the team ratings remember.
USUAL_HALF_LIFE = 15
QUALITIES = RATINGS[1:]
# Those who played in the team's last game, those at tip-off, and the team's usual players.
LAST, TIP_OFF, USUAL = (
    [f"{when}_{name}" for name in QUALITIES] for when in ("last", "tip_off", "usual")
)
LINEUP_COLUMNS = [*LAST, *TIP_OFF, *USUAL]


def strength(present: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Each group's eight biggest roles share the floor."""
    ranked = present.sort_values(["role", "player_id"], ascending=False)
    rotation = ranked.groupby(by).head(ROTATION)
    weighted = rotation[QUALITIES].mul(rotation["role"], axis=0).join(rotation[[*by, "role"]])
    totals = weighted.groupby(by).sum()
    minutes = totals.pop("role")
    missing = (LEAST_MINUTES - minutes).clip(lower=0)
    totals += np.outer(missing, [REPLACEMENT[name] for name in QUALITIES])
    return totals.mul(ON_THE_FLOOR / (minutes + missing), axis=0)


def team_sides(games: pd.DataFrame, rated: Rated) -> pd.DataFrame:
    """A row a team-game: its players' strength at tip-off, and as rated after the game."""
    key = ["game_id", "team"]
    sides = pd.concat(
        games[["game_id", "season", "date"]].assign(team=games[side], id=games[f"{side}_team"])
        for side in ("home", "away")
    )
    for columns, present in ((TIP_OFF, rated.before), (LAST, rated.after)):
        figures = strength(present, key).set_axis(columns, axis=1).astype("float32")
        sides = sides.join(figures, on=key, how="inner")
    return sides.drop(columns="team").sort_values("date", kind="stable", ignore_index=True)


def rate_seasons(
    games: pd.DataFrame, logs: Iterable[tuple[int, pd.DataFrame]]
) -> dict[str, pd.DataFrame]:
    """One season's lines are in memory at a time. `players` has each season's closing totals."""
    totals, sides, players = no_totals(), [], []
    for season, lines in logs:
        rated = rate_season(lines, totals)
        totals = rated.totals
        sides.append(team_sides(games[games["season"] == season], rated))
        players.append(totals.reset_index().assign(season=season))
    return {
        "sides": pd.concat(sides, ignore_index=True),
        "players": pd.concat(players, ignore_index=True),
    }


def totals_before(players: pd.DataFrame, season: int) -> pd.DataFrame:
    earlier = players[players["season"] < season]
    return earlier[earlier["season"] == earlier["season"].max()].set_index("player_id")


def with_usual(sides: pd.DataFrame) -> pd.DataFrame:
    """Adds a fading average of the team's line-ups, up to and including that game's."""
    usual = sides.groupby("id")[TIP_OFF].ewm(halflife=USUAL_HALF_LIFE).mean().droplevel("id")
    return sides.join(usual.set_axis(USUAL, axis=1))


def known_before(games: pd.DataFrame, side: str, sides: pd.DataFrame) -> pd.DataFrame:
    """One side's last and usual strength on the morning of each game. Games are in date order."""
    asked = pd.DataFrame(
        {"id": games[f"{side}_team"], "date": games["date"].astype(sides["date"].dtype)}
    )
    known = pd.merge_asof(asked, sides, on="date", by="id", allow_exact_matches=False)
    known.index = games.index
    # Last season's closing game says little about who opens this one.
    is_opener = (known["season"] != games["season"]).to_numpy()
    known[LAST] = np.where(is_opener[:, None], known[USUAL], known[LAST])
    return known[[*LAST, *USUAL]]


def lineup_features(games: pd.DataFrame, sides: pd.DataFrame) -> pd.DataFrame:
    """The home team's strengths minus the visitors'; missing where the logs do not say."""
    at_tip_off = sides.set_index(["game_id", "id"])[TIP_OFF]
    home, away = (
        known_before(games, side, sides).join(
            games[["game_id", f"{side}_team"]].join(at_tip_off, on=["game_id", f"{side}_team"])
        )[LINEUP_COLUMNS]
        for side in ("home", "away")
    )
    return (home - away).astype("float32")
