"""Draw a bracket: as an SVG picture, as a page to print, and as tables for a narrow screen."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Literal

import numpy as np
import pandas as pd

from .odds import ROUNDS, STAGES

# Where a team stands after no wins, one win, and so on.
HEADINGS = ("First round", *STAGES)
# They tell right picks from wrong ones without colour.
MARKS = {"open": "", "right": "✓", "wrong": "✗"}
NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")

Outcome = Literal["open", "right", "wrong"]

MARGIN, TOP, COLUMN, BOX_WIDTH, ROW, BOX_HEIGHT = 14, 82, 146, 140, 24, 22
# A strip between the upper and lower regions keeps them apart.
STRIP = 20
WIDTH = 2 * MARGIN + 7 * COLUMN + BOX_WIDTH
HEIGHT = TOP + 32 * ROW + STRIP + MARGIN
NAME_SIZE, SMALLEST_ON_ONE_LINE = 15, 10.5
# Outcome: (light fill, dark fill).
FILLS = {
    "open": ("#eef1f5", "#26313d"),
    "right": ("#c5e0f5", "#1d527d"),
    "wrong": ("#fbdca4", "#7a5200"),
}


@dataclass(frozen=True)
class Entry:
    seed: int
    name: str
    outcome: Outcome


def entries(teams: pd.DataFrame, picks: np.ndarray) -> dict[tuple[int, int], Entry]:
    """By (wins, slot). Where `teams` has the real `wins`, each pick is right or wrong."""
    lines = {}
    for team, picked in zip(teams.itertuples(), picks, strict=True):
        for wins in range(picked + 1):
            outcome: Outcome = "open"
            if wins > 0 and "wins" in teams:
                outcome = "right" if team.wins >= wins else "wrong"
            lines[wins, team.place >> wins] = Entry(team.seed, NOT_XML.sub("", team.team), outcome)
    return lines


def region_names(teams: pd.DataFrame) -> list[str]:
    """In the order of the draw."""
    regions = teams.groupby(teams["place"] // 16)["region"].first()
    return [f"{NOT_XML.sub('', region)} region" for region in regions]


def _corner(wins: int, slot: int) -> tuple[float, float]:
    """Two regions down each side. The last rounds sit in the gaps of the two middle columns."""
    if wins == ROUNDS:
        return (WIDTH - BOX_WIDTH) / 2, _corner(ROUNDS - 1, 0)[1] + 2.2 * ROW
    size = 2**wins
    is_right, line = divmod(slot * size, 32)
    column = 7 - min(wins, 3) if is_right else min(wins, 3)
    middle = line + size / 2
    top = TOP + (middle - 0.5) * ROW + STRIP * (np.sign(middle - 16) + 1) / 2
    return MARGIN + COLUMN * column, top


def _ems(text: str) -> float:
    """About how wide the text is in Arial, in font sizes."""
    width = 0.0
    for letter in text:
        if letter in "fijlrtI .,'-()":
            width += 0.3
        elif letter in "mwMW@" or ord(letter) > 0x2FF:
            width += 0.95
        else:
            width += 0.72 if letter.isupper() else 0.56
    return max(width, 1)


def _name(name: str, room: float) -> str:
    """A long name is set smaller, then on two lines. It is never cut."""
    lines, largest, words = {16: name}, NAME_SIZE, name.split()
    if room / _ems(name) < SMALLEST_ON_ONE_LINE and len(words) > 1:
        splits = [(" ".join(words[:n]) + " ", " ".join(words[n:])) for n in range(1, len(words))]
        upper, lower = min(splits, key=lambda halves: max(map(_ems, halves)))
        lines, largest = {10: upper, 20: lower}, 10
    size = min(largest, room / max(map(_ems, lines.values())))
    spans = "".join(f'<tspan x="21" y="{y}">{escape(line)}</tspan>' for y, line in lines.items())
    return f'<text font-size="{size:.1f}">{spans}</text>'


def _box(entry: Entry, x: float, y: float, dark: bool) -> str:
    light_fill, dark_fill = FILLS[entry.outcome]
    mark = MARKS[entry.outcome]
    return (
        f'<g transform="translate({x:.0f} {y:.0f})"><rect width="{BOX_WIDTH}" '
        f'height="{BOX_HEIGHT}" rx="4" fill="{dark_fill if dark else light_fill}"/>'
        f'<text x="17" y="16" font-size="12" text-anchor="end">{entry.seed}</text>'
        f"{_name(entry.name, BOX_WIDTH - (35 if mark else 24))}"
        f'<text x="{BOX_WIDTH - 13}" y="16" font-size="13">{mark}</text></g>'
    )


def _heading(text: str, x: float, y: float, paper: str) -> str:
    """Centred over a box at x, on a patch of paper that hides any line behind it."""
    size = min(14, 1.2 * BOX_WIDTH / _ems(text))
    return (
        f'<rect x="{x:.0f}" y="{y - 14:.0f}" width="{BOX_WIDTH}" height="18" fill="{paper}"/>'
        f'<text x="{x + BOX_WIDTH / 2:.0f}" y="{y:.0f}" font-size="{size:.1f}" '
        f'text-anchor="middle" font-weight="bold">{escape(text)}</text>'
    )


def bracket_svg(
    teams: pd.DataFrame, picks: np.ndarray, title: str = "Bracket", *, dark: bool = False
) -> str:
    ink, paper = ("#e8edf2", "#10151c") if dark else ("#1b2430", "#ffffff")
    lines, parts = [], []
    for (wins, slot), entry in entries(teams, picks).items():
        x, y = _corner(wins, slot)
        parts.append(_box(entry, x, y, dark))
        if wins < ROUNDS:
            next_x, next_y = _corner(wins + 1, slot // 2)
            lines.append(
                f"M{x + BOX_WIDTH / 2:.0f} {y + BOX_HEIGHT / 2:.0f}"
                f"H{next_x + BOX_WIDTH / 2:.0f}V{next_y + BOX_HEIGHT / 2:.0f}"
            )
        if wins >= 4:
            parts.append(_heading(HEADINGS[wins], x, y - 5, paper))
    for column, heading in enumerate([*HEADINGS[:4], *reversed(HEADINGS[:4])]):
        parts.append(_heading(heading, MARGIN + column * COLUMN, TOP - 10, paper))
    for number, region in enumerate(region_names(teams)):
        x, y = _corner(4, number)
        parts.append(_heading(region, x + COLUMN if number >= 2 else x - COLUMN, y + 16, paper))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="{ink}" '
        'font-family="Arial, Helvetica, sans-serif">'
        f'<rect width="100%" height="100%" fill="{paper}"/>'
        f'<text x="{MARGIN}" y="36" font-size="24" font-weight="bold">{escape(title)}</text>'
        f'<text x="{WIDTH - 320}" y="36" font-size="16" text-anchor="end">Name</text>'
        f'<path d="M{WIDTH - 312} 38H{WIDTH - MARGIN}" stroke="{ink}"/>'
        f'<path d="{"".join(lines)}" fill="none" stroke="#8a949e"/>{"".join(parts)}</svg>'
    )


def printable_page(teams: pd.DataFrame, picks: np.ndarray, title: str) -> str:
    """One landscape sheet, A4 or Letter, to hand in. It shows no results."""
    picture = bracket_svg(teams.drop(columns="wins", errors="ignore"), picks, title)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        "<style>@page {size: landscape; margin: 10mm} body {margin: 0} "
        "svg {display: block; width: 100%} @media print {svg {height: 186mm}}</style>"
        f"{picture}</html>"
    )


def region_tables(teams: pd.DataFrame, picks: np.ndarray) -> str:
    lines = entries(teams, picks)
    tables = [
        _table(region, lines, range(4), first_slot=16 * number, height=16)
        for number, region in enumerate(region_names(teams))
    ]
    tables.append(_table("The last rounds", lines, range(4, 7), first_slot=0, height=4))
    return "".join(tables)


def _table(
    title: str, lines: Mapping[tuple[int, int], Entry], rounds: range, first_slot: int, height: int
) -> str:
    """A column a round. Each winner's cell spans the two that it came from."""
    rows = ["".join(f"<th>{HEADINGS[wins]}</th>" for wins in rounds)]
    for slot in range(first_slot, first_slot + height):
        cells = []
        for column, wins in enumerate(rounds):
            span = 2**column
            if slot % span == 0:
                entry = lines[wins, slot // span]
                cells.append(
                    f'<td rowspan="{span}" class="{entry.outcome}"><small>{entry.seed}</small> '
                    f"{escape(entry.name)} {MARKS[entry.outcome]}</td>"
                )
        rows.append("".join(cells))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><caption>{escape(title)}</caption>{body}</table>"
