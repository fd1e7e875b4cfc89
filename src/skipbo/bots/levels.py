"""The four levels: one planner and one network, held back or helped along."""

from ..kernel.jit import copy_record, inline, part, wide
from ..kernel.layout import FIRST_ENDING, PASS, WILD, Array, Table
from ..kernel.legal import STOCK_PLAYS, legal_moves
from ..kernel.play import card_of, is_stock_play, place
from .finish import winning_move
from .lookahead import CLEARLY_BEHIND, enter_lines, run_race
from .mind import Brain
from .names import EASY, HARD, MASTER
from .planner import LONGEST_LINE, NO_MOVE, Effort, Planner, found_a_win, plan, write_line

# Efforts: width, sight, polish, blur and eagerness.
EASY_EFFORT = (4, 3, 1, 3.0, 0.0)
MEDIUM_EFFORT = (4, 5, 1, 1.3, 0.0)
HARD_EFFORT = (24, LONGEST_LINE, 5, 0.0, 0.0)
MASTER_EFFORT = (64, LONGEST_LINE, 8, 0.0, 0.0)
MASTER_BUDGET = 24_000  # evaluations
MASTER_DOUBTS = 0.5  # it looks further at lines within this many stock cards of the best

# With three or more sides a card played helps the others most, so pure self-interest hoards until
# the round is blocked. So the fewer cards are left to draw, the more each play is rewarded.
FEW_TO_DRAW = 24
EAGERNESS = 0.2  # stock cards, with nothing to draw
EAGERNESS_EMPTY_HANDED = 3.0  # enough to part with a wild instead of passing


@inline
def _eagerness(seen: Table, hand: int) -> float:
    if seen.sides == 2:
        return 0.0
    if hand == 0:
        return EAGERNESS_EMPTY_HANDED
    return EAGERNESS * max(0.0, 1 - (wide(seen.draw_count) + wide(seen.aside_count)) / FEW_TO_DRAW)


@inline
def _eagerly(effort: Effort, eagerness: float) -> Effort:
    return effort[0], effort[1], effort[2], effort[3], eagerness


@inline
def _looks_absurd(table: Table, hand: int, moves: Array, length: int) -> bool:
    """Whether a line wastes a wild, or passes over a stock card that fits. It uses up `table`."""
    spent = passed_over = False
    for at in range(length):
        move = wide(moves[at])
        if is_stock_play(move):
            return False
        passed_over |= legal_moves(table, hand)[1] & STOCK_PLAYS != 0
        spent |= card_of(table, move) == WILD
        hand = place(table, hand, move)
    # A wild is not wasted on a new hand, or by a player who has nothing else.
    return passed_over or (spent and FIRST_ENDING <= moves[length - 1] < PASS)


@inline
def _sensible_line(planner: Planner, seen: Table, hand: int, moves: Array) -> int:
    """Write out the best line that does not look absurd. Returns its length, or 0 if all do."""
    for rank in range(planner.line_count):
        length = write_line(planner, rank, moves)
        copy_record(planner.after, seen)
        if not _looks_absurd(planner.after, hand, moves, length):
            return length
    return 0


@inline
def _think_like_a_person(
    planner: Planner, level: int, seen: Table, hand: int, dice: Array, moves: Array
) -> int:
    """See a short way to the stock card, but be vague about everything else."""
    width, sight, polish, blur, _ = EASY_EFFORT if level == EASY else MEDIUM_EFFORT
    eagerness = _eagerness(seen, hand)
    plan(planner, seen, hand, (width, sight, polish, 0.0, eagerness), dice)
    for rank in range(planner.line_count):
        length = write_line(planner, rank, moves)
        if is_stock_play(wide(moves[length - 1])):
            return length
    if legal_moves(seen, hand)[1] & STOCK_PLAYS == 0:
        plan(planner, seen, hand, (width, sight, polish, blur, eagerness), dice)
        length = _sensible_line(planner, seen, hand, moves)
        if length:
            return length
    plan(planner, seen, hand, _eagerly(HARD_EFFORT, eagerness), dice)
    return _sensible_line(planner, seen, hand, moves) or write_line(planner, 0, moves)


@part
def think(brain: Brain, level: int, seen: Table, hand: int, dice: Array) -> tuple[Array, int]:
    """The moves that this level makes up to the next unseen card, and how many they are."""
    planner, race, moves = brain.planner, brain.race, brain.race.moves
    sure = winning_move(planner, brain.forks, seen, hand)
    if level < HARD and sure == NO_MOVE:
        return moves, _think_like_a_person(planner, level, seen, hand, dice, moves)

    effort, eagerness = MASTER_EFFORT if level == MASTER else HARD_EFFORT, _eagerness(seen, hand)
    plan(planner, seen, hand, _eagerly(effort, eagerness), dice)
    # Where the planner sees the win too, its way there is the shorter.
    if sure != NO_MOVE and not found_a_win(planner):
        moves[0] = sure
        return moves, 1
    if level != MASTER:
        return moves, write_line(planner, 0, moves)

    enter_lines(race, planner, MASTER_DOUBTS)
    for at in range(race.count):  # the race knows only self-interest
        if eagerness and race.runners[at].length < race.runners[0].length:
            race.count = at
            break
    winner = race.runners[run_race(race, planner, seen, hand, MASTER_BUDGET, CLEARLY_BEHIND, dice)]
    return winner.moves, wide(winner.length)
