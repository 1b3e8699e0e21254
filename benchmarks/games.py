"""The Games page's first view, and building every game's features, against an All-Star run."""

from core.games import data, study
from core.games.settings import GameSettings

from .harness import Verdicts, all_star_run_seconds, seconds


def main() -> None:
    verdicts, yardstick, dataset = Verdicts(), all_star_run_seconds(), data.load()
    first_view = seconds(lambda: study.run(dataset, GameSettings()), 3) / yardstick
    verdicts.check(f"first view: {first_view:.2f} All-Star runs (2)", first_view <= 2)
    games = dataset["games"].loc[:, :"away_fouls"]
    features = seconds(lambda: data.add_features(games), 3) / yardstick
    verdicts.check(
        f"features of {len(games):,} games: {features:.2f} All-Star runs (2)", features <= 2
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
