"""Why a player got his probability. Every All-Star model is explained here, in the same way."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from ...formats import ordinal
from ..features import direction, readable
from .figures import FIGURE_NAMES, THEME_OF, figure_of, figure_text, league_places, theme_of

# A player is compared with the typical one of this many likeliest: two for each place.
CONTENDERS = 48
ORDERINGS = 8
COMPETITION = "Competition for places"
# An effect of under this much probability is not worth a mention.
CLEAR_EFFECT = 0.015
# In the contenders' standard deviations.
CLEAR_GAP = 0.1
NO_SINGLE_FIGURE = "no single figure explains it"
LAST_PLACE_WORTH_GIVING = 15
# Other figures are cited by their names. These have a sentence.
WORDINGS = {
    **{name: f"{{}} {name} a game" for name in ("points", "rebounds", "assists", "minutes")},
    **{name: f"{{}} {name} a game" for name in ("blocks", "steals", "turnovers", "fouls")},
    "games": "{} games played",
    "games_share": "he has played {} of his team's games",
    "recent_share": "he has played {} of its recent games",
    "team_win_pct": "his team wins {} of its games",
    "win_pct_playing": "his team wins {} of the games that he plays",
    "team_rank": "his team is {} in its conference",
    "last_points": "{} points a game last season",
}


def _log_odds(probability: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(probability, 1e-9, 1 - 1e-9)))


@dataclass(frozen=True, eq=False)
class Explainer:
    # A whole season's players, with their figures and each one's final `probability`.
    players: pd.DataFrame
    # The same players as the model takes them, and the feature behind each column.
    matrix: np.ndarray
    features: Sequence[str]
    # The probability for rows of such a matrix, whoever else played that season.
    raw_score: Callable[[np.ndarray], np.ndarray]
    # What a limit for those who barely played has added to each probability, if there is one.
    limited_by: pd.Series | None = None

    @cached_property
    def _contenders(self) -> np.ndarray:
        return np.argsort(-self.players["probability"].to_numpy(), kind="stable")[:CONTENDERS]

    @cached_property
    def _figures(self) -> list[str]:
        """Those that the model uses, theme by theme."""
        used = dict.fromkeys(map(figure_of, self.features))
        order = [*THEME_OF, *(figure for figure in used if figure not in THEME_OF)]
        return [
            name for name in order if name in used and name in self.players and name != "season"
        ]

    @cached_property
    def _real(self) -> pd.DataFrame:
        return readable(self.players[self._figures])

    @cached_property
    def _of_contenders(self) -> pd.DataFrame:
        return self._real.iloc[self._contenders].select_dtypes("number").astype(float)

    @cached_property
    def _typical(self) -> pd.Series:
        return self._of_contenders.quantile(0.5, interpolation="lower")

    @cached_property
    def _mean(self) -> pd.Series:
        return self._of_contenders.mean()

    @cached_property
    def _spread(self) -> pd.Series:
        return self._of_contenders.std()

    @cached_property
    def _places(self) -> pd.DataFrame:
        return league_places(self.players)

    @cached_property
    def typical_chance(self) -> float:
        return float(self.raw_score(self.matrix[self._contenders].mean(axis=0, keepdims=True))[0])

    def effects(self, labels: Sequence[Hashable], *, in_log_odds: bool = False) -> pd.DataFrame:
        """A row a player: each theme's part in the step from the typical contender's chance to his.

        These are Shapley values, estimated by swapping themes in along some orders and back.
        """
        return self._effects(labels, self.matrix[self._contenders].mean(axis=0), in_log_odds)

    def _effects(
        self, labels: Sequence[Hashable], start: np.ndarray, in_log_odds: bool, shift: float = 0
    ) -> pd.DataFrame:
        """`shift` is the competition, in log-odds, that is taken for granted."""

        def scale(probability: np.ndarray) -> np.ndarray:
            return _log_odds(probability) if in_log_odds else probability

        rows = self.matrix[self.players.index.get_indexer(labels)]
        players = self.players.loc[labels]
        column_themes = np.array([theme_of(name) for name in self.features])
        themes, generator = np.unique(column_themes), np.random.default_rng(0)
        orders = [generator.permutation(len(themes)) for _ in range(ORDERINGS)]
        orders += [order[::-1] for order in orders]
        swapped = [
            np.isin(column_themes, themes[order[:count]])
            for order in orders
            for count in range(len(themes) + 1)
        ]
        raw_scores = self.raw_score(np.vstack([np.where(mask, rows, start) for mask in swapped]))
        scores = scale(expit(_log_odds(raw_scores) + shift))
        scores = scores.reshape(len(orders), len(themes) + 1, len(rows))
        effects = np.zeros((len(themes), len(rows)))
        for order, path in zip(orders, scores, strict=True):
            effects[order] += np.diff(path, axis=0) / len(orders)
        table = pd.DataFrame(effects.T, players.index, themes)

        final = players["probability"].to_numpy()
        unlimited = final if self.limited_by is None else final - self.limited_by[labels].to_numpy()
        for theme, step in (
            (COMPETITION, scale(unlimited) - scores[0, -1]),
            ("Playing time", scale(final) - scale(unlimited)),
        ):
            if np.abs(step).max(initial=0) > 1e-6:
                table[theme] = table.get(theme, 0) + step
        return table

    def table(self, label: Hashable) -> pd.DataFrame:
        """A row a theme, the most helpful first. `effect` is in probability, from -1 to 1."""
        effects = self.effects([label]).iloc[0].sort_values(ascending=False)
        log_odds = self.effects([label], in_log_odds=True).iloc[0]
        reasons = [self._reason(label, theme, effect) for theme, effect in effects.items()]
        table = pd.DataFrame({"effect": effects, "log_odds": log_odds.reindex(effects.index)})
        return table.fillna(0).assign(reason=reasons).rename_axis("theme").reset_index()

    def separating(self, label: Hashable, other: Hashable) -> pd.Series:
        """Each theme's part in the step from the other player's probability to this one's."""
        start = self.matrix[self.players.index.get_loc(other)]
        # Two players who face the same competition must not be told apart by it.
        limited = 0 if self.limited_by is None else self.limited_by[other]
        shift = _log_odds(self.players.at[other, "probability"] - limited) - _log_odds(
            self.raw_score(start[None])
        )
        both = self._effects([label, other], start, in_log_odds=False, shift=shift.item())
        return (both.iloc[0] - both.iloc[1]).sort_values(ascending=False)

    def clear_reasons(self, label: Hashable, effects: pd.Series) -> dict[str, str]:
        """By theme, from the largest effect down. A small effect gets none."""
        sizes = effects.abs().sort_values(ascending=False, kind="stable")
        reasons = {
            theme: self._reason(label, theme, effects[theme])
            for theme in sizes.index[sizes >= CLEAR_EFFECT]
        }
        return {theme: reason for theme, reason in reasons.items() if reason != NO_SINGLE_FIGURE}

    def reasons(self, labels: Sequence[Hashable]) -> pd.Series:
        """As in "For: 31.2 points a game, 2nd in the league. Against: his team wins ..."."""

        def sentences(label: Hashable, effects: pd.Series) -> str:
            sides: dict[str, list[str]] = {"For": [], "Against": []}
            for theme, reason in self.clear_reasons(label, effects).items():
                sides["For" if effects[theme] > 0 else "Against"].append(reason)
            said = [f"{side}: {'; '.join(texts[:3])}." for side, texts in sides.items() if texts]
            return " ".join(said) or "He is like the typical contender in every way."

        table = self.effects(labels)
        texts = [sentences(label, effects) for label, effects in table.iterrows()]
        return pd.Series(texts, table.index, dtype="str")

    def _reason(self, label: Hashable, theme: str, effect: float) -> str:
        """The theme's plainest figure that points the same way as its effect."""
        if theme == COMPETITION:
            return f"{'less' if effect > 0 else 'strong'} competition for places"
        figures = [figure for figure in self._typical.index if theme_of(figure) == theme]
        # Effects are measured from the contenders' mean. A few stars pull that from the median.
        for usual, is_mean in ((self._typical, False), (self._mean, True)):
            for figure in figures:
                value, sign = self._real.at[label, figure], direction(figure)
                gap = value - usual[figure]
                # The gap must point the same way as the effect, and be large enough to notice.
                gap = gap * sign * np.sign(effect) if sign else abs(gap)
                ours, theirs = figure_text(figure, value), figure_text(figure, usual[figure])
                if gap > CLEAR_GAP * self._spread[figure] and ours != theirs:
                    who = "the contenders' average" if is_mean else "a typical contender"
                    return self._cited(label, figure, f"{who}: {theirs}", is_in_favour=effect > 0)
        if theme == "Team" and "team" in self._figures:
            return (
                f"how often {self.players.at[label, 'team']} players were chosen in other seasons"
            )
        if theme == "Age and position" and self.players.at[label, "position"]:
            return f"his position, {self.players.at[label, 'position']}"
        return NO_SINGLE_FIGURE if theme in THEME_OF.values() else theme

    def _cited(self, label: Hashable, figure: str, usual: str, *, is_in_favour: bool) -> str:
        value = self._real.at[label, figure]
        if figure == "earlier_selections":
            return f"{figure_text(figure, value)} an All-Star before ({usual})"
        if figure == "selected_last_time":
            return "an All-Star last time" if value else "not an All-Star last time"
        if figure == "last_all_nba":
            team = figure_text(figure, value).lower() if value else "no team"
            return (
                f"on {'the ' if value else ''}{team.replace(' team', ' All-NBA team')} last season"
            )
        name = FIGURE_NAMES.get(figure, figure)
        wording = WORDINGS.get(figure, f"{name[0].lower()}{name[1:]}: {{}}")
        text = wording.replace("{}", figure_text(figure, value))
        place = self._places.at[label, figure] if figure in self._places else np.nan
        if is_in_favour and place <= LAST_PLACE_WORTH_GIVING:
            return f"{text}, {ordinal(int(place))} in the league"
        return f"{text} ({usual})"

    def figures(self, labels: Sequence[Hashable]) -> pd.DataFrame:
        """As text: a row for each figure that the model uses, and a column for each player."""

        def cell(label: Hashable, figure: str) -> str:
            text = figure_text(figure, self._real.at[label, figure])
            place = self._places.at[label, figure] if figure in self._places else np.nan
            return text if np.isnan(place) else f"{text} ({ordinal(int(place))})"

        rows = [
            [
                FIGURE_NAMES.get(figure, figure),
                *(cell(label, figure) for label in labels),
                figure_text(figure, self._typical[figure]) if figure in self._typical else "",
            ]
            for figure in self._figures
        ]
        names = self.players.loc[labels, "player"]
        return pd.DataFrame(rows, columns=["Figure", *names, "Typical contender"])
