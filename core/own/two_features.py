"""A user's rows on two of their columns, for watching the models learn."""

from ..errors import LabError
from ..evaluation.training_steps import TwoFeatures
from ..progress import Progress, silent
from .reading.files import Content
from .reading.labelled import read_labelled
from .run import WORDS
from .settings import TrainSettings
from .splitting.split import split
from .study import base_models


def rows_on_two_features(
    content: Content, settings: TrainSettings, x: str, y: str, progress: Progress = silent
) -> TwoFeatures:
    """With the same split and the same models as training on the whole table."""
    progress(0.0, "Reading your table")
    if x == y:
        raise LabError("Choose two different features.")
    labelled = read_labelled(content, settings)
    data = split(labelled, settings)
    cases = data.features[[x, y]].set_axis(["x", "y"], axis=1)
    cases = cases.assign(
        truth=data.truth,
        held_out=data.is_held_out,
        name=labelled.row_names,
        # A row's number, which says nothing of what is in it.
        key=cases.index.astype("str"),
    )
    return TwoFeatures(cases, (x, y), WORDS, base_models(len(cases)), "the rows that you chose")
