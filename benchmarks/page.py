"""What a first visit downloads, in Chromium with an empty cache."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.screens import Screen, launch
from tests.browser.weighing import FIRST_LOAD_BYTES, first_loads
from tests.servers import Server


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "skipbo.sqlite3")) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        print(f"{'kB, compressed':32} {'bodies':>7} {'with headers':>13} {'files':>6}   target")
        for locale in ("en", "de"):
            for what, load in first_loads(partial(Screen, browser, locale=locale), server).items():
                sizes = f"{load.body / 1000:7.1f} {load.total / 1000:13.1f} {load.files:6}"
                print(f"{locale}: {what:28} {sizes}   under {FIRST_LOAD_BYTES // 1000}")


if __name__ == "__main__":
    main()
