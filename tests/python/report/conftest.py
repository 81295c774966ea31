"""A headless Chromium, and a page that remembers what went wrong in it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

DRAWN = "body[aria-busy=false]"


def wait_until_drawn(page):
    # The events of the last action start their drawing within two frames.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector(DRAWN, timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def open_report(browser):
    """Opens a report and waits for its charts. `page.faults` lists messages and requests."""

    def open_page(path, width=1100, address=""):
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.faults = []
        page.on("console", lambda message: page.faults.append(message.text))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on("request", lambda sent: sent.url == path.as_uri() or page.faults.append(sent.url))
        page.wait_until_drawn = lambda: wait_until_drawn(page)
        page.goto(path.as_uri() + address)
        page.wait_until_drawn()
        return page

    return open_page
