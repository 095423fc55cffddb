"""One piece's placements."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._grids import Move, as_move

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

FOR_A_BATCH = ": it is one game's, so for a function of many games give Policy(function, batched=True)"
# For the members that a policy may ask for by mistake.
ADVICE = {
    "placements": FOR_A_BATCH,
    "afterstates": FOR_A_BATCH,
    "scores": ": a policy has no weights of linesmith's, so score its values yourself",
}


class Placements:
    """Every placement of a piece that does not lose. Each array has a row for each of `moves`.

    A policy gets one of these, and gives the index of its choice. With hold, the held piece's moves come last.
    """

    features: list[str]
    """The names of the columns of `values`."""
    values: "NDArray[numpy.float64]"
    """The value of each feature after each placement."""
    scores: "NDArray[numpy.float64]"
    """From a `Player` only: its score of each, without looking ahead."""
    piece: str
    """The letter of the piece to play."""
    preview: str
    """Those of the coming pieces."""
    held: str | None
    """That of the piece in hold."""

    def __init__(self, listing: _native.Listing, features: list[str], values: "NDArray[numpy.float64]") -> None:
        self._listing = listing
        self.features = features
        self.values = values
        queue = listing.queue
        self.piece = queue[:1]
        self.preview = queue[1:]
        self.held = listing.held

    @cached_property
    def moves(self) -> list[Move]:
        """Where each locks."""
        return [as_move(move, spin) for move, spin in self._listing.moves()]

    @cached_property
    def actions(self) -> list[int]:
        """In `Games`, the action of each."""
        return self._listing.actions

    @cached_property
    def lines(self) -> "NDArray[numpy.int64]":
        """The rows that each clears."""
        import numpy

        return numpy.array(self._listing.lines(), dtype=numpy.int64)

    @property
    def board(self) -> "NDArray[numpy.uint8]":
        """The board before the move, as 0 and 1, with its top row first."""
        board: NDArray[numpy.uint8] = self._boards[0]
        return board

    @property
    def boards(self) -> "NDArray[numpy.uint8]":
        """The board after each, with its full rows gone."""
        return self._boards[1:]

    @cached_property
    def _boards(self) -> "NDArray[numpy.uint8]":
        import numpy

        boards = numpy.empty((1 + len(self), *self._listing.shape()), dtype=numpy.uint8)
        self._listing.write_boards(boards)
        return boards

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            raise AttributeError(f"Placements has no {name!r}{ADVICE.get(name, '')}")

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Placements: {len(self)} for {self.piece}, with {len(self.features)} features>"

    def __getstate__(self) -> dict[str, Any]:
        names = ["features", "values", "piece", "preview", "held", "moves", "actions", "scores", "lines", "_boards"]
        return {name: getattr(self, name) for name in names if hasattr(self, name)}
