"""Python's values as the text of settings."""

import json
import math
import numbers
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat, SupportsIndex

SEED_BITS = 64


def plain(value: Any) -> Any:
    """A NumPy array as a list, a pandas series as a dict, and a NumPy number as Python's."""
    for method in ("to_dict", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def is_a_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def as_path(path: Any) -> str:
    """The path with `~` replaced by the home folder, as a shell would have it."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{reprlib.repr(path)} is no path; check the order of the arguments, or give a str or a Path")
    return os.path.expanduser(os.fsdecode(path))


def as_text(key: str, value: Any) -> str:
    """The value as the text of its setting."""
    value = plain(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, Mapping) and key == "features":
        raise TypeError("features is a dict; give a list of names, and any weights to start at as start=")
    if isinstance(value, Mapping):
        return ",".join(pairs(key, value))
    if isinstance(value, set | frozenset):
        raise TypeError(f"{key} is a set, whose order changes from run to run; give a list")
    if is_a_list(value):
        return ("x" if key == "board" else ",").join(as_text(key, part) for part in value)
    if key == "formulas":
        raise TypeError(f'formulas has {value!r}; give each formula as text, as in "max(h) - min(h)"')
    raise TypeError(f"{key} is {value!r}; give text, a number, True or False, or a list of those")


def pairs(key: str, table: Mapping[str, Any]) -> list[str]:
    return [f"{name}={as_range(value) if key == 'bound' else as_text(key, value)}" for name, value in table.items()]


def as_range(ends: Any) -> str:
    """A pair such as `(-5, None)` as "-5..", and text as it is."""
    ends = plain(ends)
    if not is_a_list(ends):
        return as_text("bound", ends)
    return "..".join("" if end is None else as_text("bound", end) for end in ends)


def flattened(table: Mapping[str, Any]) -> dict[str, Any]:
    """`{"genetic": {"crossover": ...}}` as `{"genetic.crossover": ...}`. Odds are one value."""
    entries = {}
    for key, value in table.items():
        if isinstance(value, Mapping) and key != "odds":
            entries.update({f"{key}.{inner}": own for inner, own in flattened(value).items()})
        else:
            entries[key] = value
    return entries


def as_json(weights: object) -> str:
    def convert(value: object) -> object:
        if (converted := plain(value)) is value:
            raise TypeError(f"{value!r} is no weight; give numbers")
        return converted

    try:
        return json.dumps(plain(weights), default=convert, allow_nan=False)
    except ValueError:
        raise ValueError("a weight is infinite or not a number; give finite numbers") from None


def as_seed(seed: SupportsIndex) -> int:
    number = operator.index(seed)
    if not 0 <= number < 1 << SEED_BITS:
        raise ValueError(f"the seed {seed} is out of range; use 0 to 2**{SEED_BITS} - 1")
    return number


def as_numbers(name: str, values: Iterable[SupportsFloat]) -> list[float]:
    is_in_order = isinstance(values, Iterable) and not isinstance(values, Mapping | set | frozenset)
    listed: list[Any] = list(values) if is_in_order else [None]
    if not all(hasattr(value, "__float__") and not is_a_list(plain(value)) for value in listed):
        raise TypeError(f"{name} is not a list of numbers; give one, or a NumPy array of one dimension")
    floats = [float(value) for value in listed]
    for index, number in enumerate(floats):
        if not math.isfinite(number):
            raise ValueError(f"{name}[{index}] is {number}; give a finite number")
    return floats
