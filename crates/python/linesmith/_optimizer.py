"""The optimizers on their own, for any problem."""

import math
import operator
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat

from . import _native
from ._values import as_text, flattened

SEED_BITS = 64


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
                in an experiment file, such as `crossover="uniform"`.
        """
        self.kind = kind
        self.seed = secrets.randbits(SEED_BITS // 2) if seed is None else operator.index(seed)
        if not 0 <= self.seed < 1 << SEED_BITS:
            raise ValueError(f"the seed {seed} is out of range; use 0 to 2**{SEED_BITS} - 1")
        entries = [(key, as_text(key, value)) for key, value in flattened(settings).items() if value is not None]
        self._handle = _native.Optimizer([("optimizer", kind), *entries], as_numbers("start", start), self.seed)

    def ask(self) -> list[list[float]]:
        """This generation's candidates. Asking again before telling gives the same ones."""
        return self._handle.ask()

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

    def __getstate__(self) -> tuple[str, int, str]:
        return self.kind, self.seed, self._handle.encode()

    def __setstate__(self, state: tuple[str, int, str]) -> None:
        self.kind, self.seed, saved = state
        self._handle = _native.Optimizer.decode(saved)


def as_numbers(name: str, values: Iterable[SupportsFloat]) -> list[float]:
    is_in_order = isinstance(values, Iterable) and not isinstance(values, Mapping | set | frozenset)
    listed: list[Any] = list(values) if is_in_order else [None]
    if not all(hasattr(value, "__float__") for value in listed):
        raise TypeError(f"{name} is not a list of numbers; give one, or a NumPy array")
    numbers = [float(value) for value in listed]
    for index, number in enumerate(numbers):
        if not math.isfinite(number):
            raise ValueError(f"{name}[{index}] is {number}; give a finite number")
    return numbers
