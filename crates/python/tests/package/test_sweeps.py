import html
import pickle
from pathlib import Path

import pytest

import linesmith as ls

SMALL = {"board": "5x6", "games": 4, "generations": 2, "quiet": True}


def test_a_sweep_in_memory_gives_the_command_lines_result(program):
    study = ls.sweep(
        **SMALL, seeds=range(1, 4), vary={"population": [4, 8], "features": ["bcts", ["holes", "bumpiness"]]}
    )
    assert list(Path().iterdir()) == []
    flags = "--seeds 1-3 --vary population=4,8 features=bcts;holes,bumpiness --out study --json"
    assert study == program(f"sweep --board 5x6 --games 4 --generations 2 {flags}")
    assert study.scores[4] == {
        "population": 4,
        "features": "holes,bumpiness",
        "seed": 2,
        "score": study.runs[4].score.mean,
    }
    assert list(study.runs[4].weights) == ["holes", "bumpiness"]


def test_a_sweep_is_plotted_and_reported_with_the_call_that_repeats_it():
    study = ls.sweep(**SMALL, seeds=[1, 2], vary={"genetic": {"crossover": ["uniform", "blend"]}}, optimizer="genetic")
    assert "genetic.crossover=uniform, 2 seeds" in ls.plot(study, "curves.svg").read_text(encoding="utf-8")
    page = ls.report(study, quiet=True).read_text(encoding="utf-8")
    call = html.unescape(page.split("This repeats the sweep:</p><pre>")[1].split("</pre>")[0])
    assert eval(call, {"linesmith": ls}) == study


def test_a_sweep_of_a_function_goes_on_without_calling_it_again():
    calls = []

    def objective(weights, seed):
        calls.append(seed)
        return -abs(weights["x"] - 1)

    settings = {
        "objective": objective,
        "features": ["x"],
        "generations": 2,
        "seeds": [1, 2],
        "out": "study",
        "quiet": True,
    }
    first = ls.sweep(**settings)
    calls.clear()
    assert ls.sweep(**settings) == first and calls == []


@pytest.mark.parametrize("failure", [ZeroDivisionError, KeyboardInterrupt])
def test_a_stopped_sweep_without_a_folder_keeps_its_runs(failure, failing_in_a_generation):
    settings = {"features": ["x"], "population": 8, "generations": 3, "quiet": True}

    def objective(weights, seed):
        return -abs(weights["x"] - 1)

    whole = ls.sweep(objective=objective, seeds=[1, 2, 3], **settings)
    failing = failing_in_a_generation(objective, failure, -1, seed=3, **settings)
    with pytest.raises(failure):
        ls.sweep(objective=failing, seeds=[1, 2, 3], **settings)
    assert ls.last_sweep().scores == whole.scores[:2]
    assert ls.resume(ls.last_run(), objective=objective, quiet=True).weights == whole.runs[2].weights


def test_a_sweep_in_memory_gives_its_groups_the_same_calls():
    settings = {"features": ["x"], "max_effort": 1, "seeds": [1, 2], "vary": {"population": [4, 8]}, "quiet": True}
    study = ls.sweep(objective=lambda weights, seed: -abs(weights["x"] - 1) + seed % 7, **settings)
    # The larger population has the 40 generations that are the default.
    assert [len(run.history) for run in study.runs] == [80, 80, 40, 40]
    assert study.at_equal_work is None


def test_a_sweep_is_the_same_from_its_folder_and_from_a_pickle():
    study = ls.sweep(**SMALL, seeds=[1, 2], vary={"population": [4, 8]}, out="study")
    for again in [ls.Sweep("study"), pickle.loads(pickle.dumps(study))]:
        assert (again, repr(again), again.scores) == (study, repr(study), study.scores)
        assert [run.history for run in again.runs] == [run.history for run in study.runs]
        assert ls.plot(again, "again.svg", by="pieces").read_bytes() == Path("study/curves.svg").read_bytes()
    for call in [lambda: ls.Run("study"), lambda: ls.resume(study)]:
        with pytest.raises(ValueError, match="holds a sweep"):
            call()
    with pytest.raises(ValueError, match="holds no sweep"):
        ls.Sweep(study.runs[0].folder)


@pytest.mark.parametrize(
    "settings",
    [
        {"seeds": 5},
        {"seed": 1},
        {"vary": {"population": 8}},
        {"vary": {"population": []}},
        {"vary": {"formulas": [{"a": "max(h)"}]}},
        {"vary": ["population"]},
    ],
)
def test_what_is_not_a_list_of_values_is_refused(settings):
    with pytest.raises(TypeError, match="seeds|vary"):
        ls.sweep(**settings)
