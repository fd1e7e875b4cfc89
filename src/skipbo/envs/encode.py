"""Writing observations and action masks, for both environments.

`encode` is given what a compiled bot is given, the table as one seat sees it and that seat's hand,
so it has no way to read a hidden card.
"""

import numpy as np

from ..kernel.jit import count_bits, inline, jit, wide
from ..kernel.layout import (
    FIRST_ENDING,
    FIRST_PILE_PLAY,
    HIGHEST,
    KINDS,
    PASS,
    PILES,
    PLAYING,
    WILD,
    Array,
    Table,
)
from ..kernel.legal import Legal, legal_moves
from ..kernel.observe import COUNT_SIZE, count_unseen, observe
from ..kernel.piles import held, left_of, side_of
from .fields import FULL_SCORE, MOST_LACKING, PLAYER, SHARED, SHARED_SIZE, SHOWN_DISCARDS

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], 1, bitorder="little").view(np.int8)


@inline
def _write_bits(mask: Array, first: int, end: int, bits: int) -> None:
    """Eight moves to a store, running on past `end`."""
    for at in range(0, end - first, 8):
        byte = (bits >> at) & 255
        for bit in range(8):
            mask[first + at + bit] = _BITS[byte, bit]


@inline
def write_mask(legal: Legal, mask: Array) -> None:
    last_byte = PASS + 1 - 8
    _write_bits(mask, 0, FIRST_PILE_PLAY, legal[0])
    _write_bits(mask, FIRST_PILE_PLAY, FIRST_ENDING, legal[1])
    _write_bits(mask, FIRST_ENDING, last_byte, legal[2])
    _write_bits(mask, last_byte, PASS + 1, legal[2] >> (last_byte - FIRST_ENDING))


@inline
def _encode_discards(seen: Table, seat: int, player: Table) -> None:
    for pile in range(PILES):
        player.discard_depth[pile] = seen.discard_depth[seat, pile]
        card, slot = wide(seen.discard_top[seat, pile]), seen.discard_slot[seat, pile]
        for down in range(SHOWN_DISCARDS):
            shown = (card < KINDS) & (down < seen.discard_depth[seat, pile])
            player.discards[pile, down, min(card, HIGHEST)] = shown  # no branch to mispredict
            card, slot = wide(seen.slot_card[slot]), seen.slot_below[slot]


@inline
def _encode_stock(seen: Table, seat: int, kinds: int, wilds: int, player: Table) -> None:
    """How far each building pile is from the stock card. `kinds` and `wilds` are from the hand."""
    top = wide(seen.stock_top[seat])
    if top >= KINDS:
        return
    player.stock_top[top] = 1
    for pile in range(PILES):
        card = wide(seen.discard_top[seat, pile])
        kinds |= 1 << card
        wilds += card == WILD
    numbers = (kinds >> 1) & ((1 << HIGHEST) - 1)
    numbers |= numbers << HIGHEST  # after 12 comes 1
    for pile in range(PILES):
        height = wide(seen.height[pile])
        distance = top - 1 - height
        distance = (distance + HIGHEST * (distance < 0)) * (top != WILD)
        player.distance[pile, distance] = 1
        lacking = max(count_bits(~(numbers >> height) & ((1 << distance) - 1)) - wilds, 0)
        player.lacking[pile, min(lacking, MOST_LACKING)] = lacking <= MOST_LACKING


@inline
def encode(seen: Table, seat: int, hand: int, totals: Array, target: int, row: Array) -> None:
    """`target` is the points that win the match, or 0 for a single round."""
    for at in range(len(row)):
        row[at] = 0
    shared, players = row[:SHARED_SIZE].view(SHARED)[0], row[SHARED_SIZE:].view(PLAYER)
    count_unseen(seen, hand, row[:COUNT_SIZE])  # runs on into the hand, which is written next
    kinds = 0
    for card in range(KINDS):
        shared.hand[card] = held(hand, card)
        kinds |= wide(held(hand, card) > 0) << card
        shared.completed[card] = seen.aside[card]
    for pile in range(PILES):
        shared.needs[pile, seen.height[pile]] = 1
    shared.draw_count, shared.passes = seen.draw_count, seen.passes
    shared.shuffles = seen.shuffles

    other, wilds = seat, held(hand, WILD)
    for place in range(wide(seen.players)):
        player, side = players[place], side_of(seen, other)
        player.to_play = seen.status == PLAYING and other == seen.seat
        player.ally = side == side_of(seen, seat)
        if target:
            player.score = min(FULL_SCORE * totals[side] // target, FULL_SCORE)
        player.hand_count, player.stock_count = seen.hand_count[other], seen.stock_count[other]
        _encode_discards(seen, other, player)
        _encode_stock(seen, other, kinds, wilds, player)
        other, kinds, wilds = left_of(seen, other), 0, 0


@jit
def encode_seat(
    rounds: Array, seat: int, totals: Array, target: int, spare: Array, row: Array, mask: Array
) -> None:
    """Write one seat's observation. Its mask is empty unless it is that seat's turn."""
    table, hand = rounds[0].table, rounds[0].secrets.hand[seat]
    seen = observe(table, seat, spare[0])
    encode(seen, seat, hand, totals, target, row)
    to_play = seen.status == PLAYING and seen.seat == seat
    write_mask(legal_moves(seen, hand) if to_play else (0, 0, 0), mask)
