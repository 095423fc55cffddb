"""Scoring a population that the user has made."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _job
from ._messages import warn
from ._request import Request, Source
from ._rows import taking_settings_of
from ._values import as_text

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

Matrix: TypeAlias = "ArrayLike | Mapping[str, float] | Sequence[Mapping[str, float]]"


@overload
def fitness(matrix: Matrix, *, return_pieces: Literal[False] = False, **settings: Any) -> Any: ...
@overload
def fitness(matrix: Matrix, *, return_pieces: Literal[True], **settings: Any) -> tuple[Any, int]: ...
@taking_settings_of("fitness")
def fitness(
    matrix: Matrix,
    *,
    features: str | Sequence[str] | None = None,
    formulas: Mapping[str, str] | None = None,
    start: Source | None = None,
    seed: int | None = None,
    return_pieces: bool = False,
    quiet: bool = False,
    **settings: Any,
) -> Any:
    """Scores each row of weights on all cores, and gives an array. A greater score is better.

    A score is a quick, noisy measure of the mean lines, or of what the game's aim counts. All rows get the same pieces,
    so a row's score does not depend on the others. Use a new seed for each generation, and `evaluate` for the result.

    Args:
        matrix: A row for each candidate, with a weight for each feature. One row by itself gives one number.
        features: Sets and features, as in ["bcts", "spread"]. Dicts and data frames name their own.
        formulas: Features of your own, as in {"spread": "max(h) - min(h)"}.
        start: A player whose features, rules and search the candidates have.
        seed: The seed for the pieces. Without one, each call has new pieces.
        return_pieces: Give the pieces that were played too, which is the work that a `Curve` counts.
        quiet: Show nothing but warnings.
    """
    import numpy

    labels, matrix = without_labels(matrix)
    rows = as_matrix(matrix)
    if labels and features is not None and as_text("features", features) != ",".join(labels):
        warn("features= has no effect: these weights have names of their own", "no-effect", "features")
    features = labels or features
    request = Request("fitness").add(
        {"features": features, "formulas": formulas, "start": start, "seed": seed, **settings}
    )
    request.candidates = [rows.tolist()] if rows.ndim == 1 else rows.tolist()
    result = _job.run(request, quiet).data
    scores = result["scores"][0] if rows.ndim == 1 else numpy.array(result["scores"], dtype=numpy.float64)
    return (scores, result["pieces"]) if return_pieces else scores


def without_labels(matrix: Any) -> tuple[list[str], Any]:
    """The names that a dict, a list of dicts, a data frame or a series has for its numbers, if any, and the numbers."""
    if isinstance(matrix, Mapping):
        return list(matrix), list(matrix.values())
    if isinstance(matrix, list | tuple) and matrix and all(isinstance(row, Mapping) for row in matrix):
        if any(row.keys() != matrix[0].keys() for row in matrix):
            raise ValueError("the dicts have different names; give each the same features")
        return list(matrix[0]), [[row[name] for name in matrix[0]] for row in matrix]
    labels = list(matrix.keys()) if hasattr(matrix, "keys") else []
    return labels if all(isinstance(label, str) for label in labels) else [], matrix


def as_matrix(matrix: object) -> "NDArray[numpy.float64]":
    import numpy

    advice = "give a row for each candidate, with a number for each feature"
    try:
        rows = numpy.asarray(matrix, dtype=numpy.float64)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{reprlib.repr(matrix)} is no matrix of numbers with rows of one length; {advice}") from None
    if rows.ndim not in (1, 2):
        raise ValueError(f"the matrix has the shape {rows.shape}; {advice}")
    if not numpy.isfinite(rows).all():
        place = numpy.argwhere(~numpy.isfinite(rows))[0].tolist()
        raise ValueError(f"the weight at {place} is {rows[tuple(place)]}; give finite numbers")
    return rows
