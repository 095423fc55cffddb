"""What a user does in the studio."""

import json

from playwright.sync_api import expect

SMALL = {"board": "5x6", "games": 2, "population": 6}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, name):
    with page.expect_download(timeout=120_000) as download:
        button(page, name).click()
    return download.value.path().read_bytes()


def fill_in(page, **settings):
    expect(page.locator(".chips")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    for key, value in settings.items():
        page.locator(f"input[name='{key}']").first.fill(str(value))


def flat_weights(page):
    page.get_by_label("Format").select_option("flat")
    return json.loads(downloaded(page, "Download weights"))


def expect_no_runs(page):
    page.get_by_role("link", name="Runs").click()
    expect(page.get_by_text("There are none yet.")).to_be_visible()
