"""The Every season page: run the seasons one by one, and show what they add up to."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...allstars.analysis import every_season
from ...allstars.analysis.every_season import BySeason, all_stars, hits_in_top, predict_season
from ...allstars.settings import AllStarSettings, SeasonsView
from ...charts.general import interval_chart, line_chart
from ...evaluation.intervals import COULD_BE_CHANCE
from ...evaluation.predictions import Predictions
from ...formats import counted, season_name
from ...models.hybrid import COMBINERS
from ...sources.cache import Dataset
from ..address import link
from ..charts import draw
from ..display import headline, link_table, plain_errors
from ..starting import QUEUE
from ..state import Form
from ..training import compute, is_asked_for


def seasons_one_by_one(
    dataset: Dataset, settings: AllStarSettings, seasons: Sequence[int], answer: DeltaGenerator
) -> BySeason | None:
    """Each season is its own job, so others get turns between them and finished ones are kept.

    None until the visitor has asked for it. The seasons so far are drawn in `answer`.
    """
    explanation = (
        "These results come from one run: its held-out season, and cross-validation on all the "
        "others, earlier and later. Training for each season takes about half a minute. Only then "
        "do we use your choice of seasons to train on."
    )
    view = Form(SeasonsView)
    every_model = settings.preset != "best" or view.value.every_model
    requests = {
        season: (dataset, settings.changed(holdout=season), every_model) for season in seasons
    }
    results = {
        season: found
        for season, arguments in requests.items()
        if (found := QUEUE.cached(predict_season, *arguments))
    }
    request = (dataset.version, settings, tuple(seasons))
    is_finished = view.value.one_by_one and len(results) == len(seasons)
    if not is_asked_for(
        "Train for each season",
        explanation,
        request,
        "Use cross-validation",
        is_finished=is_finished,
        on_press=lambda is_on: view.set(one_by_one=is_on or None),
    ):
        return None
    if settings.preset == "best":
        view.control("every_model")
    status, picture = answer.empty(), answer.empty()

    for season in [season for season in seasons if season not in results]:
        done = len(results)
        with status.container(), plain_errors():
            st.progress(done / len(seasons), f"{done} of {len(seasons)} seasons done")
            label = f"{season_name(season)}. "
            results[season] = compute(predict_season, *requests[season], label=label)
        if season not in results:
            break
        with picture.container():
            season_chart(results)
    else:
        status.empty()
    picture.empty()
    return results


def season_chart(results: BySeason) -> None:
    first = next(iter(results.values()))
    found = sum(hits_in_top(result, first.headline) for result in results.values())
    everyone = sum(map(all_stars, results.values()))
    headline(
        f"{first.models[first.headline]} found {found:,} of {everyone:,} All-Stars in "
        f"{counted(len(results), 'season')}"
    )
    simple = sum(hits_in_top(result, first.baseline) for result in results.values())
    st.markdown(
        "In each season it picks as many players as were really chosen. Simply picking the top "
        f"scorers finds {simple:,}."
    )
    draw(
        line_chart(
            every_season.scores_by_season(results, [first.headline, first.baseline]),
            "The share of each season's All-Stars found, while that season was held out",
            points=True,
        )
    )


def comparison(results: BySeason) -> None:
    season_chart(results)
    seasons = [result.without(*COMBINERS) for result in results.values()]
    first = seasons[0]
    st.caption(
        "This is the share of all real All-Stars that each model found, with 95% intervals. “Top "
        "k” lets it pick as many players as were really chosen, and “Top 40” lets it pick 40 a "
        "season. “Minus” shows how far a model is ahead of the one that is named."
    )
    link_table(every_season.scoreboard(seasons), "Every model's scores")
    differences = {
        name: every_season.share_found(seasons, model, minus=first.headline)
        for model, name in first.models.items()
        if model != first.headline
    }
    title = f"Each model minus {first.models[first.headline]}. {COULD_BE_CHANCE}"
    draw(interval_chart(differences, "Difference at top k", title))
    season_links(results)


def season_links(results: BySeason) -> None:
    def label(season: int, result: Predictions) -> str:
        found = hits_in_top(result, result.headline)
        return f"{season_name(season)} :gray[{found}/{all_stars(result)}]"

    with st.expander("Open a season in the Explorer"):
        row = st.container(horizontal=True, gap="xxsmall")
        for season, result in sorted(results.items()):
            row.page_link("app.py", label=label(season, result), query_params=link(holdout=season))
