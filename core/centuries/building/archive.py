"""Read Cricsheet's archive a match at a time, without unpacking it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from ...errors import DataUnavailableError
from ...progress import Progress, silent
from ...sources.cache import Tables
from ...sources.fetch import MOST_UNPACKED_BYTES, sound_members
from .scoring import STATE_COLUMNS, Scorecard, score_match

MOST_MATCH_BYTES = 5_000_000
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
)


def holds_matches(content: bytes) -> bool:
    return any(name.endswith(".json") for name in sound_members(content))


def read_archive(content: bytes, progress: Progress = silent) -> Tables:
    """The tables of `tabulate`, and `skipped`: each damaged match, with why."""
    skipped: dict[str, str] = {}

    def scorecards(archive: zipfile.ZipFile) -> Iterator[Scorecard]:
        members = [item for item in archive.infolist() if item.filename.endswith(".json")]
        if sum(item.file_size for item in members) > MOST_UNPACKED_BYTES:
            raise DataUnavailableError("The cricket archive unpacks to more than its limit.")
        for done, member in enumerate(members):
            if done % 50 == 0:
                progress(done / len(members), f"Scoring match {done + 1:,} of {len(members):,}")
            match_id = PurePosixPath(member.filename).stem
            if member.file_size > MOST_MATCH_BYTES:
                skipped[match_id] = "too large"
                continue
            try:
                yield score_match(match_id, json.loads(archive.read(member)))
            except DAMAGE:
                skipped[match_id] = "damaged"

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        tables = tabulate(scorecards(archive))
    faults = pd.DataFrame(skipped.items(), columns=["match_id", "fault"], dtype="str")
    return {**tables, "skipped": faults}


def tabulate(cards: Iterable[Scorecard]) -> Tables:
    """A state's `knock` becomes that knock's row in the table of knocks."""
    innings, knocks, states, owners = [], list[dict[str, object]](), [], []
    for card in cards:
        states.append(np.frombuffer(card.states, np.int16).reshape(-1, len(STATE_COLUMNS)))
        owners.append(states[-1][:, 0].astype(np.int32) + len(knocks))
        innings += card.innings
        knocks += card.knocks
    if not knocks:
        raise DataUnavailableError("The cricket archive holds no readable match.")
    balls = pd.DataFrame(np.vstack(states), columns=STATE_COLUMNS, copy=False)
    dated = {"date": "datetime64[us]"}
    return {
        "innings": pd.DataFrame(innings).astype(dated),
        "knocks": pd.DataFrame(knocks).astype(dated | {"target": "float64"}),
        "states": balls.assign(knock=np.concatenate(owners)),
    }
