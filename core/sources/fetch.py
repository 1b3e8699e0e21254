"""Verified files from the cache, then a mirror, then the publisher, then a second copy."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from ..disk import keep
from ..errors import DataUnavailableError
from ..progress import Progress, silent
from .catalog import Source, mirror_folder
from .download import download, failure

FILES_AT_A_TIME = 4

ShapeCheck = Callable[[bytes], bool]

MOST_UNPACKED_BYTES = 2_000_000_000


def _is_sound(source: Source, content: bytes, has_shape: ShapeCheck) -> bool:
    if source.sha256:
        return hashlib.sha256(content).hexdigest() == source.sha256
    return has_shape(content)


def at_hand(source: Source, has_shape: ShapeCheck = bool) -> bytes | None:
    for path in (source.cache_path, mirror_folder() / source.relative_path):
        with suppress(OSError):
            if _is_sound(source, content := path.read_bytes(), has_shape):
                return content
    return None


def fetch(source: Source, has_shape: ShapeCheck = bool) -> bytes:
    """`has_shape` stands in for the hash of a file that has none."""
    if content := at_hand(source, has_shape):
        return content
    errors = []
    for url in filter(None, (source.url, source.second_url)):
        try:
            content = download(replace(source, url=url))
        except DataUnavailableError as error:
            errors.append(error)
            continue
        if _is_sound(source, content, has_shape):
            keep(source.cache_path, content)
            return content
        fault = "SHA-256 hash" if source.sha256 else "shape"
        errors.append(failure(source, f"what arrived has the wrong {fault}."))
    raise errors[0]


def fetch_all(
    sources: Sequence[Source],
    progress: Progress = silent,
    get: Callable[[Source], bytes] = fetch,
) -> dict[str, bytes]:
    """Contents by name. The first failure cancels the files not yet started."""
    pool = ThreadPoolExecutor(FILES_AT_A_TIME)
    contents = {}
    try:
        for source, content in zip(sources, pool.map(get, sources), strict=True):
            contents[source.name] = content
            progress(len(contents) / len(sources), f"Got {len(contents)} of {len(sources)} files")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return contents


def sound_members(content: bytes) -> list[str]:
    """The names in an archive; none unless every member matches its checksum."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            is_too_large = sum(item.file_size for item in archive.infolist()) > MOST_UNPACKED_BYTES
            return [] if is_too_large or archive.testzip() else archive.namelist()
    except Exception:
        return []
