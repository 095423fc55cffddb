"""A run of the user's own algorithm, as its scores."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat, TypeAlias

from . import _native
from ._request import Held
from ._values import as_numbers, as_seed

Measured: TypeAlias = SupportsFloat | Mapping[str, Any]

# The keys of an evaluation that may have its score. The first that it has counts.
SCORE_KEYS = ["mean_points", "attack_per_piece", "mean_lines", "points", "lines"]
MOST_PIECES = 1 << 63


class Curve(Held):
    """One run of your own algorithm: its score after some numbers of pieces. The last is its result.

    `Sweep.with_curves`, `plot` and `report` set it beside linesmith's runs. Curves of one name are one group.
    """

    name: str
    seed: int | None

    def __init__(
        self, name: str, pieces: Iterable[int] = (), scores: Iterable[Measured] = (), *, seed: int | None = None
    ) -> None:
        """Starts a curve.

        Args:
            name: What the algorithm is called.
            pieces: Any points that it has already, as `add` takes them.
            scores: One for each of those.
            seed: That of this run, for a sweep's `scores`.
        """
        if not isinstance(name, str):
            raise TypeError(f"the curve's name is {name!r}; give text first, then its pieces and its scores")
        if not isinstance(pieces, Iterable) or not isinstance(scores, Iterable) or isinstance(scores, Mapping):
            raise TypeError("pieces and scores are not both lists; give lists, or give one point to add")
        self.name = name
        self.seed = None if seed is None else as_seed(seed)
        self._points: list[tuple[int, float, bool]] = []
        self._rules: str | None = None
        pieces, scores = list(pieces), list(scores)
        if len(pieces) != len(scores):
            raise ValueError(f"there are {len(pieces)} pieces for {len(scores)} scores; give one for each")
        for point in zip(pieces, scores, strict=True):
            self.add(*point)

    def add(self, pieces: int, score: Measured) -> None:
        """Adds a point.

        Args:
            pieces: All that the run has trained on so far, such as `Games.pieces`.
            score: A number, or better the result of `evaluate` for the run's player as it now stands.
        """
        is_capped = False
        rules = self._rules
        if isinstance(score, Mapping):
            rules = json.dumps(score["rules"]) if "rules" in score else rules
            score, is_capped = score_of(score)
        if isinstance(pieces, Mapping) or not hasattr(pieces, "__float__") or not float(pieces).is_integer():
            raise TypeError("the pieces are not a whole number; give the pieces first, and then the score")
        work, mean = as_numbers("the point", [pieces, score])
        least = self._points[-1][0] + 1 if self._points else 0
        if not least <= work < MOST_PIECES:
            raise ValueError(f"{pieces} pieces cannot come next; give the run's total so far, which is {least} or more")
        self._points.append((round(work), mean, is_capped))
        self._rules = rules

    @property
    def pieces(self) -> list[int]:
        """Those of each point."""
        return [point[0] for point in self._points]

    @property
    def scores(self) -> list[float]:
        """That of each point. Where games were cut short, it is a lower bound."""
        return [point[1] for point in self._points]

    def _held(self) -> tuple[str, _native.Curve]:
        return self.name, _native.Curve((self.name, self.seed, self._points, self._rules))

    def __repr__(self) -> str:
        return f"<Curve {self.name}: {len(self._points)} points>"


def score_of(evaluation: Mapping[str, Any]) -> tuple[float, bool]:
    """Its mean or else its lower bound, and whether it is that."""
    if evaluation.get("lower_bound") is not None:
        return evaluation["lower_bound"], True
    score = next((evaluation[key] for key in SCORE_KEYS if key in evaluation), None)
    if score is None:
        raise ValueError("the score has no mean of Tetris games; give a number, or evaluate for more seconds")
    return score, False
