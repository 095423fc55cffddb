"""Games, the arrays that it gives, and policies."""

import copy
import pickle
import threading

import numpy
import pytest

import linesmith as ls

# Whole numbers, whose sums are exact in any order. So equal scores are equal in NumPy too.
WEIGHTS = {name: round(100 * weight) for name, weight in ls.Player("bcts").weights.items()}
VECTOR = numpy.array(list(WEIGHTS.values()), dtype=numpy.float32)
FEATURES = list(WEIGHTS)
GREEDY = {"beam_depth": 1}
RULES = [
    {"board": "10x8"},
    {"board": "6x5", "pieces": "bag", "hold": True},
    {"board": "7x8", "moves": "keys"},
    {"board": "8x9", "block_out": True, "reach": "steered"},
    {"board": "8x8", "reach": "tried"},
    {"game": "nes", "level": 19, "board": "10x12"},
    {"game": "guideline", "aim": "attack", "board": "10x8", "length": 60, "garbage_rate": 0.5},
]


def best_actions(games):
    values, legal = games.placements()
    return numpy.where(legal, values @ VECTOR, -numpy.inf).argmax(axis=1)


def best_index(placements):
    return (placements.values @ VECTOR).argmax()


def first_scores(games, choose):
    scores = {}
    while len(scores) < len(games):
        games.step(choose(games))
        for game in numpy.flatnonzero(games.ended):
            scores.setdefault(game, games.scores[game])
    return [scores[game] for game in range(len(games))]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_linear_policy_plays_the_engines_games_in_games_and_in_evaluate(rules):
    expected = ls.evaluate(WEIGHTS, games=20, seed=3, **GREEDY, **rules)
    scores = first_scores(ls.Games(20, features=FEATURES, seed=3, **rules), best_actions)
    assert [score / rules.get("length", 1) for score in scores] == expected.per_game
    assert len(set(scores)) > 3
    for policy in (best_index, ls.Policy(best_actions, batched=True)):
        measured = ls.evaluate(policy, features=FEATURES, games=20, seed=3, **rules)
        assert measured.per_game == expected.per_game
        assert {**measured, "search": None} == {**expected, "search": None}


def test_summed_in_the_engines_order_any_weights_make_its_moves():
    player = ls.Player("bcts")
    weights = numpy.array(list(player.weights.values()), dtype=numpy.float32)
    games = ls.Games(8, features=player.features, seed=1)
    for _ in range(300):
        values, legal = games.placements()
        actions = numpy.where(legal, (values * weights).cumsum(axis=2)[..., -1], -numpy.inf).argmax(axis=1)
        for placements, action in zip(games, actions, strict=True):
            assert placements.moves[placements.actions.index(action)] == player.best_move(
                placements.board, placements.piece
            )
        games.step(actions)


def test_the_arrays_agree_with_the_cells():
    formulas = {"cells": "sum(h) - holes", "first": "h[0]"}
    games = ls.Games(
        16, board="6x8", features=["holes", "cells", "max_height", "first"], formulas=formulas, preview=2, seed=1
    )
    rng = numpy.random.default_rng(1)
    for _ in range(40):
        (values, legal), boards, after, lines = games.placements(), games.boards(), games.afterstates(), games.lines()
        covered = after.cumsum(axis=2) > 0
        heights = covered.sum(axis=2)
        expected = [
            (covered & (after == 0)).sum(axis=(2, 3)),
            after.sum(axis=(2, 3)),
            heights.max(axis=2),
            heights[..., 0],
        ]
        assert values.dtype == numpy.float32 and (values == numpy.stack(expected, axis=2)).all()
        assert (after.sum(axis=(2, 3)) + 6 * lines == legal * (boards.sum(axis=(1, 2))[:, None] + 4)).all()
        assert legal.any(axis=1).all() and (games.held() == 7).all()

        queue = games.queue()
        assert ["".join(ls.PIECES[piece] for piece in row) for row in queue] == [
            one.piece + one.preview for one in games
        ]
        actions = (rng.random(legal.shape) * legal).argmax(axis=1)
        cleared, lost = games.step(actions)
        assert (cleared == lines[range(16), actions]).all() and (lost == games.ended).all()
        assert (games.boards() == after[range(16), actions] * ~lost[:, None, None]).all()
        assert (games.queue()[~lost, :2] == queue[~lost, 1:]).all()
    assert games.pieces == 16 * 40


def test_a_cap_ends_a_game_without_a_loss_and_a_seed_starts_it_again():
    games = ls.Games(4, features=FEATURES, cap=3, seed=1)
    first = games.queue()
    assert [(games.step(best_actions(games))[1].any(), games.ended.all()) for _ in range(3)] == [(False, False)] * 2 + [
        (False, True)
    ]
    assert not games.boards().any() and (games.queue() != first).any()
    games.reset(seed=1)
    assert (games.queue() == first).all()


@pytest.mark.parametrize(
    "actions, error, words",
    [
        ([0, 0], ValueError, r"shape \(2,\).*3 games"),
        ([[0], [0], [0]], ValueError, "shape"),
        ([0.0, float("nan"), 1.0], TypeError, "float64"),
        (None, TypeError, "None"),
        ([0, 34, 0], ValueError, "34 for game 1, which is not legal"),
        ([0, 0, -1], ValueError, "-1 for game 2"),
    ],
)
def test_bad_actions_are_refused_and_no_game_moves(actions, error, words):
    games = ls.Games(3, seed=1)
    with pytest.raises(error, match=words):
        games.step(actions)
    assert games.pieces == 0 and not games.boards().any()


@pytest.mark.parametrize("count", [0, -1, 10**9, 10**30])
def test_too_few_or_too_many_games_are_refused(count):
    with pytest.raises(ValueError, match="cannot be stepped"):
        ls.Games(count)


def test_threads_can_step_games_of_their_own():
    def play(games):
        results[games.seed] = first_scores(games, best_actions)

    results = {}
    threads = [threading.Thread(target=play, args=[ls.Games(8, board="10x7", seed=seed)]) for seed in (1, 2)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert results == {seed: ls.evaluate(WEIGHTS, board="10x7", games=8, seed=seed).per_game for seed in (1, 2)}


def test_placements_that_are_kept_stay_as_they_were_and_can_be_pickled():
    games = ls.Games(2, seed=1)
    kept = games[-1]
    expected = ls.Player("bcts").placements([], kept.piece)
    games.step(best_actions(games))
    for one in (kept, pickle.loads(pickle.dumps(kept))):
        assert (
            one.moves == expected.moves
            and (one.values == expected.values).all()
            and (one.boards == expected.boards).all()
        )


def test_a_policy_stands_beside_players_with_features_of_its_own():
    low = ls.Policy(lambda seen: seen.values[:, 0].argmin(), features=["top"], formulas={"top": "max(h)"}, name="low")
    same = ls.Player({"top": -1}, formulas={"top": "max(h)"})
    result = ls.compare("bcts", low, same, best_index, board="10x7", games=50, seed=1)
    assert [one["player"] for one in result.players] == ["bcts", "low", "weights", "best_index"]
    assert result.per_game[1] == result.per_game[2] != result.per_game[3]
    assert [one["mean_lines"] for one in result.players] == pytest.approx(
        [numpy.mean(games) for games in result.per_game]
    )
    assert result.players[1]["real"] and "your policy" in str(result)


def test_the_estimate_of_a_policy_agrees_with_its_players_whole_games():
    estimated = ls.evaluate(ls.Policy(best_actions, batched=True), board="6x7", estimate=True, precision="10%", seed=1)
    assert estimated.method == "estimate" and estimated.per_game is None
    assert estimated.mean_lines == pytest.approx(
        ls.evaluate(WEIGHTS, board="6x7", games=5000, seed=2).mean_lines, rel=0.15
    )


def test_a_policy_duels_as_its_player_does():
    settings = {"game": "guideline", "length": 40, "games": 4, "seed": 1, "beam_depth": 1}
    duels = [
        ls.compare("dellacherie", other, **settings) for other in (ls.Policy(best_index, features=FEATURES), WEIGHTS)
    ]
    keys = ["wins", "losses", "draws", "pieces", "attack_per_piece"]
    assert [duels[0].players[1][key] for key in keys] == [duels[1].players[1][key] for key in keys]


@pytest.mark.parametrize(
    "policy, error, words",
    [
        (lambda seen: len(seen), ValueError, "policy gave .*from 0 to"),
        (lambda seen: -1, ValueError, "gave -1"),
        (lambda seen: float("nan"), TypeError, "gave nan"),
        (lambda seen: seen.moves[0], TypeError, "index of a placement"),
        (lambda seen: {}["typo"], KeyError, "typo"),
        (best_actions, AttributeError, "batched=True"),
        (lambda seen: seen.scores.argmax(), AttributeError, "score its values yourself"),
        (lambda values, legal: 0, TypeError, "one argument"),
        (ls.Policy(lambda games: [0], batched=True), ValueError, "shape"),
        (ls.Policy(lambda games: [33] * len(games), batched=True), ValueError, "not legal"),
    ],
)
def test_a_policys_fault_reaches_the_caller_and_no_result_is_written(policy, error, words, tmp_path):
    with pytest.raises(error, match=words):
        ls.compare("bcts", policy, board="10x6", games=5, seed=1, chart="chart.svg")
    assert not (tmp_path / "chart.svg").exists()


def test_only_measuring_takes_a_policy():
    for call in (
        ls.export,
        ls.Player,
        lambda policy: ls.train(start=policy),
        lambda policy: ls.evaluate(policy, objective=max),
    ):
        with pytest.raises(TypeError, match="function|policy"):
            call(best_index)
    with pytest.warns(ls.LinesmithWarning, match="policy chooses"):
        ls.evaluate(best_index, board="4x4", games=1, lookahead=True)


def test_a_copy_goes_on_by_itself_with_the_same_pieces():
    games = ls.Games(4, board="10x6", seed=1)
    games.step(best_actions(games))
    twin = copy.deepcopy(games)
    assert first_scores(twin, best_actions) == first_scores(games, best_actions) and twin.pieces == games.pieces
