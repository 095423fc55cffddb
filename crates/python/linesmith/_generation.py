"""What a callback sees."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Generation:
    """One generation of a run, once it is saved. A net and a search for features have no candidates."""

    number: int
    """It counts from 1."""
    pieces: int
    """Those that the run has trained on so far."""
    features: list[str]
    """The names of the columns of `population`."""
    population: "NDArray[numpy.float64]"
    """A row of weights for each candidate."""
    scores: "NDArray[numpy.float64]"
    """Each candidate's score. It is NaN for one that could not be scored."""
    best: float
    """The best of those, which is partly luck."""
    median: float
    """The middle one. Of two in the middle, it is the lower."""
    diversity: float | None
    """The candidates' mean distance from their centre. In Tetris each is first scaled to length 1."""
    weights: dict[str, float]
    """The optimizer's mean after the generation."""
    row: dict[str, Any]
    """Its row of the run's `history`."""

    def __repr__(self) -> str:
        return f"<Generation {self.number}: median {self.median:.6g}, best {self.best:.6g}>"


Callback: TypeAlias = Callable[[Generation], object]


def wrapped(callback: Callback) -> Callable[..., bool]:
    """The callback as the native module calls it."""
    if not callable(callback):
        raise TypeError(f"callback is {callback!r}; give a function that takes a generation")

    def call(text: str, names: list[str], mean: list[float], rows: list[list[float]], scores: list[float]) -> bool:
        import numpy

        row = json.loads(text)
        generation = Generation(
            number=row["generation"],
            pieces=row["pieces"],
            features=names,
            population=numpy.array(rows, dtype=numpy.float64).reshape(len(rows), len(names)),
            scores=numpy.array(scores, dtype=numpy.float64),
            best=row["best"],
            median=row["median"],
            diversity=row.get("population_diversity"),
            weights=dict(zip(names, mean, strict=True)),
            row=row,
        )
        return bool(callback(generation))

    return call
