"""A stand-in for your own game, to train against:

linesmith train --evaluator "python3 examples/evaluator.py" --features greed,caution
"""

import json
import random
import sys


def play(weights: dict[str, float], seed: int) -> float:
    """Plays one game and returns its score. Greater is better, and the same seed gives the same luck."""
    luck = random.Random(seed).gauss(0, 1)
    return 100 - (weights["greed"] - 3) ** 2 - (weights["caution"] - 8) ** 2 + luck


if __name__ == "__main__":
    request = json.load(sys.stdin)
    print(play(request["weights"], request["seed"]))
