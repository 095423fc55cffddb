"""The rows of a request's settings, which are its function's arguments. None is declared a second time."""

import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

from . import _native

Function = TypeVar("Function", bound=Callable[..., object])


class Row(NamedTuple):
    key: str
    help: str
    is_on_or_off: bool
    repeats: bool


@cache
def rows_of(request: str) -> dict[str, Row]:
    """A request's settings, by the names of their arguments."""
    return {row[0]: Row(*row[1:]) for row in _native.rows(request)}


def taking_settings_of(request: str) -> Callable[[Function], Function]:
    """Lists the request's settings in a function's docstring and signature, in place of its `**settings`."""

    def describe(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        rows = {name: row for name, row in rows_of(request).items() if name not in signature.parameters}
        lines = [
            textwrap.fill(f"{name}: {row.help}", 100, initial_indent="    ", subsequent_indent="        ")
            for name, row in rows.items()
        ]
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", "Settings:", *lines])
        added = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in rows]
        function.__dict__["__signature__"] = signature.replace(parameters=[*own, *added, rest])
        return function

    return describe
