"""A genetic algorithm for a Tetris player's weights. linesmith only plays the games."""

import numpy

import linesmith as ls

POPULATION = 50
SURVIVORS = 5
TOURNAMENT = 5
MUTATION_RATE = 0.1


def train(seed: int, generations: int = 20, board: str = "10x20") -> ls.Curve:
    rng = numpy.random.default_rng(seed)
    features = ls.Player(features="bcts").features
    population = rng.normal(size=(POPULATION, len(features)))
    curve = ls.Curve("my genetic algorithm", seed=seed)
    total = 0
    for generation in range(1, generations + 1):
        population /= numpy.linalg.norm(population, axis=1, keepdims=True)
        scores, pieces = ls.fitness(population, board=board, seed=rng.integers(2**32), return_pieces=True)
        population = population[numpy.argsort(-scores)]
        total += pieces
        # The best score is partly luck, so its player is measured again on fresh games.
        best = dict(zip(features, population[0], strict=True))
        curve.add(total, ls.evaluate(best, board=board, precision="20%", seed=seed, quiet=True))
        print(f"generation {generation}: {curve.scores[-1]:,.0f} lines")

        # The best come first, so the lowest index wins a tournament.
        mothers, fathers = population[rng.integers(POPULATION, size=(2, POPULATION, TOURNAMENT)).min(axis=2)]
        children = mothers + rng.uniform(-0.5, 1.5, population.shape) * (fathers - mothers)
        children += (rng.random(population.shape) < MUTATION_RATE) * rng.normal(0, 0.1, population.shape)
        population[SURVIVORS:] = children[SURVIVORS:]
    return curve


if __name__ == "__main__":
    train(seed=1)
