"""Scoring a population of the user's."""

import random
import warnings

import numpy
import pandas
import pytest

import linesmith as ls

BCTS = ls.Player("bcts")
ROW = list(BCTS.weights.values())
MATRIX = numpy.array([ROW, numpy.ones(8), -numpy.ones(8), ROW])


@pytest.mark.parametrize("method", [{}, {"games": 30}, {"aim": "points", "length": 50}], ids=str)
def test_a_rows_score_depends_only_on_the_row_and_the_seed(method):
    scores = ls.fitness(MATRIX, board="10x8", seed=1, **method)
    assert scores.shape == (4,) and scores[0] == scores[3] > scores[1]
    assert [ls.fitness(row, board="10x8", seed=1, threads=1, **method) for row in MATRIX] == scores.tolist()
    assert ls.fitness(ROW, board="10x8", seed=2, **method) != scores[0]


def test_both_methods_agree_with_the_published_mean_of_bcts_on_10x10():
    assert ls.fitness(ROW, board="10x10", budget=2_000_000, seed=1) == pytest.approx(3800, rel=0.2)
    score, pieces = ls.fitness(ROW, board="10x10", games=300, seed=1, return_pieces=True)
    assert score == pytest.approx(3800, rel=0.2)
    # A line is two and a half pieces, and a game ends with a few cells left.
    assert pieces / 300 == pytest.approx(2.5 * score, abs=25)


def test_features_come_from_names_formulas_a_player_or_a_data_frame():
    settings = {"board": "6x8", "games": 20, "seed": 1}
    expected = ls.fitness([-4, -1], features=["holes", "max_height"], **settings)
    assert ls.fitness([-1, -4], features=["top", "holes"], formulas={"top": "max(h)"}, **settings) == expected
    assert ls.fitness([-4, -1], start={"holes": -1, "max_height": -1}, **settings) == expected
    assert ls.fitness(pandas.DataFrame({"max_height": [-1], "holes": [-4]}), **settings).tolist() == [expected]
    named = {"max_height": -1, "holes": -4}
    assert ls.fitness([named, dict(reversed(named.items()))], **settings).tolist() == [expected] * 2
    with pytest.warns(ls.LinesmithWarning, match="names of their own"):
        assert ls.fitness(pandas.Series(named), features=["holes", "max_height"], **settings) == expected
    assert ls.fitness(numpy.empty((0, 8))).shape == (0,)


def test_in_a_game_for_wins_a_score_is_the_share_of_wins():
    versus = ls.Player("versus", beam_width=2, beam_depth=2)
    rows = [list(versus.weights.values()), [0] * len(versus.weights)]
    good, bad = ls.fitness(
        rows, start=versus, opponent=ls.Player("four-feature", game="guideline", beam_depth=1), games=2, seed=1
    )
    assert bad < 0.01 and 0.5 < good <= 1


@pytest.mark.parametrize(
    "matrix, words",
    [
        (numpy.ones((3, 7)), r"7 numbers for 8 features \(landing_height"),
        (numpy.ones((2, 3, 8)), r"shape \(2, 3, 8\)"),
        ([ROW, ROW[1:]], "rows of one length"),
        ([ROW, [*ROW[1:], float("nan")]], r"at \[1, 7\] is nan"),
        ("bcts", "no matrix"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_fault(matrix, words):
    with pytest.raises(ValueError, match=words):
        ls.fitness(matrix)


def lines_of(weights):
    return ls.evaluate(list(weights), features="bcts", board="10x8", games=300, seed=0).mean_lines


def test_pycma_trains_through_it():
    with warnings.catch_warnings(action="ignore"):
        import cma

    search = cma.CMAEvolutionStrategy(numpy.zeros(8), 1, {"seed": 1, "popsize": 24, "verbose": -9})
    for generation in range(12):
        candidates = search.ask()
        search.tell(candidates, (-ls.fitness(candidates, board="10x8", games=5, seed=generation)).tolist())
    assert lines_of(search.result.xfavorite) > 200


def test_deap_trains_through_it():
    from deap import algorithms, base, creator, tools

    random.seed(1)
    creator.create("Lines", base.Fitness, weights=(1.0,))
    creator.create("Individual", list, fitness=creator.Lines)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda weights: (ls.fitness(weights, board="10x8", games=5, seed=1),))
    toolbox.register("mate", tools.cxBlend, alpha=0.5)
    toolbox.register("mutate", tools.mutGaussian, mu=0, sigma=0.2, indpb=0.2)
    toolbox.register("select", tools.selTournament, tournsize=4)
    population = [creator.Individual(random.gauss(0, 1) for _ in range(8)) for _ in range(30)]
    population, _ = algorithms.eaSimple(population, toolbox, 0.8, 0.2, 10, verbose=False)
    assert lines_of(tools.selBest(population, 1)[0]) > 200
