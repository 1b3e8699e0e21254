"""The homework's league beside the real seasons, and what other rows gain a student."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.metrics import average_precision_score

from core.allstars import data
from core.allstars.analysis.homework import Homework, homework
from core.allstars.building.league import labelled_seasons
from core.allstars.models import fit_baseline, fit_hybrid
from core.allstars.settings import AllStarSettings
from core.allstars.splitting import passes_filters

from .harness import Verdicts

SETTINGS = AllStarSettings()
TEACHERS, OTHER_WORDS, MOST_GAIN = 5, 10, 0.05
REAL_FOLDS = 6
STUDENTS = {
    "forest": RandomForestClassifier(random_state=0, n_jobs=-1),
    "boosting": HistGradientBoostingClassifier(random_state=0),
}


def labelled_rows(name: str) -> pd.DataFrame:
    players = data.load(name)["players"].dropna(subset="all_star")
    return players[passes_filters(players, SETTINGS)]


def with_answers(work: Homework) -> pd.DataFrame:
    return pd.concat([work.training, work.held_out.assign(all_star=work.run.predictions.truth)])


def compare(real: pd.DataFrame, works: Sequence[Homework], columns: list[str]) -> None:
    simulated = pd.concat(map(with_answers, works))[[*columns, "all_star"]]
    both = {"real": real[simulated.columns], "simulated": simulated}
    summaries = {
        name: rows.describe().T[["mean", "std", "max"]].assign(r=rows.corr()["all_star"])
        for name, rows in both.items()
    }
    print(pd.concat(summaries, axis=1).round(2).to_string())
    gaps = (both["real"].corr() - simulated.corr()).abs().to_numpy()
    gaps = gaps[np.triu_indices_from(gaps, 1)]
    print(f"Correlations differ by {gaps.mean():.2f} on average, and {gaps.max():.2f} at most.")

    seasons, on_real = labelled_seasons(real), []
    same_features = AllStarSettings(features=tuple(works[0].held_out.columns.drop("id")))
    for start in range(REAL_FOLDS):
        is_hidden = real["season"].isin(seasons[start::REAL_FOLDS])
        training, held_out = real[~is_hidden], real[is_hidden]
        models = fit_hybrid(training, same_features)[0], fit_baseline(training)[0]
        scores = pd.concat([model.predict(held_out) for model in models], axis=1)
        on_real.append(scores.assign(all_star=held_out["all_star"]))
    on_simulated = [work.run.predictions.table for work in works]
    for model in ("hybrid", works[0].run.predictions.baseline):
        for name, tables in {"real": on_real, "simulated": on_simulated}.items():
            each = [average_precision_score(table["all_star"], table[model]) for table in tables]
            print(f"{model}, {name}: {np.mean(each):.3f} ({min(each):.3f} to {max(each):.3f})")


def main() -> None:
    verdicts, real = Verdicts(), labelled_rows("season")
    works = [homework(SETTINGS, f"teacher {number}") for number in range(TEACHERS + OTHER_WORDS)]
    teachers, others = works[:TEACHERS], [with_answers(work) for work in works[TEACHERS:]]
    columns = list(works[0].held_out.select_dtypes("number"))
    compare(real, works, columns)

    def marks(student: str, rows: pd.DataFrame, marked: Sequence[Homework]) -> list[float]:
        model = STUDENTS[student].fit(rows[columns], rows["all_star"])
        return [
            average_precision_score(
                work.run.predictions.truth, model.predict_proba(work.held_out[columns])[:, 1]
            )
            for work in marked
        ]

    def marks_with_handout(student: str, *more: pd.DataFrame) -> np.ndarray:
        return np.ravel([marks(student, pd.concat([w.training, *more]), [w]) for w in teachers])

    sources = {
        "another word's rows": others[0],
        f"{OTHER_WORDS} other words' rows": pd.concat(others),
        "the real seasons": real,
        "the demo data": labelled_rows("demo"),
    }
    for student in STUDENTS:
        honest = marks_with_handout(student)
        print(f"{student}, on the handout: {honest.mean():.3f}")
        for source, rows in sources.items():
            alone, added = marks(student, rows, teachers), marks_with_handout(student, rows)
            gains = np.maximum(alone, added) - honest
            claim = (
                f"{student} gains {gains.mean():+.3f}, at most {gains.max():+.3f}, from {source}"
            )
            verdicts.check(f"{claim} ({MOST_GAIN})", gains.max() < MOST_GAIN)
    verdicts.exit()


if __name__ == "__main__":
    main()
