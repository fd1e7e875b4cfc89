"""Where shuffles come from."""

import copy
import hashlib
import operator
import os
from typing import Self

import numpy as np

from .kernel.chance import shuffle
from .kernel.deal import NOBODY, draw_for_dealer
from .kernel.layout import DECK_SIZE, FRESH_DECK, Array


class RawSeed(int):
    """A generator's state, taken as it is: a game with it shuffles as the kernel does from it."""


def dice_for(seed: int | None) -> Array:
    """A kernel generator. Seeds are hashed, so that neighbours give unrelated games."""
    if seed is None:
        return np.frombuffer(bytearray(os.urandom(8)), np.uint64)
    if isinstance(seed, RawSeed):
        return np.array([seed], np.uint64)
    digest = hashlib.blake2b(b"%x" % operator.index(seed), digest_size=8).digest()
    return np.array([int.from_bytes(digest)], np.uint64)


class Shuffler:
    """With no seed, each shuffle is fresh system randomness, so none says anything of the next."""

    __slots__ = ("_dice",)

    def __init__(self, seed: int | None) -> None:
        self._dice = None if seed is None else dice_for(seed)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dice = None if self._dice is None else self._dice.copy()
        return twin

    def shuffle(self, cards: Array) -> None:
        if self._dice is None:
            cards[:] = cards[np.frombuffer(os.urandom(8 * len(cards)), np.uint64).argsort()]
        else:
            shuffle(cards, self._dice)

    def deck(self) -> Array:
        cards = FRESH_DECK.copy()
        self.shuffle(cards)
        return cards

    def draw_for_dealer(self, players: int) -> tuple[int, tuple[tuple[int, int], ...]]:
        """The first dealer, and each (seat, card) that was drawn to choose them, in order."""
        drawn_by = np.empty(DECK_SIZE, np.uint8)
        while True:
            deck = self.deck()
            dealer, count = draw_for_dealer(deck, players, drawn_by)
            if dealer != NOBODY:
                seats, cards = drawn_by[:count].tolist(), deck[:count].tolist()
                return dealer, tuple(zip(seats, cards, strict=True))
