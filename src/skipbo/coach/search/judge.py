"""Judging one decision, from what the player could see: the best line, and what another costs.

A line runs to the next unseen card. A race picks the best of the planner's lines, and that one
then meets the line played in a duel on fresh worlds, so that it gains nothing by a lucky race.
"""

import math
from typing import Any

import numpy as np

from ...bots.finish import winning_move
from ...bots.levels import MASTER_DOUBTS, MASTER_EFFORT
from ...bots.lookahead import (
    CLEARLY_BEHIND,
    FIRST_SIGHT,
    RUNNER,
    Runner,
    doubt,
    enter_lines,
    run_race,
    standing,
)
from ...bots.mind import Brain
from ...bots.network import evaluate, take_stock
from ...bots.planner import NO_MOVE, Planner, found_a_win, plan, shows_a_card, write_line
from ...kernel.jit import copy_record, inline, part, wide
from ...kernel.layout import MAX_PLAYERS, WON, Array, Table
from ...kernel.piles import side_of
from ...kernel.play import place

# Lines nearer than this in worth end alike: the same cards in another order, or on equal piles.
ALIKE = 2e-4

DECISION = np.dtype(
    [
        ("played", RUNNER),  # of no length, if only the best line is wanted
        ("race_budget", np.int64),
        ("duel_budget", np.int64),
        ("clearly", np.float64),  # the duel stops at a lead of so many standard errors
        ("best", RUNNER),
        ("best_chances", np.float64, MAX_PLAYERS),  # of each side, at the line's end
        ("played_chances", np.float64, MAX_PLAYERS),
        ("cost", np.float64),
        ("error", np.float64),
        ("forced", np.bool_),
        ("sure_win", np.bool_),
    ],
    align=True,
)

type Decision = Any


@part
def _weigh(planner: Planner, seen: Table, hand: int, line: Runner, chances: Array) -> None:
    """Note the line's worth at first sight, and each side's chance. It ends at `planner.after`."""
    seat, sides = wide(seen.seat), wide(seen.sides)
    take_stock(planner.sums, seen, hand)
    copy_record(planner.after, seen)
    for at in range(line.length):
        hand = place(planner.after, hand, wide(line.moves[at]))
    line.judged = evaluate(planner.network, planner.sums, planner.after, seat, hand)
    for left in range(sides):
        chances[(side_of(seen, seat) + left) % sides] = planner.sums.outputs[1 + left]


@inline
def _follow_sure_win(brain: Brain, seen: Table, hand: int, line: Runner) -> None:
    table, seat = brain.race.spare, wide(seen.seat)
    copy_record(table, seen)
    line.length = 0
    while True:
        move = winning_move(brain.planner, brain.forks, table, hand)
        if move == NO_MOVE:
            break
        line.moves[line.length] = move
        line.length += 1
        hand = place(table, hand, move)
        if table.status == WON or shows_a_card(table, seat, hand):
            break


@inline
def _find_best(brain: Brain, decision: Decision, seen: Table, hand: int, dice: Array) -> None:
    planner, race, best = brain.planner, brain.race, decision.best
    _follow_sure_win(brain, seen, hand, best)
    plan(planner, seen, hand, MASTER_EFFORT, dice)
    enter_lines(race, planner, MASTER_DOUBTS)
    first, last = planner.lines[0], planner.lines[planner.line_count - 1]
    wins_now = found_a_win(planner)
    decision.sure_win = wins_now or best.length > 0
    decision.forced = not decision.sure_win and first.worth - last.worth < ALIKE
    if wins_now:  # the planner's way there is the shortest
        best.length = write_line(planner, 0, best.moves)
    elif not decision.sure_win:
        winner = run_race(race, planner, seen, hand, decision.race_budget, CLEARLY_BEHIND, dice)
        copy_record(best, race.runners[winner])


@part
def judge(brain: Brain, decision: Decision, seen: Table, hand: int, dice: Array) -> None:
    planner, race, best, played = brain.planner, brain.race, decision.best, decision.played
    _find_best(brain, decision, seen, hand, dice)
    _weigh(planner, seen, hand, best, decision.best_chances)
    for side in range(wide(seen.sides) if decision.sure_win else 0):
        decision.best_chances[side] = side == side_of(seen, wide(seen.seat))
    if played.length == 0:
        return
    _weigh(planner, seen, hand, played, decision.played_chances)
    if planner.after.status == WON or abs(best.judged - played.judged) < ALIKE:
        return

    race.count = 2
    copy_record(race.runners[0], best)
    copy_record(race.runners[1], played)
    # Only the worlds count. At first sight the network misjudges lines that it would never play.
    race.runners[1].judged = best.judged
    run_race(race, planner, seen, hand, decision.duel_budget, decision.clearly, dice)
    dilution = (race.worlds + FIRST_SIGHT) / race.worlds
    decision.cost = (standing(race, 0) - standing(race, 1)) * dilution
    decision.error = doubt(race, 0, 1) * math.sqrt(dilution)
