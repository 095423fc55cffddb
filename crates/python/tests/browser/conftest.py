import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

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

    def open_page(path, width=1100, height=900, beside=None, first=None, **options):
        """`beside` is another tab of the same browser, and `first` a script that runs before the page's own."""
        address = path if str(path).startswith("http:") else Path(path).resolve().as_uri()
        viewport = {"width": width, "height": height}
        page = (beside.context if beside else browser.new_context(viewport=viewport, **options)).new_page()
        if first:
            page.add_init_script(first)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(address.split("#")[0]) or faults.append(request.url))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def site(web, serve_files):
    """The address of the static site, which is not at the top of its host."""
    return f"{serve_files(web.parent)}{web.name}/"


@pytest.fixture(params=["studio", "site"])
def enter(request, visit):
    """Opens a screen of the page on each of its back ends, with the runs in the folder `runs`."""
    back_end = request.getfixturevalue(request.param)
    keep = """async ([name, bytes]) => {
        const claim = await (await import("./site/store.js")).Claim.of(name);
        await claim.save(new Uint8Array(bytes));
        claim.release();
    }"""

    def open_a_screen(screen="train", **options):
        if request.param == "studio":
            return visit(f"{back_end.address}#{screen}", **options)
        page = visit(f"{back_end}#{screen}", **options)
        for checkpoint in Path("runs").glob("*/checkpoint.bin"):
            page.evaluate(keep, [checkpoint.parent.name, list(checkpoint.read_bytes())])
            page.wait_for_selector("h1")
            page.reload()
        return page

    return open_a_screen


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


@pytest.fixture
def with_patience():
    """These tests share the processor with others."""
    expect.set_options(timeout=120_000)
    yield
    expect.set_options(timeout=5_000)
