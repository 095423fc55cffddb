import pickle

import numpy
import pytest

import linesmith as ls

KINDS = ["cross-entropy", "genetic", "cma-es"]
TOP = numpy.array([3, -7, 1, 12])


def step(optimizer):
    optimizer.tell(-((numpy.array(optimizer.ask()) - TOP) ** 2).sum(axis=1))


@pytest.mark.parametrize("kind", KINDS)
def test_an_optimizer_finds_the_top_of_a_bowl(kind):
    optimizer = ls.Optimizer(kind, start=[0] * 4, seed=1)
    for _ in range(150):
        step(optimizer)
    assert optimizer.generation == 150
    assert optimizer.mean == pytest.approx(TOP, abs=0.5)


@pytest.mark.parametrize("kind", KINDS)
def test_a_pickled_optimizer_goes_on_the_same_even_between_ask_and_tell(kind):
    optimizer = ls.Optimizer(kind, start=numpy.zeros(4), population=12)
    copy = ls.Optimizer(kind, start=[0] * 4, seed=optimizer.seed, population=12)
    for _ in range(5):
        step(optimizer)
        candidates = numpy.array(copy.ask())
        copy = pickle.loads(pickle.dumps(copy))
        copy.tell(-((candidates - TOP) ** 2).sum(axis=1))
    assert len(copy.ask()) == 12 and (copy.ask(), copy.mean) == (optimizer.ask(), optimizer.mean)


def test_a_setting_of_another_algorithm_is_refused():
    ls.Optimizer("genetic", [0], crossover="uniform")
    with pytest.raises(ValueError, match="cma-es has population, spread"):
        ls.Optimizer("cma-es", [0], crossover="uniform")
    with pytest.raises(ValueError, match="hazard"):
        ls.Optimizer("hazard", [0])


def test_bad_scores_are_refused_and_change_nothing():
    optimizer = ls.Optimizer("genetic", [0], seed=1, population=4)
    with pytest.raises(ValueError, match="ask before"):
        optimizer.tell([1] * 4)
    candidates = optimizer.ask()
    for scores, error in [([1] * 3, ValueError), ([float("nan")] * 4, ValueError), ("1234", TypeError), (1, TypeError)]:
        with pytest.raises(error):
            optimizer.tell(scores)
    assert (optimizer.generation, optimizer.ask()) == (0, candidates)
