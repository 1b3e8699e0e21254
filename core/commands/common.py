"""What the commands share: options made from settings, progress, summaries and --out."""

import argparse
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from ..disk import write_atomically
from ..errors import LabError
from ..evaluation.summary import Section, headline, metrics_table
from ..formats import csv_bytes, exact_text
from ..progress import Progress
from ..runs.run import Run
from ..settings import Settings, Spec, StudySettings, as_text
from ..tables.saved import content_of

S = TypeVar("S", bound=Settings)
SECONDS_BETWEEN_LINES = 2


def explained(spec: Spec) -> str:
    """A setting's help text: what it means, which values it takes, and its default."""
    sentences = [f"{spec.label}.", spec.help or ""]
    if isinstance(spec.default, tuple) and spec.choices:
        sentences.append(f"Choose any of these, joined by commas: {', '.join(spec.choices)}.")
    elif spec.choices:
        named = (f"{key} ({label})" for key, label in spec.choices.items())
        sentences.append(f"Choose one of these: {', '.join(named)}.")
    elif spec.low is not None:
        sentences.append(f"It can be {spec.allowed()}.")
    if spec.is_implied:
        sentences.append("Its default follows the other settings.")
    else:
        is_switch = isinstance(spec.default, bool)
        default = spec.describe(spec.default) if is_switch else as_text(spec.default)
        sentences.append(f"The default is {default}.")
    # argparse reads % as the start of a field.
    return " ".join(sentences).replace("%", "%%")


def add_options(
    parser: argparse.ArgumentParser,
    kind: type[Settings],
    *,
    allows_all: str = "",
    flags: Mapping[str, str] | None = None,
) -> None:
    """An option for every setting. The one named in `allows_all` also takes "all"."""
    for name, spec in kind.specs().items():
        flag = (flags or {}).get(name, "--" + name.replace("_", "-"))
        options: dict[str, Any] = {"dest": name, "help": explained(spec)}
        if isinstance(spec.default, bool):
            options["action"] = argparse.BooleanOptionalAction
        elif name == allows_all:
            options["type"] = or_all(spec.parse)
            options["help"] += " Write “all” to take each one in turn."
        else:
            options["type"] = spec.parse
        parser.add_argument(flag, **options)
    add_out_option(parser)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    spec = StudySettings.specs()["seed"]
    parser.add_argument("--seed", type=spec.parse, default=spec.default, help=explained(spec))


def add_data_option(parser: argparse.ArgumentParser, *data_sets: str) -> None:
    meaning = (
        f"The data set. The default is {data_sets[0]}. The demo data is invented, and needs no "
        "download."
    )
    parser.add_argument("--data", choices=data_sets, default=data_sets[0], help=meaning)


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """For the commands that read any labelled table."""
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="Your table, as a CSV file or a workbook."
    )
    parser.add_argument(
        "--positive", metavar="VALUE", help="The value of the label that counts as yes."
    )
    parser.add_argument("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
    for flag, meaning in (
        ("--use", "Use these columns too."),
        ("--ignore", "Leave these columns out."),
    ):
        parser.add_argument(flag, nargs="+", metavar="COLUMN", help=meaning)
    parser.add_argument(
        "--types",
        nargs="+",
        metavar="COLUMN=TYPE",
        help="Correct a column's type. The types are number, category, date, id and text.",
    )
    add_out_option(parser)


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


def terminal_progress() -> Progress:
    """A line now and then on standard error, so that quick work stays quiet."""
    last_shown = time.monotonic()

    def progress(fraction: float, message: str, preview: Any = None) -> None:
        nonlocal last_shown
        if time.monotonic() - last_shown >= SECONDS_BETWEEN_LINES:
            last_shown = time.monotonic()
            print(f"{fraction:4.0%} {message}", file=sys.stderr, flush=True)

    return progress


def print_table(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.to_string(index=False, float_format='{:z.3f}'.format, na_rep='')}")


def print_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        print_table(section.title, section.table)
        for paragraph in section.note.splitlines():
            print(textwrap.fill(paragraph, 100))


def print_title(run: Run) -> None:
    print(run.title + (" (demo data)" if run.is_demo else ""))


def print_notes(run: Run) -> None:
    for note in run.notes:
        print(note)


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
