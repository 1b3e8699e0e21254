"""What to do with a user's table. These hold its headings, so they never go into a link."""

from dataclasses import dataclass
from typing import Any

from ..settings import StudySettings, setting
from .dates import DATE_ORDERS

HOLDOUT_KINDS = {"rows": "Single rows", "period": "A period", "groups": "Whole groups"}


@dataclass(frozen=True)
class TableSettings(StudySettings):
    data: str = setting("own", "Data set", choices={"own": "Your table"})
    sheet: str = setting("", "Sheet")
    label: str = setting("", "Label")
    positive: str = setting("", "Positive value")
    # For training, the features; for scores, the score columns. Empty means all that suit.
    columns: tuple[str, ...] = setting((), "Columns")
    # These two change that choice, a column at a time.
    use: tuple[str, ...] = setting((), "Columns also used")
    ignore: tuple[str, ...] = setting((), "Columns left out")
    # Each is "column=type".
    types: tuple[str, ...] = setting((), "Column types")
    date_order: str = setting("", "Date order", choices={"": "As the dates show"} | DATE_ORDERS)

    def in_force(self) -> dict[str, Any]:
        return {name: value for name, value in super().in_force().items() if value not in ("", ())}


@dataclass(frozen=True)
class ScoreSettings(TableSettings):
    flip: tuple[str, ...] = setting((), "Scores for which lower means yes")


@dataclass(frozen=True)
class TrainSettings(TableSettings):
    holdout_share: float = setting(0.25, "Share held out", 0.1, 0.5, step=0.05)
    holdout_column: str = setting("", "Hold out by")
    holdout_as: str = setting("", "Hold out", choices={"": "What suits the table"} | HOLDOUT_KINDS)
    holdout_values: tuple[str, ...] = setting((), "Groups held out")
    holdout_from: str = setting("", "Hold out from")

    def in_force(self) -> dict[str, Any]:
        values = super().in_force()
        if self.holdout_from or self.holdout_values:
            del values["holdout_share"]
        return values
