import pandas as pd
import pytest

from core.cli import main


@pytest.fixture
def command(capsys, tmp_path):
    """Run a command that should succeed; returns what it printed and what it wrote."""

    def run(*words):
        out = tmp_path / "out.csv"
        assert main([*map(str, words), "--out", str(out)]) == 0
        return capsys.readouterr().out, pd.read_csv(out, dtype={"game_id": str})

    return run
