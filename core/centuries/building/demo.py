"""Simulated matches between invented sides, written the way Cricsheet writes them."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from ...sources.invented import invented_people, invented_words

MATCHES = 300
SIDES = invented_words(7, np.random.default_rng(1))
# The last side never plays Tests, which gives the first filter something to remove.
TEST_NATIONS = pd.Series(pd.Timestamp("1990-01-01"), SIDES[:-1])
SHOTS, SHOT_CHANCES = (0, 1, 2, 4, 6), (0.47, 0.35, 0.07, 0.09, 0.02)


def simulate(seed: int = 0) -> Iterator[tuple[str, dict[str, Any]]]:
    generator = np.random.default_rng(seed)
    people = invented_people(11 * len(SIDES), generator)
    squads = {side: people[11 * number :][:11] for number, side in enumerate(SIDES)}
    risks = np.tile(np.geomspace(0.014, 0.06, 11), len(SIDES)) * generator.lognormal(
        0, 0.3, len(people)
    )
    risk = dict(zip(people, risks, strict=True))
    for number in range(MATCHES):
        sides = [SIDES[at] for at in generator.permutation(len(SIDES))[:2]]
        first, total = _innings(squads[sides[0]], risk, np.inf, generator)
        second, _ = _innings(squads[sides[1]], risk, total + 1, generator)
        info = {
            "dates": [str(date(2004, 1, 10) + timedelta(24 * number))],
            "teams": sides,
            "registry": {"people": dict(zip(people, people, strict=True))},
        }
        innings = [{"team": sides[0], "overs": first}, {"team": sides[1], "overs": second}]
        yield f"demo{number}", {"info": info, "innings": innings}


def _innings(
    squad: list[str], risk: dict[str, float], target: float, generator: np.random.Generator
) -> tuple[list[dict[str, Any]], int]:
    striker, partner, *waiting = squad
    overs: list[dict[str, Any]] = []
    shots, dangers = generator.choice(SHOTS, 300, p=SHOT_CHANCES).tolist(), generator.random(300)
    total = 0
    for number, (shot, danger) in enumerate(zip(shots, dangers, strict=True)):
        if number % 6 == 0:
            overs.append({"over": number // 6, "deliveries": []})
            striker, partner = partner, striker
        is_out = danger < risk[striker]
        runs = 0 if is_out else shot
        ball = {"batter": striker, "non_striker": partner, "runs": {"batter": runs, "total": runs}}
        wickets = [{"player_out": striker, "kind": "bowled"}] if is_out else []
        overs[-1]["deliveries"].append(ball | {"wickets": wickets})
        total += runs
        if total >= target or (is_out and not waiting):
            break
        if is_out:
            striker = waiting.pop(0)
        elif runs % 2:
            striker, partner = partner, striker
    return overs, total
