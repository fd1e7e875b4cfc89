"""A compiled bot's memory.

A mind is small and belongs to one seat in one game. A brain is the network and room to think in:
it is large, keeps nothing between moves, and serves any number of minds on one thread.
"""

from functools import cache
from typing import Any

import numpy as np

from ..kernel.layout import Array
from ..shuffler import dice_for
from .finish import FORK, MAX_FORKS
from .lookahead import RACE
from .names import BOT_NAMES, GREEDY
from .network import load_network
from .planner import PLANNER

REMEMBERED = 45  # moves of a line; after so many a bot thinks again

MIND = np.dtype(
    [
        ("dice", np.uint64, 1),
        ("expected", np.int64),  # the fingerprint of the position that the line goes on from
        ("level", np.uint8),
        ("played", np.uint8),
        ("length", np.uint8),
        ("line", np.uint8, REMEMBERED),
    ],
    align=True,
)
BRAIN = np.dtype([("planner", PLANNER), ("race", RACE), ("forks", FORK, MAX_FORKS)], align=True)

type Mind = Any
type Brain = Any

_shipped_network = cache(load_network)


def new_mind(name: str, seed: int | None) -> Array:
    """One MIND. Join several with `np.concatenate`."""
    mind = np.zeros(1, MIND)
    mind["level"], mind["dice"] = BOT_NAMES.index(name), dice_for(seed)
    return mind


def needs_brain(minds: Array) -> bool:
    """If not, pass None for one, and the planner is not even compiled."""
    return bool(minds["level"].max() > GREEDY)


def new_brain() -> Array:
    """One BRAIN with the shipped weights."""
    brain = np.zeros(1, BRAIN)
    brain["planner"]["network"] = _shipped_network()
    return brain
