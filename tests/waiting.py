import os
import time

import psutil

# Only a failing test waits this long, so it can be generous to a busy machine.
PATIENCE = int(os.environ.get("PATIENCE_SECONDS", "300"))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
