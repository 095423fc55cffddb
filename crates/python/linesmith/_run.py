"""A run, as it stood when its training ended."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from . import _job, _native
from ._display import as_html
from ._request import Held, PathLike, Request
from ._values import as_path


class Score(NamedTuple):
    """A mean on fresh games, with its 95% interval. Both are None if it could not be resolved."""

    mean: float | None
    interval: tuple[float, float] | None
    method: str
    """Whole "games", or the "estimate"."""
    samples: int
    capped: int
    """The games that were cut short. If there are any, the mean is a lower bound."""


class Run(Held):
    """A run of `train` or `discover`. It serves as a player, shows its curve in a notebook, and can be pickled."""

    _handle: _native.Run

    history: list[dict[str, Any]]
    """A row for each generation, as in history.csv. `pandas.DataFrame(run.history)` makes a table of it."""
    score: Score | None
    """The champion's, once the run has finished."""
    start_score: Score | None
    formulas: dict[str, str]
    """The formulas that the champion's weights need, by name."""
    sizes: list[dict[str, Any]]
    """For a run of `discover`, the best player of each size, with the keys of `discover --json`. None is timed."""
    seed: int
    pieces: int
    seconds: float
    settings: str
    """All its settings, as the text of an experiment file."""
    folder: Path | None
    """Where it is saved, if it is."""

    def __init__(self, folder: PathLike) -> None:
        """Opens the run that is saved in a folder. It may still be in training."""
        self._take(load(folder))

    @classmethod
    def _of(cls, handle: _native.Run, summary: str = "", name: str = "") -> "Run":
        run = cls.__new__(cls)
        run._take(handle, summary, name)
        return run

    def _take(self, handle: _native.Run, summary: str = "", name: str = "") -> None:
        facts = json.loads(handle.facts())
        folder = handle.folder()
        self._handle = handle
        self._summary = summary
        self._unit = facts["unit"]
        self._weights: dict[str, float] = facts["weights"]
        self.formulas = facts["formulas"]
        self.sizes = facts["sizes"]
        self.history = facts["history"]
        self.score = as_score(facts["score"])
        self.start_score = as_score(facts["start_score"])
        self.seed = facts["seed"]
        self.pieces = facts["pieces"]
        self.seconds = facts["seconds"]
        self.settings = facts["settings"]
        self.folder = None if folder is None else Path(folder).resolve()
        self._name = name or (self.folder and self.folder.name) or f"{facts['title']}, seed {self.seed}"

    @property
    def weights(self) -> dict[str, float]:
        """A copy of the champion's weights, without its rules. A net has none: use `Player(run)` or `export`."""
        return dict(self._weights)

    def save(self, folder: PathLike, *, force: bool = False) -> None:
        """Writes its checkpoint, weights, history and plots into a folder that holds no run.

        Other files of those names are replaced only with `force`.
        """
        if Path(as_path(folder), "checkpoint.bin").exists():
            raise ValueError(f"{folder} already holds a run; choose another folder")
        self._handle.save(as_path(folder), force)
        self._take(load(folder), self._summary)

    def __repr__(self) -> str:
        score = "not scored"
        if self.score is not None and self.score.mean is not None:
            score = f"mean {self._unit} {'at least ' if self.score.capped else ''}{self.score.mean:.6g}"
        return f"<Run {self._name}: generation {len(self.history)}, {score}>"

    def __str__(self) -> str:
        return self._summary or "\n".join(
            [repr(self), *(f"  {name}  {weight:.6g}" for name, weight in self.weights.items())]
        )

    def _repr_html_(self) -> str:
        return as_html(str(self), self._handle.curve(self._name))

    def __getstate__(self) -> tuple[bytes, str | None, str, str]:
        return self._handle.encode(), None if self.folder is None else str(self.folder), self._summary, self._name

    def __setstate__(self, state: tuple[bytes, str | None, str, str]) -> None:
        checkpoint, folder, summary, name = state
        self._take(_native.Run.decode(checkpoint, folder), summary, name)


def load(folder: PathLike) -> _native.Run:
    if Path(as_path(folder), "sweep.json").exists():
        raise ValueError(f"{folder} holds a sweep; open it with linesmith.Sweep, whose `runs` are its runs")
    handle: _native.Run = _job.run(Request("saved run", folder=folder), quiet=True).made
    return handle


def as_score(facts: dict[str, Any] | None) -> Score | None:
    return None if facts is None else Score(**{**facts, "interval": facts["interval"] and tuple(facts["interval"])})
