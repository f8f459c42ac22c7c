"""Opens a report in a real browser."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

needs_browser = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script> {{ 7 * 7 }} &amp;"


@contextmanager
def opened(name):
    """At a phone's width. With every part unfolded, the page must fit, load nothing, and hold no markup of a user's."""
    address, requests = Path(name).resolve().as_uri(), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 320, "height": 640})
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
        page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.locator("script, img").count() == 0
        targets = page.locator("a[href^='#']").evaluate_all("all => all.map(link => link.hash)")
        assert set(targets) <= set(page.locator("[id]").evaluate_all("all => all.map(part => '#' + part.id)"))
    assert requests == [address]


def tab_to(page, locator):
    for _ in range(200):
        page.keyboard.press("Tab")
        if locator.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("the keyboard does not reach it")
