"""A linesmith player in the tetris-gymnasium environment, by that environment's own keys and gravity.

pip install tetris-gymnasium
python examples/play_gymnasium.py bcts --pieces 1000 --seed 1
"""

import argparse
from typing import Any

import gymnasium
import numpy
import tetris_gymnasium.envs  # type: ignore[import-untyped]  # noqa: F401 (this registers the environment)

import linesmith as ls

# In the order of the environment's pieces.
LETTERS = "IOTSZJL"


def falling_piece(game: Any) -> tuple[str, int]:
    """Its shape and its leftmost column, as linesmith writes them."""
    rows, columns = numpy.nonzero(game.active_tetromino.matrix)
    box = game.active_tetromino.matrix[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    shape = "/".join("".join("X" if cell else "." for cell in row) for row in box)
    return shape, game.x + int(columns.min()) - game.padding


def next_key(game: Any, move: ls.Move) -> Any:
    """The key that takes the piece nearer to the move: first turns, then shifts, then the drop."""
    shape, column = falling_piece(game)
    if shape != move.shape:
        return game.actions.rotate_clockwise
    if column != move.column:
        return game.actions.move_left if column > move.column else game.actions.move_right
    return game.actions.hard_drop


def play(player: ls.Player, pieces: int, seed: int) -> tuple[int, int]:
    """The pieces placed and the lines cleared, until the game is lost or has had all its pieces."""
    environment = gymnasium.make("tetris_gymnasium/Tetris")
    game: Any = environment.unwrapped
    # The environment takes a seed of 0 for none, and then deals from the generator that it has.
    game.randomizer.rng = numpy.random.default_rng(seed)
    environment.reset(seed=seed)
    lines = 0
    for placed in range(pieces):
        # The environment's board has walls on both sides and below, and its pieces are numbered after two other cells.
        grid = game.board[: game.height, game.padding : -game.padding]
        move = player.best_move(grid, LETTERS[game.active_tetromino.id - len(game.base_pixels)])
        if move is None:
            return placed, lines
        row = -1
        # The piece falls a row with each key. Once it has locked, the next one is at the top.
        while game.y > row:
            row = game.y
            _, _, is_lost, _, outcome = environment.step(next_key(game, move))
            lines += outcome["lines_cleared"]
            if is_lost:
                return placed, lines
    return pieces, lines


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays tetris-gymnasium with a linesmith player.")
    parser.add_argument("player", nargs="?", default="bcts", help="a preset, a weights file or a run's folder")
    parser.add_argument("--pieces", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.seed < 0:
        parser.error("--seed must be 0 or more")
    placed, lines = play(ls.Player(arguments.player, board="10x20"), arguments.pieces, arguments.seed)
    print(f"{placed} pieces, {lines} lines, {'lost' if placed < arguments.pieces else 'not lost'}")


if __name__ == "__main__":
    main()
