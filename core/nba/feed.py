"""The season in progress, from a daily feed. The newest good copy wins, by the dates inside it."""

import json
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from ..disk import cache_folder, digest, file_stamp, keep, keep_checked, read_checked
from ..errors import DataUnavailableError
from ..sources.cache import Dataset
from ..sources.catalog import Source, mirror_folder, sources
from ..sources.download import download_if_changed
from .feed_tables import cup_finals, read_box_scores, read_schedule
from .logs import LOGGED_SEASONS, as_game_lines, season_logs
from .players import by_espn_name

FRESH_SECONDS = 6 * 3600
RETRY_SECONDS = 600
# Seasons open in October; the schedule is out by September.
FIRST_MONTH = 9
READERS: dict[str, Callable[[bytes, int], pd.DataFrame]] = {
    "player_box": read_box_scores,
    "nba_schedule": read_schedule,
}

_updates: dict[int, threading.Thread] = {}
_starting = threading.Lock()
# Each file's last check and last download, for when the cache cannot be written.
_checks: dict[Path, dict[str, Any]] = {}
_downloads: dict[Path, bytes] = {}


def league_day() -> date:
    """The date on the west coast, so that a server's midnight does not end tonight's games."""
    return (datetime.now(UTC) - timedelta(hours=8)).date()


def current_season(today: date | None = None) -> int:
    today = today or league_day()
    return today.year + 1 if today.month >= FIRST_MONTH else today.year


def source_of(kind: str, season: int) -> Source:
    source = next(source for source in sources("feed") if f"/{kind}_" in source.name)
    return replace(source, name=f"{kind}_{season}.csv", url=source.url.format(year=season))


def load(season: int) -> Dataset | None:
    """Uses no network. `lines` are as in the logs; `box` has the feed's further columns too.

    `lines` and `box` are absent before opening night, and `schedule` where there is no copy.
    """
    return _load(season, *(_stamps(kind, season) for kind in READERS))


def newest_file(kind: str, season: int) -> bytes | None:
    """The best copy of one of READERS' files, as it was published."""
    return _newest(kind, season)[0]


def last_failure(season: int) -> str:
    """Why the newest box scores could not be had; blank if they could."""
    failure = str(_last_check(_cached_path("player_box", season)).get("failure", ""))
    return f"{_damage(season, _stamps('player_box', season))} {failure}".strip()


def update(season: int) -> None:
    """Ask for each file that was last checked over six hours ago. A failure is only noted."""
    if season <= LOGGED_SEASONS[-1]:
        return
    for kind in READERS:
        path = _cached_path(kind, season)
        check = _last_check(path)
        if not _is_due(check):
            continue
        validators = check.get("validators", {}) if _downloaded(kind, season) else {}
        try:
            content, new_validators = download_if_changed(source_of(kind, season), validators)
            if content is not None:
                _check_is_no_worse(kind, season, content)
                keep_checked(path, content)
                if read_checked(path) != content:
                    _downloads[path] = content
            check = {"validators": new_validators}
        except DataUnavailableError as error:
            check = {"validators": validators, "failure": str(error)}
        _checks[path] = check | {"at": time.time()}
        keep(path.with_suffix(".json"), json.dumps(_checks[path]).encode())


def update_in_background(season: int) -> threading.Thread:
    """One update serves every visitor who arrives while it lasts."""
    with _starting:
        if season not in _updates or not _updates[season].is_alive():
            _updates[season] = threading.Thread(target=update, args=(season,), daemon=True)
            _updates[season].start()
        return _updates[season]


def _cached_path(kind: str, season: int) -> Path:
    return cache_folder() / "feed" / f"{kind}-{season}.kept"


def _mirror_path(kind: str, season: int) -> Path:
    return mirror_folder() / source_of(kind, season).relative_path


def _last_check(path: Path) -> dict[str, Any]:
    checks = [_checks.get(path, {})]
    with suppress(OSError, ValueError, TypeError):
        checks.append(dict(json.loads(path.with_suffix(".json").read_bytes())))
    return max(checks, key=lambda check: check.get("at", 0))


def _is_due(check: dict[str, Any]) -> bool:
    wait = RETRY_SECONDS if "failure" in check else FRESH_SECONDS
    return not 0 <= time.time() - check.get("at", 0) < wait


def _stamps(kind: str, season: int) -> Hashable:
    """Changes whenever any copy of the file does."""
    path = _cached_path(kind, season)
    return file_stamp(path), file_stamp(_mirror_path(kind, season)), hash(_downloads.get(path))


def _downloaded(kind: str, season: int) -> list[bytes]:
    path = _cached_path(kind, season)
    return [content for content in (_downloads.get(path), read_checked(path)) if content]


@lru_cache(maxsize=4)
def _damage(season: int, stamps: Hashable) -> str:
    try:
        read_box_scores(_mirror_path("player_box", season).read_bytes(), season)
    except DataUnavailableError as error:
        return f"The mirror's copy of the feed is damaged. {error}"
    except OSError:
        pass  # A mirror need not have the feed.
    return ""


def _reach(table: pd.DataFrame) -> tuple[pd.Timestamp, int]:
    """The last day with a result, and how many rows have one."""
    played = table[table["is_played"]] if "is_played" in table else table
    return max([pd.Timestamp(0), *played["date"].nlargest(1)]), len(played)


def _newest(kind: str, season: int) -> tuple[bytes, pd.DataFrame] | tuple[None, None]:
    copies, readable = _downloaded(kind, season), []
    with suppress(OSError):
        copies.append(_mirror_path(kind, season).read_bytes())
    for content in copies:
        with suppress(DataUnavailableError):
            readable.append((content, READERS[kind](content, season)))
    return max(readable, key=lambda copy: _reach(copy[1]), default=(None, None))


def _check_is_no_worse(kind: str, season: int, content: bytes) -> None:
    new, old = READERS[kind](content, season), _newest(kind, season)[1]
    if old is None:
        return
    if _reach(new)[0] < _reach(old)[0]:
        raise DataUnavailableError(
            "The feed's new file is older than the last one, so we keep the last one."
        )
    # A schedule loses a game when one is called off.
    if _reach(new)[1] < _reach(old)[1] or len(new) < 0.98 * len(old):
        raise DataUnavailableError(
            "The feed's new file is shorter than the last one, so we keep the last one."
        )


@lru_cache(maxsize=2)
def _load(season: int, *stamps: Hashable) -> Dataset | None:
    box, schedule = (_newest(kind, season)[1] for kind in READERS)
    finals, tables = cup_finals(box, schedule), {}
    if schedule is not None:
        tables["schedule"] = schedule[~schedule["game_id"].isin(finals)].reset_index(drop=True)
    if box is not None and len(box := box[~box["game_id"].isin(finals)]):
        tables["box"] = _identified(box, season).reset_index(drop=True)
        tables["lines"] = as_game_lines(tables["box"])
    hashes = [pd.util.hash_pandas_object(table).to_numpy().tobytes() for table in tables.values()]
    return Dataset(f"feed-{season}", digest(*hashes), tables) if tables else None


def _identified(box: pd.DataFrame, season: int) -> pd.DataFrame:
    """The latest logs have ESPN's ids too. Anyone else goes by name, or keeps ESPN's id."""
    people = pd.concat(
        season_logs(year)[["source_id", "player_id", "player"]].drop_duplicates("source_id")
        for year in LOGGED_SEASONS[-3:]
    )
    people = people.drop_duplicates("source_id", keep="last").set_index("source_id")
    is_known = box["source_id"].isin(people.index)
    known = box[is_known].drop(columns="player").join(people, on="source_id")
    return pd.concat([known, by_espn_name(box[~is_known], season, taken=set(people["player_id"]))])
