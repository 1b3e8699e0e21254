"""Forecast a season's All-Stars from your own tables of statistics."""

import argparse
from pathlib import Path

from ..allstars import data
from ..allstars.forecasting import forecast
from ..allstars.settings import AllStarSettings
from ..allstars.uploads.upload import understand
from ..nba import feed
from . import common

LIKELIEST = 10
SHOWN = {"player": "Player", "team": "Team", "probability": "Probability", "reasons": "Reasons"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--season",
        type=AllStarSettings.specs()["holdout"].parse,
        help="the year it ends in; by default, what the table or the players' ages say",
    )
    common.add_seed_and_data(parser, "season", "demo")
    common.add_out_option(parser)


def execute(arguments: argparse.Namespace) -> None:
    files = {str(path): common.read_input(path, arguments.out) for path in arguments.files}
    progress = common.terminal_progress()
    dataset = data.load(arguments.data, progress)
    if not dataset.is_demo:
        feed.update(feed.current_season())
    upload = understand(files, dataset, arguments.season)
    settings = forecast.plan(upload, dataset, arguments.seed)
    print("\n".join([*upload.account(), forecast.describe_groups(settings), *upload.warnings]))
    if dataset.is_demo:
        print("The model is trained on demo data.")
    result = forecast.predict(
        upload, dataset, settings, forecast.train(dataset, settings, progress)
    )
    if not upload.is_whole_league:
        print(forecast.PART_OF_A_ROSTER)
    for (pool, is_selected), rows in result.roster.groupby(["pool", "selected"], sort=False):
        title = pool if is_selected else f"{pool}: first players out"
        common.print_table(title, rows[list(SHOWN)].rename(columns=SHOWN))
    if not upload.is_whole_league:
        likeliest = result.players.head(LIKELIEST)
        common.print_table("Likeliest in this table", likeliest[list(SHOWN)].rename(columns=SHOWN))
    if result.scored:
        print(f"\n{forecast.verdict(result.scored)}")
    common.write_out(arguments.out, result.table)
