"""Looking past the next unseen card: a race between a few lines, in worlds sampled from the view.

In each world every line is played, then the rest of the turn and the others' replies, and the
network judges the seat's best plan for its next turn. All lines meet the same worlds, so most of
the luck cancels. A line leaves the race once it is clearly behind.
"""

import math
from typing import Any

import numpy as np

from ..kernel.deal import NOBODY, winner_of
from ..kernel.jit import copy_record, count_bits, inline, lowest_bit, part, wide
from ..kernel.layout import PLAYING, ROUND, TABLE, WILD, Array, Secrets, Table
from ..kernel.observe import imagine, observe
from ..kernel.piles import held, left_of, side_of
from ..kernel.play import advance
from .network import DISCOUNT, lead_of
from .planner import LONGEST_LINE, MAX_LINES, Planner, plan, write_line
from .reach import gaps_to, needed, numbers_in, side_discards, upper_cards

REPLY = (4, LONGEST_LINE, 1, 0.0)  # the effort of each turn in a sampled world
FIRST_SIGHT = 24  # the network's own judgement of a line counts as this many worlds
FEWEST_WORLDS = 8
CLEARLY_BEHIND = 1.6  # standard errors
NOT_WORTH_KNOWING = 0.004  # stock cards
REDEALS = 3

RUNNER = np.dtype(
    [
        ("judged", np.float64),  # its worth at first sight
        ("total", np.float64),  # of its worth in each world
        ("latest", np.float64),
        ("squares", np.float64, MAX_LINES),  # of its differences from each other runner
        ("length", np.int64),
        ("moves", np.uint8, LONGEST_LINE),
    ],
    align=True,
)
RACE = np.dtype(
    [
        ("runners", RUNNER, MAX_LINES),
        ("count", np.int64),
        ("worlds", np.int64),
        ("win_worth", np.float64),
        ("world", ROUND),
        ("trial", ROUND),
        ("spare", TABLE),
        ("moves", np.uint8, LONGEST_LINE),
    ],
    align=True,
)

type Race = Any


@inline
def enter_lines(race: Race, planner: Planner, within: float) -> None:
    """Enter the lines of the latest plan that come `within` so many stock cards of the best."""
    race.count, race.win_worth = 0, planner.sums.win_worth
    for rank in range(planner.line_count):
        if planner.lines[rank].worth >= planner.lines[0].worth - within:
            runner = race.runners[rank]
            runner.judged = planner.lines[rank].worth
            runner.length = write_line(planner, rank, runner.moves)
            race.count += 1


@inline
def _held_back(table: Table, secrets: Secrets, seat: int) -> bool:
    """Whether the next seat would have ended its last turn with its stock card within reach."""
    rival = left_of(table, seat)
    hand, discards = secrets.hand[rival], side_discards(table, rival, upper_cards(table, rival))
    mirrored = needed(table.heights_left[rival])[1]
    gaps = gaps_to(mirrored, wide(table.stock_top[rival]), discards, numbers_in(hand))
    return hand != 0 and count_bits(gaps) <= held(hand, WILD) + discards[2]


@inline
def _sample_world(race: Race, seen: Table, hand: int, dice: Array) -> None:
    seat = wide(seen.seat)
    for _ in range(REDEALS):
        imagine(seen, seat, hand, dice, race.world.table, race.world.secrets)
        if not _held_back(race.world.table, race.world.secrets, seat):
            break


@part
def _try_line(race: Race, planner: Planner, runner: Any, dice: Array) -> float:
    """What a line proves to be worth in the latest world, on the scale of `evaluate`."""
    copy_record(race.trial, race.world)
    table, secrets = race.trial.table, race.trial.secrets
    seat = wide(table.seat)
    moves, length = runner.moves, runner.length
    lead, turn_over = 0.0, False
    while True:
        for at in range(length):
            if table.status == PLAYING:
                advance(table, secrets, wide(moves[at]))
        if not turn_over:
            lead, turn_over = lead_of(table, seat), table.seat != seat
        if table.status != PLAYING:
            winner, later = winner_of(table), lead_of(table, seat)
            chance = 1 / wide(table.sides) if winner == NOBODY else winner == side_of(table, seat)
            break
        mover = wide(table.seat)
        worth = plan(planner, observe(table, mover, race.spare), secrets.hand[mover], REPLY, dice)
        if turn_over and mover == seat:
            chance = planner.lines[0].chance
            later = worth - planner.sums.win_worth * chance
            break
        moves, length = race.moves, write_line(planner, 0, race.moves)
    return float(lead + DISCOUNT * (later - lead) + race.win_worth * chance)


@inline
def standing(race: Race, at: int) -> float:
    """A runner's worth by all that is known. Only differences between runners mean anything."""
    runner = race.runners[at]
    return float((runner.total + FIRST_SIGHT * runner.judged) / (race.worlds + FIRST_SIGHT))


@inline
def doubt(race: Race, at: int, other: int) -> float:
    """The standard error of the difference in standing between two that are still in the race."""
    mean = (race.runners[at].total - race.runners[other].total) / race.worlds
    spread = max(0.0, race.runners[at].squares[other] / race.worlds - mean**2)
    return math.sqrt(spread / (race.worlds + FIRST_SIGHT))


@part
def run_race(
    race: Race, planner: Planner, seen: Table, hand: int, budget: int, clearly: float, dice: Array
) -> int:
    """Race for about `budget` evaluations at most. Returns the winner.

    A runner drops out when it is behind by `clearly` standard errors.
    """
    runners, running, leader = race.runners, (1 << race.count) - 1, 0
    race.worlds = 0
    for at in range(race.count):
        runners[at].total = 0
        runners[at].squares[:] = 0
    limit = planner.sums.evaluations + budget
    while running & (running - 1) and planner.sums.evaluations < limit:
        _sample_world(race, seen, hand, dice)
        race.worlds += 1
        for at in range(race.count):
            if running >> at & 1:
                runners[at].latest = _try_line(race, planner, runners[at], dice)
                runners[at].total += runners[at].latest
        leader = lowest_bit(running)
        for at in range(race.count):
            for other in range(race.count):
                runners[at].squares[other] += (runners[at].latest - runners[other].latest) ** 2
            if running >> at & 1 and standing(race, at) > standing(race, leader):
                leader = at
        for at in range(race.count if race.worlds >= FEWEST_WORLDS else 0):
            if at != leader and running >> at & 1:
                behind = standing(race, leader) - standing(race, at)
                if behind + NOT_WORTH_KNOWING > clearly * doubt(race, at, leader):
                    running ^= 1 << at
    return leader
