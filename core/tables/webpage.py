"""The tables in a saved web page. No tree is built, so a page costs only what its cells do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from ..errors import LabError
from .limits import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_DEPTH,
    MAX_ROWS,
    MAX_SHEETS,
    Budget,
    Grid,
    Row,
    check,
)

MAX_TAGS = 2_500_000
MAX_TAG_LENGTH = 2_000_000
NOT_SHOWN = ("script", "style")


@dataclass
class _Table:
    title: str
    rows: list[Row] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    # The open cell's text so far, what follows it, and how many columns it spans.
    text: str | None = None
    ending: str = ""
    span: int = 1


class _Reader:
    """lxml calls these methods as it meets each part of the page."""

    def __init__(self, tables: list[_Table], budget: Budget) -> None:
        self._tables, self._budget = tables, budget
        self._open_tables: list[_Table] = []
        self._open_tags: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open_tags.append(tag)
        check(len(self._open_tags), MAX_DEPTH, "tags inside one another")
        if tag == "table" or (tag == "tr" and not self._open_tables):
            self._open_tables.append(_Table(attributes.get("id", "")[:200]))
            self._tables.append(self._open_tables[-1])
            check(len(self._tables), MAX_SHEETS, "tables")
        elif tag in ("td", "th", "caption") and self._open_tables:
            table, span = self._open_tables[-1], attributes.get("colspan", "")[:3]
            # Sports Reference hides the id here; its older CSV exports wrote Name\id.
            hidden_id = attributes.get("data-append-csv")
            table.text, table.ending = "", f"\\{hidden_id}" if hidden_id else ""
            table.span = min(int(span), MAX_COLUMNS) if span.isdecimal() else 1

    def data(self, text: str) -> None:
        if self._open_tables and self._open_tags and self._open_tags[-1] not in NOT_SHOWN:
            table = self._open_tables[-1]
            if table.text is not None:
                table.text += text if text.strip() else " "
                check(len(table.text), MAX_CELL_LENGTH, "characters in a cell")

    def end(self, tag: str) -> None:
        del self._open_tags[-1:]
        if not self._open_tables:
            return
        table = self._open_tables[-1]
        if tag == "table":
            self._open_tables.pop()
        elif tag == "tr":
            table.rows.append(self._budget.admit(table.row))
            table.row = []
        elif tag == "caption":
            table.title, table.text = f"{table.title} {table.text or ''}", None
        elif tag in ("td", "th") and table.text is not None:
            table.row += [table.text + table.ending, *[""] * (table.span - 1)]
            table.text = None
            check(len(table.row) - MAX_COLUMNS, MAX_COLUMNS, "columns")

    def comment(self, text: str) -> None:
        # Sports Reference keeps most of a page's tables in comments until a script needs them.
        if "<table" in text:
            _parse(text.replace("<!--", ""), self._tables, self._budget)

    def close(self) -> None:
        """lxml requires it."""


def _parse(text: str, tables: list[_Table], budget: Budget) -> None:
    parser = etree.HTMLParser(target=_Reader(tables, budget), encoding="utf-8", huge_tree=True)
    markup = text.encode(errors="replace")
    # In pieces, so that a refusal does not wait for the end of the page.
    for start in range(0, len(markup), 1 << 16):
        parser.feed(markup[start : start + (1 << 16)])
    parser.close()


def page_grids(text: str) -> list[Grid]:
    """A grid a table. Its first row holds the table's id and caption, where it has them."""
    check(text.count("<"), MAX_TAGS, "tags")
    lower = text.lower()
    check(lower.count("<tr>") + lower.count("<tr "), MAX_ROWS, "rows")
    if lower.rfind("<table") > lower.rfind("</table") and "</html" not in lower:
        raise LabError("The page is cut off inside a table. Save it again.")
    if re.search(f"<[a-z][^<>]{{{MAX_TAG_LENGTH}}}", lower):
        check(MAX_TAG_LENGTH + 1, MAX_TAG_LENGTH, "characters in a tag")
    del lower
    tables: list[_Table] = []
    try:
        _parse(text, tables, Budget())
    except etree.XMLSyntaxError:
        raise LabError("The file starts like a web page, but is not one.") from None
    grids: list[Grid] = []
    for table in filter(lambda table: table.rows, tables):
        caption = [[table.title.strip()]] if table.title.strip() else []
        grids.append(Grid(f"Table {len(grids) + 1}", caption + table.rows))
    if not grids:
        raise LabError("This is a web page with no table in it, perhaps a saved error page.")
    return grids
