"""A child process that runs jobs, so that training never holds the web server's interpreter.

Each job has a thread there, so a new job can start even while another is deep inside one long fit.
Both directions carry pickles between our own two processes, and nothing else.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
import uuid
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO, Any, cast

from .. import ROOT
from ..errors import LabError
from ..process import keep_small, release, use_one_thread

# Nearly every job needs these, so they are imported while the first is on its way.
LIBRARIES = ("pandas", "sklearn.ensemble", "sklearn.neural_network")
# A data set crosses in a few large pieces, and not in hundreds of small ones.
PIPE_BYTES = 2**20
BROKEN = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class CancelledError(Exception):
    """The job must stop: nobody is waiting for it any more, or it will start again later."""


class CrashError(LabError):
    """The worker died."""


class _Line:
    """One end of the two pipes. Each message belongs to one job, and goes to that job's inbox."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.incoming, self._outgoing, self._sending = incoming, outgoing, threading.Lock()
        self.inboxes: dict[str, SimpleQueue[Any]] = {}

    def send(self, job: str, kind: str, content: Any) -> None:
        with self._sending:
            pickle.dump((job, kind, content), self._outgoing, pickle.HIGHEST_PROTOCOL)
            self._outgoing.flush()


class Worker:
    """The server's handle on the child, which starts again after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    def start(self) -> _Line:
        with self._starting:
            if self._process is None or self._process.poll() is not None:
                try:
                    self._process = process = subprocess.Popen(
                        [sys.executable, "-c", f"from {__name__} import serve; serve()"],
                        cwd=ROOT,
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        pipesize=PIPE_BYTES,
                        # Ctrl-C is for the parent. The worker ends when its pipes close.
                        start_new_session=True,
                    )
                except OSError as error:
                    raise LabError(f"Training could not start: {error}. Try again.") from None
                self._line = _Line(cast(IO[bytes], process.stdout), cast(IO[bytes], process.stdin))
                threading.Thread(target=_listen, args=(process, self._line), daemon=True).start()
            return self._line

    def run(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        report: Callable[..., bool],
    ) -> bytes:
        """The pickled result. `report` gets the work done and each step. It says if we go on."""
        line, job = self.start(), uuid.uuid4().hex
        inbox = line.inboxes[job] = SimpleQueue()
        try:
            line.send(job, "start", (function, arguments))
            while (reply := inbox.get())[0] == "progress":
                line.send(job, "go on", report(*reply[1]))
        except BROKEN:
            reply = ("crash", None)
        except Exception:
            self.stop()  # Half of a message may have been sent.
            raise
        finally:
            del line.inboxes[job]
        if reply[0] == "crash":
            raise CrashError("Training stopped unexpectedly, perhaps for lack of memory.")
        if reply[0] == "error":
            raise reply[1]
        return cast(bytes, reply[1])

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()


def _listen(process: subprocess.Popen[bytes], line: _Line) -> None:
    with suppress(*BROKEN):
        while True:
            job, *message = pickle.load(line.incoming)
            line.inboxes.get(job, SimpleQueue()).put(message)
            del message
    with suppress(OSError), process:
        process.kill()
    for inbox in list(line.inboxes.values()):
        inbox.put(("crash", None))


def _answer(line: _Line, job: str) -> None:
    def progress(*step: Any) -> None:
        line.send(job, "progress", (time.thread_time(), step))
        if not line.inboxes[job].get():
            raise CancelledError

    def work(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            progress(0.0, "Starting")
            return "result", pickle.dumps(function(*arguments, progress=progress))
        except (LabError, CancelledError) as error:
            return "error", error.with_traceback(None)
        except Exception:
            return "error", RuntimeError(traceback.format_exc())

    reply = work(*line.inboxes[job].get())
    del line.inboxes[job]
    # Before the reply, because the next job's data follows it at once.
    gc.collect()
    release()
    with suppress(OSError):
        line.send(job, *reply)


def serve() -> None:
    """Answer jobs until the parent goes away."""
    # With PYTHONUNBUFFERED set, a write that a signal interrupts would lose the rest of its bytes.
    line = _Line(sys.stdin.buffer, os.fdopen(sys.stdout.fileno(), "wb"))
    sys.stdout = sys.stderr
    keep_small()
    use_one_thread()
    for library in LIBRARIES:
        import_module(library)
    # Jobs overlap, so the warnings that training ignores are set here once, for all of them.
    with import_module("..models.conditions", __package__).training_conditions():
        # What was imported stays, so collections need not look through it.
        gc.freeze()
        with suppress(KeyboardInterrupt, *BROKEN):
            while True:
                job, kind, content = pickle.load(line.incoming)
                line.inboxes.setdefault(job, SimpleQueue()).put(content)
                del content
                if kind == "start":
                    threading.Thread(target=_answer, args=(line, job), daemon=True).start()
        # An ordinary exit would complain of the closed pipe.
        os._exit(0)
