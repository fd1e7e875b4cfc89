"""What a seat may know, and worlds that agree with it.

An observation is a table and one hand. With open discards the table is shared as it is, so
observing costs nothing.
"""

from .chance import roll, shuffle
from .jit import copy_record, inline, part, wide
from .layout import (
    COPIES,
    DECK_SIZE,
    FACE_DOWN,
    KINDS,
    NO_CARD,
    PILES,
    WILD,
    WILD_COPIES,
    Array,
    Secrets,
    Table,
)
from .piles import building_card, held, one, side_of

COUNT_SIZE = FACE_DOWN + 1  # room to count any card code


@part
def _cover_discards(table: Table, seat: int, covered: Table) -> None:
    copy_record(covered, table)
    # Covering all at once and showing one side's again is quicker than walking the others' piles.
    for at in range(DECK_SIZE):
        covered.slot_card[at] = NO_CARD if table.slot_card[at] == NO_CARD else FACE_DOWN
    for owner in range(wide(table.players)):
        if side_of(table, owner) == side_of(table, seat):
            for pile in range(PILES):
                slot = table.discard_slot[owner, pile]
                for _ in range(wide(table.discard_depth[owner, pile]) - 1):
                    covered.slot_card[slot] = table.slot_card[slot]
                    slot = table.slot_below[slot]


@inline
def observe(table: Table, seat: int, spare: Table) -> Table:
    """The table as `seat` sees it: the table itself, or `spare` with some discards covered."""
    if table.open_discards:
        return table
    _cover_discards(table, seat, spare)
    return spare


@part
def count_unseen(seen: Table, hand: int, unseen: Array) -> None:
    """How many of each card are face down or in other hands. `unseen` has COUNT_SIZE places."""
    for card in range(KINDS):
        copies = WILD_COPIES if card == WILD else COPIES
        unseen[card] = copies - held(hand, card) - wide(seen.aside[card])
    for pile in range(PILES):
        for number in range(1, wide(seen.height[pile]) + 1):
            unseen[building_card(seen, pile, number)] -= 1
    for seat in range(wide(seen.players)):
        unseen[seen.stock_top[seat]] -= 1
        for pile in range(PILES):
            card, slot = seen.discard_top[seat, pile], seen.discard_slot[seat, pile]
            for _ in range(seen.discard_depth[seat, pile]):
                unseen[card] -= 1
                card, slot = seen.slot_card[slot], seen.slot_below[slot]


@part
def imagine(seen: Table, seat: int, hand: int, dice: Array, table: Table, secrets: Secrets) -> None:
    """Fill `table` and `secrets` with a random world in which `seat` sees just this."""
    copy_record(table, seen)
    unseen = secrets.stocks[:COUNT_SIZE]  # borrowed until the stocks are dealt
    count_unseen(seen, hand, unseen)
    cards, at = secrets.draw, DECK_SIZE
    for card in range(KINDS):
        count = wide(unseen[card])
        cards[at - count : at] = card
        at -= count
    shuffle(cards[at:DECK_SIZE], dice)
    secrets.dice[0] = roll(dice)

    # Deal from the front. What stays at the back is the draw pile.
    dealt = 0
    for other in range(wide(table.players)):
        secrets.hand[other] = hand if other == seat else 0
        for _ in range(0 if other == seat else wide(table.hand_count[other])):
            secrets.hand[other] += one(cards[at])
            at += 1
        for depth in range(wide(table.stock_count[other])):
            if depth or table.stock_top[other] == FACE_DOWN:
                secrets.stocks[dealt] = cards[at]
                at += 1
            dealt += 1
        secrets.stock_end[other] = dealt
        for pile in range(0 if table.open_discards else PILES):
            slot = table.discard_slot[other, pile]
            for _ in range(wide(table.discard_depth[other, pile]) - 1):
                if table.slot_card[slot] == FACE_DOWN:
                    table.slot_card[slot] = cards[at]
                    at += 1
                slot = table.slot_below[slot]
