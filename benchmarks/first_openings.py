"""The first opening of every tab, and every command, in default runs."""

import subprocess
import sys
import tempfile
from functools import partial

from .harness import Verdicts, all_star_run_seconds, seconds, serve
from .lecture import TABS
from .visitor import Visitor

SECTIONS = {
    "seasons": "models-compared threshold snubs-and-surprises",
    "paper": "1997-98 without-the-filters seven-classifiers equal-picks",
    "player": "why compare what-if career similar-seasons",
    "race": "rosters compare through-the-season what-if every-player track-record",
    "games": "tonight accuracy threshold experiments against-other-forecasters",
    "madness": "bracket madnet over-and-undervalued is-this-an-upset every-tournament",
    "centuries": "threshold filters-and-models the-article by-milestone replay calculator",
}
LINKS = [
    *(("", f"tab={tab}") for tab in TABS),
    *((page, f"{page}.section={tab}") for page, tabs in SECTIONS.items() for tab in tabs.split()),
    ("lessons", "lessons.key=true"),
]
# Work that takes many runs' time waits for one of these.
BUTTONS = (
    "Train for each season",
    "Train for his career",
    "Train without them",
    "Search the features",
)
COMMANDS = ("allstars", "race", "snubs", "paper", "groups", "games", "madness", "centuries")
MOST_RUNS = 100


def main() -> None:
    verdicts, run = Verdicts(), all_star_run_seconds()

    def report(name: str, taken: float) -> None:
        verdicts.check(f"{taken / run:5.1f} runs: {name}", taken <= MOST_RUNS * run)

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
    ):
        for page, query in LINKS:
            with Visitor(server) as visitor:
                report(f"/{page}?{query}", visitor.open(page, query))
                for label in filter(visitor.has_button, BUTTONS):
                    report(f"    {label}", visitor.press(label))
            if visitor.errors:
                raise RuntimeError(visitor.errors)
    for name in COMMANDS:
        command = [sys.executable, "-m", "core", name]
        report(name, seconds(partial(subprocess.run, command, check=True, capture_output=True)))
    verdicts.exit()


if __name__ == "__main__":
    main()
