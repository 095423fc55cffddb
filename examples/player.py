"""Plays Tetris with weights that linesmith exported, for any of the eight `bcts` features.

python3 player.py weights.json               checks itself against the export's test positions
python3 player.py weights.json pieces.txt    also plays those pieces, as `eval --sequence` does
"""

import json
import math
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

# Each piece's orientations, top row first. Among equal scores the first wins, then the leftmost.
SHAPES = {
    "I": "X/X/X/X XXXX",
    "O": "XX/XX",
    "T": "X./XX/X. .X./XXX .X/XX/.X XXX/.X.",
    "Z": ".X/XX/X. XX./.XX",
    "S": "X./XX/.X .XX/XX.",
    "J": "X../XXX .X/.X/XX XXX/..X XX/X./X.",
    "L": "XXX/X.. X./X./XX ..X/XXX XX/.X/.X",
}
RULES = {"hold": False, "moves": "drop", "overflow": "fatal", "aim": "lines"}

Board = set[tuple[int, int]]  # the filled cells as (column, row), from the bottom left


class Move(NamedTuple):
    shape: str
    column: int
    lines: int
    features: dict[str, float]
    board: Board


def f32(number: float) -> float:
    """Rounds to a 32-bit float, as linesmith does after every product and sum."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


def cells(rows: list[str]) -> Board:
    return {(x, y) for y, row in enumerate(reversed(rows)) for x, c in enumerate(row) if c == "X"}


def board_features(board: Board, width: int, height: int) -> dict[str, float]:
    def filled(x: int, y: int) -> bool:
        return x < 0 or x >= width or y < 0 or (x, y) in board

    def depth(x: int, y: int) -> int:
        return 0 if filled(x, y) else 1 + depth(x, y - 1)

    columns, rows = range(width), range(height)
    tops = [max((y + 1 for y in rows if filled(x, y)), default=0) for x in columns]
    holes = {(x, y) for x in columns for y in range(tops[x]) if not filled(x, y)}
    return {
        "row_transitions": sum(filled(x - 1, y) != filled(x, y) for x in range(width + 1) for y in rows),
        "column_transitions": sum(filled(x, y - 1) != filled(x, y) for x in columns for y in range(height + 1)),
        "holes": len(holes),
        "cumulative_wells": sum(depth(x, y) for x in columns for y in rows if filled(x - 1, y) and filled(x + 1, y)),
        "hole_depth": sum(any((x, below) in holes for below in range(y)) for x, y in board),
        "rows_with_holes": len({y for _, y in holes}),
    }


class Player:
    def __init__(self, export: dict[str, Any]) -> None:
        if export["search"] or any(export["rules"][rule] != value for rule, value in RULES.items()):
            sys.exit(f"this player has no search, and knows only the rules {RULES}")
        self.width, self.height = map(int, export["rules"]["board"].split("x"))
        # A power of two brings any weights into range without moving a tie.
        _, exponent = math.frexp(max(map(abs, export["weights"].values())))
        self.weights = {name: f32(math.ldexp(export["weights"][name], -exponent)) for name in export["summing_order"]}
        unknown = self.weights.keys() - next(self.moves(set(), "O")).features.keys()
        if unknown:
            sys.exit(f"add {sorted(unknown)} to board_features; the export has their definitions")

    def moves(self, board: Board, piece: str) -> Iterator[Move]:
        """Every straight drop that does not stick out above the board."""
        for shape in SHAPES[piece].split():
            rows = shape.split("/")
            for column in range(self.width - len(rows[0]) + 1):
                own = {(x + column, y) for x, y in cells(rows)}
                row = self.height
                while row > 0 and not any((x, y + row - 1) in board for x, y in own):
                    row -= 1
                if row + len(rows) > self.height:
                    continue
                own = {(x, y + row) for x, y in own}
                locked = board | own
                full = {y for _, y in own if all((x, y) in locked for x in range(self.width))}
                after = {(x, y - sum(gone < y for gone in full)) for x, y in locked if y not in full}
                features = board_features(after, self.width, self.height)
                features["landing_height"] = row + (len(rows) - 1) / 2
                features["eroded_cells"] = len(full) * sum(y in full for _, y in own)
                yield Move(shape, column, len(full), features, after)

    def score(self, move: Move) -> float:
        total = 0.0
        for name, weight in self.weights.items():
            total = f32(total + f32(weight * move.features[name]))
        return total

    def choose(self, board: Board, piece: str) -> Move | None:
        return max(self.moves(board, piece), key=self.score, default=None)


def check(player: Player, test: dict[str, Any]) -> None:
    move = player.choose(cells(test["rows"]), test["piece"])
    mine = move and (move.shape, move.column, move.lines, {name: move.features[name] for name in player.weights})
    if mine != (test["shape"], test["column"], test["lines"], test["features"]):
        sys.exit(f"this player chose {mine} in the test position {test}")


def play(player: Player, pieces: str) -> dict[str, int | bool]:
    board: Board = set()
    lines = 0
    for placed, piece in enumerate(pieces):
        move = player.choose(board, piece)
        if move is None:
            return {"placed": placed, "lines": lines, "topped_out": True}
        board, lines = move.board, lines + move.lines
    return {"placed": len(pieces), "lines": lines, "topped_out": False}


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    export = json.loads(Path(sys.argv[1]).read_bytes())
    player = Player(export)
    for test in export["test_positions"]:
        check(player, test)
    print(f"all {len(export['test_positions'])} test positions agree", file=sys.stderr)
    if len(sys.argv) == 3:
        letters = Path(sys.argv[2]).read_text(encoding="utf-8-sig").upper()
        print(json.dumps(play(player, "".join(letter for letter in letters if letter in SHAPES))))


if __name__ == "__main__":
    main()
