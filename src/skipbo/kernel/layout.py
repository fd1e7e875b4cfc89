"""How a round lies in memory, and how cards and moves are numbered.

A `Table` is all that lies face up, and `Secrets` is the rest. A bot is given only the table and
its own hand, so it has no way to read a hidden card.
"""

from typing import Any

import numpy as np

WILD = 0
HIGHEST = 12
KINDS = 13
NO_CARD = 13  # the top of an empty pile
FACE_DOWN = 14  # a card that is there but cannot be seen

COPIES = 12
WILD_COPIES = 18
DECK_SIZE = 162
HAND_SIZE = 5
PILES = 4
MAX_PLAYERS = 6
MAX_STOCKS = 120
MAX_SHUFFLES = 10

FRESH_DECK = np.repeat(np.arange(KINDS, dtype=np.uint8), [WILD_COPIES] + [COPIES] * HIGHEST)

# A hand is an integer with four bits for each kind of card, holding how many there are.
EACH_KIND = 0x1_1111_1111_1111

# A move is 4 * source + pile. Sources 0 to 12 build with that card from the hand.
STOCK = 13
PARTNER_STOCK = 14
DISCARDS = 15
PARTNER_DISCARDS = 19
DISCARDING = 23  # plus the card that goes from the hand to a discard pile
FIRST_PILE_PLAY = 4 * STOCK
FIRST_ENDING = 4 * DISCARDING
PASS = FIRST_ENDING + 4 * KINDS
MOVE_COUNT = PASS + 1

PLAYING = 0
SHUFFLING = 1  # waiting for the new draw pile to be put in order
WON = 2
BLOCKED = 3

TABLE = np.dtype(
    [
        # Four bits for each kind of card: the building piles that would take it.
        ("fits", np.int64),
        ("players", np.uint8),
        ("sides", np.uint8),
        ("discard_wilds", np.uint8),
        ("open_discards", np.uint8),
        ("seat", np.uint8),
        ("status", np.uint8),
        ("passes", np.uint8),
        ("shuffles", np.uint8),
        ("wilds", np.uint16, PILES),  # bit n: a wild stands for n in this building pile
        ("height", np.uint8, PILES),
        ("heights_left", np.uint8, (MAX_PLAYERS, PILES)),  # as each seat's last turn ended
        ("discard_top", np.uint8, (MAX_PLAYERS, PILES)),
        ("discard_depth", np.uint8, (MAX_PLAYERS, PILES)),
        ("stock_top", np.uint8, MAX_PLAYERS),
        ("stock_count", np.uint8, MAX_PLAYERS),
        ("side_count", np.uint8, MAX_PLAYERS),  # stock cards left to each side
        ("hand_count", np.uint8, MAX_PLAYERS),
        ("draw_count", np.uint8),
        ("aside_count", np.uint8),
        ("aside", np.uint8, KINDS),
        # Covered discards are linked stacks in one pool, which keeps a table quick to copy.
        ("free_slot", np.uint8),
        ("discard_slot", np.uint8, (MAX_PLAYERS, PILES)),
        ("slot_card", np.uint8, DECK_SIZE),
        ("slot_below", np.uint8, DECK_SIZE),
    ],
    align=True,
)

SECRETS = np.dtype(
    [
        ("dice", np.uint64, 1),
        ("hand", np.int64, MAX_PLAYERS),
        ("stock_end", np.uint8, MAX_PLAYERS),
        ("stocks", np.uint8, MAX_STOCKS),  # top first, each ending at its `stock_end`
        # Top first, ending at DECK_SIZE. The slack lets a draw read five cards without a test.
        ("draw", np.uint8, DECK_SIZE + HAND_SIZE),
    ],
    align=True,
)

ROUND = np.dtype([("table", TABLE), ("secrets", SECRETS)], align=True)

# Compiled code sees these as records, whose fields mypy cannot know.
type Table = Any
type Secrets = Any
type Array = np.ndarray[Any, Any]
