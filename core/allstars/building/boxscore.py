"""The arithmetic that ties a stat line together."""

import pandas as pd

from .statistics import SHOOTING


def derive_totals(lines: pd.DataFrame) -> pd.DataFrame:
    """Points, rebounds, field goals and percentages, from the parts that make them."""
    lines = lines.assign(
        field_goals=lines["twos"] + lines["threes"],
        field_goal_attempts=lines["two_attempts"] + lines["three_attempts"],
        rebounds=lines["offensive_rebounds"] + lines["defensive_rebounds"],
        points=2 * lines["twos"] + 3 * lines["threes"] + lines["free_throws"],
    )
    for column, (_, made, attempted) in SHOOTING.items():
        bonus = 0.5 * lines["threes"] if column == "effective_pct" else 0
        lines[column] = (lines[made] + bonus) / lines[attempted].where(lines[attempted] > 0)
    return lines
