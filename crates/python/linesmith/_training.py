"""Training a run, and going on with one."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _job, _native
from ._generation import Callback
from ._messages import warn
from ._request import Objective, PathLike, Request, Source, checked_experiment
from ._rows import taking_settings_of
from ._run import Run

_last_run: Run | _native.Run | None = None


@taking_settings_of("train")
def train(
    experiment: PathLike | None = None,
    *,
    features: str | Sequence[str] | None = None,
    formulas: Mapping[str, str] | None = None,
    start: Source | None = None,
    objective: Objective | str | None = None,
    callback: Callback | None = None,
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
        callback: A function that sees each `Generation`. If it returns a true value, the run ends there.
        out: A folder for checkpoints, plots and the report. Without one the run is only in memory.
        quiet: Show nothing but warnings.

    A table of an experiment file is a dict, as in `genetic={"crossover": "uniform"}`.
    The genetic algorithm's operators may be functions of NumPy arrays: `selection(scores)` gives the indices of two
    parents, and `crossover(first, second)` and `mutation(weights)` give a child. One that has a parameter `rng` gets a
    NumPy generator, by which the seed repeats the run.
    """
    own = {"features": features, "formulas": formulas, "start": start, "objective": objective}
    request = Request("train", experiment=checked_experiment(experiment), out=out)
    return _train(request.calling(callback).add({**own, **settings}), quiet)


@taking_settings_of("discover")
def discover(
    experiment: PathLike | None = None,
    *,
    start: Source | None = None,
    features: str | Sequence[str] | None = None,
    formulas: Mapping[str, str] | None = None,
    callback: Callback | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Run:
    """Searches formulas for the best player of `terms` terms, or for `add` more than the start has.

    Args:
        experiment: A TOML file of settings, which the other arguments override.
        start: The player to start at, in any form that `evaluate` takes. This is the command line's --from.
        features: Sets and features to start with, if there is no such player.
        formulas: Features of your own that those name, as in {"spread": "max(h) - min(h)"}.
        callback: A function that sees each `Generation`. If it returns a true value, the run ends there.
        out: A folder for checkpoints, plots and the report. Without one the run is only in memory.
        quiet: Show nothing but warnings.

    The run's `weights` and `formulas` are the champion's. `Player(run, terms=5)` is its best player of five terms.
    """
    own = {"features": features, "formulas": formulas, "start": start}
    request = Request("discover", experiment=checked_experiment(experiment), out=out)
    return _train(request.calling(callback).add({**own, **settings}), quiet)


@taking_settings_of("resume")
def resume(
    run: Run | PathLike,
    *,
    objective: Objective | None = None,
    genetic: Mapping[str, Callable[..., Any]] | None = None,
    callback: Callback | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Run:
    """Goes on with a run, and gives it as it then stands. It trains as if it had never stopped.

    Args:
        run: A run, or its folder. One that has a folder goes on in it, from its newest checkpoint.
        objective: The function that it was trained with, if it was. A run never stores that.
        genetic: The same for its operators that are functions, as in {"mutation": mutate}.
        callback: A function that sees each `Generation`, as for `train`.
        quiet: Show nothing but warnings.

    Limits are totals for the whole run, as in `generations=40`.
    """
    source = _place_of(run) if isinstance(run, Run) else run
    request = Request("resume", source).calling(callback)
    if not isinstance(genetic or {}, Mapping):
        raise TypeError('genetic is not a dict; give the run\'s functions, as in {"mutation": mutate}')
    for kind, function in (genetic or {}).items():
        if request.operator(f"genetic.{kind}", function) is function:
            raise TypeError(f"a run keeps its settings, so {kind} cannot be given; genetic takes only its functions")
    return _train(request.add({"objective": objective, **settings}), quiet)


def last_run() -> Run:
    """The latest run that any function has trained, even if Ctrl-C or an error in the objective ended that."""
    global _last_run
    if _last_run is None:
        raise RuntimeError("nothing has been trained yet; call linesmith.train first")
    if isinstance(_last_run, _native.Run):
        _last_run = Run._of(_last_run)
    return _last_run


def _place_of(run: Run) -> Run | Path:
    """Where a run goes on: in its folder, unless that has been deleted or used again."""
    if run.folder is None:
        return run
    saved = Run(run.folder) if (run.folder / "checkpoint.bin").exists() else None
    beginning = run.history[:1]
    if saved is not None and saved.seed == run.seed and saved.history[: len(beginning)] == beginning:
        return run.folder
    warn(
        f"{run.folder} no longer holds this run, so it goes on in memory; keep the result with its save method",
        "not-found",
    )
    return run


def remember(handle: _native.Run) -> None:
    """Makes this the run that `last_run` gives."""
    global _last_run
    _last_run = handle


def _train(request: Request, quiet: bool) -> Run:
    outcome = _job.run(request, quiet, remember)
    return Run._of(outcome.made, outcome.text)
