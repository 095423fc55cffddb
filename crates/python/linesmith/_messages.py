"""Warnings."""

import sys
import warnings
from pathlib import Path

PACKAGE = str(Path(__file__).parent)


class LinesmithWarning(UserWarning):
    """Something that may not be as you meant it, such as an argument that has no effect."""

    code: str
    """Its kind, as in "no-effect"."""
    setting: str | None
    """The argument that it is about, if it is about one."""


def warn(message: str, code: str, setting: str | None = None) -> None:
    """Warns at the line that called into the package."""
    level = 1
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
        level += 1
    warning = LinesmithWarning(message)
    warning.code = code
    warning.setting = setting
    warnings.warn(warning, stacklevel=level)
