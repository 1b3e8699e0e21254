"""Hold out a March Madness tournament, or each in turn, and predict its games."""

import argparse
from pathlib import Path

from ..errors import LabError, quote
from ..madness import study
from ..madness.bracket import picks
from ..madness.bracket.field import arrange, describe_field, read_field, usable_models
from ..madness.settings import MadnessSettings
from ..progress import Progress
from ..runs.run import Run
from ..sources.cache import Dataset
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(parser, MadnessSettings, allows_all="season")
    parser.add_argument(
        "--since",
        type=int,
        default=0,
        metavar="YEAR",
        help="With --season all, this is the first tournament to hold out.",
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="With --season all, train only our model and the one that uses the seeds.",
    )
    parser.add_argument(
        "--field",
        type=Path,
        metavar="FILE",
        help="Predict a new tournament, from a table of its teams.",
    )
    parser.add_argument(
        "--meets",
        default="",
        metavar="REGION",
        help=(
            "With --field, name the region whose winner meets the winner of the first region in "
            "the alphabet."
        ),
    )


def execute(arguments: argparse.Namespace) -> None:
    if arguments.season != "all" and (arguments.since or arguments.quick):
        raise LabError("--since and --quick need --season all.")
    if arguments.field:
        _new_field(arguments)
        return
    dataset, settings, progress = common.load(arguments, study.STUDY)
    if arguments.season == "all":
        run = _every_tournament(dataset, settings, progress, arguments)
    else:
        run = _one_tournament(dataset, settings, progress)
    common.write_out(arguments.out, run.predictions.table)


def _new_field(arguments: argparse.Namespace) -> None:
    field = read_field({"field": common.read_input(arguments.field, arguments.out)})
    first, *others = sorted(field["region"].unique())
    if (meets := arguments.meets.title() or others[0]) not in others:
        raise LabError(f"--meets should be one of {', '.join(map(quote, others))}.")
    run = study.run(*common.load(arguments, study.STUDY))
    print(describe_field(field) + (" The models are trained on demo data." if run.is_demo else ""))
    for note in run.notes:
        print(note)
    print(f"{first} meets {meets} in the Final Four; --meets changes that.")
    field, models = arrange(field, meets), usable_models(run.models, field)
    name = next(iter(models))
    draw, chosen = picks.pick_bracket(field, name, models[name])
    print(picks.bracket_text(field, chosen))
    common.print_table(
        "The likeliest champions", picks.picks_table(field, chosen, draw.odds({})).head(8)
    )
    common.write_out(arguments.out, picks.pair_odds(models, field))


def _one_tournament(dataset: Dataset, settings: MadnessSettings, progress: Progress) -> Run:
    run = study.run(dataset, settings, progress)
    _print_scores(run)
    common.print_sections(study.accuracy_tables(run))
    values = picks.valuations(run.models, run.field)
    common.print_table("Undervalued, by MadNet's Wins Above Seeding", values.head(5))
    common.print_table("Overvalued", values.tail(5)[::-1])
    common.print_table("Upset alerts", picks.upset_alerts(run.models, run.field))
    return run


def _every_tournament(
    dataset: Dataset, settings: MadnessSettings, progress: Progress, arguments: argparse.Namespace
) -> Run:
    since = arguments.since
    run, pools = study.every_pool(dataset, earlier_only=settings.earlier_only, since=since)
    if not arguments.quick:
        run = study.every_season(dataset, settings, progress, since=since)
    _print_scores(run)
    lead = run.predictions.interval("log_loss", "best", minus="seeds")
    print(f"Our model minus seeds alone, in log loss: {lead}")
    print(f"\n{study.describe_pools(pools)}")
    return run


def _print_scores(run: Run) -> None:
    common.print_title(run)
    games = f"{len(run.predictions.table):,} main-draw games, with 95% intervals"
    common.print_table(games, run.predictions.scoreboard("accuracy", "log_loss"))
