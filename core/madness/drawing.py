"""The bracket as a self-contained SVG picture."""

import re
from html import escape

import numpy as np
import pandas as pd

from .bracket import ROUNDS

COLUMN, BOX_WIDTH, ROW, BOX_HEIGHT = 152, 144, 26, 23
WIDTH, HEIGHT = 8 * COLUMN - (COLUMN - BOX_WIDTH), 32 * ROW + 34
LONGEST_NAME = 14
NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")
# Outcome: (light fill, dark fill, the mark that tells them apart without colour).
STYLES = {
    "open": ("#eef1f5", "#26313d", ""),
    "right": ("#c5e0f5", "#1d527d", "✓"),
    "wrong": ("#fbdca4", "#7a5200", "✗"),
}


def _corner(round_number: int, slot: int) -> tuple[float, float]:
    """Two regions down each side. The last rounds sit in the gaps of the two middle columns."""
    if round_number == ROUNDS:
        return (WIDTH - BOX_WIDTH) / 2, HEIGHT / 2 + 2 * ROW
    size = 1 << round_number
    is_right, line = divmod(slot * size, 32)
    column = min(round_number, 3)
    middle = line + size / 2
    # A strip between the upper and lower regions keeps them apart.
    top = (middle - 0.5) * ROW + 17 * (np.sign(middle - 16) + 1)
    return COLUMN * (7 - column if is_right else column), top


def bracket_svg(teams: pd.DataFrame, picks: np.ndarray, *, dark: bool = False) -> str:
    """Where `teams` has the real `wins`, each pick is marked right or wrong."""
    ink, paper = ("#e8edf2", "#10151c") if dark else ("#1b2430", "#ffffff")
    lines, boxes = [], []
    for team, picked in zip(teams.itertuples(), picks, strict=True):
        name = NOT_XML.sub("", team.team)
        name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        for round_number in range(picked + 1):
            x, y = _corner(round_number, team.place >> round_number)
            outcome = "open"
            if round_number and "wins" in teams:
                outcome = "right" if team.wins >= round_number else "wrong"
            fill, mark = STYLES[outcome][dark], STYLES[outcome][2]
            boxes.append(
                f'<g transform="translate({x:.0f} {y:.0f})">'
                f'<rect width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="4" fill="{fill}"/>'
                f'<text x="19" y="17" font-size="12" text-anchor="end">{team.seed}</text>'
                f'<text x="23" y="17">{escape(name)}</text>'
                f'<text x="{BOX_WIDTH - 13}" y="17" font-size="13">{mark}</text></g>'
            )
            if round_number < ROUNDS:
                next_x, next_y = _corner(round_number + 1, team.place >> round_number + 1)
                lines.append(
                    f"M{x + BOX_WIDTH / 2:.0f} {y + BOX_HEIGHT / 2:.0f}"
                    f"H{next_x + BOX_WIDTH / 2:.0f}V{next_y + BOX_HEIGHT / 2:.0f}"
                )
    for region, number in teams.groupby("region")["place"].min().floordiv(16).items():
        x, y = _corner(4, number)
        label = escape(NOT_XML.sub("", region)[:LONGEST_NAME])
        centre = x + BOX_WIDTH / 2 + (COLUMN if number >= 2 else -COLUMN)
        boxes.append(_caption(centre, y + 17, f"Region {label}"))
    x, y = _corner(ROUNDS, 0)
    boxes.append(_caption(x + BOX_WIDTH / 2, y + 2 * ROW - 8, "Champion"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="{ink}" '
        f'font-family="Arial, Helvetica, sans-serif" font-size="15.5">'
        f'<rect width="100%" height="100%" fill="{paper}"/>'
        f'<path d="{"".join(lines)}" fill="none" stroke="#8a949e"/>{"".join(boxes)}</svg>'
    )


def _caption(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="middle" font-weight="bold">{text}</text>'
