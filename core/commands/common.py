"""What the commands share: options made from settings, progress, summaries and --out."""

import argparse
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from ..disk import write_atomically
from ..errors import LabError
from ..evaluation.summary import Section, headline, metrics_table
from ..formats import csv_bytes, exact_text
from ..progress import Progress
from ..runs.run import Run
from ..settings import Settings, StudySettings
from ..sources.cache import Dataset
from ..study import Study
from ..tables.any_table import content_of

S = TypeVar("S", bound=Settings)
SECONDS_BETWEEN_LINES = 2


def add_options(
    parser: argparse.ArgumentParser,
    kind: type[Settings],
    *,
    allows_all: str = "",
    flags: Mapping[str, Sequence[str]] | None = None,
    required: str = "",
) -> None:
    """An option for every setting, and `--out`. The one named in `allows_all` also takes "all".

    `flags` has other spellings. A setting that it gives none is left out.
    """
    for name in kind.specs():
        if spellings := (flags or {}).get(name, ["--" + name.replace("_", "-")]):
            add_option(
                parser,
                kind,
                name,
                *spellings,
                all_too=name == allows_all,
                required=name == required,
            )
    add_out_option(parser)


def add_option(
    parser: argparse.ArgumentParser,
    kind: type[Settings],
    name: str,
    *flags: str,
    all_too: bool = False,
    required: bool = False,
) -> None:
    spec = kind.specs()[name]
    # argparse reads % as the start of a field.
    options: dict[str, Any] = {"dest": name, "help": spec.explained().replace("%", "%%")}
    if isinstance(spec.default, bool):
        options["action"] = argparse.BooleanOptionalAction
    elif isinstance(spec.default, tuple) and not spec.choices:
        options["nargs"] = "+"
    else:
        options["type"] = or_all(spec.parse) if all_too else spec.parse
        options["help"] += " Join them with commas." * isinstance(spec.default, tuple)
        options["help"] += " Write “all” to take each one in turn." * all_too
    parser.add_argument(*flags or ["--" + name.replace("_", "-")], required=required, **options)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    add_option(parser, StudySettings, "seed")
    parser.set_defaults(seed=StudySettings.seed)


def add_data_option(parser: argparse.ArgumentParser, *data_sets: str) -> None:
    meaning = (
        f"The data set. The default is {data_sets[0]}. The demo data is invented, and needs no "
        "download."
    )
    parser.add_argument("--data", choices=data_sets, default=data_sets[0], help=meaning)


def add_table_argument(parser: argparse.ArgumentParser) -> None:
    meaning = "Your table, as a CSV file, a workbook or a Parquet file."
    parser.add_argument("file", type=Path, metavar="FILE", help=meaning)


def add_out_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=_writable, metavar="FILE.csv", help="Write the predictions to this file."
    )


def or_all(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: "all" if text.lower() == "all" else parse(text)


def _writable(text: str) -> Path:
    """Checked before the work starts, not after it."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        raise LabError(f"Cannot write {text}: name a file in a folder that exists.")
    return path


def settings_from(arguments: argparse.Namespace, kind: type[S]) -> S:
    return kind.among({name: value for name, value in vars(arguments).items() if value != "all"})


def load(arguments: argparse.Namespace, study: Study) -> tuple[Dataset, Any, Progress]:
    """The arguments of the study's `run`."""
    settings, progress = settings_from(arguments, study.settings), terminal_progress()
    return study.load(settings.data, progress), settings, progress


def run_and_print(study: Study, arguments: argparse.Namespace) -> None:
    """The ordinary command, for a study that has nothing of its own to print."""
    run = study.run(*load(arguments, study))
    print_title(run)
    print_threshold(run, 0.5)
    print_scoreboard(run)
    write_out(arguments.out, run.predictions.table)


def terminal_progress() -> Progress:
    """A line now and then on standard error, so that quick work stays quiet."""
    last_shown = time.monotonic()

    def progress(fraction: float, message: str, preview: Any = None) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown >= SECONDS_BETWEEN_LINES:
            last_shown = time.monotonic()
            print(f"{fraction:4.0%} {message}", file=sys.stderr, flush=True)

    return progress


def print_missing_parts(dataset: Dataset) -> None:
    for note in dataset.missing:
        print(note)


def print_table(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.to_string(index=False, float_format='{:z.3f}'.format, na_rep='')}")


def print_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        print_table(section.title, section.table)
        for paragraph in section.note.splitlines():
            print(textwrap.fill(paragraph, 100))


def print_title(run: Run) -> None:
    """With its notes."""
    print("\n".join([run.title + (" (demo data)" if run.is_demo else ""), *run.notes]))


def print_threshold(run: Run, threshold: float, beta: float = 1.0) -> None:
    predictions = run.predictions
    print(f"\n{headline(predictions, predictions.headline, threshold)}.")
    print_table(
        f"At threshold {exact_text(threshold)}",
        metrics_table(predictions.alike(predictions.headline), threshold, beta),
    )


def print_scoreboard(run: Run) -> None:
    print_table("With 95% intervals", run.predictions.scoreboard("auc", "average_precision"))


def read_input(path: Path, out: Path | None) -> bytes:
    if out and out.exists() and out.samefile(path):
        raise LabError(f"--out would overwrite {path}. Choose another name.")
    return content_of(path)


def write_out(path: Path | None, table: pd.DataFrame) -> None:
    if not path:
        return
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, not replaced.
        path.write_bytes(csv_bytes(table))
    else:
        write_atomically(path.resolve(), csv_bytes(table))
        print(f"\nWrote {len(table):,} rows to {path}")
