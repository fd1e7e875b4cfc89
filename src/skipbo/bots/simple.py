"""The two bots that do not think: yardsticks and test loads."""

from ..kernel.chance import below
from ..kernel.jit import count_bits, inline, lowest_bit
from ..kernel.layout import EACH_KIND, FIRST_ENDING, FIRST_PILE_PLAY, HAND_SIZE, PASS, PILES, Array
from ..kernel.legal import STOCK_PLAYS, Legal, count_moves


@inline
def random_move(legal: Legal, dice: Array) -> int:
    skip = below(dice, count_moves(legal))
    for bits, first in ((legal[0], 0), (legal[1], FIRST_PILE_PLAY), (legal[2], FIRST_ENDING)):
        if skip < count_bits(bits):
            for _ in range(skip):
                bits &= bits - 1
            return first + lowest_bit(bits)
        skip -= count_bits(bits)
    return PASS


@inline
def greedy_move(legal: Legal, dice: Array) -> int:
    """A stock card if one fits, else the first play, else a random discard."""
    from_hand, from_piles, endings = legal
    if from_piles & STOCK_PLAYS or (from_piles and not from_hand):
        return FIRST_PILE_PLAY + lowest_bit(from_piles)
    if from_hand:
        return lowest_bit(from_hand)
    cards = endings & EACH_KIND
    if not cards:
        return PASS
    choice = below(dice, PILES * count_bits(cards))
    for skipped in range(HAND_SIZE - 1):  # without a branch, which would mispredict
        cards &= cards - (skipped < choice >> 2)
    return FIRST_ENDING + lowest_bit(cards) + (choice & 3)
