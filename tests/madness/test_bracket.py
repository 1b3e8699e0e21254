from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from core.madness.bracket.drawing import HEADINGS, bracket_svg, printable_page, region_tables
from core.madness.bracket.odds import Draw, expected_score, picks_by_strength, pool_score

STRENGTH = np.random.default_rng(0).normal(size=66)
PLACES = np.array([*range(64), 1, 40])  # Two play-in games.
DRAW = Draw(PLACES, expit(STRENGTH[:, None] - STRENGTH))
WINNERS_BY_ROUND = [64, 32, 16, 8, 4, 2, 1]


def test_exact_odds_match_a_simulation():
    generator, runs = np.random.default_rng(1), 20_000

    def play(first, second):
        return np.where(generator.random(first.shape) < DRAW.beats[first, second], first, second)

    alive = np.tile(np.arange(64), (runs, 1))
    alive[:, [1, 40]] = play(alive[:, [1, 40]], np.array([64, 65]))
    for round_odds in DRAW.odds({}).T:
        assert np.bincount(alive.ravel(), minlength=66) / runs == pytest.approx(
            round_odds, abs=0.012
        )
        alive = play(alive[:, 0::2], alive[:, 1::2]) if alive.shape[1] > 1 else alive


@given(st.lists(st.tuples(st.integers(0, 65), st.integers(1, 6)), max_size=8))
def test_any_forced_picks_give_a_legal_bracket_that_keeps_them(wishes):
    forced = {}
    for team, wins in wishes:
        forced = DRAW.force(forced, team, wins)
        assert forced[team] == wins
    picks, odds = DRAW.best_picks(forced), DRAW.odds(forced)
    assert odds.sum(axis=0) == pytest.approx(WINNERS_BY_ROUND)
    for round_number, winners in enumerate(WINNERS_BY_ROUND):
        assert sorted(PLACES[picks >= round_number] >> round_number) == list(range(winners))
    assert all(picks[team] >= wins and odds[team, wins] == 1 for team, wins in forced.items())


def test_no_other_bracket_expects_more():
    odds, generator = DRAW.odds({}), np.random.default_rng(2)
    rivals = [
        picks_by_strength(PLACES, STRENGTH + generator.normal(0, 0.2, 66), {}) for _ in range(50)
    ]
    rivals += [DRAW.best_picks({team: 4}) for team in range(66)]
    best = expected_score(DRAW.best_picks({}), odds)
    assert best >= max(expected_score(picks, odds) for picks in rivals) - 1e-9


def test_pool_scores():
    picks = DRAW.best_picks({})
    assert pool_score(picks, picks) == 1920
    assert pool_score(np.array([3, 0]), np.array([2, 6])) == 30


def svg_texts(teams, picks):
    picture = ElementTree.fromstring(bracket_svg(teams, picks, "<Title>"))
    return ["".join(node.itertext()) for node in picture.findall(".//{*}text")]


def test_names_stay_text_in_every_layout():
    picks = DRAW.best_picks({0: 6})
    teams = pd.DataFrame(
        {"team": "<b>&\x01", "region": "<i>", "seed": 1, "place": PLACES, "wins": picks}
    )
    teams.loc[0, "wins"] = 5
    texts, tables = svg_texts(teams, picks), region_tables(teams, picks)
    assert (texts.count("<b>&"), texts.count("✓"), texts.count("✗")) == (127, 62, 1)
    assert (tables.count("&lt;b&gt;&amp;"), tables.count("✓"), tables.count("✗")) == (127, 62, 1)
    page = printable_page(teams, picks, "<b>")
    assert "✓" not in page and not any(tag in tables + page for tag in ("<b>", "<i>"))


@pytest.mark.parametrize("name", ["Duke", "Texas A&M-Corpus Christi Islanders", "W" * 40])
def test_the_sheet_has_a_title_a_name_line_headings_and_whole_names(name):
    teams = pd.DataFrame({"team": name, "region": "East", "seed": 1, "place": PLACES})
    texts = svg_texts(teams, DRAW.best_picks({}))
    assert {"<Title>", "Name", "East region", *HEADINGS} <= set(texts)
    assert texts.count(name) == 127
