"""The optimizers on their own, for any problem."""

import secrets
from collections.abc import Iterable
from typing import Any, SupportsFloat

from . import _native
from ._operators import FUNCTION, OPERATORS, wrapped
from ._values import SEED_BITS, as_numbers, as_seed, as_text, flattened


class Optimizer:
    """A search for the vector with the greatest score. It can be pickled at any point, and then goes on the same.

    optimizer = Optimizer("cross-entropy", start=[0] * 4, seed=1)
    for _ in range(50):
        optimizer.tell([score(candidate) for candidate in optimizer.ask()])
    optimizer.mean
    """

    kind: str
    seed: int

    def __init__(self, kind: str, start: Iterable[SupportsFloat], seed: int | None = None, **settings: Any) -> None:
        """Starts a search.

        Args:
            kind: "cross-entropy", "genetic" or "cma-es".
            start: The vector to search about.
            seed: The source of all its randomness. Without one a random one is used, which `seed` then has.
            settings: `population`, `spread` (the size of the first steps), and those of the algorithm's own table
                in an experiment file, such as `crossover="uniform"`. The genetic algorithm's `selection`, `crossover`
                and `mutation` may be functions, as for `train`.
        """
        self.kind = kind
        self.seed = secrets.randbits(SEED_BITS // 2) if seed is None else as_seed(seed)
        self._operators = {key: value for key, value in settings.items() if key in OPERATORS and callable(value)}
        settings |= dict.fromkeys(self._operators, FUNCTION)
        entries = [(key, as_text(key, value)) for key, value in flattened(settings).items() if value is not None]
        self._handle = _native.Optimizer([("optimizer", kind), *entries], as_numbers("start", start), self.seed)

    def ask(self) -> list[list[float]]:
        """This generation's candidates. Asking again before telling gives the same ones."""
        return self._handle.ask({kind: wrapped(kind, function) for kind, function in self._operators.items()})

    def tell(self, scores: Iterable[SupportsFloat]) -> None:
        """Learns from a finite score for each candidate, in their order. Greater is better."""
        self._handle.tell(as_numbers("scores", scores))

    @property
    def mean(self) -> list[float]:
        """Its best guess at the optimum."""
        return self._handle.mean()

    @property
    def generation(self) -> int:
        """The generations that it has been told of."""
        return self._handle.generation()

    def __repr__(self) -> str:
        return f"<Optimizer {self.kind}: seed {self.seed}, generation {self.generation}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self.kind, self.seed, self._handle.encode(), self._operators

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # A saved one may have no entry for operators.
        self.kind, self.seed, saved, *operators = state
        self._operators = dict(*operators)
        self._handle = _native.Optimizer.decode(saved)
