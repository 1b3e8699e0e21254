"""What every study is, and the procedure that they share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from inspect import Parameter, Signature
from typing import Any, TypeVar

import pandas as pd

from .evaluation.predictions import Predictions
from .formats import season_name
from .progress import Progress, each, silent
from .runs.run import Run
from .settings import Settings, StudySettings

S = TypeVar("S", bound=StudySettings)


@dataclass(frozen=True)
class Page:
    script: str
    label: str
    # The navigation's menu that holds it. With none, it stands in the row itself.
    group: str = "Other studies"


@dataclass(frozen=True)
class Study:
    """A study is its settings, a way to load its data, and a way to run on that."""

    # Its folder in `core`, its command, and its name in Python.
    name: str
    settings: type[StudySettings]
    # load(settings.data, progress) gives a Dataset.
    load: Callable[..., Any]
    # run(dataset, settings, progress) gives a Run. Its docstring is that of the Python call.
    run: Callable[..., Run]
    pages: tuple[Page, ...]
    # The setting that Python's `run` takes first, with no keyword.
    first_setting: str = "seed"
    # The other classes whose values go into links.
    views: tuple[type[Settings], ...] = ()
    # The groups of data/sources.toml that `data` fetches for it.
    sources: tuple[str, ...] = ()
    # Its modules in core/commands. With none, it gets the ordinary command.
    commands: tuple[str, ...] = ()

    def python_call(self, work: Callable[..., Run] | None = None) -> Callable[..., Run]:
        """`run`, or other work with its arguments, as a function of the settings' keywords."""

        function = work or self.run
        signature = signature_of(self.settings, self.first_setting)

        def call(*first: Any, **keywords: Any) -> Run:
            settings = self.settings(**signature.bind(*first, **keywords).arguments)
            return function(self.load(settings.data), settings)

        # Give it the name, the keywords and the text that `help` shows.
        call.__name__ = call.__qualname__ = function.__name__
        call.__signature__ = signature  # type: ignore[attr-defined]
        call.__doc__ = f"{function.__doc__}\n\n{self.settings.help_text()}"
        return call


def signature_of(kind: type[Settings], first: str) -> Signature:
    """None stands for a default that follows the other settings."""
    defaults = {}
    for name, spec in kind.specs().items():
        defaults[name] = None if spec.is_implied else spec.default
    parameters = [Parameter(first, Parameter.POSITIONAL_OR_KEYWORD, default=defaults.pop(first))]
    for name, default in defaults.items():
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default))
    return Signature(parameters)


def hold_out_each(
    predict: Callable[[S, Progress], Predictions],
    settings: S,
    setting: str,
    seasons: Iterable[int],
    progress: Progress = silent,
) -> dict[int, Predictions]:
    """Each season's predictions, with that season as the value of `setting`."""
    name = settings.specs()[setting].describe
    return {
        season: predict(settings.changed(**{setting: season}), step)
        for season, step in each(list(seasons), progress, name)
    }


def pooled(results: Mapping[int, Predictions], *, names_the_season: bool = False) -> Predictions:
    """Several seasons' predictions in one table. A player's name needs his season beside it."""
    seasons = sorted(results)
    endings = {s: f" {season_name(s)}" if names_the_season else "" for s in seasons}
    return replace(
        results[seasons[0]],
        table=pd.concat(results[season].table for season in seasons),
        labels=pd.concat(results[season].labels + endings[season] for season in seasons),
        unscored=tuple(name + endings[s] for s in seasons for name in results[s].unscored),
        unscored_groups=tuple(season for season in seasons for _ in results[season].unscored),
        training=None,
    )
