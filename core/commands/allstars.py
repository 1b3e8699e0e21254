"""Hold out a season, or each in turn, and predict its All-Stars."""

import argparse
import math
from contextlib import ExitStack

from ..allstars import data, study
from ..allstars.analysis import every_season
from ..allstars.roster import pick_roster
from ..allstars.settings import AllStarSettings
from ..errors import LabError
from ..formats import counted
from ..jobs.queue import JobQueue
from ..jobs.results import Results
from ..progress import Progress
from ..runs.run import Run
from ..sources.cache import Dataset
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(parser, AllStarSettings, allows_all="holdout")
    parser.add_argument(
        "--since",
        type=int,
        default=0,
        help="With --holdout all, this is the first season to hold out.",
    )
    parser.add_argument(
        "--until",
        type=int,
        default=9999,
        help="With --holdout all, this is the last season to hold out.",
    )


def execute(arguments: argparse.Namespace) -> None:
    settings = common.settings_from(arguments, AllStarSettings)
    progress = common.terminal_progress()
    dataset = data.load(settings.data, progress)
    if arguments.holdout == "all":
        seasons = every_season.holdouts(dataset, settings)
        wanted = [season for season in seasons if arguments.since <= season <= arguments.until]
        run = _each_season(dataset, settings, wanted, progress)
    else:
        run = _one_season(dataset, settings, progress)
    common.write_out(arguments.out, run.predictions.table)
    if arguments.out and (left_out := len(run.predictions.unscored)):
        print(f"It leaves out {counted(left_out, 'All-Star')} whom the filters removed.")


def _print_overview(run: Run) -> None:
    predictions = run.predictions
    common.print_title(run)
    print(
        f"Scored {len(predictions.table):,} players, {predictions.truth.sum():,} of them All-Stars."
    )
    if removed := predictions.unscored:
        names = ", ".join(removed) if len(removed) <= 12 else len(removed)
        print(f"All-Stars whom the filters removed: {names}.")
    common.print_threshold(run, 0.5)


def _one_season(dataset: Dataset, settings: AllStarSettings, progress: Progress) -> Run:
    run = study.run(dataset, settings, progress)
    predictions, leader = run.predictions, run.predictions.headline
    _print_overview(run)
    common.print_table("With 95% intervals", predictions.scoreboard("average_precision", "auc"))
    roster = pick_roster(run.scored_rows, predictions.table[leader], settings.holdout)
    chosen = roster[roster["selected"]]
    print(
        f"\nThe top {every_season.all_stars(predictions)} holds "
        f"{every_season.hits_in_top(predictions, leader)} All-Stars. The predicted roster of "
        f"{len(chosen)} holds {int(chosen['all_star'].sum())}."
    )
    return run


def _each_season(
    dataset: Dataset, settings: AllStarSettings, seasons: list[int], progress: Progress
) -> Run:
    if not seasons:
        raise LabError("No season lies between --since and --until.")
    if skipped := every_season.untrainable(dataset, settings, seasons):
        print(every_season.describe_skipped(skipped))
    if not (seasons := [season for season in seasons if season not in skipped]):
        raise LabError("The filters leave no season to score. Loosen them.")
    # Nobody else is waiting, so each season may keep its worker until it is done.
    queue = JobQueue(Results(), most_waiting=len(seasons), turn_seconds=math.inf)
    results = {}
    with ExitStack() as watching:
        jobs = [
            watching.enter_context(
                queue.watch(every_season.predict_season, dataset, settings.changed(holdout=season))
            )
            for season in seasons
        ]
        for done, (season, job) in enumerate(zip(seasons, jobs, strict=True), 1):
            results[season] = job.result()
            progress(done / len(seasons), f"Held out {done} of {len(seasons)} seasons")
    run = every_season.pool(dataset, results, settings)
    _print_overview(run)
    common.print_table(
        "Share of all real All-Stars found, with 95% intervals over seasons",
        every_season.scoreboard(list(results.values())),
    )
    return run
