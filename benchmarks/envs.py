"""Steps a second of both learning environments, on one core, observations and masks included.

Connect Four needs pygame: uv run --with pygame-ce python benchmarks/envs.py
"""

import time

import numpy as np
import pettingzoo

from skipbo import envs

BATCHES = (64, 1024, 4096, 16384)
WARM_UP = 150  # steps, by which the games no longer move in step with each other
REPEATS = 3


def vector_rate(games: int) -> float:
    """The learner plays its first legal move. Only the environment's time is counted."""
    env = envs.VectorEnv(games, "greedy")
    seen, _ = env.reset(seed=1)
    times = []
    steps = max(20, 200_000 // games)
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
    rates = {games: vector_rate(games) for games in BATCHES}
    for games, rate in rates.items():
        cost = f"{1e9 / rate:.0f} ns a step, {rates[1024] / rate:.2f} times the cost at 1,024"
        print(f"VectorEnv, {games:6,} games: {rate / 1e6:.2f} M steps/s ({cost})")

    ours = aec_rate(envs.env())
    print(f"AEC: {ours:,.0f} steps/s")
    connect_four = pettingzoo.make("aec", "classic/connect_four_v3")
    for name, env in (("as shipped", connect_four), ("unwrapped", connect_four.unwrapped)):
        theirs = aec_rate(env)
        print(f"Connect Four {name}: {theirs:,.0f} steps/s; ours is {ours / theirs:.1f} times that")


if __name__ == "__main__":
    main()
