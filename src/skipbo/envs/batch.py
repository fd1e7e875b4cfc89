"""Many games, compiled: the learner sits in seat 0 of each, and bots play the other seats."""

import numpy as np

from ..bots.choose import begin, choose
from ..kernel.chance import below, roll
from ..kernel.deal import NOBODY, score, shuffle_and_deal
from ..kernel.jit import inline, jit, wide
from ..kernel.layout import FIRST_ENDING, MAX_PLAYERS, PASS, PLAYING, ROUND, TABLE, Array, Table
from ..kernel.legal import is_legal, legal_moves
from ..kernel.observe import observe
from ..kernel.piles import left_of, side_of
from ..kernel.play import advance, is_stock_play
from .encode import encode, write_mask
from .settings import share

LEARNER = 0
ALL_LEGAL = -1

# An episode is OVER when its game has ended, and TOLD once a step has reported that. They differ
# when a bot wins before the learner's first move.
UNDER_WAY, OVER, TOLD = range(3)
_ONLY_PASS = (0, 0, 1 << (PASS - FIRST_ENDING))

EPISODE = np.dtype(
    [
        ("reward", np.float64),  # earned since the last step
        ("stage", np.int8),
        ("winner", np.int8),
        ("dealer", np.int8),
        ("totals", np.int32, MAX_PLAYERS),
        ("round", ROUND),
    ],
    align=True,
)
SETUP = np.dtype(
    [
        ("target", np.int64),  # 0 for single rounds
        ("pay_stock", np.bool_),
        ("stocks", np.uint8, MAX_PLAYERS),
        ("spare", TABLE),
    ],
    align=True,
)

type Episode = Table
type Setup = Table


@jit
def _deal(episode: Episode, setup: Setup, minds: Array) -> None:
    table, secrets = episode.round.table, episode.round.secrets
    episode.dealer = left_of(table, wide(episode.dealer))
    shuffle_and_deal(table, secrets, setup.stocks, wide(episode.dealer))
    for at in range(len(minds)):
        begin(minds[at], roll(secrets.dice))


@jit
def _end_round(episode: Episode, setup: Setup, minds: Array) -> None:
    table = episode.round.table
    winner, points = score(table.side_count[: table.sides])
    if winner != NOBODY:
        episode.totals[winner] += points
    if setup.target and (winner == NOBODY or episode.totals[winner] < setup.target):
        _deal(episode, setup, minds)
        return
    episode.stage, episode.winner = OVER, winner
    if not setup.pay_stock:
        episode.reward += share(LEARNER, winner, wide(table.sides))


@inline
def _restart(episode: Episode, setup: Setup, minds: Array) -> None:
    episode.stage, episode.winner, episode.reward = UNDER_WAY, NOBODY, 0
    for side in range(MAX_PLAYERS):
        episode.totals[side] = 0
    # Drawing cards for the deal favours no seat, so this is the same.
    episode.dealer = below(episode.round.secrets.dice, wide(episode.round.table.players))
    _deal(episode, setup, minds)


@inline
def _play_on(episode: Episode, setup: Setup, minds: Array, brains: Array | None, move: int) -> None:
    """Make the learner's `move`, unless it is -1, and go on until they have to choose again."""
    table, secrets = episode.round.table, episode.round.secrets
    while episode.stage == UNDER_WAY:
        seat = wide(table.seat)
        if seat != LEARNER:
            seen = observe(table, seat, setup.spare)
            move = choose(minds[seat - 1], brains, seen, secrets.hand[seat])
        elif move < 0:
            return
        advance(table, secrets, move)
        if setup.pay_stock and is_stock_play(move):
            episode.reward += share(LEARNER, side_of(table, seat), wide(table.sides))
        if table.status != PLAYING:
            _end_round(episode, setup, minds)
        move = -1


@jit
def step_all(
    episodes: Array,
    setups: Array,
    minds: Array,
    brains: Array | None,
    legal: Array,
    which: Array,
    actions: Array,
    rows: Array,
    masks: Array,
    rewards: Array,
    ended: Array,
    won: Array,
) -> int:
    """Step the games in `which`; one whose end has been told starts again instead.

    If an action is illegal, nothing changes and its game is returned. `legal` keeps each game's
    moves apart from its cards, so that this check reads little memory.
    """
    for at in which:
        moves, action = (legal[at, 0], legal[at, 1], legal[at, 2]), actions[at]
        # No moves are kept for a game that is about to start again: any action will do.
        if moves != (0, 0, 0) and not (0 <= action <= PASS and is_legal(moves, action)):
            return wide(at)

    setup = setups[0]
    for at in which:
        episode = episodes[at]
        restarts = episode.stage == TOLD
        if restarts:
            _restart(episode, setup, minds[at])
        _play_on(episode, setup, minds[at], brains, -1 if restarts else actions[at])

        rewards[at], ended[at], won[at] = 0, False, False
        if not restarts:
            rewards[at], episode.reward = episode.reward, 0
            if episode.stage == OVER:
                episode.stage, ended[at], won[at] = TOLD, True, episode.winner == LEARNER

        seen = observe(episode.round.table, LEARNER, setup.spare)
        hand = episode.round.secrets.hand[LEARNER]
        encode(seen, LEARNER, hand, episode.totals, setup.target, rows[at])
        moves = legal_moves(seen, hand) if episode.stage == UNDER_WAY else _ONLY_PASS
        write_mask(moves, masks[at])  # never empty, which would turn a softmax into NaN
        legal[at, 0], legal[at, 1], legal[at, 2] = (0, 0, 0) if ended[at] else moves
    return ALL_LEGAL
