"""Making a request from Python's arguments."""

import difflib
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias

from . import _generation, _native, _operators
from ._messages import warn
from ._placements import Placements
from ._policy import Policy
from ._rows import rows_of
from ._values import as_json, as_path, as_text, flattened, is_a_list, pairs, plain

Handle: TypeAlias = _native.Player | _native.Run | _native.Sweep | _native.Curve
Named: TypeAlias = str | tuple[str, str | Handle] | tuple[str, Callable[..., object], str | None, list[tuple[str, str]]]
Objective: TypeAlias = Callable[[dict[str, float], int], SupportsFloat]
PathLike: TypeAlias = str | os.PathLike[str]

# The requests in which a function can play.
TAKING_POLICIES = ("evaluate", "compare", "watch")
# Names that are less alike than this are no slip of the pen.
LEAST_LIKENESS = 0.72
PLAYERS = ("from", "opponent")
OTHER_NAMES = {"from_": "start", "from": "start", "define": "formulas"}
PIECES = set("IOTZSJL")


class Array(Protocol):
    """A NumPy array or a pandas series."""

    def tolist(self) -> Any: ...


class Held:
    """What is in memory, and that a request can take in place of a path."""

    _handle: Handle
    _name: str

    def _held(self) -> tuple[str, Handle]:
        return self._name, self._handle


Source: TypeAlias = PathLike | Held | Mapping[str, Any] | Sequence[float] | Array
SourceOrPolicy: TypeAlias = Source | Policy | Callable[[Placements], SupportsIndex]


class Request:
    """One request's arguments, as the native module takes them."""

    def __init__(self, name: str, *sources: object, **paths: PathLike | None) -> None:
        """`sources` are the players or the runs that it is about."""
        self.name = name
        self.settings: list[tuple[str, str]] = []
        self.players: dict[str, Named] = {}
        self.paths = {key: as_path(path) for key, path in paths.items() if path is not None}
        self.varied: list[tuple[str, list[str]]] = []
        self.objective: Objective | None = None
        self.functions: dict[str, Callable[..., object]] = {}
        self.candidates: list[list[float]] = []
        # What is given as text, and is no setting.
        self.texts: dict[str, str] = {}
        self.operators: dict[str, object] = {}
        # How the user asked for it, for a result that says how to repeat it.
        self.call = ""
        self.names = {as_path(source) for source in sources if isinstance(source, str | os.PathLike)}
        self.sources = [self.named(source) for source in sources]

    def named(self, source: object) -> Named:
        """A preset's name or a path as it is, and anything else with a name that tells it from the others."""
        if isinstance(source, str | os.PathLike):
            return as_path(source)
        if isinstance(source, Held):
            name, handle = source._held()
            return self.free_name(name), handle
        if callable(source):
            return self.named_policy(source if isinstance(source, Policy) else Policy(source))
        if isinstance(plain(source), Mapping | list | tuple):
            return self.free_name("weights"), as_json(source)
        raise TypeError(f"{source!r} is no player; give a preset's name, a path, a dict of weights, a Player or a Run")

    def named_policy(self, policy: Policy) -> Named:
        if self.name not in TAKING_POLICIES:
            raise TypeError(f"{policy.name} is a function, which only evaluate, compare and watch take; give weights")
        features = None if policy.features is None else as_text("features", policy.features)
        formulas = [(str(name), as_text("formulas", formula)) for name, formula in policy.formulas.items()]
        return self.free_name(policy.name), policy._choose, features, formulas

    def operator(self, key: str, value: object) -> object:
        """The value of a key of an experiment file. A function for one of the genetic operators is taken out."""
        kind = key.removeprefix("genetic.")
        if not callable(value):
            return value
        if kind == key or kind not in _operators.OPERATORS:
            raise TypeError(f"{key} cannot be a function; only the genetic selection, crossover and mutation can")
        if self.operators.setdefault(kind, value) is not value:
            raise TypeError(f"two functions are given for {kind}; give one, and sweep the other by itself")
        self.functions[kind] = _operators.wrapped(kind, value)
        return _operators.FUNCTION

    def calling(self, callback: _generation.Callback | None) -> "Request":
        """Has a function see each generation."""
        if callback is not None:
            self.functions["callback"] = _generation.wrapped(callback)
        return self

    def free_name(self, wanted: str) -> str:
        name = wanted
        copies = 1
        while name in self.names:
            copies += 1
            name = f"{wanted} ({copies})"
        self.names.add(name)
        return name

    def add(self, settings: Mapping[str, Any]) -> "Request":
        """Adds a setting for each argument that is not None."""
        given: dict[str, Any] = {}
        for key, value in settings.items():
            own = OTHER_NAMES.get(key, key)
            if value is not None and own in given:
                raise TypeError(f"{own} is given twice, under two of its names; leave one out")
            if value is not None:
                given[own] = value
        if callable(given.get("objective")):
            self.take_objective(given)
        for key, value in given.items():
            self.add_one(key, value)
        return self

    def take_objective(self, given: dict[str, Any]) -> None:
        if "evaluator" not in rows_of(self.name) or "evaluator" in given:
            raise TypeError("objective cannot be used here; it takes the place of evaluator, where that can")
        if any(len(source) > 2 for source in self.sources if isinstance(source, tuple)):
            raise TypeError("an objective scores weights, and a policy has none; leave one of the two out")
        self.objective = given.pop("objective")
        if given.get("threads", 1) != 1:
            warn("threads= has no effect: the objective is called for one game at a time", "no-effect", "threads")
        given["threads"] = 1
        start = plain(given.get("start"))
        names = given.get("features")
        if is_a_list(start) and names is not None:
            names = as_text("features", names).split(",")
            if len(names) != len(start):
                raise ValueError(f"start has {len(start)} numbers for {len(names)} features; give one for each")
            given["start"] = dict(zip(names, start, strict=True))

    def add_one(self, name: str, value: Any) -> None:
        rows = rows_of(self.name)
        row = rows.get(name)
        if row is not None and row.key in PLAYERS:
            self.players[row.key] = self.named(value)
            return
        value = plain(value)
        if row is None and isinstance(value, Mapping) and "set" in rows:
            self.add_one("set", {name: value})
        elif row is None and name in _operators.OPERATORS and "set" in rows:
            raise TypeError(f'{name!r} belongs to the genetic algorithm; give it as genetic={{"{name}": ...}}')
        elif row is None:
            near = difflib.get_close_matches(name, rows, 1, cutoff=LEAST_LIKENESS)
            tables = ', and an optimizer\'s own go in its dict, as in genetic={"crossover": "uniform"}'
            advice = f"did you mean {near[0]!r}?" if near else f"help() lists them{tables if 'set' in rows else ''}"
            raise TypeError(f"{name!r} is not an argument of this function; {advice}")
        elif row.is_on_or_off and not isinstance(value, bool):
            raise TypeError(f"{name} is {value!r}; give True or False")
        elif name == "set" and isinstance(value, Mapping):
            entries = {key: self.operator(key, own) for key, own in flattened(value).items()}
            self.settings += [(row.key, text) for text in pairs(name, entries)]
        elif name == "sequence" and not are_pieces(value):
            self.paths[name] = as_path(value)
        elif name == "sequence":
            self.settings.append((name, "".join(value)))
        else:
            self.settings += [(row.key, text) for text in texts(name, value, row.repeats)]


def texts(name: str, value: Any, repeats: bool) -> list[str]:
    """The value for each time that the setting is given."""
    if repeats and isinstance(value, Mapping):
        return pairs(name, flattened(value))
    if repeats and is_a_list(value):
        return [as_text(name, part) for part in value]
    return [as_text(name, value)]


def checked_experiment(experiment: PathLike | None) -> PathLike | None:
    if experiment is not None and not isinstance(experiment, str | os.PathLike):
        raise TypeError("the first argument is an experiment file; give others by name, as in objective= or start=")
    return experiment


def are_pieces(sequence: Any) -> bool:
    """Whether a sequence is the letters themselves, and not the name of a file."""
    if isinstance(sequence, str):
        return set(sequence) <= PIECES and not os.path.exists(sequence)
    return isinstance(sequence, list | tuple)
