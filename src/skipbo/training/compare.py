"""Trying several lines in one world.

What follows a position is mostly luck, which hides the small differences that choose a move. Lines
that meet the same cards share most of their luck, so their differences are a far cleaner lesson.
"""

from ..bots.features import TURN_ENDED, moment_of
from ..bots.lookahead import enter, try_lines
from ..bots.mind import Brain
from ..bots.network import GAIN, lead_of
from ..kernel.jit import copy_record, part, wide
from ..kernel.layout import Table
from .examples import RIVAL_LINES, judge_line, write_position

# How much a line's error counts, beside a lone position's: about the inverse of its own noise.
TRUST_SAME_REPLIES = 16.0
TRUST_SAME_CARD = 4.0
TRUST_OTHER_REPLIES = 2.5


@part
def compare_lines(brain: Brain, state: Table, seen: Table, comparison: Table) -> None:
    """Fill in a COMPARISON from the latest plan, which was made in the round `state`."""
    planner, race, seat = brain.planner, brain.race, wide(seen.seat)
    hand, first_moment = state.secrets.hand[seat], 0
    race.count = 0
    for rank in range(planner.line_count):
        if race.count < RIVAL_LINES:
            judge_line(planner, seen, hand, rank, race.moves)
            moment = moment_of(planner.after, seat)
            first_moment = first_moment if rank else moment
            if moment == first_moment:  # or they would share no luck
                example = comparison.lines[race.count]
                write_position(planner, seat, example)
                example.outputs[GAIN] = -lead_of(planner.after, seat)
                enter(race, planner, rank)

    comparison.trust[:] = 0
    if race.count < 2:
        return
    copy_record(race.world, state)
    try_lines(race, planner, (1 << race.count) - 1, state.secrets.dice)
    for at in range(race.count):
        runner, outputs = race.runners[at], comparison.lines[at].outputs
        outputs[GAIN] += runner.lead
        outputs[1] = runner.chance
        if first_moment != TURN_ENDED:
            comparison.trust[at] = TRUST_SAME_CARD
        elif runner.leaves == race.runners[0].leaves:
            comparison.trust[at] = TRUST_SAME_REPLIES
        else:
            comparison.trust[at] = TRUST_OTHER_REPLIES
