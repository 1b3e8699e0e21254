"""`python -m core` in a checkout, `allstar-lab` once installed."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import NoReturn

from . import malloc
from .errors import LabError
from .threads import use_one_thread

# The shell's statuses for the two signals.
INTERRUPTED, CLOSED_PIPE = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError(f"{message} (see {self.prog} --help)")


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="allstar-lab", description="With no command, opens the app.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # The other commands import every study, which the app would then do all over again.
    names = ["app"] if words[0] == "app" else import_module(".registry", __package__).COMMANDS
    for name in names:
        module = import_module(f".commands.{name}", __package__)
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.set_defaults(execute=module.execute)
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
    malloc.keep_small()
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
