"""Training with several seeds and settings."""

import json
import os
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from . import _job, _native
from ._curve import Curve
from ._display import as_html
from ._record import Record
from ._request import OTHER_NAMES, Held, Objective, PathLike, Request, checked_experiment
from ._rows import taking_settings_of
from ._run import Run
from ._training import remember
from ._values import as_path, as_text, flattened, is_a_list, plain

_last_sweep: _native.Sweep | None = None


class Sweep(Record, Held):
    """The result of `sweep`. It prints as a table, shows its curves in a notebook, and can be pickled."""

    _handle: _native.Sweep
    _name = "sweep"

    groups: list[dict[str, Any]]
    """For each combination of settings: `settings`, `scores` by seed, and their `mean` and 95% `interval`."""
    differences: list[dict[str, Any]]
    """For each pair of groups: the indices `higher` and `lower`, `p`, and whether the difference is `real`."""
    at_equal_work: dict[str, Any] | None
    """If the groups had unequal work: `groups`, `best` and `differences` at the work that every run had."""
    runs: list[Run]
    """Group by group."""
    scores: list[dict[str, Any]]
    """For each of those runs, its varied settings, `seed` and `score`. `pandas.DataFrame` makes a table of it."""

    def __init__(self, folder: PathLike) -> None:
        """Opens the sweep that is saved in a folder, with those of its runs that have finished."""
        self._take(_job.run(Request("saved sweep", folder=folder), quiet=True).made)

    @classmethod
    def _of(cls, handle: _native.Sweep) -> "Sweep":
        sweep = cls.__new__(cls)
        sweep._take(handle)
        return sweep

    def _take(self, handle: _native.Sweep, results: tuple[dict[str, Any], str] | None = None) -> None:
        if results is None:
            data, text = handle.results()
            results = json.loads(data), text
        super().__init__(*results)
        self._handle = handle
        self.runs = [Run._of(run, name=name) for _, _, runs in handle.parts()[-1] for name, run in runs]
        self.scores = [
            {**group["settings"], "seed": seed, "score": score}
            for group in self.groups
            for seed, score in zip(group["seeds"], group["scores"], strict=True)
        ]

    def with_curves(self, *curves: Curve | Iterable[Curve]) -> "Sweep":
        """The same sweep with curves of your own algorithms beside its groups, for its table, `plot` and `report`.

        Where the work differs, its runs are scored again as they stood at equal pieces.
        """
        listed = [one for curve in curves for one in (curve if isinstance(curve, Iterable) else [curve])]
        if not all(isinstance(curve, Curve) for curve in listed):
            raise TypeError("with_curves takes curves; make each with linesmith.Curve(name, pieces, scores)")
        return Sweep._of(_job.run(Request("join", self, *listed), quiet=True).made)

    def _repr_html_(self) -> str:
        return as_html(self._text, self._handle.curves())

    def __getstate__(self) -> tuple[Any, ...]:
        title, command, unfinished, groups = self._handle.parts()
        sizes = [(label, settings, len(runs)) for label, settings, runs in groups]
        curves = [curve.parts() for curve in self._handle.own_curves()]
        return dict(self), self._text, (title, command, unfinished), sizes, self.runs, *curves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        data, text, (title, command, unfinished), sizes, runs, *curves = state
        named = ((run._name, run._handle) for run in runs)
        groups = [(label, settings, list(islice(named, size))) for label, settings, size in sizes]
        self._take(_native.Sweep(title, command, unfinished, groups, [*map(_native.Curve, curves)]), (data, text))


@taking_settings_of("sweep")
def sweep(
    experiment: PathLike | None = None,
    *,
    seeds: Iterable[int] | str | None = None,
    vary: Mapping[str, Any] | None = None,
    objective: Objective | str | None = None,
    out: PathLike | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Sweep:
    """Trains a run for each seed and each combination of settings, and says which differences are real.

    Args:
        experiment: A TOML file of settings, which the other arguments override.
        seeds: The seeds of every group, as in range(1, 6), which is the default.
        vary: The values to try for each setting, as in {"optimizer": ["genetic", "cross-entropy"]}.
        objective: A function, as for `train`.
        out: A folder for the runs, the plots and the report. With one, the same call goes on after a stop.
        quiet: Show nothing but warnings.

    It takes the other arguments of `train` too. Without a limit, such as `generations`, all runs get the same work.
    """
    if seeds is not None and not isinstance(seeds, Iterable):
        raise TypeError(f"seeds is {seeds!r}; give the seeds themselves, as in range(1, 6)")
    if vary is not None and not isinstance(vary, Mapping):
        raise TypeError('vary is not a dict; give one as in {"population": [16, 64]}')
    arguments = {"seeds": seeds, "vary": vary, "objective": objective, "out": out, **settings}
    request = Request("sweep", experiment=checked_experiment(experiment), out=out)
    request.add({"seeds": seeds, "objective": objective, **settings})
    request.varied = [varied(request, key, values) for key, values in flattened(vary or {}).items()]
    shown = [] if experiment is None else [literal(as_path(experiment))]
    shown += [f"{key}={literal(value, key)}" for key, value in arguments.items() if value is not None]
    request.call = f"linesmith.sweep({', '.join(shown)})"
    return Sweep._of(_job.run(request, quiet, _remember).made)


def last_sweep() -> Sweep:
    """The finished runs of the last `sweep`, even if Ctrl-C or an error in the objective ended that."""
    if _last_sweep is None:
        raise RuntimeError("no run of a sweep has finished; linesmith.last_run() has a run that was stopped")
    return Sweep._of(_last_sweep)


def _remember(made: _native.Run | _native.Sweep) -> None:
    global _last_sweep
    if isinstance(made, _native.Run):
        _last_sweep = None
        remember(made)
    else:
        _last_sweep = made


def varied(request: Request, key: str, values: Any) -> tuple[str, list[str]]:
    """A key of an experiment file, and its values as text."""
    values = plain(values)
    values = list(values) if is_a_list(values) else None
    if not values:
        raise TypeError(f"vary has no values for {key}; give a list of those to try")
    if key != "odds" and any(isinstance(value, Mapping) for value in values):
        raise TypeError(f'vary has a list of dicts for {key}; give each of its keys a list, as in "{key}.NAME": [...]')
    key = OTHER_NAMES.get(key, key)
    if key == "start":
        if not all(isinstance(value, str | os.PathLike) for value in values):
            raise TypeError("a start that is varied must be a preset's name or a path; export the player first")
        key = "from"
    return key, [as_text(key, request.operator(key, value)) for value in values]


def literal(value: Any, key: str = "") -> str:
    """The value as it is written in a call. An evaluator's command may hold a secret."""
    if key == "evaluator":
        return "COMMAND"
    if callable(value):
        return "FUNCTION"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{name!r}: {literal(own)}" for name, own in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return repr(os.fspath(value) if isinstance(value, os.PathLike) else plain(value))
