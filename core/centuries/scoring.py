"""Score one Cricsheet match ball by ball."""

from array import array
from dataclasses import dataclass, field
from datetime import date
from typing import Any

FULL_INNINGS = 300
NOT_DISMISSALS = {"retired hurt", "retired not out"}
# One row for each ball a batter faces, as things stood just after it.
STATE_COLUMNS = (
    *("knock", "runs", "balls_faced", "boundary_runs", "is_out"),
    *("team_runs", "wickets", "balls_bowled", "partnership", "partner_runs"),
)


@dataclass
class Scorecard:
    innings: list[dict[str, Any]] = field(default_factory=list)
    knocks: list[dict[str, Any]] = field(default_factory=list)
    states: "array[int]" = field(default_factory=lambda: array("h"))


@dataclass(slots=True)
class _Batter:
    number: int
    runs: int = 0
    balls: int = 0
    boundary_runs: int = 0
    is_out: bool = False


def balls_in(overs: float) -> int:
    """40.2 overs are 242 balls."""
    return 6 * int(overs) + round(overs % 1 * 10)


def score_match(match_id: str, match: dict[str, Any]) -> Scorecard:
    """Super overs are left out. `knock` in the states counts from 0 within the match."""
    info, card = match["info"], Scorecard()
    played = [innings for innings in match["innings"] if not innings.get("super_over")]
    for number, innings in enumerate(played[:2]):
        (opponent,) = set(info["teams"]) - {innings["team"]}
        batters, totals = _score_innings(innings, len(card.knocks), card.states)
        sides = {
            "match_id": match_id,
            "date": date.fromisoformat(info["dates"][0]),
            "team": innings["team"],
            "opponent": opponent,
        }
        # A first innings is taken as full: how rain would later cut it was not known at the time.
        terms = _chase(innings, totals, card.innings[0]["runs"]) if number else (None, FULL_INNINGS)
        card.innings.append(sides | totals)
        card.knocks += [
            sides
            | {"batter_id": info["registry"]["people"][name], "batter": name, "position": position}
            | {"final_runs": batter.runs, "final_balls": batter.balls, "dismissed": batter.is_out}
            | dict(zip(("target", "innings_balls"), terms, strict=True))
            for position, (name, batter) in enumerate(batters.items(), start=1)
        ]
    return card


def _chase(innings: dict[str, Any], totals: dict[str, int], first_total: int) -> tuple[int, int]:
    """The target and the balls allowed, as the batters knew them."""
    if target := innings.get("target"):
        runs, balls = int(target["runs"]), balls_in(target.get("overs", 50))
        # A limit in mid-over, or a target long passed, is a par score set after rain ended play.
        set_afterwards = totals["balls"] == balls and (balls % 6 or totals["runs"] > runs + 6)
        if not set_afterwards:
            return runs, balls
    return first_total + 1, FULL_INNINGS


def _score_innings(
    innings: dict[str, Any], first_knock: int, states: "array[int]"
) -> tuple[dict[str, _Batter], dict[str, int]]:
    batters: dict[str, _Batter] = {}
    penalties = innings.get("penalty_runs", {})
    total, wickets, bowled, partnership = penalties.get("pre", 0), 0, 0, 0
    pair: tuple[_Batter, ...] = ()

    def arrive(name: str) -> _Batter:
        batters[name] = _Batter(first_knock + len(batters))
        return batters[name]

    for over in innings.get("overs", ()):
        # Counting from the over's number undoes an umpire's five- or seven-ball over.
        bowled = 6 * over["over"]
        end_of_over = bowled + 6
        for ball in over["deliveries"]:
            striker = batters.get(ball["batter"]) or arrive(ball["batter"])
            partner = batters.get(ball["non_striker"]) or arrive(ball["non_striker"])
            # A retirement may have no wicket entry, so any new face starts a partnership.
            if not pair or pair[0].number + pair[1].number != striker.number + partner.number:
                pair, partnership = (striker, partner), 0
            runs, extras = ball["runs"], ball.get("extras", ())
            total += runs["total"]
            partnership += runs["total"]
            partner_runs = partner.runs
            for wicket in ball.get("wickets", ()):
                leaver = batters.get(wicket["player_out"]) or arrive(wicket["player_out"])
                if wicket["kind"] not in NOT_DISMISSALS:
                    leaver.is_out, wickets = True, wickets + 1
                if leaver is partner:
                    partnership = partner_runs = 0
            if "wides" in extras:
                continue
            if "noballs" not in extras and bowled < end_of_over:
                bowled += 1
            striker.balls += 1
            striker.runs += runs["batter"]
            if runs["batter"] >= 4 and not runs.get("non_boundary"):
                striker.boundary_runs += runs["batter"]
            own = striker.number, striker.runs, striker.balls, striker.boundary_runs, striker.is_out
            states.extend((*own, total, wickets, bowled, partnership, partner_runs))
    return batters, {"runs": total + penalties.get("post", 0), "balls": bowled, "wickets": wickets}
