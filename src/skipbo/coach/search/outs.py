"""Which one card more would take a seat to a stock card."""

from ...bots.finish import winning_move
from ...bots.mind import Brain
from ...bots.planner import NO_MOVE
from ...kernel.jit import copy_record, part, wide
from ...kernel.layout import KINDS, NO_CARD, PLAYING, Table
from ...kernel.piles import one, partner_of, side_of


@part
def find_outs(brain: Brain, seen: Table, seat: int, hand: int) -> int:
    """A set of cards. It holds NO_CARD too if `hand` and the side's discards are enough."""
    table, outs = brain.race.spare, 0
    partner = partner_of(seen, seat)
    for turn in range(1 + wide(partner != seat)):
        owner, other = (partner, seat) if turn else (seat, partner)
        if seen.stock_count[owner] == 0:
            continue
        # Were it the side's last stock card, reaching it would be a sure win.
        copy_record(table, seen)
        table.seat, table.status, table.shuffles = seat, PLAYING, 0
        table.stock_count[other], table.stock_top[other] = 0, NO_CARD
        table.stock_count[owner], table.stock_top[owner] = 1, seen.stock_top[owner]
        table.side_count[side_of(table, seat)] = 1
        for card in range(KINDS + 1):
            more = 0 if card == NO_CARD else one(card)
            found = winning_move(brain.planner, brain.forks, table, hand + more) != NO_MOVE
            outs |= wide(found) << card
    return outs
