"""Predict which fifties in men's one-day internationals become hundreds."""

import argparse

from ..centuries import article, data, study
from ..centuries.settings import CenturySettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(
        parser, CenturySettings, flags={"first_date": ["--from"], "last_date": ["--to"]}
    )
    parser.add_argument(
        "--by-milestone",
        action="store_true",
        help="Also print the ROC AUC at each milestone from 10 to 90 runs.",
    )


def execute(arguments: argparse.Namespace) -> None:
    dataset, settings, progress = common.load(arguments, study.STUDY)
    run = study.run(dataset, settings, progress)
    common.print_title(run)
    print(study.describe(run))
    common.print_table("The filters", run.funnel.rename_axis("Step").reset_index(name="Knocks"))
    common.print_table(
        "With 95% intervals over matches", run.predictions.scoreboard("auc", "brier")
    )
    lead = run.predictions.interval("auc", "best", minus="logistic")
    print(f"Our model minus logistic regression, in AUC: {lead}")
    common.print_sections([article.thresholds(run), article.odds_ratios(run)])
    if arguments.by_milestone:
        common.print_table("By milestone", study.by_milestone(dataset, settings, progress))
    if not dataset.is_demo:
        print(f"\n{data.CREDIT}")
    common.write_out(arguments.out, run.predictions.table)
