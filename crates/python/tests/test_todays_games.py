"""TETR.IO's state in `best_move`, and the NES with a time to react."""

import pickle

import pytest

import linesmith as ls

S_SLOT = ["XXXX..XXXX", "XXX..XXXXX", "XXXXXXXX.X"]


def test_a_move_in_versus_has_its_spin_and_its_keys():
    player = ls.Player({"attack": 1}, game="tetrio", beam_width=1, beam_depth=1)
    move = player.best_move(S_SLOT, "O", held="S", back_to_back=3, garbage=[1, 2])
    assert (tuple(move), move.spin) == ((".XX/XX.", 3, 1, True), "mini")
    assert (move.keys[0], move.keys[-1]) == ("hold", "drop")
    assert move.keys[-2] in ("cw", "ccw", "180")
    copy = pickle.loads(pickle.dumps(move))
    assert (copy, copy.spin, copy.keys) == (move, "mini", move.keys)


def test_a_move_of_another_game_has_no_keys():
    assert not hasattr(ls.Player("bcts").best_move([], "T"), "keys")


def test_garbage_that_waits_changes_the_move():
    player = ls.Player({"rows_cleared": -1}, game="tetrio", hold=False, beam_width=4, beam_depth=1, expect_garbage=True)
    grid = ["....XXXXXX"] + ["XXXXXXXXX."] * 15
    shapes = [player.best_move(grid, "I", "O", garbage=rows).shape for rows in (0, 8)]
    assert shapes == ["X/X/X/X", "XXXX"]


@pytest.mark.parametrize("wrong", [{"garbage": -1}, {"garbage": "3"}, {"back_to_back": 1.5}, {"garbage_rows": None}])
def test_a_wrong_count_is_refused(wrong):
    with pytest.raises(ValueError, match="whole number"):
        ls.Player("tetrio").best_move([], "T", **wrong)


def test_a_moves_taps_begin_with_those_made_before_the_preview():
    player = ls.Player("nes-fast", reaction=18)
    grid = ["XX...XXXX.", "XXX.XXXXX."]
    first = player.first_taps(grid, "J", level=19)
    assert all(frame < 18 for frame, _ in first)
    for preview in "IOTSZJL":
        taps = player.taps(grid, player.best_move(grid, "J", preview, level=19), level=19)
        assert [tap for tap in taps if tap[0] < 18] == first


def test_moves_of_your_own_cannot_have_a_time_to_react():
    with pytest.raises(ValueError, match="reaction 18 contradicts"):
        ls.Games(2, game="nes", reaction=18)


def test_with_das_a_move_needs_a_charge_and_leaves_one():
    player = ls.Player("nes-fast", das=True, tap_hz=1, level=19)
    grid = ["XXXXXXXXX."] * 8
    move = player.best_move(grid, "I", "O")
    assert (move.column, move.charge) == (9, 15)
    assert player.taps(grid, move) == [(-1, ["hold right"]), (0, ["cw"])]
    assert player.taps(grid, move, charge=0) is None
    assert player.best_move(grid, "I", "O", charge=0).column != 9
    with pytest.raises(TypeError, match="best_move"):
        player.taps(grid, None)
    with pytest.raises(ValueError, match="holds no keys"):
        ls.Player("nes-fast").best_move(grid, "I", charge=3)
    with pytest.raises(ValueError, match="das contradicts"):
        ls.Games(2, game="nes", das=True)


def test_the_lines_give_the_level_and_the_lines_left():
    player = ls.Player(features=["stage"], formulas={"stage": "1000 * level + lines_left"}, game="nes")
    turns = [{}, {"level": 19}, {"lines": 227}, {"lines": 139, "level": 19}, {"lines": 231}, {"level": 9}]
    stages = [player.placements([], "O", **turn).values[0, 0] for turn in turns]
    assert stages == [18230, 19100, 28003, 19100, 29000, 9230]
    with pytest.raises(ValueError, match="at level 18, not 19"):
        player.placements([], "O", lines=0, level=19)
