"""Why a model gave a probability, and which features it leans on."""

from collections.abc import Callable, Sequence
from string import Formatter

import numpy as np
import pandas as pd
from scipy.special import logit

from ...evaluation.fitting import training_conditions
from ...evaluation.intervals import Interval, mean_interval
from ...evaluation.metrics import Ranking
from ...progress import Progress, part, silent
from ..building.ranks import REGULAR_SHARE
from ..features import CATEGORIES, FEATURE_NAMES, GROUPS, features_by_column, readable
from ..models.estimators import BASELINE
from ..models.scorer import Scorer
from ..study import AllStarRun

# Related features move together, so credit goes to themes. The rest are "Overall value".
THEMES = {
    "Scoring": (
        *(name for name in GROUPS["Scoring"] if not name.endswith("_pct")),
        *("usage", "points_z", "points_conference_rank", "points_team_rank"),
    ),
    "Shooting accuracy": (
        *(name for name in GROUPS["Scoring"] if name.endswith("_pct")),
        "true_shooting",
    ),
    "Rebounding": (
        "rebounds",
        "offensive_rebounds",
        "defensive_rebounds",
        "rebound_rate",
        "rebounds_z",
    ),
    "Playmaking": ("assists", "turnovers", "assist_rate", "assists_z"),
    "Defence": ("steals", "blocks", "fouls", "defensive_impact"),
    "Playing time": (*GROUPS["Playing time"], "games_share", "starts_share", "minutes_z"),
    "Team": ("team", *GROUPS["Team record"]),
    "Reputation": tuple(GROUPS["Reputation"]),
    "Age and position": ("age", "position", "season", "league_pace"),
}
THEME_OF = dict.fromkeys(FEATURE_NAMES, "Overall value") | {
    name: theme for theme, names in THEMES.items() for name in names
}
COMPETITION = "Competition for places"
ORDERINGS = 3
SHUFFLES = 10
# A theme that moves the log-odds by less is not worth a mention.
CLEAR_SHARE = 0.15
# Beyond this, a place in the league says little.
LAST_PLACE_WORTH_GIVING = 50
# The first wording of a theme whose figures the player has. Its first figure gives his place.
WORDINGS = {
    "Scoring": ["{points:.1f} points"],
    "Shooting accuracy": [
        "{true_shooting:.1%} true shooting",
        "{field_goal_pct:.1%} from the field",
    ],
    "Rebounding": ["{rebounds:.1f} rebounds"],
    "Playmaking": ["{assists:.1f} assists"],
    "Defence": ["{steals:.1f} steals and {blocks:.1f} blocks", "{blocks:.1f} blocks"],
    "Playing time": [
        "{minutes:.1f} minutes in {games:.0f} of {team_games:.0f} games",
        "{games:.0f} of {team_games:.0f} games",
    ],
    "Team": ["his team wins {team_win_pct:.0%} of its games"],
    "Reputation": ["{earlier_selections:.0f} earlier selections"],
    "Age and position": ["{position} aged {age:.0f}", "aged {age:.0f}"],
    "Overall value": [
        "box plus/minus of {plus_minus:+.1f}",
        "all-round production of {production:.1f}",
    ],
}
PLAINER = {
    "0 earlier selections": "no earlier selection",
    "1 earlier selections": "1 earlier selection",
}
RANKED_THEMES = ("Scoring", "Shooting accuracy", "Rebounding", "Playmaking", "Overall value")


def _log_odds(probability: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(probability, 1e-5, 1 - 1e-5)))


def contributions(
    scorer: Scorer, rows: pd.DataFrame, peers: pd.DataFrame, final: pd.Series
) -> pd.DataFrame:
    """Each theme's share of the step in log-odds from the average peer to `final`.

    These are Shapley values, estimated by swapping themes in along a few orders and their reverses.
    """
    matrix, average = scorer.encoder.transform(rows), scorer.encoder.transform(peers).mean(0)
    column_themes = np.array([THEME_OF[name] for name in features_by_column(scorer.encoder)])
    themes, generator = np.unique(column_themes), np.random.default_rng(0)
    orders = [generator.permutation(themes) for _ in range(ORDERINGS)]
    orders += [order[::-1] for order in orders]
    shares = pd.DataFrame(0.0, rows.index, themes)
    for order in orders:
        path = [
            np.where(np.isin(column_themes, order[:known]), matrix, average)
            for known in range(len(order) + 1)
        ]
        log_odds = _log_odds(scorer.merit(np.vstack(path))).reshape(len(path), len(rows))
        shares[order] += np.diff(log_odds, axis=0).T / len(orders)
    if scorer.allows_for_competition:
        shares[COMPETITION] = _log_odds(final.to_numpy()) - log_odds[-1]
    return shares


def in_words(shares: pd.Series) -> str:
    """ "For: scoring, reputation. Against: team." """
    return _for_and_against(shares, str.lower, ", ")


def in_figures(season_rows: pd.DataFrame, shares: pd.DataFrame) -> pd.Series:
    """ "For: 31.2 points, 2nd in the league; 4 earlier selections." for each row of `shares`.

    `season_rows` is everyone in one season, and `shares` the `contributions` of some of them.
    """
    regulars = season_rows[season_rows["games_share"] >= REGULAR_SHARE]

    def reasons_for(label: int) -> str:
        player, own = season_rows.loc[label], shares.loc[label]

        def word(theme: str) -> str:
            if theme == "Reputation" and own[theme] > 0 and not player.get("earlier_selections"):
                return "his last season"
            if theme == "Reputation" and own[theme] < 0 and player.get("earlier_selections"):
                was_chosen = player.get("selected_last_time")
                return "few other honours lately" if was_chosen else "not an All-Star last time"
            return _figure(theme, player, regulars)

        return _for_and_against(own, word, "; ")

    return pd.Series(map(reasons_for, shares.index), shares.index, dtype="str")


def _for_and_against(shares: pd.Series, word: Callable[[str], str], separator: str) -> str:
    clear = shares[shares.abs() >= CLEAR_SHARE]
    sides = {"For": clear[clear > 0].nlargest(3), "Against": clear[clear < 0].nsmallest(2)}
    sentences = [
        f"{side}: {separator.join(map(word, top.index))}."
        for side, top in sides.items()
        if len(top)
    ]
    return " ".join(sentences) or "Close to the average."


def _figure(theme: str, player: pd.Series, regulars: pd.DataFrame) -> str:
    for wording in WORDINGS.get(theme, ()):
        names = [name for _, name, _, _ in Formatter().parse(wording) if name]
        figures = {name: player.get(name) for name in names}
        if any(pd.isna(figure) or figure == "" for figure in figures.values()):
            continue
        text = wording.format(**figures)
        if theme in RANKED_THEMES and player.name in regulars.index:
            place = int((regulars[names[0]] > player[names[0]]).sum()) + 1
            if place <= LAST_PLACE_WORTH_GIVING:
                return f"{text}, {_ordinal(place)} in the league"
        return PLAINER.get(text, text)
    return theme.lower()


def _ordinal(place: int) -> str:
    ending = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def figures(rows: pd.DataFrame, peers: pd.DataFrame, features: Sequence[str]) -> pd.DataFrame:
    """The first row's real figures beside the median peer's, theme by theme."""
    names = [name for name in features if name not in (*CATEGORIES, "season")]
    table = pd.DataFrame(
        {
            "Theme": [THEME_OF[name] for name in names],
            "Feature": [FEATURE_NAMES[name] for name in names],
            "His figure": readable(rows[names]).iloc[0].to_numpy(dtype=float),
            "Median player": readable(peers[names]).median().to_numpy(dtype=float),
        }
    )
    return table.sort_values("Theme", kind="stable")


@training_conditions()
def importance(
    run: AllStarRun, model: str, progress: Progress = silent
) -> dict[str, dict[str, Interval]]:
    """The fall in one model's held-out average precision when a theme or a feature is shuffled."""
    scorer, truth, rows = run.scorer_of(model), run.predictions.truth, run.scored_rows
    features = ("points",) if model == BASELINE else run.settings.features
    generator = np.random.default_rng(run.settings.seed)
    # All the shuffles are scored at once, on copies of the season laid end to end.
    copies = pd.concat([rows] * SHUFFLES, ignore_index=True)
    matrix = scorer.encoder.transform(copies)
    column_features = features_by_column(scorer.encoder)
    # Each copy counts as a season of its own, so that nobody competes with himself.
    copies["season"] = np.repeat(range(SHUFFLES), len(rows))

    def precisions(shuffled: list[str]) -> np.ndarray:
        order = np.concatenate([generator.permutation(len(rows)) for _ in range(SHUFFLES)])
        mixed = np.where(np.isin(column_features, shuffled), matrix[order], matrix)
        scores = scorer.scores(mixed, copies)[model].to_numpy().reshape(SHUFFLES, -1)
        return np.array([Ranking(truth, copy).average_precision() for copy in scores])

    intact = precisions([])

    def falls(name_of: Callable[[str], str], report: Progress) -> dict[str, Interval]:
        names, found = list(dict.fromkeys(map(name_of, features))), {}
        for done, name in enumerate(names):
            report(done / len(names), f"Shuffling: {name}")
            members = [feature for feature in features if name_of(feature) == name]
            found[name] = mean_interval(list(intact - precisions(members)))
        return dict(sorted(found.items(), key=lambda item: -item[1].value))

    return {
        "themes": falls(THEME_OF.__getitem__, part(progress, 0, 0.2)),
        "features": falls(FEATURE_NAMES.__getitem__, part(progress, 0.2, 1)),
    }
