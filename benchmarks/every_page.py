"""Open every page on a server with an empty cache: every_page FOLDER COMMAND..."""

import sys
import tempfile
import tomllib
from pathlib import Path

from core import ROOT
from core.sources.catalog import mirror_folder
from core.studies import PAGES

from .harness import Verdicts, serve
from .visitor import Visitor

ON_DEMO_DATA = "data=demo&games.data=demo&madness.data=demo&centuries.data=demo"


def main(folder: str, *command: str) -> None:
    verdicts, mirror = Verdicts(), mirror_folder().resolve()
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]["light"]
    with (
        tempfile.TemporaryDirectory() as cache,
        serve(
            command, Path(folder), ALLSTAR_LAB_CACHE=cache, ALLSTAR_LAB_MIRROR=str(mirror)
        ) as app,
    ):
        for script, declared in PAGES.items():
            with Visitor(app) as visitor:
                page = "" if script == "app.py" else Path(script).stem
                taken = visitor.open(page, "" if mirror.is_dir() else ON_DEMO_DATA)
            is_themed = visitor.theme_colour == theme["primaryColor"]
            verdicts.check(
                f"{declared.label} opens in {taken:.1f} s {' '.join(visitor.errors)}",
                is_themed and len(visitor.texts) > 2 and not visitor.errors,
            )
    verdicts.exit()


if __name__ == "__main__":
    main(*sys.argv[1:])
