"""Which features a model leans on."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ...evaluation.fitting import training_conditions
from ...evaluation.intervals import Interval, mean_interval
from ...evaluation.metrics import Ranking
from ...progress import Progress, part, silent
from ..features import FEATURE_NAMES, features_by_column
from ..models import BASELINE
from ..reasons.figures import theme_of
from ..study import AllStarRun

SHUFFLES = 10


@training_conditions()
def importance(
    run: AllStarRun, model: str, progress: Progress = silent
) -> dict[str, dict[str, Interval]]:
    """The fall in one model's held-out average precision when a theme or a feature is shuffled."""
    scorer, truth, rows = run.scorer_of(model), run.predictions.truth, run.scored_rows
    features = ("points",) if model == BASELINE else run.settings.features
    generator = np.random.default_rng(run.settings.seed)
    # All the shuffles are scored at once, on copies of the season laid end to end.
    copies = pd.concat([rows] * SHUFFLES, ignore_index=True)
    matrix = scorer.encoder.transform(copies)
    column_features = features_by_column(scorer.encoder)
    # Each copy counts as a season of its own, so that nobody competes with himself.
    copies["season"] = np.repeat(range(SHUFFLES), len(rows))

    def precisions(shuffled: list[str]) -> np.ndarray:
        order = np.concatenate([generator.permutation(len(rows)) for _ in range(SHUFFLES)])
        mixed = np.where(np.isin(column_features, shuffled), matrix[order], matrix)
        scores = scorer.scores(mixed, copies)[model].to_numpy().reshape(SHUFFLES, -1)
        return np.array([Ranking(truth, copy).average_precision() for copy in scores])

    intact = precisions([])

    def falls(name_of: Callable[[str], str], report: Progress) -> dict[str, Interval]:
        names, found = list(dict.fromkeys(map(name_of, features))), {}
        for done, name in enumerate(names):
            report(done / len(names), f"Shuffling: {name}")
            members = [feature for feature in features if name_of(feature) == name]
            found[name] = mean_interval(list(intact - precisions(members)))
        return dict(sorted(found.items(), key=lambda item: -item[1].value))

    return {
        "themes": falls(theme_of, part(progress, 0, 0.2)),
        "features": falls(FEATURE_NAMES.__getitem__, part(progress, 0.2, 1)),
    }
