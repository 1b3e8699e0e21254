"""The Games page's first view, and building every game's features, against an All-Star run."""

from core.games import data, study
from core.games.settings import GameSettings

from .harness import Verdicts, in_all_star_runs


def main() -> None:
    verdicts, dataset = Verdicts(), data.load()
    first_view = in_all_star_runs(lambda: study.run(dataset, GameSettings()))
    verdicts.check(f"first view: {first_view:.2f} All-Star runs (2)", first_view <= 2)
    games = dataset["games"].loc[:, :"away_fouls"]
    features = in_all_star_runs(lambda: data.add_features(games))
    verdicts.check(
        f"features of {len(games):,} games: {features:.2f} All-Star runs (2)", features <= 2
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
