"""Random numbers for simulation. The generator's whole state is `dice[0]`."""

import numpy as np

from .jit import inline, quick, wide
from .layout import Array

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)
_LOW_HALF = 0xFFFF_FFFF


@inline
def scramble(number: int) -> int:
    """64 well-mixed bits from any number (the SplitMix64 finaliser)."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return wide(bits ^ (bits >> np.uint64(31)))


@inline
def roll(dice: Array) -> int:
    """64 random bits."""
    dice[0] += _STEP
    return scramble(dice[0])


@inline
def _scale(bits: int, limit: int) -> int:
    return ((bits & _LOW_HALF) * limit) >> 32


@inline
def below(dice: Array, limit: int) -> int:
    return _scale(roll(dice), limit)


@inline
def fraction(dice: Array) -> float:
    """Evenly between 0 and 1, and never either."""
    return ((roll(dice) & _LOW_HALF) + 0.5) / (_LOW_HALF + 1)


@inline
def _swap(cards: Array, one: int, other: int) -> None:
    here, there = np.uint64(one), np.uint64(other)  # unsigned, to skip the negative-index test
    cards[here], cards[there] = cards[there], cards[here]


@quick
def shuffle(cards: Array, dice: Array) -> None:
    """Fisher-Yates, two cards to a roll."""
    for last in range(len(cards) - 1, 0, -2):
        bits = roll(dice)
        _swap(cards, last, _scale(bits, last + 1))
        _swap(cards, last - 1, _scale(bits >> 32, last))
