"""The Gymnasium environments."""

import subprocess
import sys

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import linesmith as ls

NAME = "linesmith:Tetris-v0"
WEIGHTS = ls.Player("dellacherie").weights
VECTOR = numpy.array(list(WEIGHTS.values()))
SETTINGS = {"board": "10x6", "features": list(WEIGHTS)}


def best(observation, info):
    return numpy.where(info["action_mask"], observation @ VECTOR, -numpy.inf).argmax(axis=-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["features", "board"])
@pytest.mark.parametrize("rules", [{}, {"game": "nes"}, {"game": "guideline"}, {"sequence": "IO"}], ids=str)
def test_gymnasiums_own_check_passes(observation, rules):
    check_env(gymnasium.make(NAME, observation=observation, **rules).unwrapped)


@pytest.mark.parametrize("imports", ["import gymnasium", "import gymnasium, linesmith", "import linesmith, gymnasium"])
def test_it_is_registered_whatever_is_imported_first(imports):
    subprocess.run([sys.executable, "-W", "error", "-c", f"{imports}; gymnasium.make({NAME!r}).reset()"], check=True)


def test_the_package_imports_neither_gymnasium_nor_numpy_until_they_are_needed():
    code = "import sys, linesmith; print(sorted({'gymnasium', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_seeds_episodes_are_the_games_of_evaluate():
    env = gymnasium.make(NAME, **SETTINGS)
    returns = []
    for episode in range(5):
        observation, info = env.reset(seed=None if episode else 7)
        returns.append(0)
        is_lost = False
        while not is_lost:
            mask = env.get_wrapper_attr("action_masks")()
            assert (mask.dtype, info["action_mask"].dtype) == (bool, numpy.int8) and (mask == info["action_mask"]).all()
            observation, reward, is_lost, is_cut_short, info = env.step(best(observation, info))
            returns[-1] += reward
            assert not is_cut_short and info["score"] == returns[-1]
    assert returns == ls.evaluate(WEIGHTS, board="10x6", games=5, seed=7).per_game


def test_a_cap_truncates_an_illegal_action_loses_and_one_outside_the_space_is_refused():
    env = gymnasium.make(NAME, cap=2, sequence="OOOO")
    env.reset(seed=1)
    assert [env.step(0)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    env.reset()
    for action, error in [(34, ValueError), (-1, ValueError), (0.5, TypeError), ([0, 1], ValueError)]:
        with pytest.raises(error):
            env.unwrapped.step(action)
    # The O has nine placements.
    assert env.step(9)[1:4] == (0, True, False)


def test_the_vector_environment_starts_a_game_again_on_the_step_after_its_end():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(NAME, num_envs=6, **SETTINGS))
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    observations, info = envs.reset(seed=7)
    returns = [[] for _ in range(6)]
    had_ended = numpy.zeros(6, dtype=bool)
    while min(map(len, returns)) < 2:
        observations, rewards, lost, cut_short, info = envs.step(best(observations, info))
        assert envs.observation_space.contains(observations) and not cut_short.any()
        assert not (rewards[had_ended].any() or lost[had_ended].any() or envs.unwrapped.games.boards()[had_ended].any())
        for game in numpy.flatnonzero(lost):
            returns[game].append(info["episode"]["r"][game])
        had_ended = lost
    in_order = [own[episode] for episode in range(2) for own in returns]
    assert in_order == ls.evaluate(WEIGHTS, board="10x6", games=12, seed=7).per_game


def test_a_reset_mask_starts_only_its_games_again():
    envs = gymnasium.make_vec(NAME, num_envs=2, observation="board")
    envs.reset(seed=1)
    envs.step([0, 0])
    assert envs.reset(options={"reset_mask": numpy.array([True, False])})[0]["board"].sum(axis=(1, 2)).tolist() == [
        0,
        4,
    ]


def test_a_frame_has_the_piece_above_the_board():
    frames = []
    for mode in ("ansi", "rgb_array"):
        env = gymnasium.make(NAME, board="5x4", sequence="OTT", render_mode=mode)
        env.reset(seed=1)
        env.step(3)
        frames.append(env.render())
    assert frames[0].split("\n") == ["  X", " XXX", "", ".....", ".....", "...XX", "...XX"]
    cells = frames[1][8::16, 8::16]
    assert frames[1].dtype == numpy.uint8 and cells.shape == (7, 5, 3)
    assert (cells[6, 4] == cells[5, 3]).all() and len({tuple(cell) for row in cells for cell in row}) == 4


def test_maskable_ppo_learns():
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env

    torch.set_num_threads(1)
    envs = make_vec_env(
        NAME, n_envs=16, env_kwargs={"board": "4x6", "features": "holes,landing_height", "render_mode": None}
    )
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=64, batch_size=256, learning_rate=3e-3, gamma=0.9, seed=1, device="cpu"
    )

    def choose(games):
        values, legal = games.placements()
        return model.predict(values, action_masks=legal, deterministic=True)[0]

    policy = ls.Policy(choose, batched=True, features="holes,landing_height")
    before = ls.evaluate(policy, board="4x6", games=500, seed=2).mean_lines
    model.learn(20_000)
    assert ls.evaluate(policy, board="4x6", games=500, seed=2).mean_lines > 3 * before
