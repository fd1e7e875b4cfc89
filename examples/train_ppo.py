# /// script
# requires-python = ">=3.14"
# dependencies = ["sb3-contrib>=2.9", "skipbo[envs]"]
#
# [tool.uv.sources]
# skipbo = { path = "..", editable = true }
# ///
"""Teach sb3-contrib's MaskablePPO to beat `greedy`, on one core: uv run examples/train_ppo.py"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from skipbo.envs import VectorEnv

GAMES = 256
STEPS_A_LESSON = 32
TEST_GAMES = 1000


class Tables(VecEnv):
    """`VectorEnv` in the shape that Stable-Baselines3 wants, with its counts scaled down."""

    def __init__(self, games: int, opponent: str) -> None:
        self.env = VectorEnv(
            games, opponent, reward="stock", autoreset_mode=AutoresetMode.SAME_STEP
        )
        highest = self.env.single_observation_space["observation"].high
        self.scale = np.where(highest > 5, 1 / highest, 1).astype(np.float32)
        box = spaces.Box(0, highest * self.scale)
        super().__init__(games, box, self.env.single_action_space)

    def _show(self, seen: dict[str, np.ndarray]) -> np.ndarray:
        self.masks = seen["action_mask"].astype(bool)
        return seen["observation"] * self.scale

    def reset(self) -> np.ndarray:
        return self._show(self.env.reset(seed=self._seeds[0])[0])

    def step_async(self, actions: np.ndarray) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        seen, rewards, ended, _, info = self.env.step(self.actions)
        infos = [
            {"won": info["final_info"]["won"][at]} if end else {} for at, end in enumerate(ended)
        ]
        return self._show(seen), rewards, ended, infos

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> np.ndarray:
        return self.masks  # `action_masks` is the only method that MaskablePPO calls

    def get_attr(self, attr_name: str, indices: Any = None) -> list[None]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(attr_name)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env.close()


def win_rate(model: MaskablePPO, tables: Tables) -> float:
    """The first game at each table counts, so that short games weigh no more than long ones."""
    seen = tables.reset()
    won, playing = 0, np.ones(tables.num_envs, bool)
    while playing.any():
        actions = tables.masks.argmax(axis=1)
        actions[playing], _ = model.predict(
            seen[playing], action_masks=tables.masks[playing], deterministic=True
        )
        seen, _, ended, infos = tables.step(actions)
        won += sum(infos[at]["won"] for at in np.flatnonzero(ended & playing))
        playing &= ~ended
    return won / tables.num_envs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="CPU time to train for")
    parser.add_argument("--opponent", default="greedy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="keep the trained model")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    model = MaskablePPO(
        "MlpPolicy",
        Tables(GAMES, options.opponent),
        learning_rate=2e-3,
        n_steps=STEPS_A_LESSON,
        batch_size=512,
        n_epochs=2,
        gamma=0.95,  # a stock card is won or lost within a turn or two
        gae_lambda=0.8,
        ent_coef=0.003,
        policy_kwargs={"net_arch": [128], "activation_fn": torch.nn.ReLU},
        seed=options.seed,
        device="cpu",
    )
    exam = Tables(TEST_GAMES, options.opponent)
    print(f"CPU seconds      steps  wins in {TEST_GAMES:,} new games against {options.opponent}")
    trained, next_exam = 0.0, 0.0
    while True:
        if trained >= min(next_exam, options.seconds):
            print(
                f"{trained:11.0f} {model.num_timesteps:10,}  {win_rate(model, exam):.1%}",
                flush=True,
            )
            next_exam += options.seconds / 6
        if trained >= options.seconds:
            break
        start = time.process_time()
        model.learn(GAMES * STEPS_A_LESSON, reset_num_timesteps=False)
        trained += time.process_time() - start
    if options.save:
        model.save(options.save)


if __name__ == "__main__":
    main()
