"""One HTTP download, with timeouts, a size cap and bounded retries."""

import os
import time
from functools import cache
from http import HTTPStatus
from typing import Any, Self
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError, InvalidHeader, MaxRetryError, ReadTimeoutError
from urllib3.util import Retry

from ..errors import DataUnavailableError
from .catalog import Source

ATTEMPTS = 3
TIMEOUT_SECONDS = (5, 15)
PATIENCE_SECONDS, SLOWEST_BYTES_A_SECOND = 15, 10_000
BACKOFF_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30
# For a server that asks us to slow down, and does not say for how long.
USUAL_PAUSE_SECONDS = 5
WORTH_RETRYING = {408, 429, 500, 502, 503, 504}
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}

RESUMES = "What has arrived is kept, and the next try goes on from there."

Headers = dict[str, str]

# When each host may be asked again. One refusal slows every download from it.
_quiet_until: dict[str | None, float] = {}


class ImpatientRetry(Retry):
    """Gives up at once when the server asks for a longer pause than a visitor would wait."""

    def parse_retry_after(self, retry_after: str) -> float:
        try:
            return super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0

    def get_retry_after(self, response: Any) -> float | None:
        is_limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
        return super().get_retry_after(response) or (USUAL_PAUSE_SECONDS if is_limited else None)

    def increment(self, *args: Any, **details: Any) -> Self:
        response = details.get("response")
        if response is not None and (pause := self.get_retry_after(response)):
            if pause > LONGEST_PAUSE_SECONDS:
                raise MaxRetryError(details["_pool"], response.url)
            _quiet_until[details["_pool"].host] = time.monotonic() + pause
        return super().increment(*args, **details)


@cache
def _session() -> requests.Session:
    """One for all downloads, so that they reuse its connections."""
    retry = ImpatientRetry(
        total=ATTEMPTS - 1,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=WORTH_RETRYING,
        # Hand back the last reply, so that its status can be named.
        raise_on_status=False,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def download(source: Source) -> bytes:
    return download_if_changed(source, {})[0] or b""


def download_if_changed(source: Source, validators: Headers) -> tuple[bytes | None, Headers]:
    """None where the file is as it was. Also gives the `validators` to send next time."""
    if os.environ.get("ALLSTAR_LAB_OFFLINE", "0") not in ("", "0"):
        raise failure(source, "offline mode is on.")
    # Retry's work ends when the headers arrive, so a body that breaks off is asked for again here.
    for _ in range(ATTEMPTS):
        with _open(source, validators) as response:
            if response.status_code == HTTPStatus.NOT_MODIFIED:
                return None, validators
            given = {
                ask: response.headers[name]
                for name, ask in VALIDATORS.items()
                if name in response.headers
            }
            try:
                return _read_body(response, source), given
            except HTTPError:
                continue
    raise failure(source, f"the download was cut off. {RESUMES}")


def _open(source: Source, headers: Headers) -> requests.Response:
    host = urlsplit(source.url).hostname
    if (pause := _quiet_until.get(host, 0) - time.monotonic()) > 0:
        time.sleep(pause)
    try:
        response = _session().get(source.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise failure(source, _why_unreached(error, host)) from None
    if not response.ok:
        response.close()
        raise failure(source, _why_refused(response.status_code))
    return response


def _why_unreached(error: requests.RequestException, host: str | None) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return (
            f"the certificate of {host} was not accepted. If your network inspects traffic, set "
            "`REQUESTS_CA_BUNDLE` to the file of its certificate."
        )
    if isinstance(error, requests.exceptions.ProxyError):
        return "the proxy could not be used. Check `HTTPS_PROXY`."
    if isinstance(getattr(error.args[0], "reason", None), ReadTimeoutError):
        return f"{host} is not answering. Try again later. {RESUMES}"
    return (
        f"{host} could not be reached. Check the network, or set `ALLSTAR_LAB_MIRROR` to a "
        "folder with a copy of the data."
    )


def _why_refused(status: int) -> str:
    answer = f"the server answered {status}"
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return (
            f"{answer}: too many requests came from your network's address. Try again in a few "
            f"minutes. {RESUMES} A class does better with one shared server or a mirror folder."
        )
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"{answer}, a fault on its side. Try again later. {RESUMES}"
    return f"{answer}."


def failure(source: Source, reason: str) -> DataUnavailableError:
    return DataUnavailableError(f"Could not download {source.name}: {reason} {source.advice}")


def _read_body(response: requests.Response, source: Source) -> bytes:
    start, body = time.monotonic(), bytearray()
    # Whatever has arrived. `iter_content` would wait for a whole block, however slowly it came.
    while chunk := response.raw.read1(1 << 16, decode_content=True):
        body += chunk
        if body[:100].lstrip().lower().startswith((b"<!doctype html", b"<html")):
            raise failure(source, "the server sent a web page in its place.")
        if len(body) > source.size_cap:
            raise failure(source, f"it is larger than {source.size_cap:,} bytes.")
        if time.monotonic() - start > PATIENCE_SECONDS + len(body) / SLOWEST_BYTES_A_SECOND:
            raise failure(source, f"the server is sending it too slowly. Try later. {RESUMES}")
    # With no length and no hash, only its last line shows that a table is whole.
    has_an_end = "Content-Length" in response.headers or response.raw.chunked or source.sha256
    if not has_an_end and source.name.endswith(".csv") and not body.endswith(b"\n"):
        raise HTTPError
    return bytes(body)
