"""Exports, plots and reports."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, overload

from . import _job
from ._curve import Curve
from ._request import Held, PathLike, Request, Source
from ._rows import taking_settings_of
from ._run import Run
from ._sweep import Sweep
from ._values import as_path

Runs: TypeAlias = Run | Sweep | PathLike | Iterable[Run | Sweep | Curve | PathLike]

ENDINGS = [".json", ".csv", ".dat", ".py", ".pyw", ".js", ".cjs", ".mjs", ".c", ".h", ".java"]


@overload
def export(player: Source, path: None = None, *, quiet: bool = False, **settings: Any) -> str: ...
@overload
def export(player: Source, path: PathLike, *, quiet: bool = False, **settings: Any) -> Path: ...
@taking_settings_of("export")
def export(
    player: Source, path: PathLike | None = None, *, format: str | None = None, quiet: bool = False, **settings: Any
) -> str | Path:
    """Writes a player's weights, or a whole player as code, and gives the path. Without a path it gives the text.

    Args:
        player: In any form that `evaluate` takes.
        path: The file to write. Unless `format` is given, its ending picks that, as in "player.py".
        format: "json", "flat", "csv" or "mdptetris" for weights; "python", "javascript", "c" or "java" for a player.
        quiet: Show nothing but warnings.
    """
    request = Request("export", player, output=path).add({"format": format, **settings})
    if path is not None and format is None and Path(as_path(path)).suffix.lower() not in ENDINGS:
        raise ValueError(f"the ending of {path} names no format; use one of {', '.join(ENDINGS)}, or give format=")
    return _job.run(request, quiet).text if path is None else write(request, quiet)


@taking_settings_of("plot")
def plot(runs: Runs, path: PathLike, *, quiet: bool = False, **settings: Any) -> Path:
    """Draws the curves of a run, several runs or a sweep, and gives the path.

    Args:
        runs: A run, a sweep or a folder, or a list of those and of your own curves.
        path: The file to write, .svg or .png.
        quiet: Show nothing but warnings.
    """
    return write(Request("plot", *as_list(runs), output=as_path(path)).add(settings), quiet)


@taking_settings_of("report")
def report(runs: Runs, path: PathLike = "report.html", *, quiet: bool = False, **settings: Any) -> Path:
    """Writes one web page about a run, several runs or a sweep, and gives its path. The page works offline.

    Args:
        runs: A run, a sweep or a folder, or a list of those and of your own curves.
        path: The file to write.
        quiet: Show nothing but warnings.
    """
    return write(Request("report", *as_list(runs), output=as_path(path)).add(settings), quiet)


def as_list(runs: Runs) -> list[object]:
    if isinstance(runs, Mapping) and not isinstance(runs, Sweep):
        raise TypeError("this takes runs or a sweep; for a chart of a comparison, give chart= to compare")
    listed: list[object] = [runs] if isinstance(runs, Held | str | os.PathLike) else list(runs)
    if not listed:
        raise ValueError("the list of runs is empty; give at least one")
    return listed


def write(request: Request, quiet: bool) -> Path:
    _job.run(request, quiet)
    return Path(request.paths["output"])
