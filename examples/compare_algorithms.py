"""The two other examples beside linesmith's cross-entropy, in one table, one plot and one report."""

import dqn
import genetic_algorithm

import linesmith as ls


def compare(seeds: range, board: str = "10x20", generations: int = 20, steps: int = 8000) -> ls.Sweep:
    curves = [genetic_algorithm.train(seed, generations, board) for seed in seeds]
    curves += [dqn.train(seed, steps, board) for seed in seeds]
    study = ls.sweep(board=board, seeds=seeds, generations=generations).with_curves(curves)
    ls.plot(study, "algorithms.png")
    ls.report(study, "algorithms.html")
    return study


if __name__ == "__main__":
    print(compare(seeds=range(1, 4)))
