"""A DQN on afterstates: a network learns what each placement is worth from its features.

pip install torch
python examples/dqn.py
"""

import copy

import numpy
import torch
from numpy.typing import NDArray

import linesmith as ls

FEATURES = ["bcts"]
GAMES = 128
# Long games are cut short, so that the network still sees how a game begins.
CAP = 2000
DISCOUNT = 0.95
# A move earns the lines that it clears. Losses soon become too rare to learn from, so a high stack costs too.
LOSING = -10.0
EACH_ROW = -0.05
# Each game has its own share of random moves, so that the network always sees good boards and bad ones.
EXPLORATION = torch.linspace(0, 0.5, GAMES)
MEMORY = 1 << 17
BATCH = 256
# The target network moves this share of the way to the agent in each step. It is the steadier, so it is measured.
FOLLOWING = 0.01


class Agent(torch.nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Linear(features, 32),
            torch.nn.ReLU(),
            torch.nn.Linear(32, 32),
            torch.nn.ReLU(),
            torch.nn.Linear(32, 1),
        )

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        """What each placement is worth. A feature's value is seldom far above 20."""
        worth: torch.Tensor = self.layers(values / 20)
        return worth.squeeze(-1)

    @torch.no_grad()
    def rate(self, values: torch.Tensor, legal: torch.Tensor) -> torch.Tensor:
        """The same for all the actions of some games, where one that is not legal is never the best."""
        return self.forward(values).masked_fill(~legal, -torch.inf)

    def choose(self, games: ls.Batch) -> NDArray[numpy.int64]:
        """The best action in each game. This is a batched policy."""
        values, legal = map(torch.from_numpy, games.placements())
        return self.rate(values, legal).argmax(dim=1).numpy()


def train(seed: int, steps: int = 8000, board: str = "10x20", measurements: int = 8) -> ls.Curve:
    torch.manual_seed(seed)
    # So small a network is faster on one thread.
    torch.set_num_threads(1)
    games = ls.Games(GAMES, board=board, features=FEATURES, cap=CAP, seed=seed)
    agent = Agent(len(games.features))
    target = copy.deepcopy(agent)
    optimizer = torch.optim.Adam(agent.parameters(), lr=3e-3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.05, steps)
    curve = ls.Curve("my DQN", seed=seed)

    # The memory is a ring. A move's next turn is the entry that lies GAMES further on.
    values = torch.zeros(MEMORY, games.actions, len(games.features))
    legal = torch.zeros(MEMORY, games.actions, dtype=torch.bool)
    actions = torch.zeros(MEMORY, dtype=torch.long)
    rewards = torch.zeros(MEMORY)
    is_lost = torch.zeros(MEMORY, dtype=torch.bool)
    is_cut_short = torch.zeros(MEMORY, dtype=torch.bool)

    for step in range(1, steps + 1):
        now = torch.arange(games.pieces, games.pieces + GAMES) % MEMORY
        values[now], legal[now] = map(torch.from_numpy, games.placements())
        explores = torch.rand(GAMES) < EXPLORATION
        at_random = torch.multinomial(legal[now].float(), 1).squeeze(1)
        actions[now] = torch.where(explores, at_random, agent.rate(values[now], legal[now]).argmax(dim=1))
        lines, lost = games.step(actions[now])
        rows = games.boards().any(axis=2).sum(axis=1)
        rewards[now] = torch.from_numpy(lines + LOSING * lost + EACH_ROW * rows).float()
        is_lost[now] = torch.from_numpy(lost)
        is_cut_short[now] = torch.from_numpy(games.ended & ~lost)

        if step > 1:
            # The newest moves have no next turn yet, and one that was cut short never will.
            past = torch.randint(max(0, games.pieces - MEMORY), games.pieces - GAMES, (BATCH,)) % MEMORY
            past = past[~is_cut_short[past]]
            following = (past + GAMES) % MEMORY
            future = target.rate(values[following], legal[following]).amax(dim=1) * ~is_lost[past]
            loss = torch.nn.functional.smooth_l1_loss(
                agent(values[past, actions[past]]), rewards[past] + DISCOUNT * future
            )
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
        for slow, fast in zip(target.parameters(), agent.parameters(), strict=True):
            slow.data.lerp_(fast.data, FOLLOWING)
        if step % (steps // measurements) == 0:
            policy = ls.Policy(target.choose, batched=True, features=FEATURES, name="my DQN")
            curve.add(
                games.pieces,
                ls.evaluate(policy, board=board, seconds=10, precision="20%", seed=seed + 1000, quiet=True),
            )
            print(f"{games.pieces:,} pieces: {curve.scores[-1]:,.0f} lines")
    return curve


if __name__ == "__main__":
    train(seed=1)
