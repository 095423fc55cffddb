"""Looking at how a player plays."""

import os
from typing import Any

from . import _job
from ._display import as_picture
from ._grids import Grid, as_text
from ._player import letter
from ._record import Record
from ._request import PathLike, Request, Source, SourceOrPolicy
from ._rows import taking_settings_of


class Explanation(Record):
    """The result of `explain`: a dict with the keys of `linesmith explain --json`, which are attributes too."""

    placements: list[dict[str, Any]]
    """Each one's place, and unless it is fatal its `lines`, `score` and `features`."""
    best: int | None
    """The index of the player's choice, unless every placement loses."""


class Check(Record):
    """The result of `check`: a dict with the keys of `linesmith check --json`, which are attributes too."""

    passed: bool
    moves: int
    agreed: int
    differences: list[dict[str, Any]]
    suggestion: dict[str, Any] | None


class Animation(Record):
    """The result of `watch`. A notebook shows it as a moving picture."""

    placed: int
    lines: int
    topped_out: bool
    seed: int
    svg: str
    """The picture, as the text of an SVG file."""

    def _repr_html_(self) -> str:
        return as_picture(self.svg, self._text)


@taking_settings_of("explain")
def explain(
    player: Source, position: Grid | PathLike = (), piece: str | None = None, *, quiet: bool = False, **settings: Any
) -> Explanation:
    """Shows how a player scores each placement of a piece.

    Args:
        player: In any form that `evaluate` takes, but for a policy.
        position: A grid as `Player` takes it, or a file with a row a line. Without one the board is empty.
        piece: Its letter: I, O, T, Z, S, J or L.
        quiet: Show nothing but warnings.
    """
    if piece is None:
        raise TypeError('explain needs a piece, as in explain("bcts", piece="T")')
    if isinstance(position, str | os.PathLike):
        request = Request("explain", player, position=position)
    else:
        request = Request("explain", player)
        request.texts["rows"] = as_text(position)
    request.texts["piece"] = letter(piece)
    outcome = _job.run(request.add(settings), quiet)
    return Explanation(outcome.data, outcome.text)


@taking_settings_of("check")
def check(player: Source, log: PathLike, *, quiet: bool = False, **settings: Any) -> Check:
    """Checks that a player makes the moves in a log of your bot. `passed` says whether it does.

    Args:
        player: In any form that `evaluate` takes, but for a policy.
        log: The file of your bot's moves, such as `logger` writes.
        quiet: Show nothing but warnings.
    """
    outcome = _job.run(Request("check", player, log=log).add(settings), quiet)
    return Check(outcome.data, outcome.text)


@taking_settings_of("watch")
def watch(player: SourceOrPolicy, path: PathLike | None = None, *, quiet: bool = False, **settings: Any) -> Animation:
    """Plays one game, and gives it as an animation for a notebook. It is the first game of `evaluate` for its seed.

    Args:
        player: In any form that `evaluate` takes.
        path: An .svg file to write it to as well, which a browser plays.
        quiet: Show nothing but warnings.
    """
    game = _job.run(Request("watch", player, output=path).add(settings), quiet).data
    ending = "lost" if game["topped_out"] else "not lost"
    return Animation(
        game, f"<Animation: {game['placed']} pieces, {game['lines']} lines, {ending}, seed {game['seed']}>"
    )
