"""Tetris as a Gymnasium environment, with a placement as the action.

    env = gymnasium.make("linesmith:Tetris-v0", board="10x20")
    envs = gymnasium.make_vec("linesmith:Tetris-v0", num_envs=1024)

Both take the arguments of `linesmith.Games`. They need `pip install gymnasium`.
"""

from typing import Any, Literal

import gymnasium
import numpy
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _rendering
from ._batch import PIECES
from ._games import Games

__all__ = ["TetrisEnv", "TetrisVectorEnv"]

Observation = Literal["features", "board"]
RENDERERS = {"ansi": _rendering.as_text, "rgb_array": _rendering.as_pixels}
METADATA = {"render_modes": list(RENDERERS), "render_fps": 5}
# A formula's value may be any finite number.
LARGEST = float(numpy.finfo(numpy.float32).max)


class Observer:
    """What both environments show of their games. Every array has the games as its first axis."""

    def __init__(self, games: Games, observation: Observation, render_mode: str | None) -> None:
        if observation not in ("features", "board"):
            raise ValueError(f'{observation!r} is no observation; use "features" or "board"')
        if render_mode not in (None, *RENDERERS):
            raise ValueError(f'{render_mode!r} is no render mode; use "ansi" or "rgb_array"')
        self.games = games
        self.observation = observation
        self.render_mode = render_mode

    def space(self) -> spaces.Space[Any]:
        """That of one game."""
        layout = self.games._layout
        if self.observation == "features":
            return spaces.Box(-LARGEST, LARGEST, (layout.actions, len(layout.features)), numpy.float32)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, 1, (layout.height, layout.width), numpy.uint8),
            "queue": spaces.MultiDiscrete([len(PIECES) + 1] * (1 + layout.preview)),
        }
        if layout.hold:
            parts["held"] = spaces.Discrete(len(PIECES) + 1)
        return spaces.Dict(parts)

    def observe(self) -> Any:
        if self.observation == "features":
            return self.games._values()
        parts = {"board": self.games.boards(), "queue": self.games.queue()}
        return {**parts, "held": self.games.held()} if self.games._layout.hold else parts

    def checked(self, actions: object) -> NDArray[numpy.int64]:
        """Actions of the action space, which need not be legal."""
        numbers = self.games._as_actions(actions, "the actions")
        for action in (numbers.min(), numbers.max()) if len(numbers) > 1 else numbers.tolist():
            if not 0 <= action < self.games.actions:
                raise ValueError(f"{action} is no action; use 0 to {self.games.actions - 1}")
        return numbers

    def frames(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            gymnasium.logger.warn('nothing is rendered; make the environment with render_mode="rgb_array" or "ansi"')
            return None
        return tuple(map(RENDERERS[self.render_mode], self.games.boards(), self.games.queue()[:, 0]))


class TetrisEnv(gymnasium.Env[Any, Any]):
    """One game. The reward is the lines that a move clears, or its points or attack under those aims.

    A game terminates when it is lost, as it is by an action that is not legal. A limit such as `cap` truncates it.
    `info` has the `action_mask`, the move's `lines`, and the game's `score` so far.
    """

    metadata = METADATA
    games: Games
    """Its one game, which has the boards and the moves."""

    def __init__(self, observation: Observation = "features", render_mode: str | None = None, **settings: Any) -> None:
        """Makes the environment.

        Args:
            observation: "features" is an array of (actions, features). "board" is a dict of the `board`, the `queue`
                of pieces, and with hold the `held` one.
            render_mode: "ansi" or "rgb_array".
            settings: The rules, `features`, `formulas` and `cap`, as for `Games`.
        """
        self.games = Games(1, **settings)
        self._observer = Observer(self.games, observation, render_mode)
        self.render_mode = render_mode
        self.observation_space = self._observer.space()
        self.action_space = spaces.Discrete(self.games.actions)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts a game. A seed gives the first game that `evaluate` plays for it, and later resets give its others."""
        super().reset(seed=seed)
        self.games.reset(seed)
        return self._observe(), self._info(0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays one placement."""
        lines, lost = self.games._play(self._observer.checked(numpy.reshape(action, -1)))
        is_lost = bool(lost[0])
        is_cut_short = not is_lost and bool(self.games.ended[0])
        return self._observe(), float(self.games.rewards[0]), is_lost, is_cut_short, self._info(int(lines[0]))

    def action_masks(self) -> NDArray[numpy.bool_]:
        """Whether each action is legal, as sb3-contrib asks for it."""
        mask: NDArray[numpy.bool_] = self.games._legal()[0]
        return mask

    def render(self) -> Any:
        """The board under the piece to play, as text or as pixels."""
        frames = self._observer.frames()
        return frames and frames[0]

    def _observe(self) -> Any:
        seen = self._observer.observe()
        return {key: part[0] for key, part in seen.items()} if isinstance(seen, dict) else seen[0]

    def _info(self, lines: int) -> dict[str, Any]:
        return {"action_mask": self.action_masks().view("int8"), "lines": lines, "score": int(self.games.scores[0])}


class TetrisVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games of `TetrisEnv`, stepped at once. A game that has ended starts again on the next step."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
    games: Games
    """Its games, which have the boards and the moves."""

    def __init__(
        self,
        num_envs: int = 1,
        observation: Observation = "features",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        """Makes `num_envs` games. `max_episode_steps` is their `cap`, and the rest is as for `TetrisEnv`."""
        self.games = Games(num_envs, **{"cap": max_episode_steps, **settings})
        self._observer = Observer(self.games, observation, render_mode)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._observer.space()
        self.single_action_space = spaces.Discrete(self.games.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts every game. One seed gives each its own pieces: those of `evaluate`'s games for that seed.

        With the option `reset_mask`, only the games that it marks start again.
        """
        super().reset(seed=seed)
        marks = (options or {}).get("reset_mask")
        if marks is None:
            self.games.reset(seed)
        elif seed is None and numpy.shape(marks) == (self.num_envs,):
            marks = numpy.ascontiguousarray(marks, dtype=bool)
            self.games._handle.restart(marks)
            self.games.ended, self.games.scores = self.games.ended & ~marks, self.games.scores * ~marks
        else:
            raise ValueError(f"reset_mask needs a bool for each of the {self.num_envs} games, and no seed")
        return self._observer.observe(), self._info(numpy.zeros(self.num_envs, dtype=numpy.int64))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Plays a placement in each game, but for those that start again."""
        had_ended = self.games.ended
        lines, lost = self.games._play(self._observer.checked(actions))
        self.games._handle.restart(had_ended)
        lost[had_ended] = self.games.ended[had_ended] = self.games.scores[had_ended] = False
        rewards = self.games.rewards.astype(numpy.float64)
        return self._observer.observe(), rewards, lost, self.games.ended & ~lost, self._info(lines)

    def action_masks(self) -> NDArray[numpy.bool_]:
        """Whether each action is legal, as (games, actions)."""
        return self.games._legal()

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each game."""
        return self._observer.frames()

    def _info(self, lines: NDArray[numpy.int64]) -> dict[str, Any]:
        info = {"action_mask": self.action_masks().view("int8"), "lines": lines, "score": self.games.scores}
        # Gymnasium says under these keys which games have an entry.
        return info | {f"_{key}": numpy.ones(self.num_envs, dtype=bool) for key in info}
