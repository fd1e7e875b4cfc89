"""What a first visit downloads, in Chromium with an empty cache."""

import sys
import tempfile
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
        print(f"Compressed, in kB (target: a first load under {FIRST_LOAD_BYTES / 1000:.0f})")
        for locale in ("en", "de"):
            for what, load in first_loads(lambda: Screen(browser, locale=locale), server).items():  # noqa: B023
                body, headers = load.body / 1000, load.headers / 1000
                print(
                    f"{locale}  {what:32} {body:5.1f} + {headers:4.1f} of headers, {load.files} files"
                )


if __name__ == "__main__":
    main()
