"""Training against scikit-learn's stacking, and a slider move against training."""

import time
import warnings
from statistics import mean, median

from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier, StackingClassifier
from sklearn.metrics import average_precision_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline

from core.allstars import data, study
from core.allstars.features import encoder
from core.allstars.settings import AllStarSettings
from core.evaluation.fitting import chance

from .harness import Verdicts, all_star_run_seconds, serve
from .visitor import Visitor

# One season's average precision is too noisy to rank two models, so it is a mean over five.
HOLDOUTS = (1988, 1998, 2008, 2018, 2024)


def stacking(settings: AllStarSettings) -> tuple[float, float]:
    """Its seconds and its average precision."""
    training, season = study.split(data.load(), settings)
    season = season[study.passes_filters(season, settings)]
    defaults = [
        (kind.__name__, kind(random_state=0))
        for kind in (RandomForestClassifier, AdaBoostClassifier, MLPClassifier)
    ]
    model = make_pipeline(encoder(settings.features), StackingClassifier(defaults, cv=6))
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        scores = chance(model.fit(training, training["all_star"]), season)
    return time.perf_counter() - start, average_precision_score(season["all_star"], scores)


def hybrid_precision(settings: AllStarSettings) -> float:
    predictions = study.run(data.load(), settings).predictions
    return float(average_precision_score(predictions.truth, predictions.scores("hybrid")))


def main() -> None:
    verdicts, ours = Verdicts(), all_star_run_seconds()
    with serve() as server, Visitor(server) as visitor:
        visitor.open()
        move = median(visitor.slide("Threshold", step / 50) for step in range(5, 45))
    verdicts.check(
        f"slider move {move * 1000:.0f} ms, 1/{ours / move:.0f} of a training run (under 1/20)",
        move < ours / 20 and visitor.was_fragment,
    )
    runs = [AllStarSettings(holdout=season) for season in HOLDOUTS]
    times, precisions = zip(*map(stacking, runs), strict=True)
    theirs, own = median(times), [hybrid_precision(settings) for settings in runs]
    verdicts.check(
        f"training {ours:.2f} s against {theirs:.1f} s: {theirs / ours:.1f} times faster (8)",
        theirs >= 8 * ours,
    )
    verdicts.check(
        f"average precision {mean(own):.3f} against {mean(precisions):.3f} "
        f"(1998 alone: {own[1]:.3f} against {precisions[1]:.3f})",
        mean(own) >= mean(precisions),
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
