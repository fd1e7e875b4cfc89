"""Games of the planner against itself, turned into positions with what each proved to be worth."""

import numpy as np

from ..bots.features import SLOTS, TURN_ENDED, moment_of, situation_of
from ..bots.network import DISCOUNT, GAIN, OUTPUTS, evaluate, lead_of
from ..bots.planner import LONGEST_LINE, PLANNER, Planner, plan, write_line
from ..kernel.chance import below, fraction
from ..kernel.deal import NOBODY, shuffle_and_deal, winner_of
from ..kernel.jit import copy_record, inline, jit, part, wide
from ..kernel.layout import MAX_PLAYERS, MAX_STOCKS, PLAYING, ROUND, TABLE, Array, Secrets, Table
from ..kernel.observe import observe
from ..kernel.piles import side_of
from ..kernel.play import advance, place
from ..shuffler import dice_for

# How much a position learns from what really followed, and not just from the next judgement.
HINDSIGHT = 0.4
CHANCE_HINDSIGHT = 0.7
# Some turns are played carelessly, so that the network also learns what poor positions are worth.
CARELESS_TURNS = 0.04
CAREFUL = (14, LONGEST_LINE, 3, 0.0)
CARELESS = (4, LONGEST_LINE, 1, 1.0)
LONGEST_GAME = 2000  # positions; only an untrained network stalls for so long

EXAMPLE = np.dtype(
    [
        ("outputs", np.float32, OUTPUTS),
        ("slots", np.uint16, SLOTS),
        ("situation", np.uint8),
        ("sides", np.uint8),
    ],
    align=True,
)
_NOTE = np.dtype(
    [
        ("played", np.float32, OUTPUTS),  # the network's judgement, with the lead added to the gain
        ("best", np.float32, OUTPUTS),  # and that of the line that it thought best
        ("lead", np.float32),
        ("discount", np.float32),
        ("seat", np.uint8),
    ],
    align=True,
)


@inline
def _choose_rules(table: Table, stocks: Array, dice: Array) -> None:
    """Mostly the usual two-player game, but some of every seating, length and option."""
    players = 2 if fraction(dice) < 0.9 else 3 + below(dice, 4)
    teams = players in (4, 6) and fraction(dice) < 0.45
    table.players, table.sides = players, players // 2 if teams else players
    table.discard_wilds, table.open_discards = fraction(dice) < 0.93, fraction(dice) < 0.93
    usual, most = 30 if players <= 4 else 20, min(50, MAX_STOCKS // players)
    length = fraction(dice)
    size = usual if length < 0.6 else 1 + below(dice, most)
    for seat in range(players):
        stocks[seat] = size if length < 0.9 else 1 + below(dice, most)


@inline
def _judge_line(planner: Planner, seen: Table, hand: int, moves: Array, outputs: Array) -> int:
    """Leave the end of the best line in the planner's `after` and `sums`. Returns its length."""
    seat, length = wide(seen.seat), write_line(planner, 0, moves)
    copy_record(planner.after, seen)
    for index in range(length):
        hand = place(planner.after, hand, wide(moves[index]))
    evaluate(planner.network, planner.sums, planner.after, seat, hand)
    for output in range(OUTPUTS):
        outputs[output] = planner.sums.outputs[output]
    outputs[GAIN] += lead_of(planner.after, seat)
    return length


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


@inline
def _play_game(
    planner: Planner,
    table: Table,
    secrets: Secrets,
    spare: Table,
    moves: Array,
    examples: Array,
    notes: Array,
) -> int:
    count, dice = 0, secrets.dice
    while table.status == PLAYING and count < LONGEST_GAME:
        seat, note, example = wide(table.seat), notes[count], examples[count]
        seen, hand = observe(table, seat, spare), secrets.hand[seat]
        plan(planner, seen, hand, CAREFUL, dice)
        length = _judge_line(planner, seen, hand, moves, note.best)
        for output in range(OUTPUTS):
            note.played[output] = note.best[output]
        if fraction(dice) < CARELESS_TURNS:
            plan(planner, seen, hand, CARELESS, dice)
            length = _judge_line(planner, seen, hand, moves, note.played)
        if planner.after.status == PLAYING:
            note.seat, note.lead = seat, lead_of(planner.after, seat)
            note.discount = DISCOUNT if moment_of(planner.after, seat) == TURN_ENDED else 1
            example.situation, example.sides = situation_of(planner.after, seat), table.sides
            for slot in range(SLOTS):
                example.slots[slot] = planner.sums.slots[slot]
            count += 1
        for index in range(length):
            advance(table, secrets, wide(moves[index]))
    return count


@jit
def _play_games(
    planners: Array,
    rounds: Array,
    spare: Array,
    moves: Array,
    later: Array,
    examples: Array,
    notes: Array,
) -> None:
    table, secrets, done = rounds[0].table, rounds[0].secrets, 0
    while done + LONGEST_GAME < len(examples):
        stocks = moves[:MAX_PLAYERS]
        _choose_rules(table, stocks, secrets.dice)
        shuffle_and_deal(table, secrets, stocks, below(secrets.dice, wide(table.players)))
        count = _play_game(planners[0], table, secrets, spare[0], moves, examples[done:], notes)
        _learn_from_end(table, examples[done:], notes[:count], later)
        done += count


def self_play(network: Array, seed: int, count: int) -> Array:
    """That many EXAMPLEs from games that depend on nothing but the network and the seed."""
    planner, state = np.zeros(1, PLANNER), np.zeros(1, ROUND)
    planner["network"], state["secrets"]["dice"] = network, dice_for(seed)
    examples = np.zeros(count + LONGEST_GAME, EXAMPLE)
    moves, later = np.zeros(LONGEST_LINE, np.uint8), np.zeros(OUTPUTS)
    notes = np.zeros(LONGEST_GAME, _NOTE)
    _play_games(planner, state, np.zeros(1, TABLE), moves, later, examples, notes)
    return examples[:count]
