"""Twenty visitors each bring a table of 15 MB in Chromium, and leave. Is the memory given back?"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from core.ui.visitors import AWAY_SECONDS

from .classroom import attend
from .harness import PeakMemory, Verdicts, resident_megabytes, serve
from .memory import MOST_MEGABYTES

VISITORS, ROWS = 20, 50_000


def main() -> None:
    verdicts, rows = Verdicts(), (f"{n % 2},{n % 97},{'word ' * 58}{n}" for n in range(ROWS))
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(ALLSTAR_LAB_WORKERS="1") as server,
        sync_playwright() as playwright,
        PeakMemory(server.process) as peak,
    ):
        table = Path(folder) / "table.csv"
        table.write_text("\n".join(["truth,score,remark", *rows]))
        attend(server, ["seed=0"])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(VISITORS):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(f"{server.url}/own?own.section=scores")
                page.locator("input[type=file]").set_input_files(table)
                page.get_by_role("slider", name="Threshold").wait_for(timeout=120_000)
        print(f"       as the last one leaves: {resident_megabytes(server.process):.0f} MB")
        time.sleep(AWAY_SECONDS + 5)
        print(f"       two minutes later: {resident_megabytes(server.process):.0f} MB")
    verdicts.check(
        f"peak memory: {peak.megabytes:.0f} MB ({MOST_MEGABYTES})", peak.megabytes < MOST_MEGABYTES
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
