"""A training run: rounds of self-play and learning, which can be stopped and taken up again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from ..arena.workers import Workers
from ..bots.network import NETWORK
from ..errors import Refusal
from ..kernel.layout import Array
from .examples import COMPARISON, EXAMPLE
from .learn import WEIGHTS, learn, new_learner
from .selfplay import self_play

TASKS = 4  # of self-play in a round, whatever the number of workers
TASK_EXAMPLES, TASK_COMPARISONS = 4096, 2048
TASKS_KEPT = 8 * TASKS
BATCHES = 80  # in a round, so that each example and comparison is seen 2.5 times
BATCH_EXAMPLES, BATCH_COMPARISONS = 512, 256
PEAK_RATE = 8e-4
WARM_UP = 5


@dataclass
class Run:
    """The result depends on `seed` and `rounds` alone, not on the workers or on any stops."""

    seed: int
    rounds: int
    done: int
    learner: Array
    examples: Array  # a row for each of the latest tasks
    comparisons: Array

    @classmethod
    def start(cls, seed: int, rounds: int) -> Self:
        kept = min(rounds * TASKS, TASKS_KEPT)
        examples = np.zeros((kept, TASK_EXAMPLES), EXAMPLE)
        comparisons = np.zeros((kept, TASK_COMPARISONS), COMPARISON)
        return cls(seed, rounds, 0, new_learner(seed), examples, comparisons)

    @classmethod
    def resume(cls, path: Path, seed: int, rounds: int) -> Self:
        try:
            with np.load(path) as saved:
                its_seed, its_rounds, done = saved["progress"].tolist()
                arrays = saved["learner"], saved["examples"], saved["comparisons"]
                run = cls(its_seed, its_rounds, done, *arrays)
        except BadZipFile, EOFError, KeyError, TypeError, ValueError:
            run = None
        if run is None or (run.learner.dtype, run.examples.dtype) != (NETWORK, EXAMPLE):
            message = "{path} is not a saved run of this network; delete it to start afresh"
            raise Refusal("checkpoint", message, path=path)
        if (run.seed, run.rounds) != (seed, rounds):
            message = (
                "{path} is a run with --seed {seed} --rounds {rounds}; give those or delete it"
            )
            raise Refusal("checkpoint", message, path=path, seed=run.seed, rounds=run.rounds)
        return run

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        progress = [self.seed, self.rounds, self.done]
        np.savez(
            draft,
            progress=progress,
            learner=self.learner,
            examples=self.examples,
            comparisons=self.comparisons,
        )
        draft.replace(path)

    @property
    def network(self) -> Array:
        return self.learner[WEIGHTS : WEIGHTS + 1]

    def train(self, pool: Workers) -> Iterator[float]:
        """Go on to the end. After each round, when it is safe to save, yields the mean error."""
        while self.done < self.rounds:
            random = np.random.default_rng([self.seed, self.done])
            games = partial(self_play, self.network, count=TASK_EXAMPLES, compared=TASK_COMPARISONS)
            seeds = random.integers(1 << 63, size=TASKS).tolist()
            for at, played in enumerate(pool.map(games, seeds), self.done * TASKS % TASKS_KEPT):
                self.examples[at], self.comparisons[at] = played
            kept = (self.done + 1) * TASKS
            examples, comparisons = self.examples[:kept].ravel(), self.comparisons[:kept].ravel()
            # The targets are mostly luck, so the steps have to shrink to nothing to average it out.
            rate = PEAK_RATE * min((self.done + 1) / WARM_UP, (1 - self.done / self.rounds) ** 1.5)
            picks = random.integers(len(examples), size=(BATCHES, BATCH_EXAMPLES))
            compared = random.integers(len(comparisons), size=(BATCHES, BATCH_COMPARISONS))
            error = learn(self.learner, examples, picks, comparisons, compared, rate)
            self.done += 1
            yield error**0.5
