"""A player, asked about one position at a time."""

import json
import reprlib
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from . import _job, _native
from ._grids import MOVE_OF_SPIN, Grid, Move, as_columns
from ._placements import Placements
from ._request import Held, Request, Source
from ._rows import taking_settings_of

# The name of a player that has only features.
WITHOUT_WEIGHTS = "without weights"
MAX_LEVEL = 255
# A longer combo counts as this.
LONGEST_COMBO = 127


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
        combo: int = 0,
        back_to_back: bool = False,
    ) -> Move | None:
        """The player's move, or None if every placement loses.

        Args:
            grid: The board, without the falling piece.
            piece: Its letter: I, O, T, Z, S, J or L.
            preview: The coming pieces. The player looks at as many as its search wants, or at as many as there are.
            held: The piece in hold. With none, the choice is between this piece and the next.
            may_hold: False if hold was used on this turn.
            level: In a game with levels, the one that the piece is played at. Without it, the one that games start at.
            combo: In the Guideline's game, the pieces in a row that have just cleared rows.
            back_to_back: In that game, whether the last clear was of four rows or by a spin.
        """
        if self._name == WITHOUT_WEIGHTS:
            raise ValueError(
                "this player has features but no weights, so no best move; use placements, or give weights"
            )
        if preview is not None and not isinstance(preview, Iterable):
            raise TypeError(f'the preview is {preview!r}; give letters, as in "IO", or None')
        pieces = "".join(map(letter, [piece, *(() if preview is None else preview)]))
        columns = as_columns(grid, self.width, self._highest_stack)
        if not isinstance(combo, Integral) or combo < 0:
            raise ValueError(f"{reprlib.repr(combo)} is not a combo; give a whole number from 0")
        hold = (letter(held) if held else "", bool(may_hold))
        chain = (min(int(combo), LONGEST_COMBO), bool(back_to_back))
        found = self._handle.best_move(columns, pieces, hold, chain, checked(level))
        return None if found is None else MOVE_OF_SPIN[found[1]](*found[0])

    def taps(self, grid: Grid, move: Move, *, level: int | None = None) -> list[tuple[int, list[str]]] | None:
        """The fewest taps that make a move in a game like the NES's, or None if there is not the time.

        Each is its frame, from 0 at the spawn, and its keys: "left" or "right", "cw" or "ccw", or one of each.
        """
        shape, column, row, _ = move
        return self._handle.taps(as_columns(grid, self.width, self.height), (shape, column, row), checked(level))

    def placements(self, grid: Grid, piece: str, *, level: int | None = None) -> Placements:
        """The features of every placement of a piece as one array, with the boards that they leave."""
        columns = as_columns(grid, self.width, self.height)
        listing, numbers = self._handle.placements(columns, letter(piece), checked(level))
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


def checked(level: object) -> int | None:
    if level is None:
        return None
    if not isinstance(level, Integral) or not 0 <= int(level) <= MAX_LEVEL:
        raise ValueError(f"{reprlib.repr(level)} is not a level; give a whole number from 0 to {MAX_LEVEL}")
    return int(level)


def letter(piece: object) -> str:
    if not isinstance(piece, str) or len(piece) != 1:
        advice = "after the grid, give one of I, O, T, Z, S, J and L, or for a number linesmith.PIECES[number]"
        raise ValueError(f"{reprlib.repr(piece)} is not a piece; {advice}")
    return piece
