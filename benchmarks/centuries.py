"""Parsing Cricsheet's archive against json.loads alone, and its peak memory."""

import io
import json
import resource
import sys
import zipfile
from functools import partial

from core.centuries.archive import read_archive
from core.centuries.data import fetch_archive

from .harness import Verdicts, seconds


def main() -> None:
    verdicts, content = Verdicts(), fetch_archive()
    ours = seconds(lambda: read_archive(content))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        matches = (archive.read(name) for name in archive.namelist() if name.endswith(".json"))
        loads = sum(seconds(partial(json.loads, match)) for match in matches)
    verdicts.check(
        f"parsing {ours:.1f} s, {ours / loads:.1f} times json.loads (4)", ours < 4 * loads
    )
    verdicts.check(f"peak memory of the whole process {peak:.0f} MB (400)", peak < 400)
    verdicts.exit()


if __name__ == "__main__":
    main()
