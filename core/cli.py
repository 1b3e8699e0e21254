"""`python -m core` in a checkout, `allstar-lab` once installed."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from typing import NoReturn

from .errors import LabError
from .process import use_one_thread

# The shell's statuses for the two signals.
INTERRUPTED, CLOSED_PIPE = 130, 141
# Its name, what it does, what adds its options, and what carries it out.
Command = tuple[str, str | None, Callable[..., None], Callable[..., None]]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError(f"{message} (see {self.prog} --help)")


def every_command(*, only_the_app: bool = False) -> Iterator[Command]:
    def in_its_module(name: str) -> Command:
        module = import_module(f".commands.{name}", __package__)
        return name, module.__doc__, module.configure, module.execute

    yield in_its_module("app")
    # The others import every study, which the app would then do all over again.
    if only_the_app:
        return
    common = import_module(".commands.common", __package__)
    for study in import_module(".studies", __package__).STUDIES:
        yield from map(in_its_module, study.commands)
        if not study.commands:
            configure = partial(common.add_options, kind=study.settings)
            yield study.name, study.run.__doc__, configure, partial(common.run_and_print, study)
    yield in_its_module("data")


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="allstar-lab", description="With no command, opens the app.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, description, configure, execute in every_command(only_the_app=words[0] == "app"):
        command = commands.add_parser(name, help=description, description=description)
        configure(command)
        command.set_defaults(execute=execute)
    return parser.parse_args(words)


def _execute(arguments: argparse.Namespace) -> None:
    if getattr(arguments, "out", None) and not sys.stdout.isatty():
        # The file comes first, so that a reader who leaves early, like `head`, does not cost it.
        with redirect_stdout(io.StringIO()) as report:
            arguments.execute(arguments)
        print(report.getvalue(), end="")
    else:
        arguments.execute(arguments)
    sys.stdout.flush()


def main(words: Sequence[str] | None = None) -> int:
    use_one_thread()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected Windows console cannot encode every player's name.
        sys.stdout.reconfigure(errors="replace")
    try:
        _execute(_parse((sys.argv[1:] if words is None else words) or ["app"]))
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except (LabError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
