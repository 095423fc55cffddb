"""The user's own selection, crossover and mutation, as the native module calls them."""

import inspect
import operator
import reprlib
from collections.abc import Callable
from typing import Any

from ._values import as_numbers

# What each takes.
OPERATORS = {"selection": ["scores"], "crossover": ["first", "second"], "mutation": ["weights"]}
# The value of an operator's setting where a function takes its place.
FUNCTION = "function"


def wrapped(kind: str, function: Callable[..., Any]) -> Callable[..., list[Any]]:
    """A function of lists and a seed, which checks its result."""
    wanted = ", ".join(OPERATORS[kind])
    try:
        signature = inspect.signature(function)
    except ValueError:
        raise TypeError(f"your {kind} has no signature; wrap it, as in lambda {wanted}: ...") from None
    takes_a_generator = "rng" in signature.parameters
    try:
        signature.bind(*OPERATORS[kind], **({"rng": None} if takes_a_generator else {}))
    except TypeError:
        raise TypeError(f"your {kind} takes {signature}; it must take ({wanted}), or ({wanted}, rng)") from None

    def call(*arguments: Any) -> list[Any]:
        import numpy

        *lists, seed = arguments
        generator = {"rng": numpy.random.default_rng(seed)} if takes_a_generator else {}
        result = function(*map(numpy.array, lists), **generator)
        return as_parents(result, len(lists[0])) if kind == "selection" else as_child(kind, result, len(lists[0]))

    return call


def as_parents(result: Any, members: int) -> list[int]:
    problem = f"your selection gave {reprlib.repr(result)}; return the indices of two parents, from 0 to {members - 1}"
    try:
        indices = [operator.index(index) for index in result]
    except TypeError:
        raise TypeError(problem) from None
    if len(indices) != 2 or not all(0 <= index < members for index in indices):
        raise ValueError(problem)
    return indices


def as_child(kind: str, result: Any, size: int) -> list[float]:
    advice = f"return one child, with a finite number for each of the {size} weights"
    try:
        child = as_numbers("the child", result)
    except (TypeError, ValueError) as error:
        raise type(error)(f"your {kind} gave {reprlib.repr(result)}; {advice}") from None
    if len(child) != size:
        raise ValueError(f"your {kind} gave {len(child)} numbers; {advice}")
    return child
