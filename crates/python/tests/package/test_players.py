import json
import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import linesmith as ls

ROWS = ["XX........", "XXX...XXXX", "XXXX.XXXXX"]
CELLS = [[int(cell == "X") for cell in row] for row in ROWS]


def random_grid(luck, width=10, highest=6):
    rows = [[luck.random() < 0.7 for _ in range(width)] for _ in range(luck.randrange(highest))]
    return [row for row in rows if not all(row)]


def test_a_t_fills_its_slot_on_every_form_of_a_grid():
    padded = numpy.pad(CELLS, ((19, 0), (0, 0)))
    coloured = [[(200, 0, 0) if cell else (0, 0, 0) for cell in row] for row in CELLS]
    player = ls.Player("champion")
    for grid in [ROWS, CELLS, padded, padded.astype(bool), list(padded), coloured, numpy.array(coloured)]:
        assert player.best_move(grid, "t") == ls.Move("XXX/.X.", column=3, row=0, hold=False)
    assert player.best_move(ROWS, "T").cells(ROWS) == [(1, 3), (1, 4), (1, 5), (2, 4)]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("champion", {}),
        ("hazard-10x10", {}),
        ("bcts", {"lookahead": True}),
        ("bcts", {"hold": True}),
        ("dt-20", {"hold": True, "preview": 2, "beam_width": 4, "beam_depth": 3}),
    ],
)
def test_a_player_and_its_pickle_move_as_the_generated_python_does(name, settings):
    player = ls.Player(name, **settings)
    generated = runpy.run_path(str(ls.export(player, "bot.py")))["best_move"]
    copy = pickle.loads(pickle.dumps(player))
    luck = random.Random(1)
    for _ in range(60):
        held = luck.choice([None, *"IOT"]) if settings.get("hold") else None
        position = (
            random_grid(luck),
            luck.choice("IOTZSJL"),
            luck.choices("IOTZSJL", k=luck.randrange(4)),
            held,
            luck.random() < 0.7,
        )
        assert player.best_move(*position) == copy.best_move(*position) == generated(*position), position


def first_suggestions(positions):
    """The move that `linesmith tbp versus` puts first in each."""
    messages = []
    for grid, piece, preview, held, combo in positions:
        board = [["G" if cell else None for cell in row] for row in reversed(grid)]
        start = {"board": board, "queue": [piece, *preview], "hold": held, "combo": combo, "back_to_back": combo > 1}
        messages += [{"type": "start", **start}, {"type": "suggest"}]
    lines = "\n".join(map(json.dumps, messages))
    command = [sys.executable, "-m", "linesmith", "tbp", "versus"]
    answers = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout.splitlines()
    return [json.loads(answer)["moves"][0] for answer in answers[1:]]


def cells_of(location):
    north = {
        "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
        "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
        "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
        "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
        "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
        "Z": [(1, 0), (0, 0), (0, 1), (-1, 1)],
    }
    cells = north[location["type"]]
    for _ in range(["north", "east", "south", "west"].index(location["orientation"])):
        cells = [(y, -x) for x, y in cells]
    return {(19 - location["y"] - y, location["x"] + x) for x, y in cells}


def test_a_versus_player_moves_as_its_bot_does():
    luck = random.Random(2)
    positions = [
        (
            random_grid(luck),
            luck.choice("IOTZSJL"),
            luck.choices("IOTZSJL", k=luck.randrange(8)),
            luck.choice([None, None, *"IT"]),
            luck.randrange(3),
        )
        for _ in range(40)
    ]
    player = ls.Player("versus")
    for (*position, combo), suggested in zip(positions, first_suggestions(positions), strict=True):
        move = player.best_move(*position, combo=combo, back_to_back=combo > 1)
        assert (set(move.cells(range(20))), move.spin) == (cells_of(suggested["location"]), suggested["spin"])


def test_a_versus_player_takes_a_perfect_clear_with_either_piece_and_names_its_spin():
    player = ls.Player("versus")
    assert player.best_move(["XXXXXXXXX."] * 4, "I", preview="SZOJL") == ("X/X/X/X", 9, 0, False)
    assert player.best_move(["XXXXXXXXX."] * 4, "S", preview="IZOJL") == ("X/X/X/X", 9, 0, True)
    spun = ls.Player("cold-clear-2", beam_depth=1).best_move(["XX........", "X...XXXXXX", "XX.XXXXXXX"], "T")
    assert (spun, spun.spin, pickle.loads(pickle.dumps(spun)).spin) == (("XXX/.X.", 1, 0, False), "full", "full")


def test_placements_have_the_features_of_the_boards_that_they_leave():
    features = ["holes", "rows_cleared", "spread"]
    found = ls.Player(features=features, formulas={"spread": "max(h) - min(h)"}).placements(ROWS, "T")
    assert (found.features, found.values.shape, found.boards.shape) == (features, (34, 3), (34, 20, 10))
    for move, values, lines, board in zip(found.moves, found.values, found.lines, found.boards, strict=True):
        grid = numpy.pad(CELLS, ((17, 0), (0, 0)))
        grid[tuple(zip(*move.cells(grid), strict=True))] = 1
        kept = grid[~grid.all(axis=1)]
        assert lines == 20 - len(kept)
        assert (board == numpy.pad(kept, ((lines, 0), (0, 0)))).all()
        heights = numpy.maximum.accumulate(board).sum(axis=0)
        assert list(values) == [heights.sum() - board.sum(), lines, heights.max() - heights.min()]


def test_scores_are_the_weighted_sums_and_a_lost_board_has_no_placement():
    player = ls.Player("bcts")
    found = player.placements(ROWS, "S")
    assert found.scores == pytest.approx(found.values @ list(player.weights.values()), rel=1e-5)
    assert found.moves[found.scores.argmax()] == player.best_move(ROWS, "S")
    full = ["X.X.X.X.X."] * 20
    assert player.best_move(full, "O") is None and player.placements(full, "O").values.shape == (0, 8)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((["XXX"], "T"), ValueError, "3 cells"),
        (("XXX.......", "T"), TypeError, "list of rows"),
        ((numpy.zeros(10), "T"), TypeError, "list of rows"),
        ((["X" * 10], "T"), ValueError, "row is full"),
        ((["X........."] * 99, "T"), ValueError, "top first"),
        ((ROWS, "Q"), ValueError, "not a piece"),
        ((ROWS, 2), ValueError, "not a piece"),
        ((ROWS, "T", 5), TypeError, "preview"),
        ((ROWS, "T", None, "I"), ValueError, "no hold"),
    ],
)
def test_a_bad_position_raises_an_error_that_names_its_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        ls.Player("bcts").best_move(*arguments)


def test_every_form_of_a_player_gets_the_command_lines_measurement(program):
    wanted = program("eval dellacherie --board 6x6 --games 50 --seed 2 --json")
    weights = ls.Player("dellacherie").weights
    Path("weights.json").write_text(json.dumps(weights))
    for player in ["dellacherie", weights, Path("weights.json"), ls.Player(weights)]:
        assert ls.evaluate(player, board=(6, 6), games=50, seed=2, quiet=True) == wanted
    listed = ls.evaluate(list(weights.values()), features="dellacherie", board="6x6", games=50, seed=2, quiet=True)
    assert pickle.loads(pickle.dumps(listed)).mean_lines == wanted["mean_lines"]
    assert "lines a game" in repr(listed)


def test_compare_and_export_give_what_the_command_line_does(program):
    wanted = program("compare bcts dt-10 --board 6x6 --games 50 --seed 2 --json")
    assert ls.compare("bcts", "dt-10", board="6x6", games=50, seed=2, quiet=True) == wanted
    assert ls.export("bcts", format="c") == program("export bcts --format c")
    assert ls.features() == program("features --json")["features"]
    assert ls.presets() == program("presets --json")


def test_a_sequence_is_its_letters_or_a_file():
    Path("pieces.txt").write_text("OOOOO")
    for sequence in ["OOOOO", list("OOOOO"), "pieces.txt"]:
        assert ls.evaluate("bcts", sequence=sequence, quiet=True).lines == 2


def test_what_is_in_memory_does_not_hide_a_file_of_its_name():
    Path("weights").write_text('{"holes": -1, "landing_height": -1}')
    first, second = ls.compare({"bumpiness": -1}, "weights", board="6x6", games=50, seed=1, quiet=True).players
    assert second["mean_lines"] == ls.evaluate("weights", board="6x6", games=50, seed=1, quiet=True).mean_lines
    assert first["mean_lines"] != second["mean_lines"]


def test_on_the_nes_a_move_depends_on_the_level_and_comes_with_its_taps():
    player = ls.Player("nes", quiet=True)
    grid = ["XXXXXXXXX."] * 10
    move = player.best_move(grid, "I", "O")
    assert move[:3] == ("X/X/X/X", 9, 0)
    assert [frame for frame, _ in player.taps(grid, move)] == [0, 6, 12, 18]
    assert player.taps(grid, move, level=19) is None
    assert player.best_move(grid, "I", "O", level=19).column != 9
    assert len(player.placements(grid, "I", level=19)) < len(player.placements(grid, "I"))
    with pytest.raises(ValueError, match="not a level"):
        player.best_move(grid, "I", level=-1)
    with pytest.raises(ValueError, match="float"):
        ls.Player("bcts").best_move(["XXX.......", ".........."], "T")
    with pytest.raises(ValueError, match="no levels"):
        ls.Player("bcts").best_move(grid, "I", level=3)


def test_a_warning_has_a_code_and_names_the_setting_as_an_argument():
    with pytest.warns(ls.LinesmithWarning) as warned:
        ls.evaluate("bcts", board="4x4", games=2, beam_width=4, beam_depth=1)
    [warning] = [caught.message for caught in warned if caught.message.setting == "beam_width"]
    assert warning.code == "no-effect"
    assert "beam_width=" in str(warning) and "--" not in str(warning)


def test_an_error_has_a_code_and_a_setting():
    with pytest.raises(ValueError) as raised:
        ls.evaluate("bcts", games=0)
    assert (raised.value.code, raised.value.setting) == ("bad-value", "games")


def test_advice_in_a_result_names_arguments():
    result = ls.evaluate("bcts", games=2, cap=10, quiet=True)
    assert "cap=" in result["advice"] and "--" not in result["advice"]


def test_a_player_that_was_pickled_as_its_export_opens():
    player = ls.Player.__new__(ls.Player)
    player.__setstate__((ls.export("bcts"), "bcts"))
    assert player.weights == ls.Player("bcts").weights
