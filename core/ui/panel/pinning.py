"""Pin a run, then see what the next one changes."""

from dataclasses import replace

import streamlit as st

from ...formats import counted, listed
from ...runs.comparison import Cut, changed_picks, changes, paired_change, side_by_side
from ..display import link_table

LONGEST_LIST = 30


def compare_panel(now: Cut) -> None:
    def pin() -> None:
        st.session_state[f"pinned:{now.run.study}"] = replace(now, run=now.run.without_models())

    st.button("Pin this run", icon=":material/push_pin:", on_click=pin)
    pinned: Cut | None = st.session_state.get(f"pinned:{now.run.study}")
    if not pinned or not (differences := changes(pinned, now)):
        st.caption(
            ("Pinned. Now" if pinned else "Pin a run, then")
            + " change a setting and train again, or move the threshold, to see what changes. "
            "A pin lasts until the page is reloaded."
        )
        if not pinned:
            return
    left, right = st.columns(2, gap="medium")
    with left:
        link_table(side_by_side(pinned, now), "The pinned run and this one")
        words = now.run.predictions.words
        if pinned.run.predictions.unscored or now.run.predictions.unscored:
            st.caption(
                f"{now.run.predictions.about_the_unscored(now.model, now.threshold)} Every real "
                f"{words.positive} counts here, so that a stricter filter cannot look better."
            )
    with right:
        if differences:
            st.markdown("**What changed**")
            st.text("\n".join(differences))
        if not (paired := paired_change(pinned, now)):
            st.markdown(
                f"The two runs share no {words.positive}s, so they cannot be compared case by "
                "case. A difference between them may come from the cases, not from the models."
            )
            return
        positives = counted(paired[0], words.positive)
        st.markdown(f"On the same {positives}, average precision changed by {paired[1]}.")
        titles = ("Newly picked", "No longer picked")
        for title, names in zip(titles, changed_picks(pinned, now), strict=True):
            if names:
                st.text(f"{title} ({len(names):,}): {listed(names, LONGEST_LIST, '; ')}")
