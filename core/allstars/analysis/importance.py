"""Which features a model leans on."""

from collections.abc import Callable

import pandas as pd

from ...evaluation.importance import SHUFFLES, falls_when_shuffled
from ...evaluation.intervals import Interval
from ...models.conditions import training_conditions
from ...progress import Progress, part, silent
from ..features import FEATURE_NAMES, features_by_column
from ..reasons.figures import theme_of
from ..study import AllStarRun


@training_conditions()
def importance(
    run: AllStarRun, model: str, progress: Progress = silent
) -> dict[str, dict[str, Interval]]:
    """The fall in one model's held-out average precision when a theme or a feature is shuffled."""
    scorer, rows = run.scorer_of(model), run.scored_rows
    matrix, features = scorer.encoder.transform(rows), features_by_column(scorer.encoder)
    # Each copy counts as a season of its own, so that nobody competes with himself.
    copies = pd.concat((rows.assign(season=n) for n in range(SHUFFLES)), ignore_index=True)

    def falls(name_of: Callable[[str], str], report: Progress) -> dict[str, Interval]:
        names, truth = list(map(name_of, features)), run.predictions.truth
        return falls_when_shuffled(
            lambda mixed: scorer.scores(mixed, copies)[model], matrix, truth, names, report
        )

    return {
        "themes": falls(theme_of, part(progress, 0, 0.2)),
        "features": falls(FEATURE_NAMES.__getitem__, part(progress, 0.2, 1)),
    }
