"""An invented season in the daily feed's layout: made-up players on the 30 real teams."""

import numpy as np
import pandas as pd

ESPN_TEAMS = [
    *("ATL", "BOS", "BKN", "CHA", "CHI", "CLE", "DAL", "DEN", "DET", "GS"),
    *("HOU", "IND", "LAC", "LAL", "MEM", "MIA", "MIL", "MIN", "NO", "NY"),
    *("OKC", "ORL", "PHI", "PHX", "POR", "SAC", "SA", "TOR", "UTAH", "WSH"),
]
FIRST_NAMES = ["Arlo", "Bram", "Cato", "Dov", "Enzo", "Finn", "Gus", "Hale"]
FIRST_ATHLETE_ID = 9_000_000
GAMES_A_DAY = 7
SCHEDULED_DAYS = 170


def feed_files(season=2027, days=20):
    """Box scores and schedule as CSV bytes. More days only add rows to the box scores."""
    return tuple(map(as_csv, feed_frames(season, days)))


def as_csv(table):
    return table.to_csv(index=False, na_rep="NA").encode()


def feed_frames(season=2027, days=20):
    """The season opens on 20 October. With no days played, the box scores are only a header."""
    lines, games = [], []
    for day in range(SCHEDULED_DAYS):
        date = pd.Timestamp(season - 1, 10, 20) + pd.Timedelta(days=day)
        # Teams take turns to rest, so all have played about as many games.
        playing = [ESPN_TEAMS[(2 * GAMES_A_DAY * day + n) % 30] for n in range(2 * GAMES_A_DAY)]
        pairs = np.random.default_rng([season, day]).permutation(playing).reshape(-1, 2).tolist()
        for number, (home, away) in enumerate(pairs):
            game_id = 500_000_000 + 100 * day + number
            box, game = invent_game(game_id, date, home, away, season, is_played=day < days)
            lines += box
            games.append(game)
    header = invent_game(0, date, home, away, season)[0][0]
    return pd.DataFrame(lines, columns=list(header)), pd.DataFrame(games)


def invent_game(game_id, date, home, away, season=2027, *, is_played=True, season_type=2):
    """Its box-score rows, and its row in the schedule."""
    shared = {"game_id": game_id, "season": season, "season_type": season_type}
    shared |= {"game_date": str(date)[:10], "game_date_time": f"{str(date)[:10]}T19:30:00Z"}
    lines, score = [], {home: 0, away: 0}
    if is_played:
        random = np.random.default_rng(game_id)
        sides = {team: [_line(team, n, random) for n in range(len(FIRST_NAMES))] for team in score}
        score = {team: sum(line["points"] for line in side) for team, side in sides.items()}
        if score[home] == score[away]:
            for figure in ("points", "free_throws_made", "free_throws_attempted"):
                sides[home][0][figure] += 1
            score[home] += 1
        for team, other in ((home, away), (away, home)):
            result = {
                "team_id": _number(team),
                "team_abbreviation": team,
                "home_away": "home" if team == home else "away",
                "team_winner": str(score[team] > score[other]).upper(),
                "team_score": score[team],
                "opponent_team_id": _number(other),
                "opponent_team_abbreviation": other,
                "opponent_team_score": score[other],
                "plus_minus": f"{(score[team] - score[other]) // 2:+d}",
            }
            lines += [shared | line | result for line in sides[team]]
    return lines, shared | {
        "home_abbreviation": home,
        "away_abbreviation": away,
        "home_score": score[home],
        "away_score": score[away],
        "status_type_completed": str(is_played).upper(),
        "neutral_site": "FALSE",
    }


def _number(team):
    return ESPN_TEAMS.index(team) if team in ESPN_TEAMS else len(ESPN_TEAMS) + len(team)


def _line(team, place, random):
    """The first on each roster is its star."""
    talent = (1.6 + _number(team) % 7 / 6) if place == 0 else 1.4 - 0.12 * place
    means = talent * np.array([3.5, 1.2, 2, 1, 3, 2.5, 0.7, 0.5, 1.2])
    twos, threes, free, offensive, defensive, assists, steals, blocks, lost = random.poisson(means)
    return {
        "athlete_id": FIRST_ATHLETE_ID + 10 * _number(team) + place,
        "athlete_display_name": f"{FIRST_NAMES[place]} {team.title()}wick",
        "athlete_position_abbreviation": "GFCGF"[(place + _number(team)) % 5],
        "minutes": 37 - 2 * place,
        "field_goals_made": twos + threes,
        "field_goals_attempted": 2 * (twos + threes) + 1,
        "three_point_field_goals_made": threes,
        "three_point_field_goals_attempted": 2 * threes + 1,
        "free_throws_made": free,
        "free_throws_attempted": free + place % 2,
        "offensive_rebounds": offensive,
        "defensive_rebounds": defensive,
        "rebounds": offensive + defensive,
        "assists": assists,
        "steals": steals,
        "blocks": blocks,
        "turnovers": lost,
        "fouls": 2,
        "points": 2 * twos + 3 * threes + free,
        "starter": str(place < 5).upper(),
        "did_not_play": "FALSE",
    }
