"""One HTTP download, with timeouts, a size cap and bounded retries."""

import os
import time

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from ..errors import DataUnavailableError
from .catalog import Source

ATTEMPTS = 3
TIMEOUT_SECONDS = (5, 30)
DEADLINE_SECONDS = 600
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30
WORTH_RETRYING = {408, 429, 500, 502, 503, 504}


def download(source: Source) -> bytes:
    if os.environ.get("ALLSTAR_LAB_OFFLINE", "0") not in ("", "0"):
        raise DataUnavailableError(f"{source.name} has to be downloaded, and offline mode is on.")
    for attempt in range(ATTEMPTS):
        pause = FIRST_PAUSE_SECONDS * 2**attempt
        try:
            with requests.get(source.url, stream=True, timeout=TIMEOUT_SECONDS) as response:
                if response.ok:
                    return _read_body(response, source)
                reason = f"the server answered {response.status_code}"
                pause = _requested_pause(response) or pause
                if response.status_code not in WORTH_RETRYING or pause > LONGEST_PAUSE_SECONDS:
                    break
        except requests.exceptions.ChunkedEncodingError:
            reason = "the download was cut off"
        except requests.RequestException:
            reason = f"{source.relative_path.parts[0]} could not be reached"
        if attempt + 1 < ATTEMPTS:
            time.sleep(pause)
    raise DataUnavailableError(f"Could not download {source.name}: {reason}.")


def _requested_pause(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _read_body(response: requests.Response, source: Source) -> bytes:
    deadline = time.monotonic() + DEADLINE_SECONDS
    body = bytearray()
    for chunk in response.iter_content(1 << 16):
        if not body and chunk.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):
            raise DataUnavailableError(f"The server sent a web page in place of {source.name}.")
        body += chunk
        if len(body) > source.size_cap:
            raise DataUnavailableError(f"{source.name} is larger than {source.size_cap:,} bytes.")
        if time.monotonic() > deadline:
            raise DataUnavailableError(f"Downloading {source.name} took too long.")
    return bytes(body)
