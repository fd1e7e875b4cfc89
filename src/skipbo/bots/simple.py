"""The two bots that do not think: yardsticks and test loads."""

from ..kernel.chance import below
from ..kernel.jit import count_bits, inline, lowest_bit
from ..kernel.layout import EACH_KIND, FIRST_ENDING, FIRST_PILE_PLAY, HIGHEST, PASS, PILES, Array
from ..kernel.legal import STOCK_PLAYS, Legal, count_moves
from ..kernel.piles import held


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
    if from_piles & STOCK_PLAYS:
        return FIRST_PILE_PLAY + lowest_bit(from_piles & STOCK_PLAYS)
    if from_hand:
        return lowest_bit(from_hand)
    if from_piles:
        return FIRST_PILE_PLAY + lowest_bit(from_piles)
    cards = endings & EACH_KIND
    if not cards:
        return PASS
    # No loop, which would mispredict: at each kind, `ranks` counts the kinds held up to there.
    ranks = cards * EACH_KIND
    choice = below(dice, PILES * held(ranks, HIGHEST))
    past_choice = ((ranks + (7 - (choice >> 2)) * EACH_KIND) >> 3) & EACH_KIND
    return FIRST_ENDING + lowest_bit(past_choice) + (choice & 3)
