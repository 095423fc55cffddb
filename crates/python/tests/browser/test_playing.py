"""The reader's own game in a report."""

import pytest
from playwright.sync_api import expect

import linesmith as ls

SMALL = {"board": "4x6", "start": "bcts", "games": 1, "population": 4, "generations": 2, "seed": 1, "out": "run"}


@pytest.fixture
def play(visit):
    def begin(screen=(1100, 900), **settings):
        ls.train(**{**SMALL, **settings}, quiet=True)
        page = visit("run/report.html", *screen, reduced_motion="reduce")
        page.click("#play")
        expect(page.locator("#left canvas")).to_be_in_viewport()
        return page

    return begin


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def counts(page, side="#left"):
    return page.inner_text(f"{side} .count").replace("\xa0", " ")


def test_the_opponent_is_the_champion_unless_another_is_chosen(play):
    page = play()
    assert page.locator("#arena h3").all_inner_texts() == ["You", "The champion"]
    page.click("#play")
    assert page.locator("#arena h3").all_inner_texts() == ["Generation 1", "The champion"]
    page.fill("#stop", "2")
    page.click("#play")
    assert page.locator("#arena h3").all_inner_texts() == ["You", "Generation 2"]


def test_the_reader_who_tops_out_with_fewer_lines_loses(play):
    page = play(sequence="OOIIIO")
    assert page.inner_text("#match") == "Whoever ends with more lines wins."
    press(page, "ArrowLeft Space ArrowRight ArrowRight ArrowDown")
    assert counts(page) == "pieces 2, lines 2" and counts(page, "#right").startswith("pieces 2,")
    # A flat I clears a row, and two upright ones in one column are too high.
    press(page, "Space ArrowUp Space z Space")
    assert (counts(page), page.inner_text("#left .state")) == ("pieces 4, lines 3", "Topped out")
    expect(page.locator("#match")).to_have_text("The champion wins. Lines: 3 to 5.")


def test_the_reader_can_win_or_draw(play):
    # Zero weights put every piece in the same place.
    page = play(sequence="OOOO", start=None)
    press(page, "ArrowLeft Space ArrowRight Space " * 2)
    assert page.inner_text("#match") == "A draw. Lines: 4 to 4."
    page.fill("#stop", "0")
    page.click("#restart")
    press(page, "ArrowLeft Space ArrowRight Space " * 2)
    assert page.inner_text("#match").startswith("You win. Lines: 4 to ")


def test_a_piece_above_the_board_is_seen(play, photograph):
    page = play(sequence="OOOOO")
    press(page, "Space Space Space")
    photograph(page, "above-the-board", is_whole=False)
    # The cells above the board's six rows that are painted, in the middle of each.
    painted = """(canvas) => {
        const cell = canvas.width / 4;
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        pen.drawImage(canvas, 0, 0);
        const found = [];
        for (let y = cell / 2; y < canvas.height - 6 * cell; y += cell) {
            for (let x = cell / 2; x < canvas.width; x += cell) {
                found.push(pen.getImageData(x, y, 1, 1).data[3]);
            }
        }
        return found.filter((opacity) => opacity === 255).length;
    }"""
    assert page.locator("#left canvas").evaluate(painted) == 4
    press(page, "Space")
    assert page.inner_text("#left .state") == "Topped out"
    assert page.locator("#left canvas").evaluate(painted) == 4


def test_the_reader_is_blocked_out_as_the_players_are(play):
    page = play(sequence="OOOOO", block_out=True)
    press(page, "Space Space Space")
    assert (counts(page), page.inner_text("#left .state")) == ("pieces 3, lines 0", "Topped out")


@pytest.mark.filterwarnings("ignore::linesmith.LinesmithWarning")
def test_the_readers_attack_follows_the_rules(play):
    game = {"game": "guideline", "aim": "attack", "perfect_attack": 0, "beam_width": 1, "beam_depth": 1}
    page = play(**game, sequence="IIIIO", start="cold-clear-2")
    press(page, "Space Space Space Space")
    # Singles send nothing, and a combo sends a row for its third and its fourth clear.
    assert counts(page) == "pieces 4, lines 4, attack 2 rows"


def test_the_keys_play_after_any_button(play):
    page = play(board="10x20", length=30)
    for placed, button in enumerate(["#restart", "[data-action=left]", ".downloads button >> nth=0"], start=1):
        page.click(button)
        page.locator("#arena").scroll_into_view_if_needed()
        expect(page.locator("#left canvas")).to_be_in_viewport()
        press(page, "ArrowLeft Space")
        assert counts(page).startswith(f"pieces {placed},")
    page.focus("#restart")
    press(page, "Space")
    assert counts(page).startswith("pieces 4,")


@pytest.mark.parametrize("screen", [(844, 390), (768, 1024), (360, 640), (1366, 650)])
def test_the_boards_and_their_buttons_are_on_the_screen_together(play, photograph, screen):
    page = play(screen, board="10x20", hold=True, length=30)
    press(page, "ArrowLeft ArrowLeft Space Space")
    photograph(page, "playing-{}x{}".format(*screen), is_whole=False)
    parts = page.locator("#arena :is(canvas, button, .count, #match):visible").all()
    assert len(parts) == 13
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator("#left canvas").bounding_box()["height"] >= 250
