import _thread
import csv
import inspect
import json
import pickle
import random
import shutil
import signal
import threading
from pathlib import Path

import numpy
import pandas
import pytest

import linesmith as ls

SMALL = {"board": "5x6", "games": 4, "population": 8, "seed": 1, "quiet": True}
SMALL_FLAGS = "--board 5x6 --games 4 --population 8 --seed 1"


def saved_weights(folder):
    return json.loads(Path(folder, "weights.json").read_text())["weights"]


def bowl(weights, seed):
    return 100 - (weights["greed"] - 3) ** 2 - (weights["caution"] - 8) ** 2 + random.Random(seed).gauss(0, 1)


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({}, ""),
        (
            {"optimizer": "genetic", "genetic": {"crossover": "uniform"}},
            "--optimizer ga --set genetic.crossover=uniform",
        ),
        ({"optimizer": "cma-es", "start": "dellacherie", "hold": True}, "--optimizer cma-es --from dellacherie --hold"),
        ({"odds": {"S": 2, "I": 1}, "clear_bonus": -1.5, "threads": 1}, "--odds S=2,I=1 --clear-bonus -1.5"),
        ({"spread": numpy.float32(0.5), "scaling": numpy.False_}, "--spread 0.5 --scaling false"),
        (
            {"features": ["bcts", "spread"], "formulas": {"spread": "max(h) - min(h)"}},
            "--features bcts,spread --define spread=max(h)-min(h)",
        ),
    ],
)
def test_a_seed_gives_the_command_lines_weights(program, settings, flags):
    run = ls.train(**SMALL, generations=3, **settings)
    assert list(Path().iterdir()) == []
    program(f"train {SMALL_FLAGS} --generations 3 {flags} --out run")
    assert run.weights == saved_weights("run")


def test_a_start_in_memory_trains_as_its_file_does(program):
    weights = {"holes": -4.0, "landing_height": -1.0, "bumpiness": 1.0}
    Path("start.json").write_text(json.dumps(weights))
    program(f"train {SMALL_FLAGS} --generations 2 --from start.json --out run")
    for start in [weights, pandas.Series(weights), ls.Player(weights), Path("start.json")]:
        assert ls.train(**SMALL, generations=2, start=start).weights == saved_weights("run")
    listed = ls.train(**SMALL, generations=2, start=numpy.array([-4.0, -1.0, 1.0]), features=list(weights))
    assert listed.weights == saved_weights("run")


def test_the_history_is_the_table_of_its_file():
    run = ls.train(**SMALL, generations=3, out="run")
    with open("run/history.csv", encoding="utf-8-sig", newline="") as file:
        rows = [{key: float(text) if text else None for key, text in row.items()} for row in csv.DictReader(file)]
    assert run.history == rows
    assert list(pandas.DataFrame(run.history)["generation"]) == [1, 2, 3]
    assert Path("run/report.html").exists()


def test_a_resumed_run_equals_an_unbroken_one_from_a_folder_from_memory_and_from_a_pickle():
    whole = ls.train(**SMALL, generations=5)
    in_memory = ls.train(**SMALL, generations=2)
    in_memory.save("saved")
    ls.train(**SMALL, generations=2, out="run")
    pickled = pickle.loads(pickle.dumps(ls.train(**SMALL, generations=2)))
    for part in ["run", in_memory, pickled]:
        resumed = ls.resume(part, generations=5, quiet=True)
        assert (resumed.weights, resumed.history, resumed.score) == (whole.weights, whole.history, whole.score)
    assert ls.Run("saved").weights == whole.weights


def test_a_run_whose_folder_was_used_again_goes_on_in_memory():
    first = ls.train(**SMALL, generations=2, out="run")
    with pytest.raises(ValueError, match=r'linesmith\.resume\("run"\)'):
        ls.train(**SMALL, generations=2, out="run")
    assert ls.resume(first, generations=3, quiet=True).folder == first.folder
    shutil.rmtree("run")
    other = ls.train(**{**SMALL, "seed": 2}, generations=2, out="run")
    with pytest.warns(ls.LinesmithWarning, match="no longer holds this run"):
        assert ls.resume(first, generations=4, quiet=True).weights == ls.train(**SMALL, generations=4).weights
    assert ls.Run("run").history == other.history


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    run = ls.train(**SMALL, generations=1, out="~/run")
    assert ls.Run("~/run").weights == ls.Player("~/run").weights == run.weights
    assert ls.export(run, "~/player.py").exists()
    assert [path.name for path in Path().iterdir()] == ["home"]


def test_changing_the_weights_that_were_read_changes_no_player():
    player = ls.Player({"holes": -4})
    player.weights["holes"] = 100
    assert player.weights == {"holes": -4}


def test_threads_beside_an_objective_get_a_warning():
    with pytest.warns(ls.LinesmithWarning, match="one game at a time"):
        ls.train(objective=bowl, features=["greed", "caution"], generations=1, threads=2, quiet=True)


def test_a_function_finds_the_top_of_a_bowl_on_the_callers_thread():
    threads = set()

    def objective(weights, seed):
        threads.add(threading.get_ident())
        return numpy.float64(bowl(weights, seed))

    run = ls.train(objective=objective, features=["greed", "caution"], seed=1, quiet=True)
    assert run.weights == pytest.approx({"greed": 3, "caution": 8}, abs=0.5)
    assert threads == {threading.get_ident()}
    assert ls.evaluate(run, objective=bowl, games=400, seed=1, quiet=True).mean_score == pytest.approx(100, abs=0.7)
    assert ls.compare({"greed": 0, "caution": 0}, run, objective=bowl, seed=1, quiet=True).players[1]["real"]


@pytest.mark.parametrize("failure", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_in_the_objective_is_raised_as_it_is_and_loses_no_generation(failure, failing_in_a_generation):
    settings = {"features": ["greed", "caution"], "population": 8, "generations": 9, "seed": 1, "quiet": True}
    # The seeds before this one have trained the first generation.
    failing = failing_in_a_generation(bowl, failure, 2, **settings)
    with pytest.raises(failure):
        ls.train(objective=failing, **settings)
    stopped = ls.last_run()
    assert 0 < len(stopped.history) < 9
    with pytest.raises(ValueError, match="objective="):
        ls.resume(stopped)
    assert ls.resume(stopped, objective=bowl, quiet=True).weights == ls.train(objective=bowl, **settings).weights


@pytest.mark.parametrize("failure", [lambda: 1 / 0, lambda: float("nan")])
def test_a_few_failures_rank_last_and_the_first_is_a_warning(failure):
    def failing(weights, seed):
        return failure() if weights["greed"] < -8 else bowl(weights, seed)

    with pytest.warns(ls.LinesmithWarning, match="ranks last") as warnings:
        run = ls.train(objective=failing, features=["greed", "caution"], seed=1, quiet=True)
    assert len(warnings) == 1
    assert run.weights == pytest.approx({"greed": 3, "caution": 8}, abs=0.5)


def test_an_objective_of_another_scale_needs_no_spread():
    run = ls.train(objective=lambda w, _: -((w["rate"] - 0.003) ** 2), features=["rate"], seed=1, quiet=True)
    assert run.weights["rate"] == pytest.approx(0.003, rel=0.02)


@pytest.fixture
def heeding_ctrl_c():
    """Python ignores Ctrl-C where a shell started it in the background."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_the_training_and_frees_its_folder(heeding_ctrl_c):
    def interrupt_once_it_trains():
        while not Path("run/fitness.svg").exists():
            threading.Event().wait(0.01)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_it_trains, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ls.train(**SMALL, generations=10**9, seconds=120, out="run")  # The limit ends a test that fails.
    done = len(ls.last_run().history)
    assert len(ls.resume("run", generations=done + 1, quiet=True).history) == done + 1


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"generatons": 3}, TypeError, "did you mean 'generations'"),
        ({"generations": 0}, ValueError, "generations cannot be"),
        ({"board": "99x99"}, ValueError, "board cannot be"),
        ({"features": ["hols"]}, ValueError, 'did you mean "holes"'),
        ({"features": {"holes", "bumpiness"}}, TypeError, "give a list"),
        ({"formulas": {"a": "max(h"}, "features": "a"}, ValueError, "max\\(h"),
        ({"genetic": {"crosover": "uniform"}}, ValueError, "crossover"),
        ({"start": {"holes": float("nan")}}, ValueError, "finite"),
        ({"features": {"holes": -1}}, TypeError, "start="),
        ({"formulas": {"a": max}}, TypeError, "formula as text"),
        ({"crossover": "uniform"}, TypeError, "genetic="),
        ({"experiment": bowl}, TypeError, "objective="),
        ({"out": True}, TypeError, "no path"),
        ({"start": 3}, TypeError, "no player"),
        ({"no_score": "yes"}, TypeError, "True or False"),
        ({"population": object()}, TypeError, "population"),
        ({"objective": lambda weights, seed: None, "features": "a"}, TypeError, "return one number"),
        ({"objective": lambda weights, seed: float("inf"), "features": "a"}, ValueError, "finite"),
    ],
)
def test_bad_input_raises_an_error_that_names_its_cause(settings, error, words):
    with pytest.raises(error, match=words):
        ls.train(quiet=True, **settings)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ls.export("bcts", "player.cpp"), ValueError, "names no format"),
        (lambda: ls.export("player.py", ls.Player("bcts")), TypeError, "order of the arguments"),
        (lambda: ls.plot({"players": []}, "chart.png"), TypeError, "chart="),
        (lambda: ls.Player(features=["holes"]).best_move([], "T"), ValueError, "no weights"),
        (lambda: ls.Player("bcts").best_move([["black"] * 10], "T"), ValueError, "write an empty cell as"),
        (lambda: ls.Optimizer("cma-es", [0]).tell(dict.fromkeys(range(32), 1.0)), TypeError, "not a list"),
        (lambda: ls.Optimizer("cma-es", {0, 1}), TypeError, "not a list"),
        (lambda: ls.Optimizer("cma-es", [0]).tell([1, float("nan")]), ValueError, r"scores\[1\]"),
    ],
)
def test_a_call_that_would_give_nonsense_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_an_idle_argument_warns_at_the_callers_line():
    with pytest.warns(ls.LinesmithWarning, match="evaluator_timeout= has no effect") as warnings:
        ls.train(**SMALL, generations=1, evaluator_timeout=5)
    assert warnings[0].filename == __file__


def test_progress_goes_to_standard_error_unless_it_is_quiet(capsys):
    ls.train(**SMALL, generations=2)
    assert capsys.readouterr() == ("", "")
    ls.train(**{**SMALL, "quiet": False}, generations=2)
    printed = capsys.readouterr()
    assert printed.out == "" and "generation 2 |" in printed.err


def test_every_flag_is_an_argument_with_its_help(program):
    flags = {word for word in program("train --help").replace("[", " ").split() if word.startswith("--")}
    names = {flag[2:].rstrip(",.;]").replace("-", "_") for flag in flags} - {"help", "from", "define"}
    assert names <= set(inspect.signature(ls.train).parameters)
    assert "population: Candidates in a generation" in ls.train.__doc__


def test_a_run_shows_its_curve_and_its_name_as_text():
    markup = ls.train(
        objective=lambda weights, seed: weights["<i>"], features=["<i>"], generations=2, quiet=True
    )._repr_html_()
    assert "<img" in markup and "&lt;i&gt;" in markup and "<i>" not in markup


def test_a_net_trains_and_plays():
    hazard = {"steps": 1, "units": 32}
    run = ls.train(optimizer="hazard", board="6x6", hazard=hazard, generations=1, no_score=True, seed=1, quiet=True)
    player = ls.Player(run)
    assert run.weights == {} and player.has_net
    assert player.best_move([], "O").shape == "XX/XX"
