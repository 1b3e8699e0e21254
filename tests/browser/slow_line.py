"""A proxy on loopback that delays everything, as a slow connection does."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue


def in_the_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class SlowLine:
    def __init__(self, listener, port):
        self.url = f"http://localhost:{listener.getsockname()[1]}"
        # The page loads at full speed. A test then sets this.
        self.round_trip = 0.0
        self._is_cut, self._connections = False, []
        in_the_background(self._accept, listener, port)

    @contextmanager
    def cut(self):
        self._is_cut = True
        self.close()
        yield
        self._is_cut = False

    def _accept(self, listener, port):
        with suppress(OSError):
            while True:
                browser = listener.accept()[0]
                if self._is_cut:
                    browser.close()
                    continue
                server = socket.create_connection(("localhost", port))
                self._connections += [browser, server]
                in_the_background(self._connect, browser, server)

    def _connect(self, browser, server):
        """A socket is closed only when no thread uses it. The next one may get its number."""
        with browser, server, ThreadPoolExecutor(4) as threads:
            for source, target in ((browser, server), (server, browser)):
                pieces = SimpleQueue()
                threads.submit(self._read, source, pieces)
                threads.submit(self._write, target, pieces)

    def _read(self, source, pieces):
        with suppress(OSError):
            while piece := source.recv(2**16):
                pieces.put((time.monotonic() + self.round_trip / 2, piece))
        pieces.put(None)

    def _write(self, target, pieces):
        with suppress(OSError):
            for due, piece in iter(pieces.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(piece)
        # Pass the end on, or the browser would send its next request down a dead connection.
        hang_up(target)

    def close(self):
        for connection in self._connections:
            hang_up(connection)


@contextmanager
def slow_line(server):
    listener = socket.create_server(("localhost", 0))
    with listener, closing(SlowLine(listener, server.port)) as line:
        yield line
