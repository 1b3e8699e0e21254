"""The All-Star hybrid's score on the paper's season, under both of its filters, as it counts."""

from core.allstars import data, study
from core.allstars.settings import AllStarSettings

from .harness import Verdicts


def main() -> None:
    verdicts, dataset = Verdicts(), data.load()
    for starts in (25, 50):
        predictions = study.run(dataset, AllStarSettings(min_starts=starts)).predictions
        auc = predictions.scored_only().interval("auc", "hybrid").value
        verdicts.check(f"the hybrid's AUC on 1997-98, {starts} starts: {auc:.3f} (0.9)", auc > 0.9)
    verdicts.exit()


if __name__ == "__main__":
    main()
