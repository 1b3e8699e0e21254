"""Tables that their publisher keeps up to date: for newer seasons, and in place of lost files."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import pandas as pd

from ...disk import write_atomically
from ...errors import DataUnavailableError, LabError
from ...formats import season_name
from ...progress import Progress, silent
from ...sources.cache import Tables, refreshed_path
from ...sources.catalog import mirror_folder, sources
from ...sources.download import download
from ...sources.fetch import fetch, fetch_all, sound_members
from .built_in import FIRST_SEASON, season_lines
from .league import LAST_USUAL_SEASON, NONE_RUNNING, assemble, read_league_tables
from .ranks import FULL_SCHEDULE

# One cancelled game must not keep a season running for ever.
FEWEST_GAMES_WHEN_OVER = FULL_SCHEDULE - 1
MOST_GAMES_APART = 12
PLAYER_FILES = ("Player Totals.csv", "Advanced.csv")


def stored() -> dict[str, bytes]:
    """The files of the last refresh; none if there was none, or they are damaged."""
    with suppress(OSError):
        content = refreshed_path().read_bytes()
        if set(sound_members(content)) == {source.name for source in sources("allstars-latest")}:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
    return {}


def refresh(built_in: Tables, progress: Progress = silent) -> None:
    """Fetch and check everything, then store it in one step. It never goes back in time."""
    wanted, reach = sources("allstars-latest"), _reach(built_in, stored())
    try:
        files = fetch_all(wanted, progress, download)
    except DataUnavailableError:
        files = {}
        with suppress(OSError):
            files = {s.name: (mirror_folder() / s.relative_path).read_bytes() for s in wanted}
        if _reach(built_in, files) <= reach:
            raise
    progress(1.0, "Checking the tables")
    newer = extend(built_in, files)
    if _progress_of(newer) < reach:
        raise DataUnavailableError("The publisher's tables are older than ours, so we keep ours.")
    # Whatever is stored must be known to build.
    try:
        assemble(newer)
    except (KeyError, TypeError, ValueError):
        raise DataUnavailableError(
            "The latest data has the wrong shape: its tables do not fit together."
        ) from None
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    try:
        refreshed_path().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(refreshed_path(), packed.getvalue())
    except OSError:
        raise LabError("The latest seasons cannot be kept: the cache is not writable.") from None


def _reach(built_in: Tables, files: Mapping[str, bytes]) -> tuple[float, ...]:
    """Empty, and so least of all, where the files are absent or unusable."""
    try:
        return _progress_of(extend(built_in, files)) if files else ()
    except DataUnavailableError:
        return ()


def _progress_of(tables: Tables) -> tuple[float, ...]:
    """Data is dated by its contents: its last season, that season's games, then its honours."""
    players = tables["players"]
    newest = players["season"].max()
    return newest, players.loc[players["season"] == newest, "games"].sum(), len(tables["honours"])


def _read(files: Mapping[str, bytes], first_season: int) -> Tables:
    try:
        players = (pd.read_csv(io.BytesIO(files[name])) for name in PLAYER_FILES)
        tables = {
            "players": season_lines(
                *(t[t["lg"].eq("NBA") & (t["season"] >= first_season)] for t in players)
            ),
            **read_league_tables(lambda name: pd.read_csv(io.BytesIO(files[name]))),
        }
        for name, table in tables.items():
            if not (table["season"] >= LAST_USUAL_SEASON).any():
                raise LabError(f"its {name} end before {LAST_USUAL_SEASON}.")
    except (LabError, AttributeError, KeyError, NameError, TypeError, ValueError) as error:
        fault = error if isinstance(error, LabError) else "a table lacks its usual columns."
        raise DataUnavailableError(f"The latest data has the wrong shape: {fault}") from None
    return tables


def usual_seasons(progress: Progress) -> Tables:
    """These tables have every season, so they can stand in for the usual files."""
    get = partial(fetch, has_shape=lambda content: b"season" in content[:200])
    tables = _read(stored() or fetch_all(sources("allstars-latest"), progress, get), FIRST_SEASON)
    return {**tables, "players": tables["players"].query("season <= @LAST_USUAL_SEASON")}


def extend(built_in: Tables, files: Mapping[str, bytes]) -> Tables:
    """Add the newer seasons. The built-in ones stay as they are, so results do not drift."""
    newest, tables = built_in["players"]["season"].max(), {}
    for name, newer in _read(files, LAST_USUAL_SEASON).items():
        # A draft has the year in which it was held, which is a year before its players' first.
        ours, last = built_in[name], LAST_USUAL_SEASON if name == "draft" else newest
        parts = [ours[ours["season"] <= last], newer[newer["season"] > last]]
        tables[name] = pd.concat(parts, ignore_index=True)
    tables["draft"] = tables["draft"].drop_duplicates("player_id")
    return tables | {"running": _unfinished(tables, newest)}


def _unfinished(tables: Tables, last_built_in: int) -> pd.DataFrame:
    """Newer seasons that cannot be trained on yet: still in play, or awaiting their honours."""
    players, teams, rows = tables["players"], tables["teams"], []
    honours = tables["honours"].groupby("season")[["all_star", "all_nba", "mvp_share"]].max() > 0
    for season, lines in players[players["season"] > last_built_in].groupby("season"):
        played = (teams["wins"] + teams["losses"])[teams["season"] == season]
        games = lines["games"].quantile(0.98)
        if played.empty or abs(played.median() - games) > MOST_GAMES_APART:
            raise DataUnavailableError(
                f"The players and standings of {season_name(season)} are from different days."
            )
        if season in honours.index and honours.loc[season].all():
            continue
        is_over = season < players["season"].max() or (
            played.min() >= FEWEST_GAMES_WHEN_OVER and played.median() >= FULL_SCHEDULE
        )
        rows.append([season, round(played.median()), is_over])
    return pd.DataFrame(rows, columns=list(NONE_RUNNING)).astype(NONE_RUNNING.dtypes)
