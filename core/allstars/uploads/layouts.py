"""Recognise a publisher's layout from a whole header, and say which statistic each heading is."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from ... import DATA_FOLDER
from ...tables.limits import Row
from ...tables.table import LONGEST_TEXT, Vocabulary, heading_key
from ..building.statistics import COUNTING

Headings = Mapping[str, list[str]]

_FILE = tomllib.loads((DATA_FOLDER / "layouts.toml").read_text(encoding="utf-8"))
# Every column that a heading can be taken for.
COLUMNS: tuple[str, ...] = tuple(_FILE["common"])


@dataclass(frozen=True)
class Meaning:
    column: str
    is_per_game: bool
    # Of two headings for one column, the lower is used.
    preference: int


@dataclass(frozen=True, eq=False)
class Layout:
    """One entry of data/layouts.toml, which explains the fields."""

    name: str
    marks: list[list[str]] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    columns: Headings = field(default_factory=dict)
    per_game: Headings = field(default_factory=dict)
    ignore: list[str] = field(default_factory=list)
    unheaded: str = ""
    refusal: str = ""

    def meaning(self, heading: str) -> Meaning | None:
        meanings, key = _meanings(self), _key(heading)
        starts = (known for known in meanings if known[-1] == "*" and key.startswith(known[:-1]))
        return meanings.get(key) or meanings.get(next(starts, ""))


LAYOUTS = [Layout(**entry) for entry in _FILE["layout"]]
PLAIN = Layout("")


def _key(heading: str) -> str:
    # Joining two tables in pandas or R marks the first one's columns with an x.
    return heading_key(heading[:LONGEST_TEXT].strip().removesuffix("_x").removesuffix(".x"))


def _spellings(layout: Layout) -> Iterator[tuple[Headings, bool]]:
    """Groups of headings, most preferred first, and whether they say "per game"."""
    common, endings = _FILE["common"], _FILE["per_game"]["endings"]
    yield layout.columns, False
    yield layout.per_game, True
    yield common, False
    yield _FILE["per_game"]["columns"], True
    yield (
        {name: [text + end for text in common[name] for end in endings] for name in COUNTING},
        True,
    )


@cache
def _meanings(layout: Layout) -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for group, is_per_game in _spellings(layout):
        for column, headings in group.items():
            for heading in headings:
                meanings.setdefault(_key(heading), Meaning(column, is_per_game, len(meanings)))
    ignored = set(map(_key, layout.ignore))
    return {key: meaning for key, meaning in meanings.items() if key not in ignored}


@cache
def header_words() -> Vocabulary:
    """Every heading that shows a row to be a header."""
    marks = {_key(mark) for layout in LAYOUTS for group in layout.marks for mark in group}
    columns = {key: meaning.column for key, meaning in _meanings(PLAIN).items()}
    joined = {f"{key}x": column for key, column in columns.items()}
    return joined | {key: key for key in marks} | columns


def layout_of(header: Row) -> Layout:
    keys = set(map(_key, header))
    for layout in LAYOUTS:
        has_marks = any(keys.issuperset(map(_key, group)) for group in layout.marks)
        if has_marks and keys.isdisjoint(map(_key, layout.lacks)):
            return layout
    return PLAIN


def labels(header: Row) -> list[str]:
    """A distinct name for each cell of a header, such as "MP" and "MP (2)"."""
    seen: Counter[str] = Counter()
    names = []
    for cell in header:
        name = " ".join(cell[:LONGEST_TEXT].split()) or "(no heading)"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def interpret(header: Row, corrected: Mapping[str, str]) -> list[str | None]:
    """The column under each heading. `corrected` gives some by label; "" there means none."""
    layout, names = layout_of(header), labels(header)
    meanings = [
        None if name in corrected else layout.meaning(cell)
        for name, cell in zip(names, header, strict=True)
    ]
    best: dict[str, Meaning] = {}
    for meaning in sorted(filter(None, meanings), key=lambda meaning: meaning.preference):
        best.setdefault(meaning.column, meaning)
    taken = {corrected[name] for name in names if name in corrected}
    columns = [
        meaning.column
        if meaning and meaning == best[meaning.column] and meaning.column not in taken
        else corrected.get(name) or None
        for name, meaning in zip(names, meanings, strict=True)
    ]
    if layout.unheaded and layout.unheaded not in columns:
        at = next((at for at, name in enumerate(columns) if name not in (None, "rank")), 0) - 1
        is_unheaded = not header[at].strip() or header[at].startswith("Unnamed")
        if at >= 0 and is_unheaded and names[at] not in corrected:
            columns[at] = layout.unheaded
    return columns


def unwanted_kind(title: str) -> str | None:
    """What a table is, where its title shows it to be of no use."""
    text = title.lower()
    for kind, words in _FILE["titles"].items():
        if any(word in text for word in words) and not ("playoff" in kind and "regular" in text):
            return str(kind)
    return None
