"""The learned evaluation: the sum of a position's rows, then two small layers.

It tells how many stock cards the seat's side will gain on the others from here, and each side's
chance of winning. Positions in one plan differ in few rows, so the sum is updated, not redone.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np

from ..kernel.jit import inline, part, wide
from ..kernel.layout import MAX_PLAYERS, WON, Array, Table
from ..kernel.piles import side_of
from .features import ROWS, SITUATIONS, SLOTS, count_cards, describe, situation_of

SHIPPED = Path(__file__).with_name("weights.npz")

WIDTH = 128
HIDDEN = 32
GAIN = 0  # the first output; then the chances of the seat's own side and those to its left
OUTPUTS = 1 + MAX_PLAYERS

# In the gain, a stock card a turn later counts for this much: the far future is mostly noise.
DISCOUNT = 0.96
LUCK_FELT = 0.9  # not all: what one seat expects of its hand, the others cannot

# What a win is worth in stock cards of lead, and with how many cards left it is worth half that.
# Far from the end the lead is the steadier guide; near it, the chance of winning takes over.
WIN_WORTH = 12.0
NEAR_THE_END = 4

NETWORK = np.dtype(
    [
        ("rows", np.float32, (ROWS, WIDTH)),
        ("middle", np.float32, (SITUATIONS, HIDDEN, WIDTH)),
        ("middle_bias", np.float32, (SITUATIONS, HIDDEN)),
        ("last", np.float32, (SITUATIONS, OUTPUTS, HIDDEN)),
        ("last_bias", np.float32, (SITUATIONS, OUTPUTS)),
    ]
)

# The workings of the latest evaluation.
SUMS = np.dtype(
    [
        ("total", np.float32, WIDTH),
        ("first", np.float32, WIDTH),
        ("second", np.float32, HIDDEN),
        ("outputs", np.float32, OUTPUTS),
        ("odds", np.int64, 16),
        ("win_worth", np.float64),
        ("evaluations", np.int64),
        ("slots", np.uint16, SLOTS),
        ("summed", np.uint16, SLOTS),
        ("changed", np.uint8, SLOTS + 2),
    ],
    align=True,
)

type Network = Any
type Sums = Any

_ONE = np.uint64(1)
_UNUSED_SLOT = SLOTS - 1
_ZERO = np.float32(0)


def load_network(path: Path = SHIPPED) -> Array:
    network = np.zeros(1, NETWORK)
    with np.load(path) as layers:
        for layer in NETWORK.names or ():
            network[layer] = layers[layer]
    return network


def save_network(network: Array, path: Path) -> None:
    layers: Any = {layer: network[layer][0].astype(np.float16) for layer in NETWORK.names or ()}
    with path.open("wb") as file:
        np.savez_compressed(file, **layers)


@inline
def forget(sums: Sums) -> None:
    for unit in range(WIDTH):
        sums.total[unit] = 0
    for slot in range(SLOTS):
        sums.slots[slot] = sums.summed[slot] = 0


@inline
def take_stock(sums: Sums, seen: Table, hand: int) -> None:
    """Get ready to judge positions that follow from this observation with no new card shown."""
    forget(sums)
    count_cards(seen, hand, sums.odds)
    fewest = wide(seen.side_count[0])
    for side in range(1, wide(seen.sides)):
        fewest = min(fewest, wide(seen.side_count[side]))
    sums.win_worth = WIN_WORTH / (1 + (fewest / NEAR_THE_END) ** 2)


@inline
def _swap_row(network: Network, sums: Sums, change: int) -> tuple[Array, Array]:
    slot = sums.changed[np.uint64(change)]
    new, old = sums.slots[slot], sums.summed[slot]
    sums.summed[slot] = new
    return network.rows[new], network.rows[old]


@part
def run_network(network: Network, sums: Sums, used: int, situation: int, sides: int) -> None:
    """Work out `sums.outputs` for the rows in `sums.slots`."""
    changes = np.uint64(0)
    for slot in range(used):
        sums.changed[changes] = slot
        changes += np.uint64(sums.slots[slot] != sums.summed[slot])
    sums.changed[changes] = sums.changed[changes + _ONE] = _UNUSED_SLOT
    for change in range(0, changes, 3):  # three at a time, to store the total a third as often
        a_new, a_old = _swap_row(network, sums, change)
        b_new, b_old = _swap_row(network, sums, change + 1)
        c_new, c_old = _swap_row(network, sums, change + 2)
        for unit in range(WIDTH):
            gained = a_new[unit] + b_new[unit] + c_new[unit]
            sums.total[unit] += gained - (a_old[unit] + b_old[unit] + c_old[unit])
    for unit in range(WIDTH):
        sums.first[unit] = max(sums.total[unit], _ZERO)

    weights, bias = network.middle[situation], network.middle_bias[situation]
    for at in range(0, HIDDEN, 4):  # four at a time, to load each input a quarter as often
        a = b = c = d = _ZERO
        for unit in range(WIDTH):
            signal = sums.first[unit]
            a += weights[at, unit] * signal
            b += weights[at + 1, unit] * signal
            c += weights[at + 2, unit] * signal
            d += weights[at + 3, unit] * signal
        sums.second[at], sums.second[at + 1], sums.second[at + 2], sums.second[at + 3] = a, b, c, d
    for unit in range(HIDDEN):
        sums.second[unit] = max(sums.second[unit] + bias[unit], _ZERO)

    for output in range(1 + sides):
        total = network.last_bias[situation, output]
        for unit in range(HIDDEN):
            total += network.last[situation, output, unit] * sums.second[unit]
        sums.outputs[output] = total
    own, total = sums.outputs[1], np.float32(1)
    sums.outputs[1] = 1
    for output in range(2, 1 + sides):
        sums.outputs[output] = math.exp(min(sums.outputs[output] - own, np.float32(30)))
        total += sums.outputs[output]
    for output in range(1, 1 + sides):
        sums.outputs[output] /= total


@inline
def lead_of(table: Table, seat: int) -> float:
    """By how many stock cards the seat's side leads the mean of the others."""
    own, total = wide(table.side_count[side_of(table, seat)]), 0
    for side in range(wide(table.sides)):
        total += wide(table.side_count[side])
    return (total - own) / (wide(table.sides) - 1) - own


@inline
def luck_felt(table: Table, seat: int, other: int) -> float:
    """How much of what another seat gains by luck is gained by this one."""
    rivals = wide(table.sides) - 1
    return LUCK_FELT * (1 if side_of(table, other) == side_of(table, seat) else -1 / rivals)


@part
def evaluate(network: Network, sums: Sums, table: Table, seat: int, hand: int) -> float:
    """The position's worth in stock cards to the seat that has moved and can plan no further.

    Call `take_stock` first. Afterwards `sums.outputs` holds the gain and the chances.
    """
    sums.evaluations += 1
    if table.status == WON:
        for output in range(OUTPUTS):
            sums.outputs[output] = output == 1
    else:
        used = describe(table, seat, hand, sums.odds, sums.slots)
        run_network(network, sums, used, situation_of(table, seat), wide(table.sides))
    worth: float = lead_of(table, seat) + sums.outputs[GAIN] + sums.win_worth * sums.outputs[1]
    return worth
