"""One thread for the numerical libraries. More would fight the other jobs for the same cores."""

import os


def use_one_thread() -> None:
    """For the app, the commands and their workers. It must come before NumPy is imported."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
