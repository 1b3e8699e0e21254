"""What the models advise for one field: a bracket, teams to back or avoid, and upsets."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..features import expected_wins
from ..models import GameModel
from .odds import STAGES, Draw, picks_by_strength

UPSET_ALERT = 0.4


def pick_bracket(
    field: pd.DataFrame, name: str, model: GameModel, forced: Mapping[int, int] | None = None
) -> tuple[Draw, np.ndarray]:
    """The main draw's odds under a model, and its picks. Our model plays for the highest score."""
    in_draw = field["in_main_draw"].to_numpy()
    draw = Draw(field["place"].to_numpy()[in_draw], model.beats(field)[in_draw][:, in_draw])
    if name == "best":
        return draw, draw.best_picks(forced or {})
    # The rating settles games between equal seeds.
    strength = model.strength(field) + 1e-6 * field["srs"].fillna(0).rank().to_numpy()
    return draw, picks_by_strength(draw.places, strength[in_draw], forced or {})


def pair_odds(models: Mapping[str, GameModel], field: pd.DataFrame) -> pd.DataFrame:
    """The chance that team_a beats team_b, for every pair. With seeds alone, best is theirs."""
    first, second = np.triu_indices(len(field), 1)
    odds = {name: model.beats(field)[first, second] for name, model in models.items()}
    names = field["team"].to_numpy()
    return pd.DataFrame(
        {"team_a": names[first], "team_b": names[second], "best": odds["seeds"]} | odds
    )


def picks_table(teams: pd.DataFrame, picks: np.ndarray, odds: np.ndarray) -> pd.DataFrame:
    """Each team's pick and its chance of reaching each round, the likeliest champion first."""
    table = pd.DataFrame(odds[:, 1:].round(3), teams.index, STAGES)
    table.insert(0, "Picked to reach", [("", *STAGES)[max(wins, 0)] for wins in picks])
    table = teams[["team", "region", "seed"]].rename(columns=str.capitalize).join(table)
    return table.sort_values(list(STAGES[::-1]), ascending=False)


def bracket_text(teams: pd.DataFrame, picks: np.ndarray) -> str:
    """Who reaches each round, in the order of the draw."""
    picked, lines = teams.assign(picked=picks).sort_values("place"), []
    for wins, stage in enumerate(STAGES, start=1):
        lines.append(f"\n{stage}")
        for region, rows in picked[picked["picked"] >= wins].groupby("region", sort=False):
            names = ", ".join(f"{team.seed} {team.team}" for team in rows.itertuples())
            lines.append(f"  {region}: {names}")
    return "\n".join(lines)


def valuations(models: Mapping[str, GameModel], field: pd.DataFrame) -> pd.DataFrame:
    """MadNet's view of each team, undervalued first."""
    above = models["madnet"].strength(field) - expected_wins(field["seed"])
    table = (
        field[["team", "seed"]]
        .assign(predicted=above.round(2))
        .join(field.filter(["wins_above_seeding"]))
    )
    names = {"team": "Team", "seed": "Seed", "predicted": "Predicted", "wins_above_seeding": "Real"}
    return (
        table[field["in_main_draw"]].sort_values("predicted", ascending=False).rename(columns=names)
    )


def upset_alerts(models: Mapping[str, GameModel], field: pd.DataFrame) -> pd.DataFrame:
    """First-round games in which MadNet prefers the worse seed, or ours gives it a chance."""
    madnet, best = (models[name].beats(field) for name in ("madnet", "best"))
    teams = field.reset_index(drop=True).query("in_main_draw")
    sides = teams.assign(row=teams.index, game=teams["place"] // 2)
    games = sides[sides["seed"] > 8].merge(
        sides[sides["seed"] <= 8], on="game", suffixes=("", "_b")
    )
    table = pd.DataFrame(
        {
            "Underdog": games["seed"].astype("str") + " " + games["team"],
            "Favourite": games["seed_b"].astype("str") + " " + games["team_b"],
            "MadNet": madnet[games["row"], games["row_b"]],
            "Our model": best[games["row"], games["row_b"]],
        }
    ).round(3)
    if "wins" in games:
        table["Happened"] = np.where(games["wins"] > 0, "Yes", "No")
    alerts = table[(table["MadNet"] > 0.5) | (table["Our model"] >= UPSET_ALERT)]
    return alerts.sort_values("Our model", ascending=False)
