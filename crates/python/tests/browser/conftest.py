import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

# Where the tests leave pictures of the pages, if anywhere.
SCREENSHOTS = os.environ.get("LINESMITH_SCREENSHOTS")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Opens a file or a studio. The test fails if a page logs anything, throws, opens a dialog or asks for more."""
    faults = []
    pages = []

    def open_page(path, width=1100, height=900, **options):
        address = path if str(path).startswith("http:") else Path(path).resolve().as_uri()
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(address.split("#")[0]) or faults.append(request.url))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def photograph():
    def take(page, name, is_whole=True):
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"), full_page=is_whole)

    return take


@pytest.fixture
def misplaced_labels():
    """The texts of a page's charts that reach outside their picture, or overlap another."""
    script = """() => [...document.querySelectorAll("svg")].flatMap((picture) => {
        const frame = picture.getBoundingClientRect();
        const labels = [...picture.querySelectorAll("text")].filter((text) => text.textContent.trim());
        const boxes = labels.map((label) => label.getBoundingClientRect());
        const slack = 2;
        const isOutside = (box) => box.left < frame.left - slack || box.right > frame.right + slack
            || box.top < frame.top - slack || box.bottom > frame.bottom + slack;
        const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
        const isMisplaced = (box) => isOutside(box) || boxes.some((other) => other !== box && overlap(box, other));
        return labels.filter((_, index) => isMisplaced(boxes[index])).map((label) => label.textContent);
    })"""
    return lambda page: page.evaluate(script)
