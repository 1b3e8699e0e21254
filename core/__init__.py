"""All-Star Lab: four sports studies that each end in a table of held-out predictions."""

from pathlib import Path

VERSION = "0.5.0"
ROOT = Path(__file__).resolve().parent.parent
DATA_FOLDER = ROOT / "data"
