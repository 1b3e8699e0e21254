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
        help="The address to listen on. Use 0.0.0.0 to share the app on your network.",
    )
    parser.add_argument(
        "--port", type=int, help="The default is 8501, or the next port that is free."
    )


def execute(arguments: argparse.Namespace) -> None:
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    command += ["--server.address", arguments.address]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if os.name == "posix":
        # Becoming the server lets signals reach it; Windows has no true exec.
        os.execv(sys.executable, command)
    raise SystemExit(subprocess.call(command))
