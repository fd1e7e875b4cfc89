"""The arena's compiled loop: who sits where, which cards are dealt, and the built-in bots' moves.

Game `g` is rotation `g % sides` of deal `g // sides`. All its luck comes from the run's two keys
and those numbers, so it does not matter which worker plays it, or after which other games.
"""

import numpy as np

from ..bots.choose import begin, choose
from ..kernel.chance import scramble, shuffle
from ..kernel.deal import NOBODY, score, shuffle_and_deal
from ..kernel.jit import inline, jit, quick, wide
from ..kernel.layout import BLOCKED, MAX_PLAYERS, PLAYING, Array, Secrets, Table
from ..kernel.observe import observe
from ..kernel.piles import left_of, side_of
from ..kernel.play import advance
from .clock import nanoseconds

UNDECIDED = -2
MOST_TIES = 100  # a match with this many tied rounds in a row is given up as a draw
SAMPLE = 256  # reading the clock takes longer than a simple bot's move, so time one game in these
# Nanoseconds. Anything longer was interrupted, and would swamp so small a sample.
LONGEST_READING = 250
LONGEST_SIMPLE_MOVE = 10_000

# Bots are numbered as they were named, and a bot's second mind in a team is its number + sides.
DESK = np.dtype(
    [
        ("deal_key", np.int64),
        ("bot_key", np.int64),
        ("target", np.int64),  # 0 for single rounds
        ("stocks", np.uint8, MAX_PLAYERS),
        ("outside", np.uint8, MAX_PLAYERS),  # by mind
        ("thinks", np.uint8, MAX_PLAYERS),
        # The game in play
        ("order", np.uint8, MAX_PLAYERS),  # the bots round the table, before rotation
        ("mind_at", np.uint8, MAX_PLAYERS),  # by seat
        ("dealer", np.uint8),
        ("round_seed", np.uint64),
        ("deal_seed", np.int64),
        ("bot_seed", np.int64),
        ("ties", np.int64),
        ("totals", np.int64, MAX_PLAYERS),  # by side
        # All games so far
        ("moves", np.int64),
        ("blocked", np.int64),
        ("timed_moves", np.int64, MAX_PLAYERS),  # by mind
        ("nanoseconds", np.int64, MAX_PLAYERS),
    ],
    align=True,
)
type Desk = Table


@inline
def _mix(key: int, number: int) -> int:
    return scramble(key + scramble(number + 1))


@inline
def _seat_bots(desk: Desk, table: Table, secrets: Secrets, game: int) -> None:
    sides, players = wide(table.sides), wide(table.players)
    deal, rotation = game // sides, game % sides
    desk.deal_seed, desk.bot_seed = _mix(desk.deal_key, deal), _mix(desk.bot_key, game)
    # Rotation alone would leave each bot the same neighbours, so each deal has its own order.
    for bot in range(sides):
        desk.order[bot] = bot
        desk.totals[bot] = 0
    secrets.dice[0] = desk.deal_seed
    shuffle(desk.order[1:sides], secrets.dice)
    for seat in range(players):
        side = side_of(table, seat)
        desk.mind_at[seat] = wide(desk.order[(side + sides - rotation) % sides]) + seat - side
    desk.dealer = (deal + players - 1) % players
    desk.ties = 0


@inline
def _deal_round(desk: Desk, table: Table, secrets: Secrets, minds: Array) -> None:
    desk.deal_seed, desk.bot_seed = _mix(desk.deal_seed, 0), _mix(desk.bot_seed, MAX_PLAYERS)
    for mind in range(wide(table.players)):
        begin(minds[mind], _mix(desk.bot_seed, mind))
    desk.round_seed = secrets.dice[0] = desk.deal_seed
    shuffle_and_deal(table, secrets, desk.stocks, wide(desk.dealer))


@inline
def _play_on(
    desk: Desk,
    table: Table,
    secrets: Secrets,
    minds: Array,
    brains: Array | None,
    spare: Table,
    stop: Array,
    timed: bool,
    log: Array | None,
) -> int:
    """Let built-in bots move until the round ends. Returns how many moves they made.

    With a `log` to note the moves in, it also returns at an outside bot's turn or a full log.
    """
    count = 0
    while table.status == PLAYING:
        seat = wide(table.seat)
        mind = desk.mind_at[seat]
        if log is not None and (desk.outside[mind] or count == len(log)):
            break
        began = 0
        if timed:
            if stop[0]:
                break
            began = nanoseconds()
            now = nanoseconds()
            began = now + min(now - began, LONGEST_READING)  # leave out what a reading costs

        move = choose(minds[mind], brains, observe(table, seat, spare), secrets.hand[seat])

        if timed:
            spent = nanoseconds() - began
            if desk.thinks[mind] or spent < LONGEST_SIMPLE_MOVE:
                desk.nanoseconds[mind] += spent
                desk.timed_moves[mind] += 1
        advance(table, secrets, move)
        if log is not None:
            log[count] = move
        count += 1
    desk.moves += count
    return count


@inline
def _settle(desk: Desk, table: Table) -> int:
    """Score a finished round. Returns the bot that has won the game, NOBODY or UNDECIDED."""
    desk.blocked += table.status == BLOCKED
    desk.dealer = left_of(table, wide(desk.dealer))
    side, points = score(table.side_count[: table.sides])
    if side == NOBODY:
        desk.ties += 1
        return UNDECIDED if desk.target and desk.ties < MOST_TIES else NOBODY
    desk.ties = 0
    desk.totals[side] += points
    return wide(desk.mind_at[side]) if desk.totals[side] >= desk.target else UNDECIDED


@jit
def play_games(
    desks: Array,
    rounds: Array,
    minds: Array,
    brains: Array | None,
    spare: Array,
    stop: Array,
    first: int,
    winners: Array,
) -> None:
    """Play games between built-in bots, from number `first`, until `winners` is full."""
    desk, table, secrets = desks[0], rounds[0].table, rounds[0].secrets
    sample = min(len(winners), SAMPLE)
    for mind in range(MAX_PLAYERS):
        sample = 1 if desk.thinks[mind] else sample
    for played in range(len(winners)):
        _seat_bots(desk, table, secrets, first + played)
        timed = (played + 1) % sample == 0
        winner = UNDECIDED
        while winner == UNDECIDED:
            _deal_round(desk, table, secrets, minds)
            _play_on(desk, table, secrets, minds, brains, spare[0], stop, timed, None)
            if stop[0]:
                return
            winner = _settle(desk, table)
        winners[played] = winner


# The same steps one at a time, for games that Python has to follow.


@quick
def seat_bots(desks: Array, rounds: Array, game: int) -> None:
    _seat_bots(desks[0], rounds[0].table, rounds[0].secrets, game)


@quick
def deal_round(desks: Array, rounds: Array, minds: Array) -> None:
    _deal_round(desks[0], rounds[0].table, rounds[0].secrets, minds)


@quick
def play_outside_move(desks: Array, rounds: Array, move: int) -> None:
    advance(rounds[0].table, rounds[0].secrets, move)
    desks[0].moves += 1


@jit
def play_on(
    desks: Array,
    rounds: Array,
    minds: Array,
    brains: Array | None,
    spare: Array,
    stop: Array,
    log: Array,
) -> int:
    table, secrets = rounds[0].table, rounds[0].secrets
    return _play_on(desks[0], table, secrets, minds, brains, spare[0], stop, True, log)


@quick
def settle(desks: Array, rounds: Array) -> int:
    return _settle(desks[0], rounds[0].table)
