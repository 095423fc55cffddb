"""`discover` from Python."""

import pickle

import pytest

import linesmith as ls


def test_a_search_gives_what_the_command_line_gives(program):
    run = ls.discover(start="four-feature", add=1, board="10x10", generations=1, seed=1, quiet=True)
    found = program("discover --from four-feature --add 1 --board 10x10 --generations 1 --seed 1 --json")
    assert run.sizes == [{**size, "pieces_per_second": None} for size in found["sizes"]]
    assert (run.weights, run.formulas) == (found["sizes"][1]["weights"], found["sizes"][1]["formulas"])
    assert ls.Player(pickle.loads(pickle.dumps(run)), terms=4).weights == found["sizes"][0]["weights"]
    assert ls.Player(run.weights, formulas=run.formulas).weights == run.weights


def test_adding_to_nothing_is_refused_in_the_words_of_python():
    with pytest.raises(ValueError, match="terms=2"):
        ls.discover(add=2)
