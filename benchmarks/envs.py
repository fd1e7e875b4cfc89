"""Steps a second of both learning environments, on one core, observations and masks included.

Connect Four needs pygame: uv run --with pygame-ce python benchmarks/envs.py
"""

import time

import numpy as np
import pettingzoo

from skipbo import Rules, envs
from skipbo.bots import LEVELS

BATCHES = (64, 1024, 4096, 16384)
WARM_UP = 150  # steps, by which the games no longer move in step with each other
REPEATS = 3
TABLES = {
    "6 players": Rules(6),
    "4 in teams": Rules(4, teams=True),
    "hidden discards": Rules(open_discards=False),
    "stock 1": Rules(stock=1),
}


def vector_rate(
    games: int, opponent: str = "greedy", rules: Rules | None = None, steps: int = 200
) -> float:
    """The learner plays its first legal move. Only the environment's time is counted."""
    env = envs.VectorEnv(games, opponent, rules)
    seen, _ = env.reset(seed=1)
    times = []
    for _ in range(WARM_UP + REPEATS * steps):
        actions = seen["action_mask"].argmax(axis=1)
        start = time.thread_time()
        seen, *_ = env.step(actions)
        times.append(time.thread_time() - start)
    return games * steps / np.reshape(times[WARM_UP:], (REPEATS, steps)).sum(axis=1).min()


def aec_rate(env: pettingzoo.AECEnv, steps: int = 5000) -> float:
    """The usual loop of `last` and `step`, resets included, with random legal moves."""
    chance = np.random.default_rng(1)
    env.reset(seed=1)
    rates = []
    for _ in range(REPEATS):
        rolls = chance.random(steps).tolist()
        start = time.thread_time()
        for roll in rolls:
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.reset()
                seen = env.last()[0]
            legal = seen["action_mask"].nonzero()[0]
            env.step(legal[int(roll * len(legal))])
        rates.append(steps / (time.thread_time() - start))
    return max(rates)


def main() -> None:
    rates = {games: vector_rate(games, steps=max(20, 200_000 // games)) for games in BATCHES}
    targets = {1024: " (target: 3 M)", 16384: " (target: the same cost)"}
    for games, rate in rates.items():
        cost = f"{rates[1024] / rate:.2f} times the cost at 1,024{targets.get(games, '')}"
        print(f"VectorEnv, {games:6,} games: {rate / 1e6:.2f} M steps/s, {cost}")
    for name, rules in TABLES.items():
        print(f"VectorEnv, {name}: {vector_rate(1024, rules=rules) / 1e6:.2f} M steps/s")
    for level in LEVELS:
        games = 2 if level == "master" else 64
        print(f"VectorEnv against {level}: {vector_rate(games, level, steps=50):,.0f} steps/s")

    ours = aec_rate(envs.env())
    print(f"AEC: {ours:,.0f} steps/s")
    connect_four = pettingzoo.make("aec", "classic/connect_four_v3")
    for name, env in (("as shipped", connect_four), ("unwrapped", connect_four.unwrapped)):
        theirs = aec_rate(env)
        ratio = f"ours is {ours / theirs:.1f} times that (target: 2)"
        print(f"Connect Four {name}: {theirs:,.0f} steps/s; {ratio}")


if __name__ == "__main__":
    main()
