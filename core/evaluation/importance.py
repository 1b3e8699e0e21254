"""Which features a model leans on: shuffle one, and see how far its score falls."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..progress import Progress, each
from .intervals import Interval, mean_interval
from .metrics import Ranking

SHUFFLES = 10


def falls_when_shuffled(
    score: Callable[[np.ndarray], ArrayLike],
    matrix: np.ndarray,
    truth: np.ndarray,
    names: Sequence[str],
    progress: Progress,
) -> dict[str, Interval]:
    """The fall in average precision, largest first. Columns with one name are shuffled together.

    `score` gets SHUFFLES copies of `matrix`, laid end to end, because one call is far quicker.
    """
    generator, copies = np.random.default_rng(0), np.tile(matrix, (SHUFFLES, 1))

    def precisions(shuffled: str | None) -> np.ndarray:
        order = np.concatenate([generator.permutation(len(matrix)) for _ in range(SHUFFLES)])
        mixed = np.where([name == shuffled for name in names], matrix[order], copies)
        scores = np.reshape(score(mixed), (SHUFFLES, -1))
        return np.array([Ranking(truth, copy).average_precision() for copy in scores])

    intact = precisions(None)
    falls = {
        name: mean_interval(intact - precisions(name))
        for name, _ in each(list(dict.fromkeys(names)), progress, lambda name: "Shuffling")
    }
    return dict(sorted(falls.items(), key=lambda item: -item[1].value))
