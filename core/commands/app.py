"""Open the app in a browser."""

import argparse
import os
import subprocess
import sys

from .. import ROOT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--address",
        default="localhost",
        help="the address to listen on. 0.0.0.0 shares the app on the network",
    )
    parser.add_argument("--port", type=int, help="by default 8501, or the next one free")


def execute(arguments: argparse.Namespace) -> None:
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    command += ["--server.address", arguments.address]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if os.name == "posix":
        # Becoming the server lets signals reach it; Windows has no true exec.
        os.execv(sys.executable, command)
    raise SystemExit(subprocess.call(command))
