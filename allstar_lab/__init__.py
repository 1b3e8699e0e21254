"""All-Star Lab from Python.

>>> import allstar_lab as lab
>>> run = lab.allstars.run(holdout=2016, preset="best")
>>> run.scores(threshold=0.4, beta=2)

Each study is an attribute, with a `run` function. docs/python.md is the guide.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

# Installed, `core` is inside this package. In a checkout it stands beside it.
_IS_INSTALLED = (Path(__file__).parent / "core").is_dir()
_CORE = import_module(f"{__name__}.core" if _IS_INSTALLED else "core")

_STUDIES = sorted(path.parent.name for path in _CORE.ROOT.glob("core/*/study.py"))
_HOMES = {
    "HybridClassifier": "models.hybrid",
    "Run": "runs.run",
    "compare": "runs.comparison",
    "LabError": "errors",
    "main": "cli",
}
__all__ = [*_STUDIES, *_HOMES]


def _study(name: str) -> ModuleType:
    """The ordinary calls, made from the study's settings, and whatever its `api.py` adds."""
    home = f"{_CORE.__name__}.{name}"
    study, module = import_module(f"{home}.study").STUDY, ModuleType(f"{__name__}.{name}")
    names: dict[str, Any] = {}
    if study.settings.goes_in_links:
        names = {"run": study.python_call(), "load": study.load}
        names[study.settings.__name__] = study.settings
    if find_spec(f"{home}.api"):
        api = import_module(f"{home}.api")
        names |= {call: getattr(api, call) for call in api.__all__}
    vars(module).update(names, __all__=sorted(names), __doc__=study.run.__doc__)
    return module


def __getattr__(name: str) -> Any:
    """Each part is imported on first use."""
    if name in _STUDIES:
        return globals().setdefault(name, _study(name))
    if name in _HOMES:
        return getattr(import_module(f"{_CORE.__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"allstar_lab has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
