"""Many games that the caller steps."""

import copy
import operator
from typing import TYPE_CHECKING, Any

from . import _job, _native
from ._batch import Batch, zeros
from ._request import Request
from ._rows import taking_settings_of
from ._values import as_seed

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


class Games(Batch):
    """Many games that are stepped at once, on one core and without the GIL.

    games = Games(1024, board="10x20", features=["bcts"], seed=1)
    values, legal = games.placements()
    lines, lost = games.step(numpy.where(legal, values @ weights, -numpy.inf).argmax(axis=1))
    """

    seed: int
    """The games start on the pieces that `evaluate` deals for this seed."""
    rewards: "NDArray[numpy.int64]"
    """What the last step added to each game's score: lines, or points or attack under those aims."""
    ended: "NDArray[numpy.bool_]"
    """Which games the last step ended, by a loss or at a limit such as `cap`."""
    scores: "NDArray[numpy.int64]"
    """Each game's score after the last step. `scores[ended]` are final scores."""

    @taking_settings_of("games")
    def __init__(self, count: int, **settings: Any) -> None:
        """Starts games on the empty board.

        Args:
            count: How many. About a thousand are stepped fastest.
        """
        if isinstance(count, bool) or not hasattr(count, "__index__"):
            raise TypeError(f"the count of games is {count!r}; give a whole number, and the settings by name")
        if not 0 < operator.index(count) < 1 << 32:
            raise ValueError(f"{count} games cannot be stepped at once; use 1 or more, such as 1024")
        request = Request("games").add(settings)
        request.texts["count"] = str(operator.index(count))
        outcome = _job.run(request, quiet=True)
        self._handle: _native.Games = outcome.made
        self.seed = outcome.data
        self._lay_out(self._handle.layout(), operator.index(count))
        self._forget_the_last_step()

    def _turns(self) -> _native.Batch:
        return self._handle.batch()

    def _write_values(self, values: "NDArray[numpy.float32]") -> None:
        self._handle.write_values(values)

    @property
    def pieces(self) -> int:
        """The moves that have been made in all the games, which is the work that a `Curve` counts."""
        return self._handle.pieces()

    def step(self, actions: "ArrayLike") -> "tuple[NDArray[numpy.int64], NDArray[numpy.bool_]]":
        """Plays an action in each game. Gives the rows that each cleared, and whether each is lost.

        A game is lost once its next piece has no legal placement. A game that has ended starts again at once.
        An action that is not legal raises ValueError, and then no game moves.
        """
        lines, lost = self._play(self._as_legal_actions(actions, "the actions"))
        self._handle.restart(self.ended)
        return lines, lost

    def _play(self, actions: "NDArray[numpy.int64]") -> "tuple[NDArray[numpy.int64], NDArray[numpy.bool_]]":
        """An action that is not legal loses its game. A game that is over stays so."""
        results = zeros((5, self._count), "int64")
        self._handle.step(actions, results)
        self.rewards, self.scores = results[1], results[4]
        self.ended = results[3].astype("bool")
        return results[0], results[2].astype("bool")

    def reset(self, seed: int | None = None) -> None:
        """Starts every game again: from the beginning of a seed's pieces, or without one on new pieces."""
        if seed is None:
            self._handle.restart(~zeros((self._count,), "bool"))
        else:
            self.seed = as_seed(seed)
            self._handle.reset(self.seed)
        self._forget_the_last_step()

    def __copy__(self) -> "Games":
        """Games that stand as these do, with the same pieces to come."""
        twin = object.__new__(type(self))
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items() if name != "_handle"})
        twin._handle = self._handle.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "Games":
        return self.__copy__()

    def _forget_the_last_step(self) -> None:
        self.rewards, self.scores = zeros((2, self._count), "int64")
        self.ended = zeros((self._count,), "bool")
