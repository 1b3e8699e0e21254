"""Training on any table: the sample's AUC, shuffled labels, and ten times the rows."""

import io
from contextlib import redirect_stdout
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from core import cli
from core.allstars import data
from core.allstars import study as allstars
from core.allstars.settings import AllStarSettings
from core.jobs.job import Private
from core.jobs.queue import JobQueue
from core.jobs.results import Results
from core.own import api, study
from core.own.reading.profile import sample
from core.own.settings import TrainSettings

from .harness import Verdicts, seconds


def check_wait_behind(table: pd.DataFrame, verdicts: Verdicts) -> None:
    queue, dataset = JobQueue(Results(), workers=1), data.load()

    def train(seed: int) -> None:
        with queue.watch(allstars.run, dataset, AllStarSettings(seed=seed)) as job:
            job.result()

    train(1)
    alone = seconds(partial(train, 2))
    upload = Private("a visitor", (table.to_csv(index=False).encode(), TrainSettings(label="y")))
    with queue.watch(study.run, upload):
        wait = seconds(partial(train, 3)) / alone - 1
    verdicts.check(f"Train waits {wait:.1f} runs behind those 100,000 rows (3)", wait <= 3)


def check_scores(verdicts: Verdicts) -> None:
    generator = np.random.default_rng(0)
    scores = pd.DataFrame(generator.random((100_000, 3))).add_prefix("score ")
    table = scores.assign(truth=generator.random(len(scores)) < scores["score 0"] / 2)

    def command_seconds(rows: int) -> float:
        with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
            table.head(rows).to_csv(file := f"{folder}/scores.csv", index=False)
            return seconds(lambda: cli.main(["scores", file, "--truth", "truth"]))

    ratio = command_seconds(100_000) / command_seconds(10_000)
    verdicts.check(f"`scores` on 100,000 rows: {ratio:.1f} times 10,000 (12)", ratio <= 12)


def main() -> None:
    verdicts, tumours = Verdicts(), pd.read_csv(io.BytesIO(sample()))

    def auc(table: pd.DataFrame) -> float:
        return float(api.train(table, "diagnosis", "malignant").scores().at["hybrid", "auc"])

    real = auc(tumours)
    verdicts.check(f"the sample's AUC: {real:.3f} (0.97)", real > 0.97)
    labels = (
        tumours["diagnosis"].sample(frac=1, random_state=seed).to_numpy() for seed in range(5)
    )
    shuffled = sum(auc(tumours.assign(diagnosis=order)) for order in labels) / 5
    verdicts.check(
        f"with shuffled labels, mean of five: {shuffled:.3f} (0.5)", abs(shuffled - 0.5) < 0.08
    )

    features, truth = make_classification(100_000, 20, random_state=0)
    table = pd.DataFrame(features.round(3)).add_prefix("x").assign(y=truth)
    small, large = (
        seconds(partial(api.train, table.head(rows), "y")) for rows in (10_000, 100_000)
    )
    verdicts.check(
        f"100,000 rows: {large:.0f} s, {large / small:.1f} times 10,000 (12)", large < 12 * small
    )
    check_wait_behind(table, verdicts)
    check_scores(verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
