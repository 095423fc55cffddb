"""A game as text or as pixels, with the piece to play above its board."""

import numpy
from numpy.typing import NDArray

# Each piece as it lies flat, in the order of their numbers. The last stands for no piece.
SHAPES = ["/XXXX", "XX/XX", ".X./XXX", "XX./.XX", ".XX/XX.", "X../XXX", "..X/XXX", "/"]
# The Guideline's colours for those, then the colours of the background, an empty cell and a filled one.
COLOURS = ["22c3e6", "f2cb1d", "ab5fd6", "ec4545", "52c34a", "3b74f0", "f58c21", "15171e", "252936", "c5c9d4"]
BACKGROUND = 7
EMPTY = 8
LETTERS = "XXXXXXX .X"
PIXELS_A_CELL = 16


def as_cells(board: NDArray[numpy.uint8], piece: int) -> NDArray[numpy.uint8]:
    """The index of each cell's colour."""
    width = board.shape[1]
    rows = [row.center(width) for row in [*SHAPES[piece].split("/"), ""]]
    above = [[piece if cell == "X" else BACKGROUND for cell in row] for row in rows]
    return numpy.vstack([above, board + EMPTY]).astype(numpy.uint8)


def as_text(board: NDArray[numpy.uint8], piece: int) -> str:
    return "\n".join("".join(LETTERS[cell] for cell in row).rstrip() for row in as_cells(board, piece))


def as_pixels(board: NDArray[numpy.uint8], piece: int) -> NDArray[numpy.uint8]:
    palette = numpy.frombuffer(bytes.fromhex("".join(COLOURS)), dtype=numpy.uint8).reshape(-1, 3)
    cells = as_cells(board, piece).repeat(PIXELS_A_CELL, axis=0).repeat(PIXELS_A_CELL, axis=1)
    cells[::PIXELS_A_CELL] = cells[:, ::PIXELS_A_CELL] = BACKGROUND
    return palette[cells]
