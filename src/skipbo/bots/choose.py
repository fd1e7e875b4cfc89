"""Every built-in bot's move comes from `choose`: at the table, in the arena and in training."""

from ..kernel.jit import inline, jit
from ..kernel.layout import Array, Table
from ..kernel.legal import legal_moves
from .mind import Brain, Mind
from .names import RANDOM
from .simple import greedy_move, random_move


@inline
def begin(mind: Mind, seed: int) -> None:
    """Make a mind ready for a new round, so that its play depends on `seed` and nothing earlier."""
    mind.dice[0] = seed


@inline
def choose(mind: Mind, brain: Brain, seen: Table, hand: int) -> int:
    """The move of the seat whose turn it is, from its observation alone."""
    if mind.level == RANDOM:
        return random_move(legal_moves(seen, hand), mind.dice)
    return greedy_move(legal_moves(seen, hand), mind.dice)


@jit
def choose_once(minds: Array, brains: Array, tables: Array, hand: int) -> int:
    return choose(minds[0], brains[0], tables[0], hand)
