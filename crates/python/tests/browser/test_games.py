"""The games in a report."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import linesmith as ls

SMALL = {"board": "6x8", "games": 4, "population": 12, "generations": 3, "seed": 1, "out": "run", "quiet": True}
GUIDELINE = {"game": "guideline", "start": "versus", "board": "10x20", "length": 60, "beam_width": 3, "beam_depth": 3}


def open_paused(visit, **options):
    page = visit("run/report.html", reduced_motion="reduce", **options)
    page.locator("#stage").scroll_into_view_if_needed()
    return page


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    started.value.save_as(started.value.suggested_filename)
    return started.value.suggested_filename


def shown(page, side):
    """A board's counts, under the keys of `eval --sequence`."""
    counts = dict(re.findall(r"(\w+)\s(\d[\d,]*)", page.inner_text(f"{side} .count")))
    result = {key.replace("pieces", "placed"): int(count.replace(",", "")) for key, count in counts.items()}
    return {**result, "topped_out": page.inner_text(f"{side} .state") == "Topped out"}


def play_to_the_end(page):
    page.select_option("#speed", label="fastest")
    page.click("#pause")
    for side in ["#left", "#right"]:
        expect(page.locator(f"{side} .state")).not_to_be_empty(timeout=120_000)
    page.click("#pause")


def assert_is_the_game_of(page, side, program, player):
    wanted = program(f"eval {player} --sequence {download(page, 'Save the pieces')} --seed 0 --json")
    assert wanted["placed"] > 0
    assert shown(page, side) == {
        key: wanted[key] for key in ["placed", "lines", "level", "points", "attack", "topped_out"] if key in wanted
    }


@pytest.mark.parametrize(
    ("settings", "is_recorded"),
    [
        ({}, False),
        ({"board": "10x20", "start": "bcts", "cap": 50}, False),
        ({"features": ["bcts", "spread", "holes*spread"], "formulas": {"spread": "max(h) - min(h)"}}, False),
        ({"hold": True, "lookahead": True, "pieces": "bag", "cap": 50, "overflow": "clear-first"}, False),
        ({"length": 40, "points": "guideline", "clear_bonus": 3}, False),
        ({"moves": "keys", "hold": True, "cap": 50}, True),
        ({"beam_depth": 2, "beam_width": 3, "cap": 50}, True),
        ({"style": "risk-taker", "length": 40}, True),
        ({"game": "nes", "start": "bcts", "board": "6x12", "level": 0, "lines": 25}, True),
        ({"game": "nes", "board": "6x8", "level": 19, "lines": 25, "lookahead": False}, True),
        ({"block_out": True, "hold": True, "moves": "drop", "beam_depth": 2, "beam_width": 2, "cap": 50}, True),
        ({**GUIDELINE, "aim": "attack", "garbage_rate": 0.3}, True),
        (GUIDELINE, True),
    ],
)
@pytest.mark.filterwarnings("ignore::linesmith.LinesmithWarning")
def test_each_board_plays_the_game_of_eval_sequence(visit, program, settings, is_recorded):
    ls.train(**{**SMALL, **settings})
    page = open_paused(visit)
    assert ("recorded" in page.inner_text("#note")) == is_recorded
    champion = download(page, "Save weights.json")
    stops = [1, 3] if page.get_attribute("#stop", "max") == "4" else [1]
    for stop in stops:
        page.fill("#stop", str(stop))
        generation = page.inner_text("#left h3").removeprefix("Generation ")
        play_to_the_end(page)
        assert_is_the_game_of(page, "#left", program, f"run --generation {generation}")
        assert_is_the_game_of(page, "#right", program, champion)
        if not is_recorded:
            page.click("#other")


def test_a_net_plays_the_game_of_eval_sequence(visit, program):
    hazard = {"steps": 2, "units": 32}
    ls.train(
        optimizer="hazard", board="6x6", hazard=hazard, generations=1, no_score=True, seed=1, out="run", quiet=True
    )
    page = open_paused(visit)
    play_to_the_end(page)
    assert_is_the_game_of(page, "#right", program, "run")


def test_a_game_runs_by_itself_and_can_be_paused_and_stepped(visit):
    ls.train(**{**SMALL, "board": "10x20", "start": "bcts", "cap": 20, "generations": 1})
    page = visit("run/report.html")
    page.locator("#stage").scroll_into_view_if_needed()
    expect(page.locator("#right .count")).not_to_contain_text("pieces 0,")
    page.click("#pause")
    placed = shown(page, "#right")["placed"]
    picture = page.locator("#right canvas").screenshot()
    page.click("#step")
    assert shown(page, "#left")["placed"] == shown(page, "#right")["placed"] == placed + 1
    assert page.locator("#right canvas").screenshot() != picture
    page.click("#restart")
    assert shown(page, "#right")["placed"] == 0


def test_a_short_run_on_the_nes_shows_a_whole_game(visit, program, photograph):
    ls.train(start="nes-fast", lookahead=False, games=1, population=2, generations=1, seed=1, out="run", quiet=True)
    page = open_paused(visit)
    play_to_the_end(page)
    photograph(page, "nes")
    assert shown(page, "#right")["lines"] >= 230
    assert page.inner_text("#right .state") == "Reached the limit on lines"
    assert_is_the_game_of(page, "#right", program, "run")


def test_a_game_that_is_lost_to_a_block_out_has_its_last_piece(visit, program):
    ls.train(**SMALL, block_out=True)
    page = open_paused(visit)
    play_to_the_end(page)
    assert shown(page, "#left")["topped_out"]
    assert_is_the_game_of(page, "#left", program, "run --generation 1")


@pytest.mark.filterwarnings("ignore::linesmith.LinesmithWarning")
def test_a_run_for_wins_shows_its_spins_and_names_its_opponents(visit, program, photograph):
    # With these tables the attack is the number of T-spins.
    tables = {"clear_attack": "0,0,0,0", "mini_attack": "0,0,0", "spin_attack": "1,1,1", "combo_attack": "0"}
    rules = {**GUIDELINE, **tables, "back_to_back_attack": 0, "perfect_attack": 0}
    ls.train(**{**SMALL, **rules, "opponent": "cold-clear-2", "generations": 1, "population": 4})
    page = open_paused(visit)
    assert "win rate against cold-clear-2" in page.inner_text("#stop-label")
    assert "against cold-clear-2" in page.inner_text("#curves .legend >> nth=0")
    play_to_the_end(page)
    photograph(page, "versus")
    t_spins = program(f"eval run --sequence {download(page, 'Save the pieces')} --seed 0 --json")["attack"]
    assert t_spins > 0 and page.inner_text("#right .detail").startswith(f"T-spins {t_spins},")
    assert page.inner_text("#right .count").endswith("rows")


def test_the_code_that_is_saved_is_that_of_export(visit):
    ls.train(**SMALL)
    page = open_paused(visit)
    Path("exported").mkdir()
    for name in ["player.py", "player.js", "player.c", "Player.java"]:
        saved = Path(download(page, f"Save {name}")).read_bytes()
        assert saved == ls.export("run", Path("exported", name)).read_bytes()
