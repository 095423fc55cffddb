"""Trains the weights of Tetris-playing heuristics.

    import linesmith as ls
    run = ls.train(board="10x10", generations=20, seed=1)
    run.weights
    ls.evaluate(run, games=1000, seed=2).mean_lines

A function takes the flags of its `linesmith` command as arguments, with `_` for `-`, and a seed gives the same result.
A bad value raises ValueError, a wrong type or an unknown argument TypeError, and any other failure RuntimeError.
"""

from . import _native, _registration
from ._batch import PIECES, Batch
from ._curve import Curve
from ._files import export, plot, report
from ._fitness import fitness
from ._games import Games
from ._generation import Generation
from ._grids import Move
from ._lists import features, presets
from ._looking import Animation, Check, Explanation, check, explain, watch
from ._measuring import Comparison, Evaluation, compare, evaluate
from ._messages import LinesmithWarning
from ._optimizer import Optimizer
from ._own_bot import Identification, Tuning, identify, logger, tune
from ._placements import Placements
from ._player import Player
from ._policy import Policy
from ._run import Run, Score
from ._sweep import Sweep, last_sweep, sweep
from ._training import discover, last_run, resume, train

__version__: str = _native.VERSION
__all__ = [
    "PIECES",
    "Animation",
    "Batch",
    "Check",
    "Comparison",
    "Curve",
    "Evaluation",
    "Explanation",
    "Games",
    "Generation",
    "Identification",
    "LinesmithWarning",
    "Move",
    "Optimizer",
    "Placements",
    "Player",
    "Policy",
    "Run",
    "Score",
    "Sweep",
    "Tuning",
    "check",
    "compare",
    "discover",
    "evaluate",
    "explain",
    "export",
    "features",
    "fitness",
    "identify",
    "last_run",
    "last_sweep",
    "logger",
    "plot",
    "presets",
    "report",
    "resume",
    "sweep",
    "train",
    "tune",
    "watch",
]

# Pickles and tracebacks then hold the public names, which stay wherever the code moves.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__

_registration.register_now_or_later()
