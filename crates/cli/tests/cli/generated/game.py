from collections.abc import Callable
from typing import Any

import bot

grid: bot.Grid = [[None] * 6, ["red", 2, True, (0, 0, 255), (0, 0, 0), ""], "XXXX.."]
for move in bot.best_move(grid, "S", None, "o"), bot.best_move(grid, "S", ["O"]):
    assert move and move.cells(grid) == [(1, 4), (1, 5), (2, 4), (2, 5)]
    print(move.shape, move.column, move.row, str(move.hold).lower())
print(f"{bot.score(grid, 'XX/XX', 4):.4f}")

MISTAKES: list[tuple[Callable[..., object], list[Any], str]] = [
    (bot.Move("XX/XX", 4, 0, False).cells, [["XXXX.."]], "add empty rows on top, to make 2"),
    (bot.best_move, [grid, 3], "3 is not a piece"),
    (bot.best_move, [grid, "T", 3], "the preview is 3"),
    (bot.best_move, [grid, "T", "", 3], "3 is not a piece"),
    (bot.best_move, [[0] * 6, "T"], "not a list of rows"),
    (bot.best_move, [None, "T"], "not a list of rows"),
    (bot.best_move, [[[-1] * 6] * 8, "T"], "every cell"),
    (bot.score, [grid, "XX/XX", "3"], "the column is '3'"),
    (bot.score, [grid, "XX/XX", 3, 2.5], "the row is 2.5"),
]
for function, arguments, expected in MISTAKES:
    said = ""
    try:
        function(*arguments)
    except (TypeError, ValueError) as error:
        said = str(error)
    assert expected in said, (expected, said)
