"""The tab that splits the cases by a column, and gives each group its scores and its threshold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import pandas as pd
import streamlit as st

from ...charts.colours import OUTCOME_COLOURS
from ...evaluation.by_group import FRACTIONS, RATES, Gap, Groups, describe_gap, largest_gap
from ...evaluation.cases import descriptions, held_out_groups, into_groups, splits_of
from ...evaluation.costs import Costs
from ...evaluation.metrics import NEVER_PICKED
from ...evaluation.predictions import Predictions
from ...evaluation.rule import Rule
from ...formats import counted
from ...memo import once_for_each
from ...runs.comparison import OperatingPoint
from ...views import View
from ..binding import bound_component, button
from ..browser import Large, component
from ..private_names import private_name
from ..state import Form, pairs, pairs_text
from ..training import compute_about
from .component import scale_data

SCRIPTS = ["outbox.js", "choice.js", "links.js", "large.js"]
SCRIPTS += ["panel/counting.js", "panel/scale.js", "panel/dots.js"]


def columns_offered(point: OperatingPoint) -> dict[str, Groups]:
    """Each column's groups, by its name in links."""
    run, predictions = point.run, point.run.predictions.largest_test_of(point.model)
    if point.model in (kept := _groups_by_model(run.predictions)):
        return kept[point.model]
    if run.cases:
        splits = compute_about(run, splits_of, run.cases, run.settings, predictions.keys)
    else:
        splits = splits_of(lambda _: descriptions(predictions), None, predictions.keys)
    is_cross_validated = predictions is not run.predictions
    kept[point.model] = {
        # A user's own headings stay out of links, and two tables' columns are two columns.
        name if run.recipe else private_name(f"{run.title}: {name}"): Groups(
            predictions, point.model, splits.members[name], is_cross_validated, label, name
        )
        for name, label in splits.names.items()
    }
    return kept[point.model]


@once_for_each
def _groups_by_model(_: Predictions) -> dict[str, dict[str, Groups]]:
    return {}


def _names_in_links(point: OperatingPoint, groups: Groups) -> list[str]:
    names = map(str, groups.members.cat.categories)
    return [quote(name, safe=" ") if point.run.recipe else private_name(name) for name in names]


def _places(view: View, names: list[str]) -> dict[str, str]:
    """By group. A link may also list a place for each group in turn, with no names."""
    listed = view.own_thresholds
    if len(listed) == len(names) and ":" not in listed[0]:
        return dict(zip(names, listed, strict=True))
    return pairs(listed)


def own_thresholds(point: OperatingPoint, view: View, groups: Groups) -> list[float | None]:
    """One for each group. It is None where the group follows the panel's threshold."""
    scale = groups.predictions.scale(groups.model)
    names = _names_in_links(point, groups)
    places = pd.to_numeric(pd.Series(_places(view, names)), errors="coerce").reindex(names)
    return [scale.at(place) if 0 <= place <= 1 else None for place in places]


def groups_on_screen(point: OperatingPoint, form: Form[Any]) -> tuple[Groups, list[float]] | None:
    """Those that the tab shows, or would show if it were opened, with their thresholds."""
    if not (offered := columns_offered(point)):
        return None
    key = form.value.split if form.value.split in offered else _usual(point, offered)
    form.belong(["own_thresholds"], key)
    own = own_thresholds(point, form.value, offered[key])
    return offered[key], [point.threshold if its_own is None else its_own for its_own in own]


def rule_on_screen(point: OperatingPoint, form: Form[Any]) -> Rule:
    view = form.value
    is_suggested = (
        not form.is_set("threshold") and point.run.usual_threshold(point.model) is not None
    )
    rule = Rule(point.threshold, at_most=view.at_most or None, is_suggested=is_suggested)
    if not (form.is_set_for_any("own_thresholds") and (on_screen := groups_on_screen(point, form))):
        return rule
    groups, each = on_screen
    names = groups.members.cat.categories
    own = {name: its for name, its in zip(names, each, strict=True) if its != point.threshold}
    return replace(rule, column=groups.column, group_thresholds=own)


def held_out_members(point: OperatingPoint, groups: Groups) -> pd.Series:
    """The group of each held-out case, and then of each unscored positive."""
    run = point.run
    if not groups.is_cross_validated:
        return groups.members
    keys = run.predictions.keys, groups.predictions.keys
    if not run.cases:
        return into_groups(run.predictions.table[groups.key], groups.predictions.table[groups.key])
    return compute_about(run, held_out_groups, run.cases, run.settings, keys, groups.key)


def _usual(point: OperatingPoint, offered: dict[str, Groups]) -> str:
    """A study's first column, or the one of a user's that has the fewest groups."""
    return min(offered, key=lambda key: 0 if point.run.recipe else offered[key].members.nunique())


def groups_panel(point: OperatingPoint, form: Form[View]) -> None:
    # Only the first drawing shows progress here, and the controls below must keep their place.
    with st.container():
        offered = columns_offered(point)
    if not offered:
        st.info("These cases have no other column to split them by.")
        return
    top_row = st.container(horizontal=True, vertical_alignment="bottom")
    with top_row:
        names = {key: groups.column for key, groups in offered.items()}
        key = form.choose("split", names, _usual(point, offered), width=320)
    form.belong(["own_thresholds"], key)
    groups = offered[key]
    scale, own = groups.predictions.scale(point.model), own_thresholds(point, form.value, groups)
    threshold = point.threshold
    each = [threshold if its_own is None else its_own for its_own in own]

    def use(thresholds: Sequence[float | None]) -> None:
        # A group that a filter has hidden keeps its threshold.
        names = _names_in_links(point, groups)
        places = _places(form.value, names)
        for name, its_own in zip(names, thresholds, strict=True):
            if its_own is not None:
                places[name] = str(scale.position_of(its_own))
        form.set(own_thresholds=pairs_text(places))

    with top_row:
        button("Give them equal recall", on_click=lambda: use(groups.for_equal_recall(threshold)))
        button("One threshold for all", on_click=form.reset, args=["own_thresholds"])
    table = groups.table(each)
    gap = largest_gap(table)
    st.markdown(f"**{describe_gap(table, gap)}**")

    def on_edit(edit: dict[str, Any]) -> None:
        use([edit["choice"].get(str(place)) for place in range(len(own))])

    data = {"now": _now(table, gap), "choice": dict(enumerate(own)), "threshold": threshold}
    lanes = component("groups", *SCRIPTS, "groups/groups.js")
    bound_component(lanes, form.key("groups"), _dots(groups).sent() | data, on_edit)
    # Below the sliders, so that they stay where the hand is.
    with st.container():
        if set(own) != {None}:
            costs = Costs(form.value.miss_cost, form.value.wrong_pick_cost)
            st.markdown(groups.price_of(each, threshold, costs))
    words = groups.predictions.words
    st.caption(
        f"These are the {groups.where}. In each group, the upper dots are the {words.positive}s. "
        f"The false positive rate is the share of the {words.negative}s who are wrongly picked. "
        "Under each rate is its 95% interval. Drag a group's slider to give it its own threshold."
    )


@once_for_each
def _dots(groups: Groups) -> Large:
    words, lanes = groups.predictions.words, []
    for name, cases in groups.cases.groupby("group"):
        scored, positives = cases[cases["score"] > NEVER_PICKED], cases["truth"].sum()
        lanes.append(
            {
                "name": name,
                "size": f"{counted(len(cases), words.case)}, {counted(positives, words.positive)}",
                "scores": scored["score"].tolist(),
                "truth": scored["truth"].astype(int).tolist(),
                "unscored": len(cases) - len(scored),
            }
        )
    scale = scale_data(groups.predictions.scale(groups.model))
    return Large(
        "groups", {"groups": lanes, "rates": RATES, "colours": OUTCOME_COLOURS, "scale": scale}
    )


def _now(table: pd.DataFrame, gap: Gap | None) -> list[dict[str, Any]]:
    """What the thresholds change in each group's line."""
    return [
        {
            "isSmall": row["too_small"],
            # How many cases count as one, which changes little during a drag.
            "likeness": [
                row[bottom] / row[f"{rate}_worth"] if row[bottom] else 1
                for rate, (_, bottom) in FRACTIONS.items()
            ],
            "gap": gap.rate if gap and name in (gap.lower, gap.higher) else "",
        }
        for name, row in table.to_dict("index").items()
    ]
