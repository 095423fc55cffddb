"""explain, check and watch."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import linesmith as ls

GRID = ["XX........", "XXX.XXXXXX"]


def test_explain_gives_what_the_command_does(program):
    Path("board.txt").write_text("\n".join(GRID))
    expected = program("explain bcts --piece T --position board.txt --json")
    numbers = [[int(cell == "X") for cell in row] for row in GRID]
    assert (
        ls.explain("bcts", GRID, "T")
        == ls.explain("bcts", "board.txt", "T")
        == ls.explain("bcts", numbers, "t")
        == expected
    )
    assert str(ls.explain("bcts", piece="I")) == program("explain bcts --piece I").rstrip()
    with pytest.raises(ValueError, match="3 cells"):
        ls.explain("bcts", ["XX."], "T")


def test_check_gives_a_result_whether_or_not_the_player_agrees(program):
    player, board, moves = ls.Player("dellacherie"), [], []
    for piece in "TSZOLJI" * 6:
        placements = player.placements(board, piece)
        after = placements.boards[placements.scores.argmax()].tolist()
        moves.append({"rows": board, "piece": piece, "after": after})
        board = after
    Path("moves.jsonl").write_text("\n".join(map(json.dumps, moves)))
    agreeing = ls.check("dellacherie", "moves.jsonl")
    assert agreeing.passed and {**agreeing, "undecided": 0} == {
        **program("check dellacherie moves.jsonl --json"),
        "undecided": 0,
    }
    differing = ls.check({"holes": -1, "bumpiness": -5}, "moves.jsonl")
    assert not differing.passed and f"{differing.agreed} of 42" in str(differing)


def test_an_animation_shows_the_first_game_of_evaluate_a_frame_a_piece():
    policy = ls.Policy(lambda seen: seen.values[:, 0].argmin(), name="<low>")
    for player in (policy, "bcts"):
        animation = ls.watch(player, "game.svg", board="6x6", seed=4)
        assert animation.topped_out and [animation.lines] == ls.evaluate(player, board="6x6", games=1, seed=4).per_game
        frames = ElementTree.parse("game.svg").findall(".//{*}g/{*}g")
        assert len(frames) == animation.placed + 1
        for placed, frame in enumerate(frames[:-1], 1):
            lines, pieces = (int(text.text.split()[1]) for text in frame.findall("{*}text")[:2])
            paths = frame.findall("{*}path")
            *stack, _, lit = [sum(int(x) < 6 for x in re.findall(r"M(\d+)", path.get("d"))) for path in paths]
            assert (pieces, sum(stack) - lit) == (placed, 4 * placed - 6 * lines)
        assert "<img" in animation._repr_html_()
    assert ls.watch("versus", cap=5, seed=1).placed == 5
