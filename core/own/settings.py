"""The settings for a user's table. Only the view goes into a link, as the rest hold headings."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..settings import StudySettings, setting
from ..views import MapsView, View
from .reading.dates import DATE_ORDERS

HOLDOUT_KINDS = {
    "rows": "Single rows",
    "last": "The last rows",
    "period": "A period",
    "groups": "Whole groups",
}

# Each job, and each table, keeps its own.
ABOUT_ONE_RESULT = (
    "model",
    "threshold",
    "beta",
    "miss_cost",
    "wrong_pick_cost",
    "at_most",
    "split",
    "search",
    "tab",
    "case",
    "show",
)


@dataclass(frozen=True)
class TableSettings(StudySettings):
    goes_in_links: ClassVar[bool] = False

    data: str = setting("own", "Data set", choices={"own": "Your table"})
    sheet: str = setting(
        "", "Sheet", help="By default, a workbook's largest sheet that has the label is read."
    )
    label: str = setting("", "Label", help="This column holds the true answers.")
    positive: str = setting(
        "",
        "Positive value",
        help="This value of the label counts as yes. It can be left out for 0 and 1, yes and no, "
        "true and false, or + and -.",
    )
    columns: tuple[str, ...] = setting(
        (), "Columns", help="Use only these features, or these scores. By default, all that suit."
    )
    use: tuple[str, ...] = setting((), "Columns also used", help="Add these to that choice.")
    ignore: tuple[str, ...] = setting((), "Columns left out", help="Take these from that choice.")
    types: tuple[str, ...] = setting(
        (),
        "Column types",
        help="Correct a type, as COLUMN=TYPE. The types are number, category, date, id and text.",
    )
    date_order: str = setting(
        "",
        "Date order",
        choices={"": "As the dates show"} | DATE_ORDERS,
        help="This says how to read a date such as 01/03/2024.",
    )

    def in_force(self) -> dict[str, Any]:
        return {name: value for name, value in super().in_force().items() if value not in ("", ())}


@dataclass(frozen=True)
class ScoreSettings(TableSettings):
    flip: tuple[str, ...] = setting(
        (), "Flipped scores", help="In these columns, a lower score means yes."
    )


@dataclass(frozen=True)
class TrainSettings(TableSettings):
    holdout_share: float = setting(
        0.25,
        "Share held out",
        0.1,
        0.5,
        step=0.05,
        help="So many of the rows are used for testing.",
    )
    holdout_column: str = setting(
        "", "Hold out by", help="Hold out a period, or whole groups, by this column."
    )
    holdout_as: str = setting(
        "",
        "Hold out",
        choices={"": "What suits the table"} | HOLDOUT_KINDS,
        help="By default, a column of numbers or dates gives a period, and any other gives groups. "
        "With no column, we measure whether single rows will do, and ask if we cannot tell.",
    )
    holdout_values: tuple[str, ...] = setting(
        (), "Groups held out", help="Hold out exactly these values of that column."
    )
    holdout_from: str = setting(
        "", "Hold out from", help="Hold out the rows from this date, period or number on."
    )

    def in_force(self) -> dict[str, Any]:
        values = super().in_force()
        if self.holdout_from or self.holdout_values:
            del values["holdout_share"]
        return values


@dataclass(frozen=True)
class OwnView(View):
    prefix: ClassVar[str] = "own."

    show: str = setting(
        "scores", "Show", choices={"scores": "The scores", "maps": "The models as they learn"}
    )


@dataclass(frozen=True)
class OwnMapsView(MapsView):
    prefix: ClassVar[str] = "own.maps."
