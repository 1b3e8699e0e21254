"""What the tests leave out to save time. None of it changes a result, except `small_own_models`."""

import gc

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import local_script_runner

from core import process
from core.own import study

# A server gives memory back to the system at once, which is slow. The tests need not.
process.keep_small = lambda: None


def pytest_collection_finish():
    """What was imported stays, so the garbage collector need not look through it again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_app_tests():
    """This holds for pages that run inside a test. The browser's tests start a whole server."""
    from core.ui.starting import QUEUE

    def wait_for_the_page(runner, timeout):
        runner._script_thread.join(timeout)
        check_that_it_stopped(runner, 1)

    check_that_it_stopped = local_script_runner.require_widgets_deltas
    with pytest.MonkeyPatch.context() as patch:
        # AppTest would interrupt the page a thousand times a second, to ask if it is done.
        patch.setattr(local_script_runner, "require_widgets_deltas", wait_for_the_page)
        # Each AppTest would look through every installed package. Our components are all inline.
        patch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: 0)
        patch.setattr(QUEUE, "run_when_idle", lambda requests, visitor: None)
        yield


@pytest.fixture(scope="module")
def small_own_models():
    """For tests of how a table is read, split and scored, and never for one of a model's skill."""
    full_size = study.base_models

    def base_models(rows):
        models = full_size(rows)
        models["random_forest"].set_params(n_estimators=3)
        models["adaboost"].set_params(n_estimators=3)
        models["mlp"].set_params(max_iter=3)
        return models

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study, "base_models", base_models)
        yield
