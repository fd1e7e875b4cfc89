"""How near a player is to a number: quick estimates that the network is told about.

The top four cards of four discard piles fit one integer, a 16-bit lane to a pile, top card lowest.
A set of numbers has bit n - 1 for the number n. Numbers wrap: a 1 follows a 12.
"""

from ..kernel.jit import count_bits, inline, lowest_bit, wide
from ..kernel.layout import DECK_SIZE, HIGHEST, NO_CARD, PILES, WILD, Array, Table
from ..kernel.piles import kinds_held, partner_of

_LANES = 0x0001_0001_0001_0001
_EMPTY = NO_CARD * 0x1111 * _LANES - (1 << 64)
_UNDER = 0x0FFF * _LANES
ALL_NUMBERS = 0xFFF
MOST_LACKED = 5
_EACH_SET = sum(1 << HIGHEST * lacked for lacked in range(MOST_LACKED))

# A side's discards: the seat's own, its partner's, and how many wilds were lying on top of them.
type Discards = tuple[int, int, int]


@inline
def is_number(card: int) -> bool:
    return 1 <= card <= HIGHEST


@inline
def upper_cards(table: Table, seat: int) -> int:
    lanes = 0
    for pile in range(PILES):
        card, slot = wide(table.discard_top[seat, pile]), wide(table.discard_slot[seat, pile])
        lanes |= card << (16 * pile)
        for depth in range(1, 4):
            slot = min(slot, DECK_SIZE - 1)  # below the bottom card lies any slot at all
            under = wide(table.slot_card[slot])
            card, slot = NO_CARD if card == NO_CARD else under, wide(table.slot_below[slot])
            lanes |= card << (16 * pile + 4 * depth)
    return lanes


@inline
def card_at(lanes: int, pile: int, depth: int) -> int:
    return (lanes >> (16 * pile + 4 * depth)) & 15


@inline
def _lane_showing(lanes: int, card: int) -> int:
    """All the bits of the first lane that has this card on top; 0 if none has."""
    differs = (lanes ^ (card * _LANES)) & (15 * _LANES)
    same = ~(differs + 15 * _LANES) & (16 * _LANES)
    return ((same & -same) >> 4) * 0xFFFF


@inline
def _lift(lanes: int, lane: int) -> int:
    lifted = ((lanes >> 4) & _UNDER) | (_EMPTY & ~_UNDER)
    return (lanes & ~lane) | (lifted & lane)


@inline
def _lift_wilds(lanes: int) -> tuple[int, int]:
    wilds, lane = 0, _lane_showing(lanes, WILD)
    while lane:
        lanes = _lift(lanes, lane)
        wilds, lane = wilds + 1, _lane_showing(lanes, WILD)
    return lanes, wilds


@inline
def side_discards(table: Table, seat: int, own: int) -> Discards:
    """`own` is the seat's `upper_cards`."""
    own, wilds = _lift_wilds(own)
    if table.sides == table.players:
        return own, _EMPTY, wilds
    partners, more = _lift_wilds(upper_cards(table, partner_of(table, seat)))
    return own, partners, wilds + more


@inline
def as_set(card: int) -> int:
    return ((1 << card) >> 1) & ALL_NUMBERS


@inline
def numbers_in(hand: int) -> int:
    packed = (kinds_held(hand) >> 4) * 0x1248  # the product lines up every fourth bit
    return (packed >> 12 & 0xF) | (packed >> 24 & 0xF0) | (packed >> 36 & 0xF00)


@inline
def numbers_showing(discards: Discards) -> int:
    numbers = 0
    for pile in range(PILES):
        numbers |= as_set(discards[0] >> 16 * pile & 15) | as_set(discards[1] >> 16 * pile & 15)
    return numbers


@inline
def needed(heights: Array) -> tuple[int, int]:
    """The numbers that the building piles need: as a set, and mirrored for `steps_to`."""
    needs = mirrored = 0
    for pile in range(PILES):
        needs |= 1 << wide(heights[pile])
        mirrored |= 0x800_800 >> wide(heights[pile])
    return needs, mirrored


@inline
def steps_to(mirrored: int, card: int) -> int:
    """How many cards must go on the nearest building pile before this one fits."""
    steps = lowest_bit((mirrored >> ((HIGHEST - card) & 15)) | 1 << HIGHEST)
    return steps if is_number(card) else 0


@inline
def gaps_to(mirrored: int, card: int, discards: Discards, in_hand: int) -> int:
    """The set of numbers that a player lacks to build the nearest pile up to `card`."""
    own, partners, _ = discards
    gaps = 0
    for before in range(steps_to(mirrored, card), 0, -1):
        number = card - before + (HIGHEST if card <= before else 0)
        lane = _lane_showing(own, number)
        other_lane = 0 if lane else _lane_showing(partners, number)
        own, partners = _lift(own, lane), _lift(partners, other_lane)
        gaps |= wide(lane | other_lane == 0) << (number - 1)
    return gaps & ~in_hand


@inline
def _run_on(reached: int, have: int) -> int:
    """Add each number that an unbroken run of `have` leads to. A sum's carry does the running."""
    reached, have = reached * 0x1001, have * 0x1001
    reached |= (have + (reached & have)) ^ have
    return (reached | reached >> HIGHEST) & ALL_NUMBERS


@inline
def _uncovered(lanes: int, playable: int) -> int:
    numbers = 0
    for pile in range(PILES):
        top, under = as_set(lanes >> 16 * pile & 15), as_set(lanes >> 16 * pile + 4 & 15)
        numbers |= under if top & playable else 0
    return numbers


@inline
def reach(needs: int, discards: Discards, in_hand: int) -> int:
    """Five sets, side by side: the numbers that could be played with 0 to 4 cards made up.

    It digs on any building pile, and may use a card twice, so it errs on the hopeful side.
    """
    have = in_hand | numbers_showing(discards)
    reached, sets = needs, 0
    for lacked in range(MOST_LACKED):
        reached = _run_on(reached, have)
        if lacked < 2:
            have |= _uncovered(discards[0], reached)
            if discards[1] != _EMPTY:
                have |= _uncovered(discards[1], reached)
            reached = _run_on(reached, have)
        sets |= reached << (HIGHEST * lacked)
        reached |= (reached << 1 | reached >> (HIGHEST - 1)) & ALL_NUMBERS
    return sets


@inline
def lacked_for(sets: int, card: int) -> int:
    """How many cards must be made up to play `card`, by `reach`; MOST_LACKED if it is missing."""
    return 0 if card == WILD else MOST_LACKED - count_bits(sets & (as_set(card) * _EACH_SET))


@inline
def numbers_reached(sets: int, lacked: int) -> int:
    return count_bits((sets >> (HIGHEST * min(lacked, MOST_LACKED - 1))) & ALL_NUMBERS)


@inline
def run_up(numbers: int, card: int) -> int:
    """The set turned so that bit 11 is the number just below `card`, and bit 0 is `card`."""
    return ((numbers * 0x1001) >> (card - 1)) & ALL_NUMBERS if is_number(card) else 0
