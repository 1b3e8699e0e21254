"""A seeded random walk: the controls, the link and the result agree after every step."""

import os
import random
import re
from functools import partial

import pytest

from core.allstars.settings import AllStarSettings
from core.centuries.settings import CenturySettings
from core.games.settings import GameSettings
from core.madness.settings import MadnessSettings
from core.studies import LINKED_SETTINGS, PAGES
from tests.browser.screen import (
    controls_of,
    eventually,
    features_on,
    go_to,
    link_of,
    load,
    screen_of,
    settle,
)

START = (
    "/?data=demo&holdout=2003&trees=5&rounds=5&epochs=8&boosting_rounds=10&folds=2"
    "&seasons.since=2002&games.data=demo&games.trees=10&madness.data=demo&madness.epochs=8"
    "&centuries.data=demo"
)
STUDIES = {
    "Explorer": AllStarSettings,
    "Games": GameSettings,
    "Madness": MadnessSettings,
    "Cricket": CenturySettings,
}
STEPS_A_PAGE = 3
IS_UNFOLDED = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return [...document.querySelectorAll("details")].every((part) => !part.getAnimations().length);
}"""
# Choosing a player also chooses a season for him, so that list is not among these.
REVERSIBLE = {
    "list": ".stSelectbox:not([class*=st-key-control-player-id] *) input:enabled",
    "switch": ".stCheckbox label [data-testid=stMarkdownContainer]",
    "segment": "[data-variant=segmented_control][aria-checked=false]",
    "tab": "[role=tab][aria-selected=false]",
}
CHOSEN_BESIDE_IT = """(item) => item.closest("[role=tablist], .stButtonGroup")
  ?.querySelector("[aria-selected=true], [aria-checked=true]") ?? item"""
CHOICES = {
    "": "&features=points,assists&min_games=30&tab=groups&own_thresholds=Guards:0.2",
    "race": "&race.date=2003-01-10&race.section=what-if&race.edits=points:30",
    "games": "&games.train_from=2000&games.section=accuracy",
    "madness": "&madness.forced=field:demo2019,5:4",
    "centuries": "&centuries.section=replay&centuries.ball=9",
}
# Until the link has these, their controls show the newest match's day and the suggested threshold.
FROM_THE_DATA = {"centuries.last_date", "own.threshold"}
SLOW_TABS = re.compile("Seven classifiers|Every tournament|answer key")


def controls_match_the_link(page):
    link, shown = link_of(page), controls_of(page)
    for kind in LINKED_SETTINGS:
        settings = kind.from_query(link)
        for name, spec in kind.specs().items():
            texts = shown.get(f"control-{kind.prefix}{name}".replace(".", "-"))
            value = getattr(settings, name)
            # Lists of players or teams, and ranges, are checked against a fresh tab.
            if texts is None or spec.default == "" or name in ("since", "train_from", "page"):
                continue
            if kind.prefix + name in FROM_THE_DATA - set(link):
                continue
            if isinstance(value, float):
                assert float(texts[0]) == pytest.approx(value), name
            elif value or spec.default:
                text = ", ".join(texts).split(" (")[0]
                assert (text or "none") == spec.describe(value), name
    if ticked := features_on(page):
        kind = GameSettings if "control-games-preset" in shown else AllStarSettings
        names = kind.specs()["features"].choices
        assert sorted(ticked) == sorted(names[key] for key in kind.from_query(link).features)


def result_matches_the_link(page):
    link, kind = link_of(page), STUDIES.get(page.title().split(" · ")[0])
    if kind and not page.locator(".st-key-outdated").count():
        text = page.get_by_test_id("stMain").inner_text()
        assert set(re.findall(r"· (?:random )?seed (\d+)", text)) <= {
            str(kind.from_query(link).seed)
        }


class Walker:
    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        self.kinds_used = set()

    def any_of(self, selector):
        found = self.page.locator(selector).filter(visible=True, has_not_text=SLOW_TABS)
        return found.nth(self.random.randrange(found.count())) if found.count() else None

    def slide(self, thumb):
        if thumb.get_attribute("min") == thumb.get_attribute("max"):
            return
        is_low = thumb.input_value() == thumb.get_attribute("min")
        settle(self.page, partial(thumb.press, "ArrowRight" if is_low else "ArrowLeft"))

    def choose(self, box):
        box.click()
        self.page.get_by_role("option").first.wait_for()
        others = self.page.locator("[role=option][aria-selected=false]")
        if others.count():
            settle(self.page, others.nth(self.random.randrange(min(others.count(), 4))).click)
        else:
            box.press("Escape")

    def type_in(self, box):
        box.fill("an" if box.input_value() != "an" else "or")
        settle(self.page, partial(box.press, "Enter"))

    def step_number(self, box):
        is_high = box.input_value() == box.get_attribute("max")
        settle(self.page, partial(box.press, "ArrowDown" if is_high else "ArrowUp"))

    def step_date(self, part):
        # The date is sent on a click elsewhere.
        settle(self.page, lambda: (part.press("ArrowUp"), self.page.locator("h1").click()))

    def actions(self):
        """Each kind of control: where to find one that can change, and how to change it."""

        def click(item):
            settle(self.page, item.click)

        return {
            "slider": (".stSlider input:enabled", self.slide),
            "list": (".stSelectbox input:enabled", self.choose),
            "switch": (".stCheckbox label [data-testid=stMarkdownContainer]", click),
            "segment": ("[data-variant=segmented_control][aria-checked=false]", click),
            "pill": ("[data-variant=pills]:not([role=radio][aria-checked=true])", click),
            "feature": (".picker .features button", click),
            "idea": (".ideas .idea", click),
            "number": (".stNumberInput input", self.step_number),
            # A name and a secret word stay out of the link on purpose.
            "text": ("[class*=st-key-control] .stTextInput input", self.type_in),
            "date": (".stDateInput [role=spinbutton][data-type=day]", self.step_date),
            "tab": ("[role=tab][aria-selected=false]", click),
            "threshold": (".panel input", self.slide),
            "model": (".panel [aria-pressed=false]", click),
            "train": (".st-key-train button", click),
        }

    def act(self, only_untried=False):
        folded = self.page.locator("details:not([open]) > summary")
        folded.evaluate_all("(summaries) => summaries.forEach((summary) => summary.click())")
        groups = self.page.locator(".picker .heading[aria-expanded=false]")
        groups.evaluate_all("(headings) => headings.forEach((heading) => heading.click())")
        # While a section unfolds, its controls move, and a click can miss them.
        eventually(self.page, self.is_unfolded)
        actions = self.actions()
        kinds = self.random.sample(list(actions), len(actions))
        # Kinds not yet met come first, so that a short walk meets them all.
        for kind in sorted(kinds, key=self.kinds_used.__contains__):
            selector, change = actions[kind]
            if only_untried and kind in self.kinds_used:
                break
            if item := self.any_of(selector):
                self.kinds_used.add(kind)
                print(
                    self.page.title(), kind, item.get_attribute("aria-label") or item.inner_text()
                )
                self.step(partial(change, item))
                return True
        return False

    def there_and_back(self):
        """Change one control and change it back. False if the page has none that can be."""
        page, kinds = self.page, list(REVERSIBLE)
        self.random.shuffle(kinds)
        for kind in kinds:
            if item := self.any_of(REVERSIBLE[kind]):
                break
        else:
            return False
        link, screen, item = link_of(page), screen_of(page), item.element_handle()
        print(page.title(), "there and back:", kind, item.get_attribute("aria-label"))
        if kind == "list":
            chosen = item.input_value()
            self.choose(item)
            if item.input_value() != chosen:
                item.fill(chosen)
                settle(page, page.get_by_role("option", name=chosen, exact=True).click)
        else:
            earlier = item.evaluate_handle(CHOSEN_BESIDE_IT).as_element()
            settle(page, item.click)
            settle(page, earlier.click)
        self.expect_screen(page, screen)
        assert link.items() <= link_of(page).items()
        return True

    def is_unfolded(self):
        assert self.page.evaluate(IS_UNFOLDED)

    def step(self, action):
        """One action adds one history entry, and Back and Forward cross it."""
        page = self.page
        before, entry = screen_of(page), page.evaluate("navigation.currentEntry.key")
        action()
        self.check()
        after = screen_of(page)
        # A browser keeps only the newest fifty entries, so their places shift.
        keys = page.evaluate("navigation.entries().map(({ key }) => key)")
        added = page.evaluate("navigation.currentEntry.index") - keys.index(entry)
        assert added == 1 or (added, after) == (0, before)
        if added and self.random.random() < 0.3:
            for direction, expected in (("back", before), ("forward", after)):
                settle(page, lambda direction=direction: page.evaluate(f"history.{direction}()"))
                self.expect_screen(page, expected)

    def expect_screen(self, page, expected):
        def matches():
            assert screen_of(page) == expected

        eventually(page, matches)

    def check(self):
        eventually(self.page, lambda: controls_match_the_link(self.page))
        eventually(self.page, lambda: result_matches_the_link(self.page))
        assert not self.page.get_by_test_id("stException").count()

    def check_a_copied_link(self):
        # Settings that cannot be trained keep the last result, which a link does not hold.
        if self.page.locator(".st-key-outdated").count():
            settle(self.page, self.page.get_by_role("button", name="Undo").click)
        if self.random.random() < 0.5:
            # It is closed at once, because a tab behind another draws only once a second.
            with self.page.context.new_page() as stranger:
                load(stranger, self.page.evaluate("location.href"))
                self.expect_screen(stranger, screen_of(self.page))
        else:
            before = screen_of(self.page)
            settle(self.page, self.page.reload)
            self.expect_screen(self.page, before)


def test_controls_link_and_result_agree(page, server):
    walker, names = (
        Walker(page, int(os.environ.get("WALK_SEED", "0"))),
        [page.label for page in PAGES.values()],
    )
    load(page, server.url + START)
    for name in [*walker.random.sample(names[1:], len(names) - 1), names[0]]:
        walker.step(lambda name=name: go_to(page, name))
        if name == "Your data":
            continue  # Choices about a table name its columns, so they stay out of the link.
        for _ in range(STEPS_A_PAGE):
            walker.act()
        # Stay for as long as the page has a kind of control that has not been tried.
        while walker.act(only_untried=True):
            pass
        walker.check_a_copied_link()
    assert walker.kinds_used == set(walker.actions())


@pytest.mark.parametrize("path", CHOICES)
def test_every_choice_outlasts_another_action_and_its_reversal(page, server, path):
    walker = Walker(page, int(os.environ.get("WALK_SEED", "0")))
    load(page, f"{server.url}/{path}{START.removeprefix('/')}{CHOICES[path]}")
    for _ in range(4):
        assert walker.there_and_back()
