"""What only the static site does: it keeps runs in the browser, and has no server."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect
from studio_steps import SMALL, button, downloaded, expect_no_runs, fill_in, flat_weights

import linesmith as ls

pytestmark = pytest.mark.usefixtures("with_patience")
REFUSE_THE_STORE = """Object.defineProperty(window, "indexedDB", {
    get() { throw new DOMException("denied", "SecurityError"); } });"""


def train(page, **settings):
    fill_in(page, **SMALL, **settings)
    button(page, "Train").click()


def saved(page, folder):
    """The run on view, as the command line opens its download."""
    Path(folder).mkdir()
    Path(folder, "checkpoint.bin").write_bytes(downloaded(page, "Download the checkpoint"))
    return ls.Run(folder)


def scores(run):
    return [(row["best"], row["median"]) for row in run.history]


def test_a_first_run_needs_under_three_megabytes_and_uses_every_core(site, web, visit):
    page = visit(site, first='Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 })')
    train(page, generations=1_000_000)
    expect(page.locator("#left h3")).to_have_text("Champion so far")
    # One answers the page, and one leads the run.
    assert len(page.workers) == 2 + 3
    # This counts every file but the nets, of which none has been asked for.
    loaded = [file for file in web.rglob("*") if file.suffix in {".html", ".css", ".js", ".wasm"}]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in loaded) < 3_000_000


def test_a_run_outlives_its_tab_and_has_one_writer(site, visit):
    page = visit(site)
    train(page, seed=3, generations=1_000_000)
    expect(page.locator(".progress")).to_contain_text("left")
    button(page, "Stop").click()
    expect(page.locator(".badge")).to_have_text("stopped")
    other = visit(f"{site}#run=run-3", beside=page, first="Object.defineProperty(document, 'hidden', { value: true })")
    expect(button(other, "Resume")).to_be_visible()
    button(page, "Resume").click()
    expect(page.locator(".badge")).to_have_text("training")
    button(other, "Resume").click()
    expect(other.locator("#screen .problem")).to_contain_text("another tab")
    other.close()

    later = visit(f"{site}#run=run-3", beside=page)
    expect(later.locator(".badge")).to_have_text("training elsewhere")
    page.close()
    expect(later.locator(".badge")).to_have_text("stopped")
    before = len(saved(later, "before").history)
    later.reload()
    button(later, "Resume").click()
    expect(later.locator(".badge")).to_have_text("training")
    expect(later.locator(".tiles p", has_text="generations")).not_to_have_text(f"{before:,}generations")
    button(later, "Stop").click()
    expect(later.locator(".badge")).to_have_text("stopped")
    whole = ls.train(**SMALL, seed=3, generations=before + 1, quiet=True)
    assert scores(saved(later, "after"))[: before + 1] == scores(whole)


def test_a_checkpoint_goes_from_the_command_line_to_the_site_and_back(site, visit, program):
    ls.train(**SMALL, seed=5, generations=2, out="first", quiet=True)
    page = visit(f"{site}#runs")
    Path("torn.bin").write_bytes(Path("first/checkpoint.bin").read_bytes()[:-9])
    for file, cause in [("first/weights.json", "weights.json is no checkpoint"), ("torn.bin", "torn.bin is damaged")]:
        page.get_by_label("Open a checkpoint").set_input_files(file)
        expect(page.locator("#screen .problem")).to_contain_text(cause)
    page.get_by_label("Open a checkpoint").set_input_files("first/checkpoint.bin")
    button(page, "Train on to 4 generations").click()
    expect(button(page, "Train on to 8 generations")).to_be_visible()
    assert flat_weights(page) == ls.resume("first", generations=4, quiet=True).weights
    saved(page, "back")
    for folder in ["first", "back"]:
        program(f"resume {folder} --generations 5")
    assert Path("back/weights.json").read_text() == Path("first/weights.json").read_text()

    button(page, "Delete the run").click()
    button(page, "Delete it for good").click()
    expect_no_runs(page)


@pytest.mark.parametrize("cause", ["is full", "does not let the site store runs"])
def test_a_run_that_the_browser_will_not_keep_goes_on_and_can_be_downloaded(site, visit, photograph, cause):
    page = visit(site, first=None if cause == "is full" else REFUSE_THE_STORE)
    if cause == "is full":
        quota = {"origin": page.evaluate("origin"), "quotaSize": 1}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    train(page, seed=2, generations=3)
    expect(page.locator(".badge")).to_have_text("finished")
    expect(page.locator("#trouble")).to_contain_text(cause)
    photograph(page, f"site-store-{cause.split()[0]}")
    assert saved(page, "run").weights == ls.train(**SMALL, seed=2, generations=3, quiet=True).weights


def test_a_browser_without_simd_is_told_what_it_needs(site, visit):
    page = visit(site, first="WebAssembly.validate = () => false")
    expect(page.locator("#trouble")).to_contain_text("needs WebAssembly with SIMD")


def test_a_net_is_fetched_when_it_is_wanted_and_can_be_stopped_in_training(site, visit):
    page = visit(f"{site}#play")
    page.get_by_label("Player").select_option("hazard-10x10")
    expect(page.locator("#left h3")).to_have_text("hazard-10x10")
    page.get_by_role("link", name="Train").click()
    page.get_by_label("Method").select_option("hazard")
    fill_in(page, board="6x8", population=140, generations=1_000_000, **{"hazard.steps": 400, "hazard.units": 32})
    button(page, "Train").click()
    expect(page.locator(".tiles")).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator(".badge")).to_have_text("stopped")
    assert ls.Player(saved(page, "net")).has_net
