"""A player, asked about one position at a time."""

import json
import reprlib
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from . import _job, _native
from ._grids import Grid, Move, as_columns, as_move
from ._placements import Placements
from ._request import Held, Request, Source
from ._rows import taking_settings_of

# The name of a player that has only features.
WITHOUT_WEIGHTS = "without weights"
MAX_LEVEL = 255
MOST_LINES = 1_000_000_000
MOST_CHARGE = 16
# A greater combo or amount of garbage changes no move.
MOST_COUNTED = 1000


class Player(Held):
    """Weights or a net, with their rules and search. It can be pickled.

    A grid is a list of rows or a NumPy array, with the top row first. Empty rows on top may be left in or out.
    A cell is empty if it is 0, None, False, (0, 0, 0), or one of the characters ". 0_-".
    """

    _handle: _native.Player

    rules: dict[str, Any]
    search: dict[str, Any]
    width: int
    height: int
    has_net: bool

    @taking_settings_of("player")
    def __init__(self, player: Source | None = None, *, quiet: bool = False, **settings: Any) -> None:
        """Loads a player, under its own rules unless the settings change them.

        Args:
            player: In any form that `evaluate` takes. Leave it out and give `features` to get only their values.
            quiet: Show nothing but warnings.
        """
        request = Request("player", *([] if player is None else [player])).add(settings)
        self._take(_job.run(request, quiet).made, min(request.names, default=WITHOUT_WEIGHTS))

    def _take(self, handle: _native.Player, name: str) -> None:
        facts = json.loads(handle.facts())
        self._handle = handle
        self._name = name
        self._features = [feature for feature, _ in facts["weights"]]
        self._weights: dict[str, float] = dict(facts["weights"])
        self.rules = facts["rules"]
        self.search = facts["search"]
        self.width = facts["width"]
        self.height = facts["height"]
        self._highest_stack = facts["highest_stack"]
        self.has_net = facts["has_net"]

    @property
    def weights(self) -> dict[str, float]:
        """A copy of its weights. For a net, those of the weighted sum that makes its shortlist."""
        return dict(self._weights)

    @property
    def features(self) -> list[str]:
        """The names of its weights, in their order."""
        return list(self._features)

    def best_move(
        self,
        grid: Grid,
        piece: str,
        preview: Iterable[str] | None = None,
        held: str | None = None,
        may_hold: bool = True,
        *,
        level: int | None = None,
        lines: int | None = None,
        charge: int | None = None,
        combo: int = 0,
        back_to_back: int = False,
        garbage: int | Iterable[int] = 0,
        garbage_rows: int = 0,
    ) -> Move | None:
        """The player's move, or None if every placement loses.

        Args:
            grid: The board, without the falling piece.
            piece: Its letter: I, O, T, Z, S, J or L.
            preview: The coming pieces. The player looks at as many as its search wants, or at as many as there are.
            held: The piece in hold. With none, the choice is between this piece and the next.
            may_hold: False if hold was used on this turn.
            level: In a game with levels, the one that the piece is played at. Without it, the one that games start at.
            lines: The lines so far. They give the level, and tell the player how near the end is.
            charge: With DAS, the console's counter, from 0 to 16. Without it, the key is charged.
            combo: In versus, the pieces in a row that have just cleared rows.
            back_to_back: How many of the latest clears in a row were of four rows or by a spin. True stands for 1.
            garbage: The rows that wait to rise, or those of each attack that waits.
            garbage_rows: How many of the board's lowest rows are garbage.
        """
        if self._name == WITHOUT_WEIGHTS:
            raise ValueError(
                "this player has features but no weights, so no best move; use placements, or give weights"
            )
        if preview is not None and not isinstance(preview, Iterable):
            raise TypeError(f'the preview is {preview!r}; give letters, as in "IO", or None')
        pieces = "".join(map(letter, [piece, *(() if preview is None else preview)]))
        columns = as_columns(grid, self.width, self._highest_stack)
        hold = (letter(held) if held else "", bool(may_hold))
        attacks = garbage if isinstance(garbage, Iterable) else [garbage]
        fight = (
            counted(combo, "a combo"),
            counted(back_to_back if isinstance(back_to_back, Real) else bool(back_to_back), "a count of clears"),
            min(sum(counted(rows, "an amount of garbage") for rows in attacks), MOST_COUNTED),
            counted(garbage_rows, "a number of rows"),
        )
        found = self._handle.best_move(columns, pieces, hold, fight, progress(level, lines, charge))
        return None if found is None else as_move(*found)

    def taps(
        self, grid: Grid, move: Move, *, level: int | None = None, lines: int | None = None, charge: int | None = None
    ) -> list[tuple[int, list[str]]] | None:
        """The taps that make a move in a game like the NES's, or None if there is not the time.

        They are the fewest, but with DAS the charge that they leave comes first.
        Each is its frame, from 0 at the spawn, and its keys: "left" or "right", "cw" or "ccw", or one of each.
        With DAS, "hold left", "hold right" and "release" take the place of "left" and "right". A key that goes down
        before the spawn is in frame -1.
        With a time to react they begin with `first_taps`, and a move that those put out of reach has none.
        """
        if not isinstance(move, tuple | list) or len(move) != len(Move._fields):
            raise TypeError(f"the move is {reprlib.repr(move)}; give one of best_move's")
        shape, column, row, _ = move
        columns = as_columns(grid, self.width, self.height)
        return self._handle.taps(columns, (shape, column, row), progress(level, lines, charge))

    def first_taps(
        self, grid: Grid, piece: str, *, level: int | None = None, lines: int | None = None, charge: int | None = None
    ) -> list[tuple[int, list[str]]]:
        """With a time to react, the taps that start a move before the next piece is known."""
        columns = as_columns(grid, self.width, self.height)
        return self._handle.first_taps(columns, letter(piece), progress(level, lines, charge))

    def placements(self, grid: Grid, piece: str, *, level: int | None = None, lines: int | None = None) -> Placements:
        """The features of every placement of a piece as one array, with the boards that they leave."""
        columns = as_columns(grid, self.width, self.height)
        listing, numbers = self._handle.placements(columns, letter(piece), progress(level, lines, None))
        table = numbers.reshape(-1, 1 + len(self._features))
        placements = Placements(listing, self.features, table[:, 1:].copy())
        placements.scores = table[:, 0].copy()
        return placements

    def __repr__(self) -> str:
        kind = "a net" if self.has_net else f"{len(self._features)} weights"
        return f"<Player {self._name}: {kind} on {self.width}x{self.height}>"

    def __getstate__(self) -> tuple[str, str]:
        return self._handle.encode(), self._name

    def __setstate__(self, state: tuple[str, str]) -> None:
        self._take(_native.Player.decode(state[0]), state[1])


def counted(number: object, what: str) -> int:
    if not isinstance(number, Integral) or int(number) < 0:
        raise ValueError(f"{reprlib.repr(number)} is not {what}; give a whole number from 0")
    return min(int(number), MOST_COUNTED)


def progress(level: object, lines: object, charge: object) -> tuple[int | None, int | None, int | None]:
    return (
        checked(level, "a level", MAX_LEVEL),
        checked(lines, "a count of lines", MOST_LINES),
        checked(charge, "a charge", MOST_CHARGE),
    )


def checked(number: object, what: str, most: int) -> int | None:
    if number is None:
        return None
    if not isinstance(number, Integral) or not 0 <= int(number) <= most:
        raise ValueError(f"{reprlib.repr(number)} is not {what}; give a whole number from 0 to {most}")
    return int(number)


def letter(piece: object) -> str:
    if not isinstance(piece, str) or len(piece) != 1:
        advice = "after the grid, give one of I, O, T, Z, S, J and L, or for a number linesmith.PIECES[number]"
        raise ValueError(f"{reprlib.repr(piece)} is not a piece; {advice}")
    return piece
