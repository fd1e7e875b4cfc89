"""Looking past the next unseen card: a race between a few lines, in worlds sampled from the view.

In each world every line is played, then the others' replies if it ends the turn, and the network
judges the seat's best plan from there. All lines meet the same worlds, so most of the luck
cancels. A line leaves the race once it is clearly behind.
"""

import math
from typing import Any

import numpy as np

from ..kernel.deal import NOBODY, winner_of
from ..kernel.jit import copy_record, count_bits, inline, lowest_bit, part, wide
from ..kernel.layout import PLAYING, ROUND, TABLE, WILD, Array, Secrets, Table
from ..kernel.legal import is_legal, legal_moves
from ..kernel.observe import imagine, observe
from ..kernel.piles import held, left_of, side_of
from ..kernel.play import advance
from .network import DISCOUNT, lead_of, luck_felt
from .planner import LONGEST_LINE, MAX_LINES, Effort, Planner, plan, write_line
from .reach import gaps_to, needed, numbers_in, side_discards, upper_cards

# The efforts in a sampled world.
REPLY = (6, LONGEST_LINE, 1, 0.0, 0.0)
NEXT_PLAN = (14, LONGEST_LINE, 2, 0.0, 0.0)
FIRST_SIGHT = 12  # the network's own judgement of a line counts as this many worlds
FEWEST_WORLDS = 8
CLEARLY_BEHIND = 1.6  # standard errors
NOT_WORTH_KNOWING = 0.004  # stock cards
REDEALS = 3
# Sampled hands are weaker than those that players keep, which flatters a line that ends the turn.
FLATTERY = 0.12  # stock cards
MOST_REPLIES = 160  # that are kept for other runners to copy

RUNNER = np.dtype(
    [
        ("judged", np.float64),  # its worth at first sight
        ("total", np.float64),  # of its worth in each world
        ("latest", np.float64),  # its worth in the latest world, which these two make up
        ("lead", np.float64),
        ("chance", np.float64),
        ("lucky_lead", np.float64),
        ("lucky_chance", np.float64),
        ("leaves", np.int64),  # the building piles that it leaves to the others, if any
        ("squares", np.float64, MAX_LINES),  # of its differences from each other runner
        ("length", np.int64),
        ("moves", np.uint8, LONGEST_LINE),
        ("replied", np.int64),
        ("replies", np.uint8, MOST_REPLIES),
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
type Runner = Any
type Outlook = tuple[float, float]  # the lead to come, and the chance of winning


@inline
def enter(race: Race, planner: Planner, rank: int) -> None:
    """Add one of the latest plan's lines to the race."""
    runner = race.runners[race.count]
    runner.judged = planner.lines[rank].worth
    runner.length = write_line(planner, rank, runner.moves)
    race.count += 1


@inline
def enter_lines(race: Race, planner: Planner, within: float) -> None:
    """Start a race of the latest plan's lines that are `within` so many stock cards of the best."""
    race.count, race.win_worth = 0, planner.sums.win_worth
    for rank in range(planner.line_count):
        if planner.lines[rank].worth >= planner.lines[0].worth - within:
            enter(race, planner, rank)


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


@inline
def _foresee(planner: Planner, seen: Table, hand: int, effort: Effort, dice: Array) -> Outlook:
    worth = plan(planner, seen, hand, effort, dice)
    chance = float(planner.lines[0].chance)
    return worth - planner.sums.win_worth * chance, chance


@inline
def _copy_replies(race: Race, seat: int, model: Runner) -> bool:
    """Play the others' turns as they went for `model`. False if a shuffle has come between."""
    table, secrets = race.trial.table, race.trial.secrets
    for at in range(min(model.replied, MOST_REPLIES)):
        move, hand = wide(model.replies[at]), secrets.hand[table.seat]
        if table.status != PLAYING or table.seat == seat:
            return False
        if not is_legal(legal_moves(table, hand), move):
            return False
        advance(table, secrets, move)
    return bool(table.status != PLAYING or table.seat == seat)


@inline
def _plan_replies(race: Race, planner: Planner, seat: int, runner: Runner, dice: Array) -> None:
    """Play the others' turns, and note what the cards that they turned up gave to `seat`."""
    table, secrets = race.trial.table, race.trial.secrets
    last_mover, before = seat, (0.0, 0.0)
    while table.status == PLAYING and table.seat != seat:
        mover = wide(table.seat)
        now = _foresee(planner, observe(table, mover, race.spare), secrets.hand[mover], REPLY, dice)
        if mover == last_mover:
            share = luck_felt(table, seat, mover)
            runner.lucky_lead += share * (now[0] - before[0])
            runner.lucky_chance += share * (now[1] - before[1])
        last_mover, before = mover, now
        for at in range(write_line(planner, 0, race.moves)):
            if table.status == PLAYING:
                advance(table, secrets, wide(race.moves[at]))
                runner.replies[min(runner.replied, MOST_REPLIES - 1)] = race.moves[at]
                runner.replied += 1


@part
def try_lines(race: Race, planner: Planner, running: int, dice: Array) -> None:
    """Find the `lead` and `chance` that each running line comes to in `race.world`."""
    table, secrets = race.trial.table, race.trial.secrets
    seat = wide(race.world.table.seat)
    for at in range(race.count):
        if not running >> at & 1:
            continue
        runner = race.runners[at]
        copy_record(race.trial, race.world)
        for index in range(runner.length):
            if table.status == PLAYING:
                advance(table, secrets, wide(runner.moves[index]))
        lead, turn_over = lead_of(table, seat), table.seat != seat

        # Lines that leave the same building piles get the same replies: that is quicker, and the
        # others' close calls add no noise.
        runner.leaves, model = table.fits * turn_over, at
        for other in range(at - 1, -1, -1):
            if running >> other & 1 and race.runners[other].leaves == runner.leaves:
                model = other
        runner.replied = runner.lucky_lead = runner.lucky_chance = 0
        if _copy_replies(race, seat, race.runners[model]):
            runner.lucky_lead = race.runners[model].lucky_lead
            runner.lucky_chance = race.runners[model].lucky_chance
        _plan_replies(race, planner, seat, runner, dice)

        if table.status == PLAYING:
            seen = observe(table, seat, race.spare)
            later, chance = _foresee(planner, seen, secrets.hand[seat], NEXT_PLAN, dice)
        else:
            winner, later = winner_of(table), lead_of(table, seat)
            won = wide(winner == side_of(table, seat))
            chance = 1 / wide(table.sides) if winner == NOBODY else won
        # The others' luck averages nothing, so the result is as true without it, and steadier.
        later, runner.chance = later - runner.lucky_lead, chance - runner.lucky_chance
        runner.lead = lead + DISCOUNT * (later - lead) if turn_over else later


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
        try_lines(race, planner, running, dice)
        for at in range(race.count):
            runners[at].latest = runners[at].lead + race.win_worth * runners[at].chance
            runners[at].latest -= FLATTERY if runners[at].leaves else 0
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
