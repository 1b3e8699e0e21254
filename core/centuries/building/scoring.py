"""Score one Cricsheet match ball by ball."""

from array import array
from dataclasses import dataclass, field
from datetime import date
from typing import Any

FULL_INNINGS, FULL_POWERPLAY = 300, 10
NOT_DISMISSALS = {"retired hurt", "retired not out"}
# One row for each ball a batter faces, as things stood just after it.
STATE_COLUMNS = (
    *("knock", "runs", "balls_faced", "boundary_runs", "is_out"),
    *("team_runs", "wickets", "balls_bowled", "partnership", "partner_runs"),
)
TERMS = ("target", "innings_balls", "is_unclear")
LEFT_AT = ("last_team_runs", "last_wickets", "last_balls_bowled")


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
    # How he left, and the team's runs, wickets and balls then. It need not be on a ball he faced.
    ending: str = "not out"
    left_at: tuple[int, int, int] = (0, 0, 0)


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
        terms = (
            _chase(innings, card.innings[0], info.get("outcome", {}))
            if number
            else _first_innings(innings, totals, played[1] if played[1:] else {})
        )
        card.innings.append(sides | totals)
        card.knocks += [
            sides
            | {"batter_id": info["registry"]["people"][name], "batter": name, "position": position}
            | {"final_runs": batter.runs, "final_balls": batter.balls, "dismissed": batter.is_out}
            | {"ending": batter.ending}
            | dict(zip(LEFT_AT, batter.left_at, strict=True))
            | dict(zip(TERMS, terms, strict=True))
            for position, (name, batter) in enumerate(batters.items(), start=1)
        ]
    return card


def _powerplay_overs(innings: dict[str, Any]) -> int:
    """The first powerplay is a fifth of an innings, so a short one shows a shortened match."""
    return next((int(play["to"]) + 1 for play in innings.get("powerplays", ())), FULL_POWERPLAY)


def _first_innings(
    innings: dict[str, Any], totals: dict[str, int], chase: dict[str, Any]
) -> tuple[None, int, bool]:
    """No target, the balls allowed, and whether it is unclear what the batters knew of those.

    Rain that came later was not known at the time, so most first innings count as full.
    """
    target, powerplay = chase.get("target", {}), _powerplay_overs(innings)
    balls = balls_in(target.get("overs", 50))
    is_short_for_both = (
        totals["balls"] <= balls < FULL_INNINGS and target.get("runs") == totals["runs"] + 1
    )
    if is_short_for_both and powerplay == _powerplay_overs(chase) < FULL_POWERPLAY:
        return None, balls, False
    return None, FULL_INNINGS, is_short_for_both or powerplay < FULL_POWERPLAY


def _chase(
    innings: dict[str, Any], first: dict[str, Any], outcome: dict[str, Any]
) -> tuple[int, int, bool]:
    """The target, the balls allowed, and whether rain revised them.

    Cricsheet gives only the last target, without the moment at which it was set. A revised one
    may lie in a ball's future, so it is never kept.
    """
    original, target = first["runs"] + 1, innings.get("target", {})
    runs, balls = int(target.get("runs", original)), balls_in(target.get("overs", 50))
    # A match shortened for both sides alike needs no rain rule, and its terms are known in time.
    was_cut = balls < FULL_INNINGS and (balls < first["balls"] or "method" in outcome)
    if runs != original or was_cut:
        return original, FULL_INNINGS, True
    return runs, balls, False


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
            if "wides" not in extras and "noballs" not in extras and bowled < end_of_over:
                bowled += 1
            striker.ending = partner.ending = "not out"
            for wicket in ball.get("wickets", ()):
                leaver = batters.get(wicket["player_out"]) or arrive(wicket["player_out"])
                if wicket["kind"] not in NOT_DISMISSALS:
                    leaver.is_out, wickets = True, wickets + 1
                leaver.ending, leaver.left_at = wicket["kind"], (total, wickets, bowled)
                if leaver is partner:
                    partnership = partner_runs = 0
            striker.left_at = partner.left_at = total, wickets, bowled
            if "wides" in extras:
                continue
            striker.balls += 1
            striker.runs += runs["batter"]
            if runs["batter"] >= 4 and not runs.get("non_boundary"):
                striker.boundary_runs += runs["batter"]
            own = striker.number, striker.runs, striker.balls, striker.boundary_runs, striker.is_out
            states.extend((*own, total, wickets, bowled, partnership, partner_runs))
    return batters, {"runs": total + penalties.get("post", 0), "balls": bowled, "wickets": wickets}
