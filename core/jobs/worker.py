"""A child process that runs jobs, so that training never holds the web server's interpreter.

Both directions carry pickles between our own two processes, and nothing else.
"""

import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from .. import ROOT, memory
from ..errors import LabError

LOW_PRIORITY = 10


class CancelledError(Exception):
    """Nobody is waiting for the job any more."""


def _send(stream: IO[bytes], message: Any) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


class Worker:
    """The server's handle on the child, which starts on first use and again after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], report: Callable[..., bool]
    ) -> bytes:
        """The pickled result. `report` gets each step of progress and says whether to go on."""
        if self._process is None or self._process.poll() is not None:
            self.stop()
            command = [sys.executable, "-c", "from core.jobs.worker import serve; serve()"]
            self._process = subprocess.Popen(
                command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        requests = cast(IO[bytes], self._process.stdin)
        replies = cast(IO[bytes], self._process.stdout)
        try:
            _send(requests, (function, arguments))
            while (reply := pickle.load(replies))[0] == "progress":
                _send(requests, report(*reply[1]))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            raise LabError("Training stopped unexpectedly, perhaps for lack of memory.") from None
        if reply[0] == "error":
            raise reply[1]
        return cast(bytes, reply[1])

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def serve() -> None:
    """Answer jobs until the server goes away."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if hasattr(os, "nice"):
        os.nice(LOW_PRIORITY)

    def progress(*step: Any) -> None:
        _send(replies, ("progress", step))
        if not pickle.load(requests):
            raise CancelledError

    def answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, Any]:
        try:
            return "result", pickle.dumps(function(*arguments, progress=progress))
        except (LabError, CancelledError) as error:
            return "error", error
        except (EOFError, BrokenPipeError):
            raise
        except Exception:
            return "error", RuntimeError(traceback.format_exc())

    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            _send(replies, answer(*pickle.load(requests)))
            gc.collect()
            memory.release()
