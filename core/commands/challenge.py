"""Beat the hybrid: hand out an All-Star run's rows, and rank the predictions that come back."""

import argparse
from pathlib import Path

from ..allstars import data, study
from ..allstars.analysis.export import challenge_rows
from ..allstars.analysis.homework import homework
from ..allstars.settings import AllStarSettings
from ..errors import LabError
from ..own.challenge import enter, leaderboard, marks
from ..runs.run import Run
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="The files of predictions to mark."
    )
    parser.add_argument(
        "--rows",
        type=Path,
        metavar="FOLDER",
        help="Write the training rows and the held-out rows to this folder.",
    )
    parser.add_argument(
        "--secret",
        metavar="WORD",
        help="Hide the names, teams and seasons, for homework. Give the same word to mark it.",
    )
    parser.add_argument(
        "--marks", type=Path, metavar="FILE", help="Write the marks to this CSV file."
    )
    common.add_options(parser, AllStarSettings)


def execute(arguments: argparse.Namespace) -> None:
    if not (arguments.files or arguments.rows):
        raise LabError("Give --rows FOLDER to hand the rows out, or files of predictions to rank.")
    files = {str(path): common.read_input(path, arguments.out) for path in arguments.files}
    if arguments.marks and arguments.marks.resolve() in [p.resolve() for p in arguments.files]:
        raise LabError("--marks would overwrite one of the entries. Choose another name.")
    settings, progress = (
        common.settings_from(arguments, AllStarSettings),
        common.terminal_progress(),
    )
    dataset = data.load(settings.data, progress)
    if arguments.secret is None:
        run: Run = (named := study.run(dataset, settings, progress))
        training, held_out = challenge_rows(dataset, named)
    else:
        work = homework(dataset, settings, arguments.secret, progress)
        run, training, held_out = work.run, work.training, work.held_out
    common.print_title(run)
    if arguments.rows:
        arguments.rows.mkdir(parents=True, exist_ok=True)
        common.write_out(arguments.rows / "training.csv", training)
        common.write_out(arguments.rows / "held-out.csv", held_out)
    if files:
        entered = enter(run, held_out, files)
        if not entered.predictions.brought:
            raise LabError(" ".join(entered.notes))
        print("\n".join(entered.notes))
        common.print_table("The leaderboard, with 95% intervals", leaderboard(entered))
        common.write_out(arguments.out, entered.predictions.table)
        common.write_out(arguments.marks, marks(entered))
