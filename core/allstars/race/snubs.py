"""Snubs and surprises: where the voters disagreed most with the race on the day of the vote."""

import pandas as pd

from ...errors import LabError
from ...formats import season_name
from ...models.conditions import training_conditions
from ...progress import Progress, each, silent
from ...sources.cache import Dataset
from ..building.ranks import ROLES
from .model import FEATURES, RaceModel, fit, vote_checkpoint
from .past import has_logs

COLUMNS = [
    *("kind", "season", "date", "player_id", "player", "team", "games", "team_games"),
    *("team_wins", "team_losses", "points", "probability", "instead", "instead_id", "reasons"),
]
# Whoever played less than these shares of his team's games was injured, and not snubbed.
LEAST_OF_ALL_GAMES, LEAST_OF_RECENT_GAMES = 0.75, 0.5
NEEDS_LOGS = "The snubs and surprises need the game logs, which could not be loaded."


@training_conditions()
def snubs(past: Dataset, count: int = 10, progress: Progress = silent) -> pd.DataFrame:
    """The likeliest players who were left out, then the least likely who were chosen.

    For a snub, `instead` is the least likely All-Star of his conference and position. For a
    surprise it is the likeliest such player who was left out, and was not injured.
    """
    if not has_logs(past):
        raise LabError(NEEDS_LOGS)
    seasons, models = [], {}
    for season, step in each(sorted(set(past["votes"]["season"])), progress, season_name):
        step(0, "The race on the day of the vote")
        players = past["votes"][past["votes"]["season"] == season]
        checkpoint = vote_checkpoint(season)
        models[season] = fit(past["snapshots"], season, FEATURES, [checkpoint])
        seasons.append(players.assign(probability=models[season].chances(players, checkpoint)))
    everyone = pd.concat(seasons)
    was_chosen = everyone["all_star"] == 1
    was_fit = everyone["games_share"].ge(LEAST_OF_ALL_GAMES) & everyone["recent_share"].ge(
        LEAST_OF_RECENT_GAMES
    )
    everyone["was_fit"] = was_fit
    lists = [
        everyone[was_fit & ~was_chosen].nlargest(count, "probability").assign(kind="snub"),
        everyone[was_chosen].nsmallest(count, "probability").assign(kind="surprise"),
    ]
    table = pd.concat(lists)
    for season, listed in table.groupby("season"):
        details = _details(listed, everyone[everyone["season"] == season], models[season])
        table.loc[details.index, list(details)] = details
    wins = (table["team_win_pct"] * table["team_games"]).round().astype(int)
    table = table.assign(team_wins=wins, team_losses=table["team_games"] - wins)
    return table[COLUMNS].round({"points": 1, "probability": 6}).reset_index(drop=True)


def _details(listed: pd.DataFrame, league: pd.DataFrame, model: RaceModel) -> pd.DataFrame:
    def instead(player: pd.Series) -> pd.Series:
        others = league[league["all_star"] != player["all_star"]]
        others = others[others["was_fit"] | (others["all_star"] == 1)]
        others = others[others["conference"] == player["conference"]]
        is_guard = others["position"].map(ROLES).eq("G")
        alike = others[is_guard == (ROLES.get(player["position"]) == "G")]
        chances = (alike if len(alike) else others)["probability"]
        return league.loc[chances.idxmax() if player["all_star"] else chances.idxmin()]

    others = listed.apply(instead, axis=1)
    explainer = model.explainer(league, vote_checkpoint(int(league["season"].iloc[0])))
    return pd.DataFrame(
        {
            "instead": others["player"],
            "instead_id": others["player_id"],
            "reasons": explainer.reasons(listed.index),
        }
    )
