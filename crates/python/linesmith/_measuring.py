"""Measuring players."""

from typing import Any

from . import _job
from ._record import Record
from ._request import Objective, PathLike, Request, SourceOrPolicy
from ._rows import taking_settings_of


class Evaluation(Record):
    """The result of `evaluate`: a dict with the keys of `linesmith eval --json`, which are attributes too."""

    mean_lines: float | None
    """None if `unresolved` gives a reason. If `capped` is above 0, it is a lower bound."""
    mean_points: float
    """In a game for points."""
    tetris_rate: float | None
    """There too, the share of the lines that were cleared four at a time."""
    reached_limit: float
    """And the share of the games that reached their limit on pieces or lines."""
    attack_per_piece: float
    """In the game guideline, playing alone."""
    mean_score: float
    """With an objective or an evaluator."""
    interval: list[float] | None
    method: str
    samples: int
    capped: int
    seed: int
    per_game: list[float] | None
    """Each game's score, in their order. It is None for the estimate. It is an attribute, and no key."""


class Comparison(Record):
    """The result of `compare`: a dict with the keys of `linesmith compare --json`, which are attributes too."""

    players: list[dict[str, Any]]
    """Each one's measurement, with its `ratio` to the first and whether the difference is `real`.
    In a game for wins it has a `win_rate` against the first in place of the ratio."""
    seed: int
    per_game: list[list[float] | None]
    """For each player, each game's score. Game n has the same pieces for all. It is an attribute, and no key."""


@taking_settings_of("evaluate")
def evaluate(
    player: SourceOrPolicy, *, objective: Objective | None = None, quiet: bool = False, **settings: Any
) -> Evaluation:
    """Measures a player, by whole `games` or the `estimate`. With neither it picks the cheaper.

    Args:
        player: A preset's name, a path, a dict of weights, a list of numbers for `features`, a Player or a Run.
            It may also be a policy: a function that takes `Placements` and gives the index of one, or a `Policy`.
        objective: A function of a dict of weights and a seed, which plays your own game and returns its score.
        quiet: Show nothing but warnings.
    """
    outcome = _job.run(Request("evaluate", player).add({"objective": objective, **settings}), quiet)
    evaluation = Evaluation(outcome.data, outcome.text)
    [evaluation.per_game] = outcome.made
    return evaluation


@taking_settings_of("compare")
def compare(
    *players: SourceOrPolicy,
    chart: PathLike | None = None,
    objective: Objective | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Comparison:
    """Measures players under the first one's rules, and says which differ from it by more than chance.

    Args:
        players: Two or more, each in any form that `evaluate` takes.
        chart: A file to draw the result in too, .svg or .png.
        objective: A function, as for `evaluate`.
        quiet: Show nothing but warnings.
    """
    if len(players) < 2:
        raise TypeError('compare takes two players or more, as in compare("bcts", run) or compare(*runs)')
    outcome = _job.run(Request("compare", *players, chart=chart).add({"objective": objective, **settings}), quiet)
    comparison = Comparison(outcome.data, outcome.text)
    comparison.per_game = outcome.made
    return comparison
