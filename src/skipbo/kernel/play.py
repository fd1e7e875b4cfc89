"""Making a legal move.

`place` is the part that the player does, and needs no hidden card, so a bot can plan with it.
`play` adds what chance does next. It stops with the status SHUFFLING when a new draw pile needs
an order; `advance` takes that order from the round's own generator.
"""

from .chance import shuffle
from .jit import inline, part, wide
from .layout import (
    BLOCKED,
    DECK_SIZE,
    DISCARDING,
    DISCARDS,
    FACE_DOWN,
    FIRST_ENDING,
    HAND_SIZE,
    KINDS,
    MAX_SHUFFLES,
    NO_CARD,
    PARTNER_DISCARDS,
    PARTNER_STOCK,
    PASS,
    PILES,
    PLAYING,
    SHUFFLING,
    STOCK,
    WON,
    Secrets,
    Table,
)
from .piles import (
    build,
    clear_aside,
    clear_building,
    left_of,
    one,
    partner_of,
    pop_discard,
    push_discard,
    set_aside,
    side_of,
)


@inline
def is_stock_play(move: int) -> bool:
    return STOCK <= move >> 2 <= PARTNER_STOCK


@inline
def owner_of(table: Table, move: int) -> int:
    """The seat whose card the move plays."""
    source, seat = move >> 2, wide(table.seat)
    partners = source == PARTNER_STOCK or PARTNER_DISCARDS <= source < DISCARDING
    return partner_of(table, seat) if partners else seat


@inline
def card_of(table: Table, move: int) -> int:
    """The card that the move would play or discard; NO_CARD for a pass."""
    source = move >> 2
    if source < STOCK:
        return source
    if source >= DISCARDING:
        return source - DISCARDING
    if source <= PARTNER_STOCK:
        return wide(table.stock_top[owner_of(table, move)])
    return wide(table.discard_top[owner_of(table, move), (source - DISCARDS) & 3])


@inline
def _take_stock(table: Table, owner: int) -> int:
    card = wide(table.stock_top[owner])
    table.stock_count[owner] -= 1
    table.stock_top[owner] = FACE_DOWN if table.stock_count[owner] else NO_CARD
    table.shuffles = 0  # rule 18
    side = side_of(table, owner)
    table.side_count[side] -= 1
    if table.side_count[side] == 0:  # rules 14 and 24
        table.status = WON
    return card


@inline
def _end_turn(table: Table, seat: int) -> None:
    for pile in range(PILES):
        table.heights_left[seat, pile] = table.height[pile]
    table.seat = left_of(table, seat)  # rule 5


@inline
def place(table: Table, hand: int, move: int) -> int:
    """Move the card, and return what is left of the hand. Nothing is drawn or turned up."""
    seat = wide(table.seat)
    source, pile = move >> 2, move & 3
    if move == PASS:  # rule 16
        table.passes += 1
        _end_turn(table, seat)
        return hand

    table.passes = 0
    if source >= DISCARDING:  # rule 12
        card = source - DISCARDING
        push_discard(table, seat, pile, card)
        table.hand_count[seat] -= 1
        _end_turn(table, seat)
        return hand - one(card)

    if source < STOCK:  # rule 7
        card = source
        table.hand_count[seat] -= 1
        hand -= one(card)
    elif source <= PARTNER_STOCK:
        card = _take_stock(table, owner_of(table, move))
    else:
        card = pop_discard(table, owner_of(table, move), (source - DISCARDS) & 3)
    build(table, pile, card)
    return hand


@inline
def turn_up(table: Table, secrets: Secrets, owner: int) -> None:
    """Rule 10: show the next stock card, if there is one."""
    count = wide(table.stock_count[owner])
    if count:
        table.stock_top[owner] = secrets.stocks[wide(secrets.stock_end[owner]) - count]


@part
def _gather(table: Table, secrets: Secrets) -> None:
    """Rules 15 and 18: the set-aside cards become the draw pile, unless that blocks the round."""
    if table.shuffles == MAX_SHUFFLES or table.aside_count == 0:
        table.status = BLOCKED
        return
    table.shuffles += 1
    table.status = SHUFFLING
    table.draw_count = table.aside_count
    at = DECK_SIZE - wide(table.draw_count)
    for card in range(KINDS):
        count = wide(table.aside[card])
        secrets.draw[at : at + count] = card
        at += count
    clear_aside(table)


@inline
def _sweep(table: Table, secrets: Secrets) -> None:
    """Rule 17: everybody has passed, so the building piles become the draw pile."""
    table.passes = 0
    if table.shuffles < MAX_SHUFFLES:
        for pile in range(PILES):
            set_aside(table, pile, wide(table.height[pile]))
        clear_building(table)
    _gather(table, secrets)


@inline
def draw_up(table: Table, secrets: Secrets) -> None:
    """Rules 6 and 15: draw until the hand holds five, or no card can be had."""
    seat = table.seat
    wanted = HAND_SIZE - wide(table.hand_count[seat])
    count = min(wanted, wide(table.draw_count))
    top = (DECK_SIZE - wide(table.draw_count)) & 255  # the mask spares five negative-index tests
    drawn = 0
    for i in range(HAND_SIZE):  # always five steps: a loop of varying length mispredicts
        drawn += one(secrets.draw[top + i]) * (i < count)
    secrets.hand[seat] += drawn
    table.hand_count[seat] += count
    table.draw_count -= count
    if count < wanted and table.aside_count:
        _gather(table, secrets)


@inline
def play(table: Table, secrets: Secrets, move: int) -> None:
    """Make the move, then turn up and draw the cards that it calls for."""
    seat = table.seat
    hand = place(table, secrets.hand[seat], move)
    secrets.hand[seat] = hand
    if move >= FIRST_ENDING:
        if table.passes == table.players:
            _sweep(table, secrets)
            return
    else:
        if is_stock_play(move):
            if table.status == WON:
                return
            turn_up(table, secrets, owner_of(table, move))
        if hand:  # rule 11: a play draws only if it leaves the hand empty
            return
    draw_up(table, secrets)


@inline
def resume(table: Table, secrets: Secrets) -> None:
    """Go on, now that the new draw pile is in order. One move never needs two shuffles."""
    table.status = PLAYING
    draw_up(table, secrets)


@part
def _shuffle_and_resume(table: Table, secrets: Secrets) -> None:
    shuffle(secrets.draw[DECK_SIZE - wide(table.draw_count) : DECK_SIZE], secrets.dice)
    resume(table, secrets)


@inline
def advance(table: Table, secrets: Secrets, move: int) -> None:
    """`play`, with any shuffle taken from the round's own generator."""
    play(table, secrets, move)
    if table.status == SHUFFLING:
        _shuffle_and_resume(table, secrets)
