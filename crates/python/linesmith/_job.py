"""Running a request, while this thread shows its progress, calls the user's functions and waits for Ctrl-C."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import _native
from ._messages import warn
from ._progress import display_for
from ._request import Objective, Request


@dataclass
class Outcome:
    """What a request answered, and the player, run, sweep or games that it made."""

    data: Any = None
    text: str = ""
    made: Any = None


def run(request: Request, quiet: bool, on_made: Callable[[Any], None] = lambda _: None) -> Outcome:
    """`on_made` gets what the request made, even if it then fails."""
    return Job(request, quiet, on_made).finish()


class Job:
    def __init__(self, request: Request, quiet: bool, on_made: Callable[[Any], None]) -> None:
        self.on_made = on_made
        self.display = display_for(quiet)
        self.outcome = Outcome()
        self.has_ended = False
        self.last_failure: Exception | None = None
        if request.objective is not None:
            request.functions["objective"] = partial(self.score, request.objective)
        self.native = _native.Job(request.name, request, self.display.is_live)

    def finish(self) -> Outcome:
        try:
            while not self.has_ended:
                self.handle(*self.next_event())
        except BaseException:
            self.wind_up()
            raise
        finally:
            self.display.clear()
        return self.outcome

    def next_event(self) -> tuple[str, Any]:
        try:
            return self.native.next()
        except (ValueError, RuntimeError) as error:
            self.has_ended = True
            failure = self.last_failure if getattr(error, "code", None) == "failed-game" else None
            if failure is None:
                raise
        # Outside the handler, so that it keeps its own cause and context.
        raise failure

    def handle(self, kind: str, content: Any) -> None:
        if kind == "warning":
            self.display.clear()
            warn(*content)
        elif kind == "note":
            self.display.note(content)
        elif kind == "status" and content is not None:
            self.display.show(*content)
        elif kind == "status":
            self.display.clear()
        elif kind == "made":
            self.outcome.made = content
            self.on_made(content)
        elif kind == "call":
            self.native.call()
        elif kind == "ended":
            self.has_ended = True
            data, self.outcome.text, made = content
            self.outcome.data = data and json.loads(data)
            self.outcome.made = self.outcome.made or made

    def score(self, objective: Objective, named: list[tuple[str, float]], seed: int) -> float | str:
        """The score, or how it failed, which ranks the candidate last.

        If that stops the request, the caller gets the exception as it was.
        """
        weights = dict(named)
        try:
            result = objective(dict(weights), seed)
        except Exception as error:
            return self.fail(error, weights, seed)
        if not hasattr(result, "__float__"):
            raise TypeError(f"the objective gave {result!r}; return one number, the score to maximize")
        score = float(result)
        if math.isfinite(score):
            return score
        refusal = ValueError(f"the objective gave {score} for {weights} and seed {seed}; return a finite number")
        # It may stand for a game that was never lost, which must not rank last.
        if score == math.inf:
            raise refusal
        return self.fail(refusal, weights, seed)

    def fail(self, error: Exception, weights: dict[str, float], seed: int) -> str:
        self.last_failure = error
        return f"the objective raised {error!r} for {weights} and seed {seed}"

    def wind_up(self) -> None:
        """Stops the request, and waits until it has saved its work. Another Ctrl-C ends the wait."""
        while not self.has_ended:
            self.native.interrupt()
            try:
                kind, content = self.native.next()
            except (KeyboardInterrupt, ValueError, RuntimeError):
                return
            if kind == "warning":
                self.display.note(f"warning: {content[0]}")
            elif kind != "call":
                self.handle(kind, content)
