"""A function of the user's as a player."""

import inspect
import operator
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import _native
from ._batch import Batch
from ._placements import Placements


class Policy:
    """A function that chooses moves, which `evaluate`, `compare` and `watch` take as a player.

    A plain function is a policy too. This class gives it a name or features of its own, or makes it batched.
    Several games are played in turns, so a policy should keep nothing from one move to the next.
    """

    def __init__(
        self,
        function: Callable[[Any], Any],
        *,
        batched: bool = False,
        features: str | Sequence[str] | None = None,
        formulas: Mapping[str, str] | None = None,
        name: str | None = None,
    ) -> None:
        """Wraps a function.

        Args:
            function: It takes `Placements`, and gives the index of its choice.
            batched: The function takes a `Batch` instead, as it may take `Games`, and gives an action for each game.
            features: What it is shown of each placement. Without them it gets those of the call, or else the game's.
            formulas: Features of your own that those name, as in {"spread": "max(h) - min(h)"}.
            name: What tables call it. Without one, they use the function's.
        """
        if not callable(function):
            raise TypeError(f"{reprlib.repr(function)} is no function; give one that chooses among the placements")
        if not isinstance(formulas or {}, Mapping):
            raise TypeError('formulas is not a dict; give one as in {"spread": "max(h) - min(h)"}')
        own_name = getattr(function, "__name__", type(function).__name__)
        self.function = function
        self.batched = batched
        self.features = features
        self.formulas = dict(formulas or {})
        self.name = str(name or ("policy" if own_name == "<lambda>" else own_name))
        self._check_the_signature()

    def _check_the_signature(self) -> None:
        try:
            inspect.signature(self.function).bind(None)
        except TypeError:
            raise TypeError(
                f"{self.name} must take one argument: the placements, or with Policy(..., batched=True) the "
                "games, whose placements() gives their values and which are legal"
            ) from None
        except ValueError:
            # A built-in function may have no signature.
            pass

    def __call__(self, seen: Placements | Batch) -> Any:
        """What the function gives."""
        return self.function(seen)

    def _choose(self, layout: str, turns: _native.Batch) -> list[int]:
        """A legal action for each game."""
        batch = Batch(layout, turns)
        if not self.batched:
            return [self._action(placements) for placements in batch]
        actions: list[int] = batch._as_legal_actions(self.function(batch), f"the actions of {self.name}").tolist()
        return actions

    def _action(self, placements: Placements) -> int:
        actions = placements._listing.actions
        choice = self.function(placements)
        try:
            index = -1 if isinstance(choice, bool) else operator.index(choice)
        except TypeError:
            raise TypeError(self._complaint(choice, len(actions))) from None
        if not 0 <= index < len(actions):
            raise ValueError(self._complaint(choice, len(actions)))
        return actions[index]

    def _complaint(self, choice: object, count: int) -> str:
        return f"{self.name} gave {reprlib.repr(choice)}; return the index of a placement, from 0 to {count - 1} here"

    def __repr__(self) -> str:
        return f"<Policy {self.name}>"
