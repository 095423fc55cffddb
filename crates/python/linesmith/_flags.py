"""The command line's flags, which are the arguments here. None is declared a second time."""

import inspect
import json
import textwrap
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

from . import _native

Function = TypeVar("Function", bound=Callable[..., object])

# Python keeps `from` for itself, and a dict of formulas reads better as a noun.
RENAMED = {"from": "start", "define": "formulas"}
# The functions take these in their own way.
NOT_ARGUMENTS = {"output"}


class Flag(NamedTuple):
    name: str
    help: str
    takes_value: bool
    may_stand_alone: bool
    repeats: bool


def argument_of(flag: str) -> str:
    return RENAMED.get(flag, flag.replace("-", "_"))


@cache
def flags_of(command: str) -> dict[str, Flag]:
    """A command's flags, by the names of their arguments."""
    flags = (Flag(**entry) for entry in json.loads(_native.flags(command)))
    return {argument_of(flag.name): flag for flag in flags if flag.name not in NOT_ARGUMENTS}


def taking_flags_of(command: str) -> Callable[[Function], Function]:
    """Lists the command's flags in a function's docstring and signature, in place of its `**settings`."""

    def describe(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        flags = {name: flag for name, flag in flags_of(command).items() if name not in signature.parameters}
        lines = [
            textwrap.fill(f"{name}: {flag.help}", 100, initial_indent="    ", subsequent_indent="        ")
            for name, flag in flags.items()
        ]
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", "Settings:", *lines])
        added = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in flags]
        function.__dict__["__signature__"] = signature.replace(parameters=[*own, *added, rest])
        return function

    return describe
