"""A March Madness run, MadNet included, against an All-Star run."""

from core.madness import data, study
from core.madness.settings import MadnessSettings

from .harness import Verdicts, in_all_star_runs


def main() -> None:
    verdicts, dataset = Verdicts(), data.load()
    runs = in_all_star_runs(lambda: study.run(dataset, MadnessSettings()))
    verdicts.check(f"training: {runs:.2f} All-Star runs (2)", runs <= 2)
    verdicts.exit()


if __name__ == "__main__":
    main()
