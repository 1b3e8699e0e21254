"""Score any classifier, from a table with the truth and its scores."""

import argparse
from pathlib import Path

from ..evaluation.costs import Costs
from ..evaluation.summary import hindsight_text
from ..own.saved_scores import scores
from ..own.settings import ScoreSettings
from ..views import View
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_table_argument(parser)
    parser.add_argument(
        "second_file",
        nargs="?",
        type=Path,
        metavar="TRUTH_FILE",
        help="If the truth is in a file of its own, name it too. The two are joined on their ids.",
    )
    flags = {"label": ["--label", "--truth"], "data": [], "seed": [], "date_order": []}
    common.add_options(parser, ScoreSettings, flags=flags, required="label")
    parser.add_argument(
        "--threshold",
        type=float,
        help=(
            "A case is picked when its score is at least this. The default is the middle of the "
            "scale."
        ),
    )
    for name in ("beta", "miss_cost", "wrong_pick_cost"):
        common.add_option(parser, View, name)
        parser.set_defaults(**{name: getattr(View, name)})


def execute(arguments: argparse.Namespace) -> None:
    paths = filter(None, [arguments.file, arguments.second_file])
    content = tuple(common.read_input(path, arguments.out) for path in paths)
    run = scores.run(content, ScoreSettings.among(vars(arguments)))
    predictions, threshold = run.predictions, arguments.threshold
    if threshold is None:
        threshold = predictions.scale(predictions.headline).middle
    print("\n".join(run.notes))
    common.print_threshold(run, threshold, arguments.beta)
    print()
    for aim in (arguments.beta, Costs(arguments.miss_cost, arguments.wrong_pick_cost)):
        print(hindsight_text(predictions, predictions.headline, aim)[1])
    common.print_scoreboard(run)
    common.write_out(arguments.out, predictions.table)
