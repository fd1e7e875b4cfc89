from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.screens import Screen, launch


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def screen(browser):
    """Gives a new `Screen` on each call. A console error on any of them fails the test."""
    with ExitStack() as closing:

        def new(*size, **options):
            closing.callback((made := Screen(browser, *size, **options)).close)
            return made

        yield new
