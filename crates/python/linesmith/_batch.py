"""The turns of many games, as arrays."""

import json
import operator
import reprlib
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._placements import Placements

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

PIECES = "IOTZSJL"


class Layout(NamedTuple):
    """What sets the shapes of the arrays."""

    features: list[str]
    actions: int
    height: int
    width: int
    preview: int
    hold: bool


@lru_cache(maxsize=16)
def layout_of(text: str) -> Layout:
    return Layout(**json.loads(text))


def zeros(shape: tuple[int, ...], dtype: str) -> "NDArray[Any]":
    # Importing NumPy takes longer than most commands, so it waits until an array is wanted.
    import numpy

    return numpy.zeros(shape, dtype)


class Batch:
    """The turns of some games. A batched policy gets one, and `Games` is one.

    The first axis of each array is the games. Each call makes new arrays, so you may keep them or change them.
    An action is a placement. The entries of an action that is not legal are 0.
    """

    features: list[str]
    """The names of the features, along the last axis of the values."""
    actions: int
    """The number of actions, which is the same for every piece."""

    def __init__(self, layout: str, turns: _native.Batch) -> None:
        self._held_turns = turns
        self._lay_out(layout, len(turns))

    def _lay_out(self, layout: str, count: int) -> None:
        self._layout = layout_of(layout)
        self._count = count
        self.features = list(self._layout.features)
        self.actions = self._layout.actions

    def _turns(self) -> _native.Batch:
        return self._held_turns

    def _write_values(self, values: "NDArray[numpy.float32]") -> None:
        self._held_turns.write_values(values)

    def placements(self) -> "tuple[NDArray[numpy.float32], NDArray[numpy.bool_]]":
        """Each action's features as (games, actions, features), and whether it is legal as (games, actions)."""
        return self._values(), self._legal()

    def _values(self) -> "NDArray[numpy.float32]":
        values = zeros((self._count, self.actions, len(self._layout.features)), "float32")
        self._write_values(values)
        return values

    def _legal(self) -> "NDArray[numpy.bool_]":
        legal = zeros((self._count, self.actions), "bool")
        self._turns().write_legal(legal)
        return legal

    def lines(self) -> "NDArray[numpy.int64]":
        """The rows that each action clears, as (games, actions)."""
        lines = zeros((self._count, self.actions), "int64")
        self._turns().write_lines(lines)
        return lines

    def boards(self) -> "NDArray[numpy.uint8]":
        """The boards as (games, height, width), with 1 for a filled cell and the top row first."""
        boards = zeros((self._count, self._layout.height, self._layout.width), "uint8")
        self._turns().write_boards(boards)
        return boards

    def afterstates(self) -> "NDArray[numpy.uint8]":
        """The board that each action leaves once full rows are gone, as (games, actions, height, width)."""
        boards = zeros((self._count, self.actions, self._layout.height, self._layout.width), "uint8")
        self._turns().write_afterstates(boards)
        return boards

    def queue(self) -> "NDArray[numpy.int64]":
        """The piece to play and then the previews, as (games, 1 + previews).

        A piece is its index in `linesmith.PIECES`. Where there is none, it is 7.
        """
        return self._pieces()[:, 1:]

    def held(self) -> "NDArray[numpy.int64]":
        """The piece in hold, numbered as in `queue`."""
        return self._pieces()[:, 0]

    def _pieces(self) -> "NDArray[numpy.int64]":
        pieces = zeros((self._count, 2 + self._layout.preview), "int64")
        self._turns().write_pieces(pieces)
        return pieces

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            advice = ": it has many games, so call placements() for their values, or leave out batched=True"
            raise AttributeError(
                f"{type(self).__name__} has no {name!r}{advice if name in ('values', 'moves') else ''}"
            )

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, game: int) -> Placements:
        """One game's legal placements, as a policy that is not batched gets them."""
        if not -self._count <= operator.index(game) < self._count:
            raise IndexError(f"there is no game {game}; use 0 to {self._count - 1}")
        game %= self._count
        listing = self._turns().listing(game)
        return Placements(listing, self.features, self._values()[game, listing.actions].astype("float64"))

    def __iter__(self) -> Iterator[Placements]:
        values, legal = self.placements()
        rows = values[legal].astype("float64")
        turns = self._turns()
        first = 0
        for game, end in enumerate(legal.sum(axis=1).cumsum().tolist()):
            yield Placements(turns.listing(game), self.features, rows[first:end])
            first = end

    def _as_actions(self, given: object, subject: str) -> "NDArray[numpy.int64]":
        """`subject` says what they are, for an error."""
        import numpy

        advice = f"give a whole number for each of the {self._count} games"
        try:
            actions = numpy.asarray(given)
        except (ValueError, TypeError, RuntimeError) as error:
            raise TypeError(f"{subject} are {reprlib.repr(given)}, which NumPy cannot read; {advice}") from error
        if actions.ndim == 0 and actions.dtype.kind == "O":
            raise TypeError(f"{subject} are {reprlib.repr(given)}; {advice}")
        if actions.shape != (self._count,):
            raise ValueError(f"{subject} have the shape {actions.shape}; {advice}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"{subject} are of the type {actions.dtype}; {advice}, such as argmax gives")
        return numpy.ascontiguousarray(actions, dtype=numpy.int64)

    def _as_legal_actions(self, given: object, subject: str) -> "NDArray[numpy.int64]":
        actions = self._as_actions(given, subject)
        game = self._turns().first_illegal(actions)
        if game is not None:
            raise ValueError(
                f"{subject} have {actions[game]} for game {game}, which is not legal there; choose among the legal "
                "ones, as in numpy.where(legal, scores, -numpy.inf).argmax(axis=1)"
            )
        return actions

    def __repr__(self) -> str:
        width, height = self._layout.width, self._layout.height
        shape = f"{self.actions} actions of {len(self.features)} features"
        return f"<{type(self).__name__}: {self._count} on {width}x{height}, with {shape}>"

    def __reduce__(self) -> Any:
        raise TypeError("games cannot be pickled; keep their arrays, or start new games from a seed")
