"""The studio's jobs, as a user does them, with a server and on the static site."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from studio_steps import SMALL, button, downloaded, expect_no_runs, fill_in, flat_weights

import linesmith as ls

EXAMPLES = Path(__file__).parents[4] / "examples"
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.usefixtures("with_patience")


def test_a_run_has_the_weights_of_its_command_and_of_its_python(enter, program):
    page = enter()
    page.get_by_label("Method").select_option("genetic")
    fill_in(page, **SMALL, seed=7, generations=4, **{"genetic.elite": 0.5})
    command, python = (page.get_by_role("group", name=name) for name in ["the command", "the Python"])
    expect(command).to_contain_text("genetic.elite")
    command, python = command.inner_text(), python.inner_text()
    button(page, "Train").click()
    expect(page.locator(".badge")).to_have_text("finished")
    expect(page.locator("figure svg[role=img]")).to_be_visible()
    expect(page.locator("#bars .bar")).to_have_count(8)
    weights = flat_weights(page)

    program(command.removeprefix("linesmith "), "--out", "by-command")
    assert weights == json.loads(program("export by-command --format flat"))
    subprocess.run([sys.executable, "-c", f"{python}\nls.export(run, 'by-python.json', format='flat')"], check=True)
    assert weights == json.loads(Path("by-python.json").read_text())
    page.get_by_label("Format").select_option("java")
    assert b"class Player" in downloaded(page, "Download weights")


def test_a_wrong_setting_is_explained_and_starts_nothing(enter):
    page = enter()
    fill_in(page, board=MARKUP)
    button(page, "Train").click()
    expect(page.locator("form .problem")).to_contain_text("board")
    expect_no_runs(page)
    assert list(Path("runs").glob("*")) == []


def test_a_run_outlives_its_tab_and_its_studio(studio, start_a_studio, visit, program):
    page = visit(studio.address)
    fill_in(page, **SMALL, seed=3, generations=1_000_000)
    button(page, "Train").click()
    expect(page.locator("#left h3")).to_have_text("Champion so far")
    expect(page.locator(".progress")).to_contain_text("left")
    button(page, "Stop").click()
    expect(page.locator(".badge")).to_have_text("stopped")
    button(page, "Resume").click()
    expect(page.locator(".badge")).to_have_text("training")
    page.close()
    assert studio.ask("job", subject="run:run-3")["state"] == "working"
    studio.kill()

    studio = start_a_studio("runs")
    page = visit(f"{studio.address}#runs")
    expect(page.locator("td", has_text="stopped")).to_be_visible()
    page.get_by_role("link", name="run-3").click()
    before = studio.ask("run", run="run-3")["generations"]
    button(page, "Resume").click()
    expect(page.locator(".badge")).to_have_text("training")
    expect(page.locator(".tiles p", has_text="generations")).not_to_have_text(f"{before:,}generations")
    button(page, "Stop").click()
    expect(page.locator(".badge")).to_have_text("stopped")

    def scores(run):
        return [line.split(",")[2:7] for line in Path(run, "history.csv").read_text().splitlines()]

    program("train --board 5x6 --games 2 --population 6 --seed 3 --out whole --generations", before + 1)
    assert scores("runs/run-3")[: before + 2] == scores("whole")


def test_the_command_lines_sweeps_and_unfinished_runs_are_listed(studio, visit, program):
    program("sweep --board 5x6 --games 2 --population 6 --generations 2 --seeds 1-2 --out runs/study")
    words = "train --board 5x6 --games 2 --population 6 --generations 1000000 --out runs/live".split()
    with subprocess.Popen([sys.executable, "-m", "linesmith", *words], stderr=subprocess.DEVNULL) as training:
        try:
            page = visit(f"{studio.address}#runs")
            expect(page.locator("tr", has_text="live")).to_contain_text("training")
            page.get_by_role("link", name="live").click()
            expect(page.locator(".badge")).to_have_text("training elsewhere")
            expect(button(page, "Resume")).to_have_count(0)
        finally:
            training.kill()
    page.get_by_role("link", name="Runs").click()
    page.get_by_label("Choose the sweep study").check()
    expect(page.locator(".legend")).to_contain_text("seed-2")


def test_runs_are_overlaid_compared_and_reported(enter):
    names = [MARKUP, "second", "third"]
    for seed, name in enumerate(names):
        ls.train(**SMALL, seed=seed, generations=3, out=f"runs/{name}", quiet=True)
    page = enter("runs")
    for name in names:
        page.get_by_label(f"Choose {name}").check()
    expect(page.locator(".legend")).to_contain_text(MARKUP)
    expect(page.locator(".legend")).to_contain_text("third")
    button(page, "Compare champions").click()
    expect(page.locator("#comparison .range")).to_have_count(3)
    expect(page.locator("#comparison tr").nth(1)).to_contain_text(re.compile(r"\d to \d"))
    with page.context.expect_page(timeout=120_000) as report:
        button(page, "Open the report").click()
    expect(report.value.locator("#run option")).to_have_count(3)
    expect(report.value.locator("#left .count")).to_contain_text("pieces")


def test_a_board_is_drawn_and_a_formula_is_trained(enter):
    ls.train(**SMALL, start="bcts", seed=1, generations=1, out="runs/small", quiet=True)
    page = enter("features")
    button(page, "Clear").click()
    page.get_by_label("Player").select_option("small")
    expect(page.locator("#board [data-cell]")).to_have_count(30)
    page.locator("[data-cell='0,2']").click()
    # And by the keyboard, the cell to the right of the one below.
    for key in ["ArrowDown", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    holes = page.locator("#values tr:has(:checked) td").first
    expect(holes).to_have_text("3")
    marked = page.locator("#board .counted").evaluate_all("(cells) => cells.map((cell) => cell.dataset.cell)")
    assert marked == ["0,1", "0,0", "1,0"]

    button(page, "Why it picks its move").click()
    expect(page.locator("#board .piece")).to_have_count(4)
    gains = [float(cell.replace(",", "")) for cell in page.locator("#why td:last-child").all_inner_texts()]
    assert gains[0] >= 0
    assert gains[0] == pytest.approx(sum(gains[1:]), abs=0.01 * sum(map(abs, gains)))

    page.get_by_label("Formula").fill("max(h) - mni(h)")
    expect(page.locator("#fault")).to_contain_text("column 10")
    expect(button(page, "Train with it")).to_be_disabled()
    page.get_by_label("Formula").fill("max(h) - min(h)")
    expect(page.get_by_text("Here it is 3.")).to_be_visible()
    button(page, "Train with it").click()
    fill_in(page, games=2, population=6, generations=2)
    button(page, "Train").click()
    expect(page.locator(".badge")).to_have_text("finished")
    assert list(flat_weights(page))[-1:] == ["my_feature"]


def test_discover_suggests_a_feature(enter):
    ls.train(**SMALL, features="holes,landing_height", seed=1, generations=3, out="runs/small", quiet=True)
    # Both back ends write a request as JSON.
    shorten = """const write = JSON.stringify;
        const less = [["generations", "1"], ["population", "60"], ["discover.positions", "2000"]];
        JSON.stringify = (asked, ...more) =>
            write(asked?.ask === "train" ? { ...asked, settings: [...asked.settings, ...less] } : asked, ...more);"""
    page = enter("features", first=shorten)
    page.get_by_label("Player").select_option("small")
    button(page, "Suggest a feature for small").click()
    expect(page.locator("#found tr")).to_have_count(2)


def test_a_bot_is_tuned(enter):
    page = enter("tune")
    expect(page.locator("#logger pre")).to_contain_text("def log_turn")
    Path("linesmith_log.py").write_bytes(downloaded(page, "Download linesmith_log.py"))
    shutil.copy(EXAMPLES / "bot.py", "bot.py")

    def lines(bot):
        return float(subprocess.run([sys.executable, bot], capture_output=True, check=True).stdout.split()[0])

    before = lines("bot.py")
    page.get_by_label("The log", exact=True).set_input_files("bot.py")
    button(page, "Tune").click()
    expect(page.locator("#screen .problem")).to_contain_text("bot.py")

    page.get_by_label("The log", exact=True).set_input_files("bot.jsonl")
    page.get_by_label("The source file").set_input_files("bot.py")
    page.get_by_label("Training time").select_option("10")
    button(page, "Tune").click()
    expect(page.locator("#identified")).to_contain_text("holes")
    expect(page.locator("#gain")).to_contain_text("predicted with the new ones")
    expect(page.locator("#changes .gain").last).to_contain_text(re.compile(r"^\+.*\d"))
    with page.expect_download() as download:
        page.locator("#gain button").click()
    assert download.value.suggested_filename == "bot.py"
    Path("better.py").write_text(re.sub(r"GAMES = \d+", "GAMES = 5", download.value.path().read_text()))
    assert lines("better.py") > before
    expect_no_runs(page)
    assert list(Path("runs").glob("*")) == []


def test_a_player_is_watched_and_played_against_by_the_keyboard(enter):
    page = enter("play", reduced_motion="reduce")
    page.get_by_label("Player").select_option("bcts")
    expect(page.locator("#left h3")).to_have_text("bcts")
    expect(page.locator("#right")).to_be_hidden()
    button(page, "Step").press("Enter")
    expect(page.locator("#left .count")).to_contain_text("pieces\xa01,")
    button(page, "Play against it").press("Enter")
    expect(page.locator("#left h3")).to_have_text("You")
    for _ in range(30):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#match")).to_contain_text("bcts wins")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_fits_three_widths(enter, photograph, misplaced_labels, request, scheme):
    for seed in [1, 2]:
        ls.train(board="10x8", games=2, population=12, seed=seed, generations=6, out=f"runs/run-{seed}", quiet=True)
    page = enter(color_scheme=scheme, reduced_motion="reduce")
    screens = {
        "train": ".chips",
        "run=run-1": "#left canvas",
        "runs": ".lists td",
        "features": "#values",
        "tune": "#logger pre",
        "play": "#left canvas",
    }
    for screen, part in screens.items():
        page.goto(f"{page.url.split('#')[0]}#{screen}")
        if screen == "runs":
            page.get_by_label("Choose run-1").check()
            page.get_by_label("Choose run-2").check()
            expect(page.locator(".legend")).to_contain_text("run-2")
        expect(page.locator(part).first).to_be_visible()
        for width in [390, 820, 1280]:
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_timeout(200)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, screen
            assert misplaced_labels(page) == [], screen
            name = f"{request.node.callspec.id}-{screen.split('=')[0]}-{width}"
            photograph(page, name, is_whole=screen != "features")
