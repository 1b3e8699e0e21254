"""A class of thirty against real servers on loopback."""

import re
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from .harness import (
    Server,
    Verdicts,
    all_star_run_seconds,
    serve,
)
from .visitor import Visitor

CLASS_SIZE = 30
# Each student changes one thing from the defaults: four in ten of those refit every model.
ONE_CHANGE_EACH = [
    *(f"trees={n}" for n in (10, 15, 25, 30, 35, 40)),
    *(f"rounds={n}" for n in (10, 15, 25, 30, 35, 40)),
    *(f"neurons={n}" for n in (4, 8, 12, 20, 24, 32)),
    *(f"holdout={n}" for n in range(2005, 2011)),
    *(f"seed={n}" for n in range(1, 7)),
]
# The most work that an Explorer link may ask for.
HEAVIEST = (
    "preset=best&as_published=1&games_filter=0&starts_filter=0&minutes_filter=0&trees=150"
    "&rounds=150&neurons=64&epochs=100&boosting_rounds=300&models=svm,random_forest,adaboost,mlp"
)
HEAVIEST_GAMES = (
    "games.season=2026&games.train_from=1986&games.rounds=200&games.depth=12&games.cost=30"
    "&games.models=logistic,svm,adaboost,random_forest,naive_bayes"
)
NOTHING_SHARED = [f"seed={n}" for n in range(100, 100 + CLASS_SIZE)]


def attend(server: Server, queries: Sequence[str]) -> float:
    """Seconds until every visitor has their own result."""

    def visit(query: str) -> None:
        with Visitor(server) as visitor:
            visitor.open(query=query)
        seeds = set(re.findall(r"· seed (\d+)", " ".join(visitor.texts)))
        is_their_own = seeds == {query.removeprefix("seed=") if "seed" in query else "0"}
        if visitor.errors or not (visitor.saw("All-Stars, with") and is_their_own):
            raise RuntimeError(f"{query} was not served: {visitor.errors}")

    start = time.perf_counter()
    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        list(pool.map(visit, queries))
    return time.perf_counter() - start


def check_waits_behind_long_jobs(server: Server, verdicts: Verdicts, run: float) -> None:
    """`run` is the time of a default run on this server."""
    alone = attend(server, ["seed=200"])
    others = {
        "the paper's equal picks": ("paper", "paper.section=equal-picks", None),
        "Seasons": ("seasons", "preset=best", None),
        "the heaviest link": ("", HEAVIEST, "Fold "),
        "the heaviest link on Games": ("games", HEAVIEST_GAMES, "Training: "),
    }
    for seed, (name, asked) in enumerate(others.items(), 201):
        with Visitor(server) as other:
            other.open(*asked)
            if asked[-1] is None:
                other.press("Train for each season", until="Fold ")
            wait = (attend(server, [f"seed={seed}"]) - alone) / run
        verdicts.check(f"Train waits {wait:.1f} runs behind {name} (3)", wait <= 3)

    with Visitor(server) as visitor, Visitor(server) as other:
        alone = visitor.open("games", "games.seed=200")
        other.open("games", f"{HEAVIEST_GAMES}&games.seed=1", "Training: ")
        wait = visitor.open("games", "games.seed=201") / alone - 1
    verdicts.check(
        f"Train on Games waits {wait:.1f} of its own runs behind that link (3)", wait <= 3
    )


def check_class(server: Server, verdicts: Verdicts) -> None:
    attend(server, ["seed=0"])
    classes = {
        "the same settings": ["seed=99"] * CLASS_SIZE,
        "one change each": ONE_CHANGE_EACH,
        "nothing shared": NOTHING_SHARED,
    }
    for name, queries in classes.items():
        before, taken = all_star_run_seconds(3), attend(server, queries)
        runs = 2 * taken / (before + all_star_run_seconds(3))
        verdicts.check(f"{CLASS_SIZE} with {name}: {taken:.0f} s, {runs:.1f} runs (20)", runs <= 20)


def main() -> None:
    verdicts = Verdicts()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache, ALLSTAR_LAB_WORKERS="1") as server,
    ):
        attend(server, ["seed=0"])
        check_waits_behind_long_jobs(server, verdicts, all_star_run_seconds(3))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
    ):
        check_class(server, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
