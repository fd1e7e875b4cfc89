"""What the network learns from: a position as it is told it, and what it should have answered."""

import numpy as np

from ..bots.features import SLOTS, situation_of
from ..bots.network import OUTPUTS, evaluate
from ..bots.planner import Planner, write_line
from ..kernel.jit import copy_record, inline, part, wide
from ..kernel.layout import Array, Table
from ..kernel.play import place

EXAMPLE = np.dtype(
    [
        ("outputs", np.float32, OUTPUTS),
        ("slots", np.uint16, SLOTS),
        ("situation", np.uint8),
        ("sides", np.uint8),
    ],
    align=True,
)

# Lines from one position, each tried in the same world. Only their differences are learned.
RIVAL_LINES = 6
COMPARISON = np.dtype(
    [
        ("lines", EXAMPLE, RIVAL_LINES),
        ("trust", np.float32, RIVAL_LINES),  # 0 for a place that is not used
    ],
    align=True,
)


@part
def judge_line(planner: Planner, seen: Table, hand: int, rank: int, moves: Array) -> int:
    """Leave the end of a planned line in the planner's `after` and `sums`. Returns its length."""
    seat, length = wide(seen.seat), write_line(planner, rank, moves)
    copy_record(planner.after, seen)
    for index in range(length):
        hand = place(planner.after, hand, wide(moves[index]))
    evaluate(planner.network, planner.sums, planner.after, seat, hand)
    return length


@inline
def write_position(planner: Planner, seat: int, example: Table) -> None:
    """Note the position that `judge_line` left."""
    example.situation, example.sides = situation_of(planner.after, seat), planner.after.sides
    for slot in range(SLOTS):
        example.slots[slot] = planner.sums.slots[slot]
