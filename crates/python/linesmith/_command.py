"""Making a command from Python's arguments."""

import difflib
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, SupportsFloat, TypeAlias

from . import _native
from ._flags import RENAMED, flags_of
from ._messages import warn
from ._values import as_json, as_path, as_text, flattened, is_a_list, pairs, plain

Handle: TypeAlias = _native.Player | _native.Run | _native.Sweep
Objective: TypeAlias = Callable[[dict[str, float], int], SupportsFloat]
PathLike: TypeAlias = str | os.PathLike[str]

PLAYERS = ("start", "opponent")
OTHER_NAMES = {"from_": "start", **RENAMED}
PATHS = {"out", "chart", "sequence"}
PIECES = set("IOTZSJL")


class Array(Protocol):
    """A NumPy array or a pandas series."""

    def tolist(self) -> Any: ...


class Held:
    """What is in memory, and that a command can take in place of a path."""

    _handle: Handle
    _name: str


Source: TypeAlias = PathLike | Held | Mapping[str, Any] | Sequence[float] | Array


class Command:
    """The words of one command, with what they name."""

    def __init__(self, name: str, *sources: object) -> None:
        """`sources` are what its operands mean."""
        self.name = name
        self.flags: list[str] = []
        self.held: dict[str, str | Handle] = {}
        self.objective: Objective | None = None
        # How the user asked for it, for a result that says how to repeat it.
        self.call = ""
        self.paths = {as_path(source) for source in sources if isinstance(source, str | os.PathLike)}
        self.operands = [self.name_of(source) for source in sources]

    def words(self) -> list[str]:
        return [self.name, *self.flags, *(["--", *self.operands] if self.operands else [])]

    def name_of(self, source: object) -> str:
        """A preset's name or a path as it is, and anything else under a name that is free."""
        if isinstance(source, str | os.PathLike):
            return as_path(source)
        if isinstance(source, Held):
            return self.hold(source._name, source._handle)
        if isinstance(plain(source), Mapping | list | tuple):
            return self.hold("weights", as_json(source))
        raise TypeError(f"{source!r} is no player; give a preset's name, a path, a dict of weights, a Player or a Run")

    def hold(self, wanted: str, thing: str | Handle) -> str:
        name = wanted
        copies = 1
        while name in self.held or name in self.paths:
            copies += 1
            name = f"{wanted} ({copies})"
        self.held[name] = thing
        return name

    def add(self, settings: Mapping[str, Any]) -> "Command":
        """Adds a flag for each argument that is not None."""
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
        if "evaluator" not in flags_of(self.name) or "evaluator" in given:
            raise TypeError("objective cannot be used here; it takes the place of evaluator, where that can")
        self.objective = given.pop("objective")
        if given.get("threads", 1) != 1:
            warn("threads has no effect: the objective is called for one game at a time")
        given["threads"] = 1
        start = plain(given.get("start"))
        names = given.get("features")
        if is_a_list(start) and names is not None:
            names = as_text("features", names).split(",")
            if len(names) != len(start):
                raise ValueError(f"start has {len(start)} numbers for {len(names)} features; give one for each")
            given["start"] = dict(zip(names, start, strict=True))

    def add_one(self, key: str, value: Any) -> None:
        flags = flags_of(self.name)
        flag = flags.get(key)
        value = value if key in PLAYERS else plain(value)
        if flag is None and isinstance(value, Mapping) and "set" in flags:
            self.add_one("set", {key: value})
        elif flag is None:
            near = difflib.get_close_matches(key, flags, 1)
            tables = ', and an optimizer\'s own go in its dict, as in genetic={"crossover": "uniform"}'
            advice = f"did you mean {near[0]!r}?" if near else f"help() lists them{tables if 'set' in flags else ''}"
            raise TypeError(f"{key!r} is not an argument of this function; {advice}")
        elif value is True and flag.may_stand_alone:
            self.flags.append(f"--{flag.name}")
        elif value is False and (not flag.takes_value or key == "negate"):
            pass
        elif not flag.takes_value:
            raise TypeError(f"{key} is {value!r}; give True or False")
        else:
            self.flags += [f"--{flag.name}={text}" for text in self.texts(key, value, flag.repeats)]

    def texts(self, key: str, value: Any, repeats: bool) -> list[str]:
        """The value for each time that the flag is given."""
        if key in PLAYERS:
            return [self.name_of(value)]
        if key == "sequence" and are_pieces(value):
            return [self.hold("the sequence", "".join(value))]
        if key in PATHS:
            return [as_path(value)]
        if repeats and isinstance(value, Mapping):
            return pairs(key, flattened(value))
        if repeats and is_a_list(value):
            return [as_text(key, part) for part in value]
        return [as_text(key, value)]


def as_operands(experiment: object) -> list[str]:
    """The experiment file, if there is one."""
    if experiment is not None and not isinstance(experiment, str | os.PathLike):
        raise TypeError("the first argument is an experiment file; give others by name, as in objective= or start=")
    return [] if experiment is None else [as_path(experiment)]


def are_pieces(sequence: Any) -> bool:
    """Whether a sequence is the letters themselves, and not the name of a file."""
    if isinstance(sequence, str):
        return set(sequence) <= PIECES and not os.path.exists(sequence)
    return isinstance(sequence, list | tuple)
