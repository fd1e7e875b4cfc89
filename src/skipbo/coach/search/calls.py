"""The coach's search as Python calls it. The same question always gets the same answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...bots.builtin import thread_brain
from ...bots.planner import position_key
from ...kernel.jit import jit, wide
from ...kernel.layout import KINDS, NO_CARD, TABLE, Array
from ...kernel.play import card_of, place
from ...moves import MOVES, Move
from .judge import DECISION, judge
from .luck import DEAL, REVEAL, measure_luck
from .outs import find_outs

type Chances = tuple[float, ...]  # of each side winning the round
type Observation = tuple[Array, int]  # one TABLE, and a hand

JUDGE, LUCK, OUTS, CARD, PLACE = range(5)

_QUESTION = np.dtype(
    [
        ("seen", TABLE),
        ("hand", np.int64),
        ("seat", np.int64),
        ("dice", np.uint64, 1),
        ("decision", DECISION),
        ("reveal", REVEAL),
    ],
    align=True,
)


class Depth(NamedTuple):
    """Evaluations to spend on finding the best line, and on weighing it against the one played."""

    race_budget: int
    duel_budget: int = 0
    clearly: float = 0.0


class Verdict(NamedTuple):
    best: tuple[Move, ...]
    cost: float  # of the line played, in stock cards
    error: float  # the standard error of `cost`
    best_chances: Chances
    played_chances: Chances
    forced: bool
    sure_win: bool


# One entry for every task, as each entry that reaches the planner takes seconds to compile.
@jit
def _consult(brains: Array, questions: Array, task: int) -> int:
    brain, asked = brains[0], questions[0]
    seen, hand, played = asked.seen, asked.hand, asked.decision.played
    asked.dice[0] += np.uint64(position_key(seen, wide(seen.seat), hand))
    if task == JUDGE:
        judge(brain, asked.decision, seen, hand, asked.dice)
    elif task == LUCK:
        measure_luck(brain, asked.reveal, asked.dice)
    elif task == OUTS:
        return find_outs(brain, seen, asked.seat, hand)
    elif task == CARD:
        return card_of(seen, wide(played.moves[0]))
    else:
        for at in range(played.length):
            hand = place(seen, hand, wide(played.moves[at]))
    return wide(hand)


def _question(observation: Observation, line: Sequence[Move] = ()) -> Array:
    asked = np.zeros(1, _QUESTION)
    asked["seen"], asked["hand"] = observation
    played = asked["decision"]["played"]
    played["length"], played["moves"][0, : len(line)] = len(line), [move.code for move in line]
    return asked


def verdict_on(observation: Observation, played: Sequence[Move], depth: Depth) -> Verdict:
    """`played` runs to the next unseen card, or is empty."""
    asked = _question(observation, played)
    decision, sides = asked["decision"][0], asked["seen"]["sides"][0]
    for setting, value in depth._asdict().items():
        decision[setting] = value
    asked["dice"] = depth.race_budget  # so that a second, deeper look meets other worlds
    _consult(thread_brain(), asked, JUDGE)
    best = decision["best"]
    return Verdict(
        tuple(MOVES[code] for code in best["moves"][: best["length"]]),
        float(decision["cost"]),
        float(decision["error"]),
        tuple(decision["best_chances"][:sides].tolist()),
        tuple(decision["played_chances"][:sides].tolist()),
        bool(decision["forced"]),
        bool(decision["sure_win"]),
    )


def luck_of(
    before: Array, move: Move | None, after: Array, *, reshuffled: bool, samples: int
) -> float:
    """In stock cards, for the seat that `move` showed new cards to. No move stands for the deal."""
    seat = after["table"]["seat"][0]
    asked = _question((after["table"], after["secrets"]["hand"][0, seat]))
    reveal = asked["reveal"]
    reveal["before"], reveal["after"] = before, after
    reveal["move"] = DEAL if move is None else move.code
    reveal["reshuffled"], reveal["samples"] = reshuffled, samples
    _consult(thread_brain(), asked, LUCK)
    return float(reveal["luck"][0])


def outs_of(seat: int, observation: Observation) -> frozenset[int] | None:
    """The cards of which one would take `seat` to a stock card; None if it needs none."""
    asked = _question(observation)
    asked["seat"] = seat
    outs = _consult(thread_brain(), asked, OUTS)
    return None if outs >> NO_CARD else frozenset(card for card in range(KINDS) if outs >> card & 1)


def card_moved(observation: Observation, move: Move) -> int:
    return _consult(thread_brain(), _question(observation, [move]), CARD)


def end_of(observation: Observation, line: Sequence[Move]) -> Observation:
    """Where a line leads, with nothing drawn or turned up."""
    asked = _question(observation, line)
    hand = _consult(thread_brain(), asked, PLACE)
    return asked["seen"], hand
