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
from importlib import import_module
from typing import IO, Any, cast

from .. import ROOT, malloc
from ..errors import LabError
from ..shelf import FITS, Shelf

# Nearly every job needs these, so they are imported while the first is on its way.
LIBRARIES = ("pandas", "sklearn.ensemble", "sklearn.neural_network")


class CancelledError(Exception):
    """Nobody is waiting for the job any more."""


def _send(stream: IO[bytes], message: Any) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


class Worker:
    """The server's handle on the child, which starts again after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve()"],
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Ctrl-C is for the parent. The worker ends when its pipes close.
                start_new_session=True,
            )
        return self._process

    def run(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        report: Callable[..., bool],
        fits: Shelf | None = None,
    ) -> bytes:
        """The pickled result. `report` gets each step of progress and says whether to go on.

        Before it answers, `report` may `run` another job.
        """
        process = self.start()
        requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            _send(requests, (function, arguments, fits))
            while (reply := pickle.load(replies))[0] == "progress":
                _send(requests, report(*reply[1]))
        # A ValueError is a pipe that was closed when that other job crashed.
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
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
    """Answer jobs until the parent goes away."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    malloc.keep_small()

    def progress(*step: Any) -> None:
        _send(replies, ("progress", step))
        while not isinstance(reply := pickle.load(requests), bool):
            _send(replies, answer(*reply))
        if not reply:
            raise CancelledError

    def answer(
        function: Callable[..., Any], arguments: tuple[Any, ...], fits: Shelf | None
    ) -> tuple[str, Any]:
        outer = FITS.set(fits)
        try:
            return "result", pickle.dumps(function(*arguments, progress=progress))
        except (LabError, CancelledError) as error:
            return "error", error
        except (EOFError, BrokenPipeError):
            raise
        except Exception:
            return "error", RuntimeError(traceback.format_exc())
        finally:
            FITS.reset(outer)

    for library in LIBRARIES:
        import_module(library)
    # What was imported stays, so collections need not look through it.
    gc.freeze()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        while True:
            _send(replies, answer(*pickle.load(requests)))
            gc.collect()
            malloc.release()
    # An ordinary exit would complain of the closed pipe.
    os._exit(0)
