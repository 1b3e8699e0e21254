"""What the All-Star models have in common, so that any of them can be explained or edited."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer


@dataclass(frozen=True, eq=False)
class Scorer(ABC):
    # Its own column. It may give its parts' columns too.
    name: ClassVar[str]

    encoder: ColumnTransformer

    @abstractmethod
    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        """Probabilities for rows already encoded. Give whole seasons: rivals can matter."""

    @abstractmethod
    def merit(self, matrix: np.ndarray) -> np.ndarray:
        """The probability for each encoded row alone, whoever else played that season."""

    def predict(self, rows: pd.DataFrame, is_rival: pd.Series | None = None) -> pd.DataFrame:
        return self.scores(self.encoder.transform(rows), rows, is_rival)
