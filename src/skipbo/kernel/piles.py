"""Hands and piles: putting cards on and taking them off, with no thought of whose turn it is."""

from .jit import count_bits, inline, wide
from .layout import (
    DECK_SIZE,
    EACH_KIND,
    HIGHEST,
    KINDS,
    MAX_PLAYERS,
    NO_CARD,
    PILES,
    WILD,
    Table,
)


@inline
def one(card: int) -> int:
    """A hand of just this card, to add to or take from another."""
    return 1 << (4 * wide(card))


@inline
def held(hand: int, card: int) -> int:
    return (hand >> (4 * wide(card))) & 15


@inline
def kinds_held(hand: int) -> int:
    """The hand with one of each kind that it holds."""
    return (hand | hand >> 1 | hand >> 2) & EACH_KIND


@inline
def side_of(table: Table, seat: int) -> int:
    sides = wide(table.sides)
    return seat - sides if seat >= sides else seat


@inline
def partner_of(table: Table, seat: int) -> int:
    """The seat opposite; without teams, the seat itself."""
    across = seat + wide(table.sides)
    return across - wide(table.players) if across >= table.players else across


@inline
def left_of(table: Table, seat: int) -> int:
    return 0 if seat + 1 == table.players else seat + 1


@inline
def clear_building(table: Table) -> None:
    for pile in range(PILES):
        table.height[pile] = 0
        table.wilds[pile] = 0
    table.fits = 15 * (one(WILD) + one(1))


@inline
def clear_aside(table: Table) -> None:
    table.aside_count = 0
    for card in range(KINDS):
        table.aside[card] = 0


@inline
def clear(table: Table) -> None:
    """Take every card off the table."""
    clear_building(table)
    clear_aside(table)
    for seat in range(MAX_PLAYERS):
        table.hand_count[seat] = 0
        table.side_count[seat] = 0
        for pile in range(PILES):
            table.discard_top[seat, pile] = NO_CARD
            table.discard_depth[seat, pile] = 0
            table.heights_left[seat, pile] = 0
    table.free_slot = 0
    for slot in range(DECK_SIZE):
        table.slot_below[slot] = slot + 1


@inline
def building_card(table: Table, pile: int, number: int) -> int:
    """The card that stands for `number` in a building pile."""
    return WILD if (wide(table.wilds[pile]) >> number) & 1 else number


@inline
def set_aside(table: Table, pile: int, height: int) -> None:
    """Count a building pile's cards as set aside. The caller empties its place."""
    wilds = wide(table.wilds[pile])
    plain = ((2 << height) - 2) & ~wilds
    for number in range(1, KINDS):
        table.aside[number] += (plain >> number) & 1
    table.aside[WILD] += count_bits(wilds)
    table.aside_count += height
    table.wilds[pile] = 0


@inline
def build(table: Table, pile: int, card: int) -> None:
    """Rules 8 and 9: the card stands for the next number, and a full pile is set aside."""
    number = wide(table.height[pile]) + 1
    table.wilds[pile] |= wide(card == WILD) << number
    height = number
    if number == HIGHEST:
        set_aside(table, pile, HIGHEST)
        height = 0
    table.height[pile] = height
    table.fits ^= (one(number) | one(height + 1)) << pile


@inline
def push_discard(table: Table, seat: int, pile: int, card: int) -> None:
    slot = table.free_slot
    table.free_slot = table.slot_below[slot]
    table.slot_card[slot] = table.discard_top[seat, pile]
    table.slot_below[slot] = table.discard_slot[seat, pile]
    table.discard_slot[seat, pile] = slot
    table.discard_top[seat, pile] = card
    table.discard_depth[seat, pile] += 1


@inline
def pop_discard(table: Table, seat: int, pile: int) -> int:
    card = wide(table.discard_top[seat, pile])
    slot = table.discard_slot[seat, pile]
    table.discard_top[seat, pile] = table.slot_card[slot]
    table.discard_slot[seat, pile] = table.slot_below[slot]
    table.discard_depth[seat, pile] -= 1
    table.slot_below[slot] = table.free_slot
    table.free_slot = slot
    return card
