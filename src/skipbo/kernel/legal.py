"""Which moves are legal. They come as three sets of bits, so that no list has to be made."""

from .jit import count_bits, inline, lowest_bit, wide
from .layout import (
    DISCARDS,
    FIRST_ENDING,
    FIRST_PILE_PLAY,
    PARTNER_DISCARDS,
    PARTNER_STOCK,
    PASS,
    PILES,
    STOCK,
    WILD,
    Array,
    Table,
)
from .piles import held, kinds_held, one, partner_of

# Plays from the hand, plays from piles, and ways to end the turn. Bit n of each is the move n
# places after 0, FIRST_PILE_PLAY and FIRST_ENDING.
type Legal = tuple[int, int, int]

STOCK_PLAYS = 0xFF  # among the plays from piles


@inline
def _plays_of(table: Table, card: int, source: int) -> int:
    return held(table.fits, card) << (4 * (source - STOCK))


@inline
def _plays_from_piles(table: Table, owner: int, stock: int, discards: int) -> int:
    plays = _plays_of(table, table.stock_top[owner], stock)
    for pile in range(PILES):
        plays |= _plays_of(table, table.discard_top[owner, pile], discards + pile)
    return plays


@inline
def legal_moves(table: Table, hand: int) -> Legal:
    """The moves of the seat whose turn it is, which holds `hand`, in a round still in play."""
    seat = wide(table.seat)
    kinds = kinds_held(hand)

    # Rules 7 and 23: build from the hand, the stock and the discard piles, a partner's too.
    from_hand = table.fits & (15 * kinds)
    from_piles = _plays_from_piles(table, seat, STOCK, DISCARDS)
    if table.sides != table.players:
        partner = partner_of(table, seat)
        from_piles |= _plays_from_piles(table, partner, PARTNER_STOCK, PARTNER_DISCARDS)

    # Rules 12 and 16: discard any card on any pile, or pass with an empty hand.
    endings = 15 * (kinds if table.discard_wilds else kinds & ~one(WILD))
    endings |= wide(hand == 0) << (PASS - FIRST_ENDING)
    return from_hand, from_piles, endings


@inline
def is_legal(legal: Legal, move: int) -> bool:
    if move < FIRST_PILE_PLAY:
        return (legal[0] >> move) & 1 != 0
    if move < FIRST_ENDING:
        return (legal[1] >> (move - FIRST_PILE_PLAY)) & 1 != 0
    return (legal[2] >> (move - FIRST_ENDING)) & 1 != 0


@inline
def count_moves(legal: Legal) -> int:
    return count_bits(legal[0]) + count_bits(legal[1]) + count_bits(legal[2])


@inline
def list_moves(legal: Legal, moves: Array) -> int:
    """Write the moves out, plays before endings, and return how many there are."""
    count = 0
    for bits, first in ((legal[0], 0), (legal[1], FIRST_PILE_PLAY), (legal[2], FIRST_ENDING)):
        while bits:
            moves[count] = first + lowest_bit(bits)
            bits &= bits - 1
            count += 1
    return count
