"""The conditions under which every model is trained."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

INTERRUPTED = "Training interrupted by user"


@cache
def _thread_pools() -> ThreadpoolController:
    """Look for the libraries' thread pools only once, because that is slow."""
    return ThreadpoolController()


@contextmanager
def training_conditions() -> Iterator[None]:
    """Train on one thread, so that the figures are the same on any machine."""
    # We hand weights to a pipeline's step by its name, which metadata routing would refuse.
    routing_off = config_context(enable_metadata_routing=False)
    with _thread_pools().limit(limits=1), routing_off, warnings.catch_warnings():
        # We stop some models early on purpose, so this warning would only be noise.
        warnings.simplefilter("ignore", ConvergenceWarning)
        # scikit-learn's network turns Ctrl-C into a warning, and returns half trained.
        warnings.filterwarnings("error", INTERRUPTED)
        try:
            yield
        except UserWarning as warning:
            if INTERRUPTED in str(warning):
                raise KeyboardInterrupt from None
            raise
