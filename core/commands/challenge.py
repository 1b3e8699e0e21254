"""Beat the hybrid: hand out an All-Star run's rows, and rank the predictions that come back."""

import argparse
from pathlib import Path

from ..allstars import data, study
from ..allstars.analysis.export import challenge_rows
from ..allstars.analysis.homework import GUESSABLE, homework, looks_generated, new_secret
from ..allstars.settings import AllStarSettings
from ..errors import LabError
from ..own.saved_scores.challenge import enter, leaderboard, marks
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
    word = parser.add_mutually_exclusive_group()
    word.add_argument(
        "--new-secret",
        action="store_true",
        help="Set a homework: generate a secret word, and hand out a league simulated from it.",
    )
    word.add_argument(
        "--secret",
        metavar="WORD",
        help="The homework's secret word, to mark it or to write its rows again.",
    )
    parser.add_argument(
        "--marks", type=Path, metavar="FILE", help="Write the marks to this CSV file."
    )
    common.add_options(parser, AllStarSettings)


def execute(arguments: argparse.Namespace) -> None:
    if not (arguments.files or arguments.rows):
        raise LabError("Give --rows FOLDER to hand the rows out, or files of predictions to rank.")
    if arguments.new_secret and arguments.files:
        raise LabError("To mark a homework, give the word that it was set with: --secret WORD.")
    files = {str(path): common.read_input(path, arguments.out) for path in arguments.files}
    if arguments.marks and arguments.marks.resolve() in [p.resolve() for p in arguments.files]:
        raise LabError("--marks would overwrite one of the entries. Choose another name.")
    progress = common.terminal_progress()
    secret = new_secret() if arguments.new_secret else arguments.secret
    if secret is None:
        settings = common.settings_from(arguments, AllStarSettings)
        dataset = data.load(settings.data, progress)
        run: Run = (named := study.run(dataset, settings, progress))
        training, held_out = challenge_rows(dataset, named)
    else:
        # A data set implies features and filters, and the homework uses no data set.
        work = homework(AllStarSettings.among(vars(arguments) | {"data": None}), secret, progress)
        run, training, held_out = work.run, work.training, work.held_out
    common.print_title(run)
    if arguments.new_secret:
        print(f"Your secret word is {secret}\nWrite it down. You need it to mark the homework.")
    elif secret and arguments.rows and not looks_generated(secret):
        print(f"{GUESSABLE} --new-secret makes one.")
    if arguments.rows:
        arguments.rows.mkdir(parents=True, exist_ok=True)
        common.write_out(arguments.rows / "training.csv", training)
        common.write_out(arguments.rows / "held-out.csv", held_out)
    if files:
        entered = enter(run, held_out, files)
        if not entered.predictions.user_models:
            raise LabError(" ".join(entered.notes))
        print("\n".join(entered.notes))
        common.print_table("The leaderboard, with 95% intervals", leaderboard(entered))
        common.write_out(arguments.out, entered.predictions.table)
        common.write_out(arguments.marks, marks(entered))
