import pytest

from core.nba.teams import team_code, teams_of


@pytest.mark.parametrize(
    ("text", "season", "code"),
    [
        ("BKN", 2024, "BRK"),
        ("NJN", 2024, "BRK"),
        ("CHA", 2010, "CHA"),
        ("CHA", 2020, "CHO"),
        ("Hornets", 2010, "NOH"),
        ("Boston Celtics* (1)", 2024, "BOS"),
        ("TOR", 1985, None),
    ],
)
def test_any_spelling_gives_that_seasons_code(text, season, code):
    assert team_code(text, season) == code


@pytest.mark.parametrize(
    ("season", "east", "west"), [(1980, 11, 11), (2004, 15, 14), (2026, 15, 15)]
)
def test_conference_sizes(season, east, west):
    assert teams_of(season)["conference"].value_counts().to_dict() == {"East": east, "West": west}
