"""Training a run, and going on with one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _job, _native
from ._command import Command, Objective, PathLike, Source, as_operands
from ._flags import taking_flags_of
from ._messages import in_python, warn
from ._run import Run

_last_run: Run | None = None


@taking_flags_of("train")
def train(
    experiment: PathLike | None = None,
    *,
    features: str | Sequence[str] | None = None,
    formulas: Mapping[str, str] | None = None,
    start: Source | None = None,
    objective: Objective | str | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Run:
    """Trains weights, or with `optimizer="hazard"` a net. Ctrl-C stops it, and `last_run()` then has the run.

    Args:
        experiment: A TOML file of settings, which the other arguments override.
        features: Sets and features to train, as in ["bcts", "spread"]. For an objective, the names of its weights.
        formulas: Features of your own, as in {"spread": "max(h) - min(h)"}.
        start: The player to start at, in any form that `evaluate` takes. This is the command line's --from.
        objective: A function of a dict of weights and a seed, which plays your game and returns a score to maximize.
        out: A folder for checkpoints, plots and the report. Without one the run is only in memory.
        quiet: Show nothing but warnings.

    A table of an experiment file is a dict, as in `genetic={"crossover": "uniform"}`.
    """
    own = {"features": features, "formulas": formulas, "start": start, "objective": objective, "out": out}
    return _train(Command("train", *as_operands(experiment)).add({**own, **settings}), quiet)


@taking_flags_of("resume")
def resume(run: Run | PathLike, *, objective: Objective | None = None, quiet: bool = False, **settings: Any) -> Run:
    """Goes on with a run, and gives it as it then stands. It trains as if it had never stopped.

    Args:
        run: A run, or its folder. One that has a folder goes on in it, from its newest checkpoint.
        objective: The function that it was trained with, if it was. A run never stores that.
        quiet: Show nothing but warnings.

    Limits are totals for the whole run, as in `generations=40`.
    """
    source = _place_of(run) if isinstance(run, Run) else run
    return _train(Command("resume", source).add({"objective": objective, **settings}), quiet)


def last_run() -> Run:
    """The latest run of `train`, `resume` or `sweep`, even if Ctrl-C or an error in the objective ended that."""
    if _last_run is None:
        raise RuntimeError("nothing has been trained yet; call linesmith.train first")
    return _last_run


def _place_of(run: Run) -> Run | Path:
    """Where a run goes on: in its folder, unless that has been deleted or used again."""
    if run.folder is None:
        return run
    saved = Run(run.folder) if (run.folder / "checkpoint.bin").exists() else None
    beginning = run.history[:1]
    if saved is not None and saved.seed == run.seed and saved.history[: len(beginning)] == beginning:
        return run.folder
    warn(f"{run.folder} no longer holds this run, so it goes on in memory; keep the result with its save method")
    return run


def remember(handle: _native.Run) -> None:
    """Makes this the run that `last_run` gives."""
    global _last_run
    _last_run = Run._of(handle)


def _train(command: Command, quiet: bool) -> Run:
    outcome = _job.run(command, quiet, remember)
    lines = outcome.text.splitlines()
    for line in lines:
        if line.startswith("Warning: "):
            warn(line.removeprefix("Warning: "))
    return Run._of(outcome.made, "\n".join(map(in_python, lines)))
