"""Training against a full-size run, and against scikit-learn's stacking."""

import time
import warnings
from statistics import mean, median

from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier, StackingClassifier
from sklearn.metrics import average_precision_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline

from core.allstars import data, study
from core.allstars.features import encoder
from core.allstars.models import MODEL_NAMES, seven_classifiers
from core.allstars.settings import PAPER_MODELS, AllStarSettings
from core.allstars.splitting import passes_filters, split
from core.evaluation.metrics import average_precisions
from core.models.conditions import training_conditions
from core.models.cross_fitting import group_splits
from core.models.fitting import chance

from .harness import Verdicts, all_star_run_seconds, full_size_run, seconds

# One season's average precision is too noisy to rank two models, so it is a mean over five.
HOLDOUTS = (1988, 1998, 2008, 2018, 2024)


def stacking(settings: AllStarSettings) -> tuple[float, float]:
    """Its seconds and its average precision."""
    training, season = split(data.load(), settings)
    season = season[passes_filters(season, settings)]
    defaults = [
        (kind.__name__, kind(random_state=0))
        for kind in (RandomForestClassifier, AdaBoostClassifier, MLPClassifier)
    ]
    model = make_pipeline(encoder(settings.features), StackingClassifier(defaults, cv=6))
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        scores = chance(model.fit(training, training["all_star"]), season)
    return time.perf_counter() - start, average_precision_score(season["all_star"], scores)


def like_for_like_seconds() -> float:
    """Stacking with our own base models, folds and size of network, so only the method differs."""
    settings = AllStarSettings()
    training, _ = split(data.load(), settings)
    matrix = encoder(settings.features).fit_transform(training)
    offered = seven_classifiers(settings, matrix.shape)
    model = StackingClassifier(
        [(name, offered[name]) for name in settings.models],
        MLPClassifier((6,), activation="logistic", solver="lbfgs", max_iter=80, random_state=0),
        cv=group_splits(training["season"], settings.folds),
    )
    with training_conditions():
        return seconds(lambda: model.fit(matrix, training["all_star"]), 3)


def hybrid_precision(settings: AllStarSettings) -> float:
    predictions = study.run(data.load(), settings).predictions
    return float(average_precision_score(predictions.truth, predictions.scores("hybrid")))


def cross_validated_precisions(run: study.AllStarRun) -> dict[str, float]:
    rows = run.predictions.training
    assert rows is not None
    return average_precisions(rows["all_star"], rows[[*PAPER_MODELS, "hybrid"]])


def check_against_full_size(verdicts: Verdicts) -> None:
    """CPU time, turn about, with a new seed for each holdout."""
    dataset, ratios, own, full_size = data.load(), [], [], []
    for seed, season in enumerate(HOLDOUTS, start=1):
        settings = AllStarSettings(holdout=season, seed=seed)
        start = time.process_time()
        quick = study.run(dataset, settings)
        between = time.process_time()
        full = full_size_run(settings)
        ratios.append((between - start) / (time.process_time() - between))
        own.append(cross_validated_precisions(quick))
        full_size.append(cross_validated_precisions(full))
    ratio = median(ratios)
    verdicts.check(f"CPU time: {ratio:.2f} of a full-size run (0.5)", ratio <= 0.5)
    for model in own[0]:
        ours, theirs = (mean(run[model] for run in runs) for runs in (own, full_size))
        lowest = 0.825 if model == "hybrid" else theirs - 0.02
        verdicts.check(
            f"{MODEL_NAMES[model]}: cross-validated average precision {ours:.3f} "
            f"against {theirs:.3f} at full size ({lowest:.3f})",
            ours >= lowest,
        )


def main() -> None:
    verdicts, ours = Verdicts(), all_star_run_seconds()
    curve = seconds(study.run(data.load(), AllStarSettings()).learning_curve, 3) / ours
    verdicts.check(f"the learning curve: {curve:.1f} runs (4)", curve <= 4)
    check_against_full_size(verdicts)
    print(
        f"       like for like, stacking takes {like_for_like_seconds() / ours:.2f} times as long"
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
