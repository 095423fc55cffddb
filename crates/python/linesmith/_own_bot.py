"""Learning a user's own bot from its log, and tuning it."""

from typing import Any

from . import _job
from ._record import Record
from ._request import PathLike, Request
from ._rows import taking_settings_of


class Identification(Record):
    """The result of `identify`: a dict with the keys of `linesmith identify --json`, which are attributes too."""

    weights: dict[str, float]
    """For a player that takes the greatest sum."""
    formulas: dict[str, str]
    rules: dict[str, Any]
    search: dict[str, Any]
    fit: str
    """One of "exact", "partial", "approximate" and "choices"."""
    turns: int
    agreed: int
    logged_mean_lines: float | None
    predicted_mean_lines: float | None
    unexplained: str | None
    """Why predictions do not hold for this bot, if they do not."""


class Tuning(Record):
    """The result of `tune`: a dict with the keys of `linesmith tune --json`, which are attributes too."""

    identified: dict[str, Any]
    weights: dict[str, float] | None
    predicted_before: float | None
    predicted_after: float | None
    source: str | None
    """The path of the source's copy with the new numbers."""
    feature: dict[str, Any] | None
    """The best feature to add, with the paths of its code."""
    drop_in: list[str]
    """The paths of the drop-in evaluation function."""


def logger(language: str = "python") -> str:
    """The code of the two functions that log a bot's games. A comment on top says where to call them.

    Args:
        language: "python", "javascript", "java", "c" or "csharp".
    """
    if not isinstance(language, str):
        raise TypeError(f'language is {language!r}; give its name, as in "python"')
    request = Request("logger")
    request.texts["language"] = language
    return _job.run(request, quiet=True).text


@taking_settings_of("identify")
def identify(
    log: PathLike,
    source: PathLike | None = None,
    *,
    output: PathLike | None = None,
    quiet: bool = False,
    **settings: Any,
) -> Identification:
    """Finds a bot's features, weights, search and rules from its log.

    Args:
        log: The file that the functions of `logger` wrote.
        source: The source file that has the bot's weights.
        output: A file to write the bot to, as a player that the other functions take.
        quiet: Show nothing but warnings.
    """
    outcome = _job.run(Request("identify", log=log, source=source, output=output).add(settings), quiet)
    return Identification(outcome.data, outcome.text)


@taking_settings_of("tune")
def tune(
    log: PathLike, source: PathLike | None = None, *, out: PathLike | None = None, quiet: bool = False, **settings: Any
) -> Tuning:
    """Identifies a bot, trains its weights, and writes a copy of its source in which only they differ.

    Args:
        log: The file that the functions of `logger` wrote.
        source: The source file that has the bot's weights. It is never changed.
        out: The folder for the results, by default "tuned".
        quiet: Show nothing but warnings.
    """
    outcome = _job.run(Request("tune", log=log, source=source, out=out).add(settings), quiet)
    return Tuning(outcome.data, outcome.text)
