"""Work out a thing once for each run, however often a page is drawn."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def once_for_each(function: F) -> F:
    """The result is kept inside the first argument, so it goes when that does."""

    @wraps(function)
    def remembering(owner: Any, *arguments: Hashable, **keywords: Hashable) -> Any:
        results = vars(owner).setdefault("_worked_out", {})
        key = (function.__qualname__, arguments, *keywords.items())
        if key not in results:
            results[key] = function(owner, *arguments, **keywords)
        return results[key]

    return cast(F, remembering)
