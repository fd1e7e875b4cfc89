"""A compiled bot's memory.

A mind is small and belongs to one seat in one game. A brain is the network and room to think in:
it is large, keeps nothing between moves, and serves any number of minds on one thread.
"""

from typing import Any

import numpy as np

from ..kernel.layout import Array
from ..shuffler import dice_for
from .names import BOT_NAMES

MIND = np.dtype([("dice", np.uint64, 1), ("level", np.uint8)], align=True)
BRAIN = np.dtype([("spare", np.uint8)], align=True)

type Mind = Any
type Brain = Any


def new_mind(name: str, seed: int | None) -> Array:
    """One MIND. Join several with `np.concatenate`."""
    mind = np.zeros(1, MIND)
    mind["level"], mind["dice"] = BOT_NAMES.index(name), dice_for(seed)
    return mind


def new_brain() -> Array:
    """One BRAIN with the shipped weights."""
    return np.zeros(1, BRAIN)
