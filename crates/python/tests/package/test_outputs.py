"""No function replaces a file that linesmith did not write, unless it is given force=True."""

import importlib.metadata
import inspect
from pathlib import Path

import pytest

import linesmith as ls

SMALL = {"board": "5x5", "games": 2, "population": 4, "generations": 1, "quiet": True}
SEARCH = {"board": "10x10", "terms": 1, "generations": 1, "quiet": True}
MINE = "# My own work\n"
# For each function or method that writes: a file that it would replace, and a call.
CALLS = {
    "export": ("bot.py", lambda run, **force: ls.export(run, "bot.py", **force)),
    "plot": ("plot.svg", lambda run, **force: ls.plot(run, "plot.svg", **force)),
    "report": ("report.html", lambda run, **force: ls.report(run, **force)),
    "watch": ("game.svg", lambda run, **force: ls.watch(run, "game.svg", **force)),
    "compare": ("both.png", lambda run, **force: ls.compare(run, "bcts", games=2, chart="both.png", **force)),
    "train": ("mine/weights.json", lambda run, **force: ls.train(out="mine", **SMALL, **force)),
    "discover": ("mine/weights.json", lambda run, **force: ls.discover(out="mine", **SEARCH, **force)),
    "sweep": ("mine/scores.csv", lambda run, **force: ls.sweep(out="mine", seeds=[1], **SMALL, **force)),
    "resume": ("run/history.csv", lambda run, **force: ls.resume(run, generations=2, **force)),
    "Run.save": ("mine/history.csv", lambda run, **force: run.save("mine", **force)),
}


def public_functions():
    for name in ls.__all__:
        thing = getattr(ls, name)
        if inspect.isclass(thing):
            methods = inspect.getmembers(thing, inspect.isfunction)
            yield from ((f"{name}.{own}", method) for own, method in methods if not own.startswith("_"))
        elif callable(thing):
            yield name, thing


def test_every_function_that_writes_is_tried_below():
    of_writing = {"path", "out", "output", "chart", "folder", "file", "force"}
    writers = {
        name for name, function in public_functions() if of_writing & set(inspect.signature(function).parameters)
    }
    # These two need a bot's log, so test_own_bot.py tries them.
    assert writers == {*CALLS, "identify", "tune"}


@pytest.mark.parametrize("function", CALLS)
def test_a_users_file_is_replaced_only_by_force(function):
    name, call = CALLS[function]
    run = ls.train(out="run", start="bcts", seed=1, **SMALL)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(MINE)
    with pytest.raises(ValueError, match="force=True"):
        call(run)
    assert Path(name).read_text() == MINE
    call(run, force=True)
    assert b"My own work" not in Path(name).read_bytes()


def test_the_package_and_its_command_have_the_notices_of_what_they_include(program):
    (notices,) = (file for file in importlib.metadata.files("linesmith") if file.name == "THIRD-PARTY-LICENSES.txt")
    assert notices.read_text(encoding="utf-8").strip() in program("licenses")
