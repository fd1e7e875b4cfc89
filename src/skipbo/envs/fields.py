"""What an observation holds. Any change to it needs a new VERSION: trained agents depend on it."""

from functools import cache
from typing import Any

import numpy as np
from gymnasium import spaces

from ..kernel.layout import (
    COPIES,
    DECK_SIZE,
    HAND_SIZE,
    HIGHEST,
    KINDS,
    MAX_PLAYERS,
    MAX_SHUFFLES,
    MOVE_COUNT,
    PILES,
    WILD_COPIES,
    Array,
)
from ..rules import MAX_STOCK, Rules

VERSION = 1

SHOWN_DISCARDS = 2
MOST_LACKING = 2
FULL_SCORE = 100

_COPIES = [WILD_COPIES] + [COPIES] * HIGHEST

type Observation = dict[str, Array]
type _Fields = dict[str, tuple[tuple[int, ...], Any]]  # each name's shape and highest value

_SHARED: _Fields = {
    "unseen": ((KINDS,), _COPIES),
    "hand": ((KINDS,), HAND_SIZE),
    "needs": ((PILES, HIGHEST), 1),
    "completed": ((KINDS,), _COPIES),
    "draw_count": ((), DECK_SIZE),
    "passes": ((), MAX_PLAYERS - 1),
    "shuffles": ((), MAX_SHUFFLES),
}
_PLAYER: _Fields = {
    "to_play": ((), 1),
    "ally": ((), 1),
    "score": ((), FULL_SCORE),
    "hand_count": ((), HAND_SIZE),
    "stock_count": ((), MAX_STOCK),
    "stock_top": ((KINDS,), 1),
    "distance": ((PILES, HIGHEST), 1),
    "lacking": ((PILES, MOST_LACKING + 1), 1),
    "discard_depth": ((PILES,), DECK_SIZE),
    "discards": ((PILES, SHOWN_DISCARDS, KINDS), 1),
}


def _dtype(fields: _Fields) -> np.dtype[np.void]:
    return np.dtype([(name, np.uint8, shape) for name, (shape, _) in fields.items()])


def _highest(fields: _Fields) -> Array:
    return np.concatenate([np.full(shape, most).ravel() for shape, most in fields.values()])


SHARED, PLAYER = _dtype(_SHARED), _dtype(_PLAYER)
SHARED_SIZE = SHARED.itemsize


def size_for(rules: Rules) -> int:
    return SHARED_SIZE + rules.players * PLAYER.itemsize


def observation_space(rules: Rules) -> spaces.Dict:
    highest = np.concatenate([_highest(_SHARED), *[_highest(_PLAYER)] * rules.players])
    return spaces.Dict(
        observation=spaces.Box(0, highest.astype(np.uint8), dtype=np.uint8),
        action_mask=spaces.Box(0, 1, (MOVE_COUNT,), np.int8),
    )


@cache
def _whole(size: int) -> np.dtype[np.void]:
    return np.dtype(
        [*SHARED.descr, ("players", PLAYER, ((size - SHARED_SIZE) // PLAYER.itemsize,))]
    )


def unpack(observation: Array) -> Array:
    """One observation, or a batch, with its fields by name: `unpack(seen)["hand"]`."""
    flat = np.ascontiguousarray(observation, np.uint8)
    return flat.view(_whole(flat.shape[-1]))[..., 0]
