"""Games of the planner against itself, turned into positions with what each proved to be worth."""

import numpy as np

from ..bots.features import TURN_ENDED, moment_of
from ..bots.mind import BRAIN
from ..bots.network import DISCOUNT, GAIN, LUCK_FELT, OUTPUTS, lead_of, luck_felt
from ..bots.planner import LONGEST_LINE, Planner, plan
from ..kernel.chance import below, fraction
from ..kernel.deal import NOBODY, shuffle_and_deal, winner_of
from ..kernel.jit import inline, jit, part, wide
from ..kernel.layout import MAX_PLAYERS, MAX_STOCKS, PLAYING, ROUND, TABLE, Array, Table
from ..kernel.observe import observe
from ..kernel.piles import side_of
from ..kernel.play import advance
from ..shuffler import dice_for
from .compare import compare_lines
from .examples import COMPARISON, EXAMPLE, judge_line, write_position

# How much a position learns from what really followed, and not just from the next judgement.
HINDSIGHT = 0.4
CHANCE_HINDSIGHT = 0.7
# Some turns are played carelessly, so that the network also learns what poor positions are worth.
CARELESS_TURNS = 0.04
CAREFUL = (14, LONGEST_LINE, 3, 0.0, 0.0)
CARELESS = (4, LONGEST_LINE, 1, 1.0, 0.0)
LONGEST_GAME = 2000  # positions; only an untrained network stalls for so long

_NOTE = np.dtype(
    [
        ("played", np.float32, OUTPUTS),  # the network's judgement, with the lead added to the gain
        ("best", np.float32, OUTPUTS),  # and that of the line that it thought best
        ("luck", np.float32, OUTPUTS),  # of the stock card or new hand that the line led to
        ("lead", np.float32),
        ("discount", np.float32),
        ("seat", np.uint8),
    ],
    align=True,
)
_WORK = np.dtype(
    [
        ("spare", TABLE),
        ("stocks", np.uint8, MAX_PLAYERS),
        ("moves", np.uint8, LONGEST_LINE),
        ("later", np.float64, OUTPUTS),
        ("notes", _NOTE, LONGEST_GAME),
    ],
    align=True,
)


@inline
def _choose_rules(table: Table, stocks: Array, dice: Array) -> None:
    """Mostly the usual two-player game, but some of every seating, length and option."""
    players = 2 if fraction(dice) < 0.88 else 3 + below(dice, 4)
    teams = players in (4, 6) and fraction(dice) < 0.45
    table.players, table.sides = players, players // 2 if teams else players
    table.discard_wilds, table.open_discards = fraction(dice) < 0.93, fraction(dice) < 0.93
    usual, most = 30 if players <= 4 else 20, min(50, MAX_STOCKS // players)
    length = fraction(dice)
    size = usual if length < 0.6 else 1 + below(dice, most)
    for seat in range(players):
        stocks[seat] = size if length < 0.9 else 1 + below(dice, most)


@inline
def _note_outputs(planner: Planner, seat: int, outputs: Array) -> None:
    for output in range(OUTPUTS):
        outputs[output] = planner.sums.outputs[output]
    outputs[GAIN] += lead_of(planner.after, seat)


@inline
def _take_out_luck(table: Table, seat: int, note: Table, later: Array) -> None:
    """Another seat's luck averages nothing, so a target is as true without it, and steadier."""
    sides = wide(table.sides)
    apart = (side_of(table, wide(note.seat)) - side_of(table, seat) + sides) % sides
    later[GAIN] -= note.luck[GAIN] * luck_felt(table, seat, wide(note.seat))
    for side in range(sides):
        later[1 + (side + apart) % sides] -= LUCK_FELT * note.luck[1 + side]


@part
def _learn_from_end(table: Table, examples: Array, notes: Array, later: Array) -> None:
    """Go back through a game, giving each position the worth of those after it (TD-lambda)."""
    winner, sides = winner_of(table), wide(table.sides)
    for seat in range(wide(table.players)):
        later[GAIN] = lead_of(table, seat)
        for place_ in range(sides):
            side = (side_of(table, seat) + place_) % sides
            later[1 + place_] = 1 / sides if winner == NOBODY else side == winner
        for at in range(len(notes) - 1, -1, -1):
            note, target = notes[at], examples[at].outputs
            if note.seat != seat:
                _take_out_luck(table, seat, note, later)
                continue
            later[GAIN] = note.lead + note.discount * (later[GAIN] - note.lead)
            for output in range(1 + sides):
                target[output] = later[output]
                hindsight = HINDSIGHT if output == GAIN else CHANCE_HINDSIGHT
                # Measured from the best line, so a careless turn is not blamed on those before it.
                later[output] = note.best[output] + hindsight * (
                    later[output] - note.played[output]
                )
            target[GAIN] -= note.lead


@jit
def _play_games(
    brains: Array, rounds: Array, works: Array, examples: Array, comparisons: Array, every: int
) -> None:
    brain, state, work = brains[0], rounds[0], works[0]
    planner, table, secrets, dice = brain.planner, state.table, state.secrets, state.secrets.dice
    done = 0
    while done + LONGEST_GAME < len(examples):
        _choose_rules(table, work.stocks, dice)
        shuffle_and_deal(table, secrets, work.stocks, below(dice, wide(table.players)))
        count = 0
        while table.status == PLAYING and count < LONGEST_GAME:
            seat, note, at = wide(table.seat), work.notes[count], done + count
            seen, hand = observe(table, seat, work.spare), secrets.hand[seat]
            plan(planner, seen, hand, CAREFUL, dice)
            length = judge_line(planner, seen, hand, 0, work.moves)
            _note_outputs(planner, seat, note.best)
            if fraction(dice) < CARELESS_TURNS:
                plan(planner, seen, hand, CARELESS, dice)
                length = judge_line(planner, seen, hand, 0, work.moves)
            _note_outputs(planner, seat, note.played)
            note.seat, note.lead = seat, lead_of(planner.after, seat)
            note.discount = DISCOUNT if moment_of(planner.after, seat) == TURN_ENDED else 1
            note.luck[:] = 0
            if count and work.notes[count - 1].discount == 1:
                for output in range(OUTPUTS):
                    before = work.notes[count - 1]
                    before.luck[output] = note.best[output] - before.played[output]
            write_position(planner, seat, examples[at])
            count += planner.after.status == PLAYING  # a win needs no judging

            if at % every == 0 and at // every < len(comparisons):
                compare_lines(brain, state, seen, comparisons[at // every])
            for index in range(length):
                advance(table, secrets, wide(work.moves[index]))
        _learn_from_end(table, examples[done:], work.notes[:count], work.later)
        done += count


def self_play(network: Array, seed: int, count: int, compared: int) -> tuple[Array, Array]:
    """So many EXAMPLEs and COMPARISONs, which depend on nothing but the network and the seed."""
    brain, state = np.zeros(1, BRAIN), np.zeros(1, ROUND)
    brain["planner"]["network"], state["secrets"]["dice"] = network, dice_for(seed)
    examples, comparisons = np.zeros(count + LONGEST_GAME, EXAMPLE), np.zeros(compared, COMPARISON)
    every = count // max(compared, 1)
    _play_games(brain, state, np.zeros(1, _WORK), examples, comparisons, every)
    return examples[:count], comparisons
