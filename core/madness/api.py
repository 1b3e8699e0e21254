"""What `allstar_lab.madness` has besides `run`, `load` and its settings."""

from ..runs.run import Run
from ..sources.cache import Dataset
from . import study
from .settings import MadnessSettings
from .study import as_upsets

__all__ = ["as_upsets", "every_pool", "every_season"]


def _quick_models(dataset: Dataset, settings: MadnessSettings) -> Run:
    """Each tournament held out in turn, for our model and the seeds alone, which is quicker."""
    return study.every_pool(dataset, earlier_only=settings.earlier_only)[0]


every_season = study.STUDY.python_call(study.every_season)
every_pool = study.STUDY.python_call(_quick_models)
