import pytest

from core.allstars.splitting import passes_filters
from core.ui.starting import QUEUE
from tests.app.helpers import cards, control, in_url, link_of, press, table_of, text_of

PAGE = "pages/player.py"
WHAT_IF = {"player.section": "what-if"}


def sliders(app):
    return {slider.label: slider for slider in app.slider}


@pytest.fixture
def star(demo_seasons):
    """A top scorer of 1997-98 who played the season before too."""
    players = demo_seasons["players"]
    stayed = players["player_id"].isin(players.query("season == 1997")["player_id"])
    return players[stayed].query("season == 1998 and games > 60").nlargest(1, "points").iloc[0]


@pytest.mark.parametrize(
    ("section", "text"), [("why", "chance, and he was"), ("similar-seasons", "closest earlier")]
)
def test_each_section_opens(visit, section, text):
    app = visit(PAGE, {"player.section": section})
    assert text in text_of(app)
    has_the_preset = any("this preset" in button.label for button in app.sidebar.button)
    assert has_the_preset == (section == "why")


def test_a_link_opens_its_player_and_season(visit, star):
    app = visit(PAGE, {"player.id": star["player_id"], "holdout": "1997"})
    assert control(app, "player.id:demo").value == star["player_id"]
    assert control(app, "holdout").value == 1997


def test_a_player_opens_on_a_season_that_passes_the_filters(visit, demo_seasons, quick):
    players = demo_seasons["players"].dropna(subset="all_star")
    passing = players[passes_filters(players, quick())]
    failing = players.drop(index=passing.index).query("season == 1998")
    player_id = failing.loc[failing["player_id"].isin(passing["player_id"]), "player_id"].iloc[0]
    chosen = visit(PAGE)
    control(chosen, "player.id:demo").set_value(player_id).run()
    for app in (chosen, visit(PAGE, {"player.id": player_id})):
        assert "chance, and he was" in text_of(app) and "outside the training" not in text_of(app)
        assert control(app, "holdout").value == int(in_url(app, "holdout")) != 1998


def test_a_player_outside_the_filters_is_scored_in_every_season(visit, demo_seasons):
    players = demo_seasons["players"].dropna(subset="all_star")
    is_short = players.groupby("player_id")["season"].transform("size") == 2
    benched = players[is_short].nsmallest(1, "minutes").iloc[0]
    query = {"player.id": benched["player_id"], "holdout": str(benched["season"])}
    text = text_of(visit(PAGE, query))
    assert "The filters would remove him" in text and "chance, and he was not" in text
    app = visit(PAGE, query | {"player.section": "career"})
    assert list(table_of(app, "His seasons")["Probability"].ne("")).count(False) == 1
    press(app, "Train for his career")
    table = table_of(app, "His seasons")
    assert table["Probability"].ne("").sum() == 2 and "No" in set(table["Passes the filters"])


def test_a_season_he_did_not_play_changes_neither_choice(visit, demo_seasons):
    players = demo_seasons["players"]
    retired = players.groupby("player_id")["season"].max().idxmin()
    app = visit(PAGE, {"player.id": retired, "holdout": "2005"})
    assert "has no games for" in text_of(app) and "chance;" not in text_of(app)
    assert control(app, "holdout").value == 2005 and in_url(app, "holdout") == "2005"
    assert control(app, "player.id:demo").value == in_url(app, "player.id") == retired
    press(app, "Open his")
    assert "chance, and he was" in text_of(app)


def test_a_player_whom_the_data_lacks_stays_in_the_link(visit):
    app = visit(PAGE, {"player.id": "jordami01"})
    assert "is not in this data" in text_of(app)
    assert control(app, "player.id:demo").value == in_url(app, "player.id") == "jordami01"


def test_what_if_rescores_without_training(visit):
    app = visit(PAGE, WHAT_IF | {"preset": "best"})
    before, started = cards(app)["Probability"], QUEUE.started
    sliders(app)["Points"].set_value(2.0).run()
    assert float(cards(app)["Probability"].strip("<>%")) < float(before.strip("<>%"))
    assert QUEUE.started == started
    ranks = app.dataframe[0].value.set_index("Feature").loc["Points rank in conference"]
    assert ranks["Now"] > 50 and ranks["Really"] == round(ranks["Really"]) >= 1


@pytest.mark.parametrize(("preset", "is_shown"), [("paper", False), ("best", True)])
def test_the_team_slider_is_shown_only_where_it_is_used(visit, preset, is_shown):
    app = visit(PAGE, WHAT_IF | {"preset": preset})
    assert ("Team's winning share" in sliders(app)) == is_shown


def test_edits_stay_with_their_season(visit, star):
    query = WHAT_IF | {
        "player.id": star["player_id"],
        "holdout": "1998",
        "player.edits": "points:3",
    }
    app = visit(PAGE, query)
    assert sliders(app)["Points"].value == 3
    tied = dict(link_of(app))
    assert sliders(visit(PAGE, tied))["Points"].value == 3
    changed_elsewhere = visit(PAGE, tied | {"holdout": "1997"})
    control(app, "holdout").set_value(1997).run()
    for moved in (app, changed_elsewhere):
        assert sliders(moved)["Points"].value != 3
        control(moved, "holdout").set_value(1998).run()
        assert sliders(moved)["Points"].value == 3


def test_career_agrees_with_a_seasons_own_page_whoever_trained_first(visit, mirror):
    def career(**query):
        link = {"player.id": "castlst01", "player.section": "career", **query}
        return visit(PAGE, base=link | {"trees": "5", "rounds": "5", "epochs": "8"})

    def chance_in_2025(app):
        return table_of(app, "His seasons").set_index("Season").at["2024-25", "Probability"]

    # The same run, except that its last season does not follow the holdout.
    career(holdout="2026", last_season="2026")
    app = career(holdout="2026")
    press(app, "Train for his career")
    assert chance_in_2025(app) == chance_in_2025(career(holdout="2025"))
