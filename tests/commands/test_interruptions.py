"""Ctrl-C, a kill, a closed pipe, and --out to something that is no plain file."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from sklearn.neural_network import MLPClassifier

from core import ROOT
from core.cli import main
from tests.waiting import has_ended, wait_until

pytestmark = [
    pytest.mark.subprocess,
    pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes"),
]

QUICK = ["allstars", "--data", "demo", "--trees", "5", "--rounds", "5", "--epochs", "8"]


def start(*words, **streams):
    return subprocess.Popen([sys.executable, "-m", "core", *map(str, words)], cwd=ROOT, **streams)


def test_ctrl_c_inside_the_network_stops_the_command(monkeypatch, tmp_path, capsys):
    backprop = MLPClassifier._backprop

    def interrupted(network, *arguments):
        # Only the stochastic solvers swallow it.
        if network.solver == "adam" and network.n_iter_ == 2:
            raise KeyboardInterrupt
        return backprop(network, *arguments)

    monkeypatch.setattr(MLPClassifier, "_backprop", interrupted)
    assert main([*QUICK, "--out", str(tmp_path / "out.csv")]) == 130
    assert not list(tmp_path.iterdir()) and not capsys.readouterr().out


def test_out_writes_through_a_link_and_into_a_pipe(tmp_path):
    link, target, pipe = (tmp_path / name for name in ("link.csv", "target.csv", "pipe"))
    link.symlink_to(target)
    assert main([*QUICK, "--out", str(link)]) == 0
    assert link.is_symlink() and b"player_id" in target.read_bytes()
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        assert main([*QUICK, "--out", str(pipe)]) == 0
    assert pipe.is_fifo() and received.result() == target.read_bytes()


def test_a_reader_who_leaves_costs_neither_a_traceback_nor_the_file(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start(*QUICK, "--out", tmp_path / "out.csv", **pipes) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 141 and (tmp_path / "out.csv").exists()


def test_a_killed_command_leaves_no_workers():
    with start("allstars", "--data", "demo", "--holdout", "all") as process:
        wait_until(psutil.Process(process.pid).children)
        workers = psutil.Process(process.pid).children()
        process.kill()
    wait_until(lambda: all(map(has_ended, workers)))
