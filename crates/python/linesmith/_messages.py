"""The command line's messages, in Python's terms."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ._flags import argument_of

PACKAGE = str(Path(__file__).parent)
# A flag as the parser quotes it, or in a sentence, where it may have a value.
FLAG = re.compile(r"'--(?P<quoted>[a-z][a-z-]*)[^']*'|(?<![\w\"'/-])--(?P<name>[a-z][a-z-]*)(=(?P<value>[^\s;]+))?")
# Advice to run a command stays as it is, since the package installs that command.
COMMAND = re.compile(r"(?=\blinesmith [a-z]+\b[^;\n]* --)")
TAKEN = re.compile(r"(.*) already holds a run; ")
PHRASES = {
    "add --force": "add `force=True`",
    "scored by a command, which is never stored; give it with --evaluator": (
        "scored by a function or a command, which is never stored; give it as `objective` or `evaluator`"
    ),
    "or eval with --evaluator": "or evaluate with `objective` or `evaluator`",
    'the objective "external"': "an objective of your own",
    "See: linesmith features": "See linesmith.features()",
    "See: linesmith presets": "See linesmith.presets()",
}


class LinesmithWarning(UserWarning):
    """Something that may not be as you meant it, such as an argument that has no effect."""


def in_python(message: str) -> str:
    """The message with the names of arguments for those of flags."""
    for phrase, replacement in PHRASES.items():
        message = message.replace(phrase, replacement)
    if taken := TAKEN.match(message):
        return f"{taken[0]}choose another `out`, delete the folder, or go on with linesmith.resume({taken[1]!r})"
    words, *commands = COMMAND.split(message, maxsplit=1)
    return "".join([FLAG.sub(as_argument, words), *commands])


@contextmanager
def errors_in_python() -> Iterator[None]:
    """Words the refusals of a direct call to the native module as those of a command are worded."""
    try:
        yield
    except ValueError as error:
        raise ValueError(in_python(str(error))) from None


def as_argument(flag: re.Match[str]) -> str:
    name = argument_of(flag["quoted"] or flag["name"])
    return f"`{name}={flag['value']!r}`" if flag["value"] else f"`{name}`"


def warn(message: str) -> None:
    """Warns at the line that called into the package."""
    level = 1
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
        level += 1
    warnings.warn(in_python(message), LinesmithWarning, stacklevel=level)
