"""Luck: how the cards that came compare with the others that could have come.

Both are judged alike, and the others are dealt from the very cards that were still unseen. So
luck averages zero however badly anybody plays, and whatever the network gets wrong.
"""

from typing import Any

import numpy as np

from ...bots.lookahead import REPLY
from ...bots.mind import Brain
from ...bots.planner import NO_MOVE, plan
from ...kernel.chance import roll, shuffle
from ...kernel.deal import shuffle_and_deal
from ...kernel.jit import copy_record, inline, part, wide
from ...kernel.layout import DECK_SIZE, PLAYING, ROUND, Array, Secrets, Table
from ...kernel.observe import observe
from ...kernel.play import advance

DEAL = NO_MOVE

REVEAL = np.dtype(
    [
        ("before", ROUND),
        ("move", np.int64),  # that showed the cards, or DEAL
        ("after", ROUND),
        ("reshuffled", np.bool_),  # whether the first draw pile was gone before the move
        ("samples", np.int64),
        ("luck", np.float64),
        ("pool", np.uint8, DECK_SIZE),
    ],
    align=True,
)

type Reveal = Any


@part
def _worth(brain: Brain, table: Table, secrets: Secrets, dice: Array) -> float:
    """The position's worth in stock cards to the seat that has just been shown its cards."""
    if table.status != PLAYING:
        return 0.0
    seat = wide(table.seat)
    seen = observe(table, seat, brain.race.spare)
    return plan(brain.planner, seen, secrets.hand[seat], REPLY, dice)


@part
def _trade_unseen(table: Table, secrets: Secrets, pool: Array) -> tuple[int, int]:
    """Swap the face-down stock cards, then the draw pile, with `pool`. Returns where each ends."""
    at = 0
    for seat in range(wide(table.players)):
        end = wide(secrets.stock_end[seat])
        for card in range(end - wide(table.stock_count[seat]) + 1, end):
            pool[at], secrets.stocks[card] = secrets.stocks[card], pool[at]
            at += 1
    stocks = at
    for card in range(DECK_SIZE - wide(table.draw_count), DECK_SIZE):
        pool[at], secrets.draw[card] = secrets.draw[card], pool[at]
        at += 1
    return stocks, at


@inline
def _what_else_could_come(reveal: Reveal, table: Table, secrets: Secrets, dice: Array) -> None:
    secrets.dice[0] = roll(dice)
    if reveal.move == DEAL:
        before = reveal.before.table
        dealer = (wide(before.seat) + wide(before.players) - 1) % wide(before.players)
        shuffle_and_deal(table, secrets, before.stock_count, dealer)
        return
    stocks, end = _trade_unseen(table, secrets, reveal.pool)
    # A later draw pile is made of set-aside cards, so none of those can be in a stock.
    apart = stocks if reveal.reshuffled else 0
    shuffle(reveal.pool[:apart], dice)
    shuffle(reveal.pool[apart:end], dice)
    _trade_unseen(table, secrets, reveal.pool)
    advance(table, secrets, reveal.move)


@part
def measure_luck(brain: Brain, reveal: Reveal, dice: Array) -> None:
    came, trial = _worth(brain, reveal.after.table, reveal.after.secrets, dice), brain.race.trial
    for _ in range(reveal.samples):
        copy_record(trial, reveal.before)
        _what_else_could_come(reveal, trial.table, trial.secrets, dice)
        reveal.luck += (came - _worth(brain, trial.table, trial.secrets, dice)) / reveal.samples
