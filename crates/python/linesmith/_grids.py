"""Boards as people keep them: a list of rows or an array, with the top row first."""

import operator
from collections.abc import Collection, Iterable, Iterator, Sized
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from ._values import plain

Grid: TypeAlias = Iterable[Iterable[Any]]

EMPTY_CELLS = (".", " ", "0", "_", "-")


class Move(NamedTuple):
    """Where a piece locks."""

    shape: str
    """Its rows, top first, as in ".X./XXX"."""
    column: int
    """That of its leftmost cell, from 0."""
    row: int
    """That of its lowest cell, from 0 at the floor."""
    hold: bool
    """Whether to use hold first. The shape is then of the piece that comes out."""

    @property
    def spin(self) -> str:
        """The spin that takes the piece there in versus: "none", "mini" or "full"."""
        return "none"

    @property
    def keys(self) -> list[str]:
        """In versus, the keys that make `best_move`'s move: hold, left, right, cw, ccw, 180, down and drop."""
        raise AttributeError("only best_move in versus gives keys; for the NES use player.taps(grid, move)")

    @property
    def charge(self) -> int:
        """With DAS, the console's counter once the move's `taps` have been made, but 15 at most, which is full."""
        raise AttributeError("only best_move with DAS gives a charge; make the player with das=True")

    def cells(self, grid: Sized) -> list[tuple[int, int]]:
        """Each (i, j) for which the piece fills grid[i][j]."""
        lines = self.shape.split("/")
        top = len(grid) - self.row - len(lines)
        if top < 0:
            raise ValueError(f"the piece reaches above the grid; add empty rows on top, to make {len(grid) - top}")
        return [(i, j) for i, line in enumerate(lines, top) for j, cell in enumerate(line, self.column) if cell == "X"]


class DetailedMove(Move):
    """A move that knows how it is made. Like any move, it unpacks to four values."""

    _spin = "none"
    _keys: list[str] | None = None
    _charge: int | None = None

    @property
    def spin(self) -> str:
        return self._spin

    @property
    def keys(self) -> list[str]:
        return super().keys if self._keys is None else list(self._keys)

    @property
    def charge(self) -> int:
        return super().charge if self._charge is None else self._charge

    def __repr__(self) -> str:
        return repr(Move(*self))


def as_move(
    place: tuple[str, int, int, bool], spin: str, keys: list[str] | None = None, charge: int | None = None
) -> Move:
    if spin == "none" and keys is None and charge is None:
        return Move(*place)
    move = DetailedMove(*place)
    move._spin, move._keys, move._charge = spin, keys, charge
    return move


def is_filled(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell != "" and cell not in EMPTY_CELLS
    if not isinstance(cell, int) and isinstance(cell, Iterable):
        red_green_blue = list(cell)[:3]
        return any(red_green_blue)
    return bool(cell)


def rows_of(grid: Grid) -> Iterator[Collection[Any]]:
    rows = grid.tolist() if hasattr(grid, "tolist") else grid
    for row in [None] if isinstance(rows, str) or not isinstance(rows, Iterable) else rows:
        cells = row if isinstance(row, list | str) else plain(row)
        if not isinstance(cells, Collection):
            raise TypeError("the grid is not a list of rows; give each row as a list of cells or a string")
        yield cells


def as_text(grid: Grid) -> str:
    """The grid as a file of a position has it."""
    return "\n".join("".join("X" if is_filled(cell) else "." for cell in row) for row in rows_of(grid))


def as_columns(grid: Grid, width: int, height: int) -> list[int]:
    """A number for each column, with a bit for each row from the floor."""
    columns = [0] * width
    for row in rows_of(grid):
        if len(row) != width:
            raise ValueError(
                f"a row has {len(row)} cells, but the player is for {width} columns; mend it, or set board"
            )
        if any(row) or any(columns):
            columns = [
                column << 1 | (is_filled(cell) if cell else 0) for column, cell in zip(columns, row, strict=True)
            ]
    if reduce(operator.and_, columns):
        raise ValueError('a row is full; clear it first, and write an empty cell as 0, None, (0, 0, 0) or "."')
    if max(columns).bit_length() > height:
        raise ValueError(f"the stack is higher than the player's {height} rows; give the rows top first, or set board")
    return columns
