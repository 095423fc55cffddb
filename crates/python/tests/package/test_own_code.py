"""Callbacks, operators and curves of the user's."""

import pickle
from pathlib import Path

import numpy
import pytest

import linesmith as ls

SMALL = {"board": "6x6", "population": 8, "games": 3, "seed": 1}
GENETIC = {**SMALL, "optimizer": "genetic"}


def test_a_callback_sees_every_generation_with_its_population_and_changes_nothing():
    seen = []
    run = ls.train(generations=4, callback=seen.append, **SMALL)
    assert [one.row for one in seen] == run.history == ls.train(generations=4, **SMALL).history
    for number, one in enumerate(seen, 1):
        assert (one.number, one.population.shape, one.features) == (number, (8, 8), list(run.weights))
        assert (one.best, one.row["worst"]) == (one.scores.max(), one.scores.min())
        directions = one.population / numpy.linalg.norm(one.population, axis=1, keepdims=True)
        assert one.diversity == pytest.approx(numpy.linalg.norm(directions - directions.mean(axis=0), axis=1).mean())


def test_each_candidate_comes_with_its_own_score_and_one_that_failed_with_nan():
    seen = []
    with pytest.warns(ls.LinesmithWarning, match="failed"):
        objective = lambda weights, seed: weights["x"] if weights["y"] < 10 else 1 / 0  # noqa: E731
        ls.train(objective=objective, features=["x", "y"], generations=1, seed=1, spread=10, callback=seen.append)
    x, y = seen[0].population.T
    numpy.testing.assert_array_equal(seen[0].scores, numpy.where(y < 10, x, numpy.nan))
    assert (y >= 10).any()


def test_a_true_result_ends_the_run_as_a_limit_would_and_it_can_go_on():
    stopped = ls.train(generations=5, callback=lambda one: one.number == 2, out="run", **SMALL)
    limited = ls.train(generations=2, **SMALL)
    assert (stopped.history, stopped.weights, stopped.score) == (limited.history, limited.weights, limited.score)
    assert "Stopped by the callback" in str(stopped)
    numbers = []
    assert (
        ls.resume("run", callback=lambda one: numbers.append(one.number)).history
        == ls.train(generations=5, **SMALL).history
    )
    assert numbers == [3, 4, 5]


@pytest.mark.parametrize("out", [None, "run"])
def test_an_exception_in_a_callback_loses_no_generation(out):
    with pytest.raises(ZeroDivisionError):
        ls.train(generations=5, callback=lambda one: 0 / (3 - one.number), out=out, **SMALL)
    assert len(ls.last_run().history) == 3
    assert ls.resume(out or ls.last_run()).history == ls.train(generations=5, **SMALL).history


def test_a_net_has_generations_without_candidates():
    seen = []
    ls.train(
        optimizer="hazard",
        board="4x5",
        generations=1,
        population=56,
        seed=1,
        no_score=True,
        hazard={"steps": 50},
        callback=seen.append,
    )
    assert [(one.population.size, one.diversity, one.weights) for one in seen] == [(0, None, {})]


def test_the_users_operators_make_the_children_from_real_weights():
    seen = []
    operators = {
        "selection": lambda scores: numpy.argsort(-scores, kind="stable")[:2],
        "crossover": lambda first, second: 2 * first - second,
        "mutation": lambda weights: weights + numpy.arange(8),
    }
    ls.train(generations=2, genetic={**operators, "normalize": False, "elite": 0}, callback=seen.append, **GENETIC)
    first, second = seen[0].population[numpy.argsort(-seen[0].scores, kind="stable")[:2]]
    numpy.testing.assert_allclose(seen[1].population, [2 * first - second + numpy.arange(8)] * 8)


def jolt(weights, rng):
    return weights + rng.normal(size=len(weights))


def test_a_run_with_an_operator_repeats_and_asks_for_it_again():
    whole = ls.train(generations=4, genetic={"mutation": jolt}, **GENETIC)
    ls.train(generations=2, genetic={"mutation": jolt}, out="run", **GENETIC)
    with pytest.raises(ValueError, match='genetic={"mutation": FUNCTION}'):
        ls.resume("run", generations=4)
    assert ls.resume("run", generations=4, genetic={"mutation": jolt}).history == whole.history
    assert whole.history != ls.train(generations=4, **GENETIC).history


@pytest.mark.parametrize(
    "kind, function, error, words",
    [
        ("mutation", lambda weights: weights[1:], ValueError, "mutation gave 7 numbers"),
        ("mutation", lambda weights: weights * numpy.nan, ValueError, "finite"),
        ("mutation", lambda weights: None, TypeError, "gave None"),
        ("mutation", lambda weights: {}["typo"], KeyError, "typo"),
        ("crossover", lambda first, second: (first, second), TypeError, "one child"),
        ("selection", lambda scores: (0, 8), ValueError, "from 0 to 7"),
        ("selection", lambda scores: scores[:2], TypeError, "indices of two parents"),
    ],
)
def test_an_operators_fault_reaches_the_caller_and_loses_no_generation(kind, function, error, words):
    with pytest.raises(error, match=words):
        ls.train(generations=3, genetic={kind: function}, out="run", **GENETIC)
    assert len(ls.Run("run").history) == 1
    optimizer = ls.Optimizer("genetic", [0] * 8, population=8, **{kind: function})
    optimizer.tell(range(len(optimizer.ask())))
    with pytest.raises(error, match=words):
        optimizer.ask()


def test_an_optimizer_and_a_sweep_take_operators_too():
    optimizer = ls.Optimizer("genetic", [0, 0], seed=1, mutation=jolt)
    optimizer.tell([-abs(x) for x, _ in optimizer.ask()])
    assert pickle.loads(pickle.dumps(optimizer)).ask() == optimizer.ask()
    settings = {key: value for key, value in GENETIC.items() if key != "seed"}
    study = ls.sweep(seeds=[1], generations=2, vary={"genetic.mutation": ["reset", jolt]}, **settings)
    assert study.runs[1].history == ls.train(generations=2, genetic={"mutation": jolt}, **GENETIC).history
    with pytest.raises(TypeError, match=r"must take \(first, second\)"):
        ls.train(genetic={"crossover": jolt}, **GENETIC)


def test_curves_join_a_sweeps_table_plot_and_report_at_equal_pieces():
    study = ls.sweep(board="6x6", population=8, games=3, seeds=[1, 2], generations=4)
    half = study.runs[0].history[1]["pieces"]
    name = "<b>mine</b>"
    curves = [ls.Curve(name, [half, 100 * half], [first, 1000 + first], seed=first) for first in (1, 3)]
    short = ls.Curve("short", [half], [5])
    joined = pickle.loads(pickle.dumps(study.with_curves(curves, short)))
    assert [(one["label"], one["mean"], one["pieces"]) for one in joined.groups[1:]] == [
        (name, 1002, 100 * half),
        ("short", 5, half),
    ]
    assert joined.groups[0] == study.groups[0] and joined.scores[2] == {"curve": name, "seed": 1, "score": 1001}
    equal = joined.at_equal_work
    assert (equal["pieces"], equal["measured"], equal["groups"][1]["scores"]) == (half, True, [1, 3])
    assert equal["groups"][0]["pieces"] < study.groups[0]["pieces"]

    for runs in (joined, [study, *curves], [study.runs[0], *curves], curves):
        assert "&lt;b&gt;mine&lt;/b&gt; (your scores), 2 seeds" in ls.plot(runs, "curves.svg").read_text()
    page = ls.report(joined).read_text()
    assert "At equal pieces" in page and "&lt;b&gt;mine" in page and name not in page


def test_a_curve_takes_evaluations_and_keeps_their_bounds_and_rules():
    capped = ls.evaluate("bcts", board="6x8", games=10, cap=5, seed=1)
    curve = ls.Curve("mine", [10], [capped])
    assert curve.scores == [capped.lower_bound]
    table = str(ls.sweep(board="6x6", population=8, games=3, seeds=[1], generations=1).with_curves(curve))
    assert "at least" in table and "different rules" in table


def test_a_bad_curve_is_refused():
    for arguments, words in [
        (([1, 2], [1]), "one for each"),
        (([2, 2], [1, 1]), "total so far"),
        (([1], [numpy.nan]), "finite"),
    ]:
        with pytest.raises(ValueError, match=words):
            ls.Curve("mine", *arguments)
    run = ls.train(generations=1, **SMALL)
    with pytest.raises(ValueError, match="no points"):
        ls.plot([run, ls.Curve("mine")], "curves.png")
    with pytest.raises(ValueError, match="run or a sweep"):
        ls.report([ls.Curve("mine", [1], [1])])
    assert not list(Path().iterdir())


def test_a_curve_has_no_score_at_equal_pieces_if_all_its_points_had_far_more():
    study = ls.sweep(board="6x6", population=8, games=3, seeds=[1], generations=2)
    assert study.with_curves(ls.Curve("late", [10**9], [50])).at_equal_work["groups"][1]["scores"] == [None]
