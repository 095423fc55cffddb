"""How many moves a second Python makes in linesmith, and in tetris-gymnasium, on one core.

It also sets the speed of `fitness` against that of `train`, on all cores.

pip install tetris-gymnasium
python examples/benchmark.py
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy
import tetris_gymnasium.envs  # type: ignore[import-untyped]  # noqa: F401 (this registers the environment)
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations  # type: ignore[import-untyped]
from tetris_gymnasium.wrappers.observation import FeatureVectorObservation  # type: ignore[import-untyped]

import linesmith as ls

BCTS = ls.Player("bcts")
WEIGHTS = numpy.array(list(BCTS.weights.values()), dtype=numpy.float32)
# For tetris-gymnasium's features: the ten heights, the greatest height, the holes and the bumpiness.
THEIR_WEIGHTS = numpy.array([-0.51] * 10 + [0, -0.36, -0.18])

# It makes some moves, and says how many.
Step = Callable[[], int]


def of_games(count: int) -> Step:
    games = ls.Games(count, features=BCTS.features, seed=1)

    def step() -> int:
        values, legal = games.placements()
        games.step(numpy.where(legal, values @ WEIGHTS, -numpy.inf).argmax(axis=1))
        return count

    return step


def of_an_environment(environment: gymnasium.Env[Any, Any], weights: Any) -> Step:
    seen = list(environment.reset(seed=1))

    def step() -> int:
        scores = numpy.where(seen[1]["action_mask"], seen[0] @ weights, -numpy.inf)
        seen[0], _, is_lost, _, seen[1] = environment.step(int(scores.argmax()))
        if is_lost:
            seen[:] = environment.reset()
        return 1

    return step


def moves_a_second(step: Step, seconds: float) -> float:
    moves = 0
    started = time.perf_counter()
    while time.perf_counter() < started + seconds:
        moves += step()
    return moves / (time.perf_counter() - started)


def share_of_trains_speed(seed: int, generations: int) -> float:
    """The pieces a second of `fitness` on a run's own populations, over those of that run."""
    seen: list[ls.Generation] = []
    run = ls.train(start="bcts", generations=generations, seed=seed, no_score=True, callback=seen.append, quiet=True)
    started = time.perf_counter()
    pieces = sum(ls.fitness(one.population, seed=one.number, return_pieces=True, quiet=True)[1] for one in seen)
    return float(pieces / (time.perf_counter() - started) / (seen[-1].pieces / run.seconds))


def main(rounds: int = 5, seconds: float = 2, generations: int = 5) -> None:
    plain = gymnasium.make("tetris_gymnasium/Tetris")
    theirs = GroupedActionsObservations(plain, observation_wrappers=[FeatureVectorObservation(plain)])
    steps = {
        "tetris-gymnasium": of_an_environment(theirs, THEIR_WEIGHTS),
        "linesmith:Tetris-v0": of_an_environment(
            gymnasium.make("linesmith:Tetris-v0", features=BCTS.features), WEIGHTS
        ),
        "Games(1024)": of_games(1024),
    }
    # In turns, so that a busy moment slows all alike.
    timings = [[moves_a_second(step, seconds) for step in steps.values()] for _ in range(rounds)]
    for index, name in enumerate(steps):
        speed = statistics.median(timing[index] for timing in timings)
        ratio = statistics.median(timing[index] / timing[0] for timing in timings)
        print(f"{name:20} {speed:12,.0f} moves a second {ratio:10,.0f} times")
    share = statistics.median(share_of_trains_speed(seed, generations) for seed in range(rounds))
    print(f"fitness has {share:.0%} of train's pieces a second")


if __name__ == "__main__":
    main()
