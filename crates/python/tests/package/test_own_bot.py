import subprocess
import sys
from pathlib import Path

import pytest

import linesmith as ls

BOT = Path(__file__).parents[3] / "cli" / "tests" / "cli" / "own_bot"


@pytest.fixture
def logged():
    for name in ("bot.py", "pieces.txt"):
        Path(name).write_bytes((BOT / name).read_bytes())
    Path("linesmith_log.py").write_text(ls.logger("python"))
    subprocess.run([sys.executable, "bot.py", "10"], check=True, capture_output=True)


@pytest.mark.usefixtures("logged")
def test_a_bot_is_identified_and_tuned_as_on_the_command_line(program):
    found = ls.identify("bot.jsonl", "bot.py", output="mine.json")
    assert found.weights == {"aggregate_height": -0.31, "holes": -0.12, "bumpiness": -0.27}
    assert found == program("identify bot.jsonl --source bot.py --json")
    assert ls.Player("mine.json").weights == found.weights

    tuned = ls.tune("bot.jsonl", "bot.py", out="better", seed=1, generations=1, fix=["bumpiness"], quiet=True)
    assert tuned.predicted_after > tuned.predicted_before
    assert f'"holes": {tuned.weights["holes"]}, "bumpiness": -0.27}}' in Path(tuned.source).read_text()


@pytest.mark.usefixtures("logged")
def test_a_users_file_is_not_replaced():
    Path("better").mkdir()
    for name, call in [
        ("mine.json", lambda: ls.identify("bot.jsonl", output="mine.json")),
        ("better/bot.py", lambda: ls.tune("bot.jsonl", "bot.py", out="better")),
    ]:
        Path(name).write_text("my own work")
        with pytest.raises(ValueError, match="force=True"):
            call()
        assert Path(name).read_text() == "my own work"


def test_constraints_hold_for_an_objective():
    def peak_at_five(weights, _seed):
        return -sum((weight - 5) ** 2 for weight in weights.values())

    limits = {"fix": ["a"], "bound": {"b": (None, 3.5)}, "whole_numbers": True}
    run = ls.train(objective=peak_at_five, start={"a": 0.5, "b": 1, "c": 9}, generations=15, seed=1, **limits)
    assert run.weights == {"a": 0.5, "b": 3, "c": 5}


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="csharp"):
        ls.logger("cobol")
    with pytest.raises(ValueError, match=r"missing\.jsonl"):
        ls.identify("missing.jsonl")
