"""All-Star Lab from Python.

>>> import allstar_lab as lab
>>> run = lab.allstars.run(holdout=2016, preset="best")
>>> run.scores(threshold=0.4, beta=2)

Each study is an attribute, with a `run` function. docs/python.md is the guide.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

# Installed, `core` is inside this package. In a checkout it stands beside it.
_IS_INSTALLED = (Path(__file__).parent / "core").is_dir()
_CORE = import_module(f"{__name__}.core" if _IS_INSTALLED else "core")

_STUDIES = sorted(path.parent.name for path in _CORE.ROOT.glob("core/*/api.py"))
_HOMES = {
    "HybridClassifier": "evaluation.hybrid",
    "Run": "runs.run",
    "compare": "runs.comparison",
    "LabError": "errors",
    "main": "cli",
}
__all__ = [*_STUDIES, *_HOMES]


def __getattr__(name: str) -> Any:
    """Each part is imported on first use."""
    if name in _STUDIES:
        return import_module(f"{_CORE.__name__}.{name}.api")
    if name in _HOMES:
        return getattr(import_module(f"{_CORE.__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"allstar_lab has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
