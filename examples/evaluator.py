"""A stand-in for your own game, to train against. It works with and without the last flag:

linesmith train --features greed,caution --evaluator "python3 examples/evaluator.py" --evaluator-persistent
"""

import json
import random
import sys


def play(weights: dict[str, float], seed: int) -> float:
    """Plays one game and returns its score. Greater is better, and the same seed gives the same luck."""
    luck = random.Random(seed).gauss(0, 1)
    return 100 - (weights["greed"] - 3) ** 2 - (weights["caution"] - 8) ** 2 + luck


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        score = play(request["weights"], request["seed"])
        print(json.dumps({"request_id": request.get("request_id"), "score": score}), flush=True)
