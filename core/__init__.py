"""All-Star Lab: four sports studies that each end in a table of held-out predictions."""

import os
from pathlib import Path

# Arrow's own allocator would keep about 100 MB that the tables no longer use.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

ROOT = Path(__file__).resolve().parent.parent
DATA_FOLDER = ROOT / "data"
