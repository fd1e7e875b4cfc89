"""An observation as a string of bytes, which is the quickest way in and out of Python.

Each part ends with END: the counts (seat to play, draw pile, passes, shuffles), the hand, the
set-aside cards and the four building piles; then for each player their counts (stock top, stock,
hand, the four heights that they left) and four discard piles. Piles run bottom to top.
"""

from .jit import inline, quick, wide
from .layout import KINDS, PILES, PLAYING, Array, Table
from .piles import build, building_card, clear, held, one, push_discard, side_of

END = 255
SHEET_SIZE = 320
SHARED_PARTS = 3 + PILES
PLAYER_PARTS = 1 + PILES


@inline
def _put(sheet: Array, at: int, byte: int, times: int) -> int:
    for i in range(times):
        sheet[at + i] = byte
    return at + times


@inline
def write_sheet(seen: Table, hand: int, sheet: Array) -> int:
    """Returns the sheet's length."""
    sheet[0], sheet[1] = seen.seat, seen.draw_count
    sheet[2], sheet[3], sheet[4] = seen.passes, seen.shuffles, END
    at = wide(5)
    for card in range(KINDS):
        at = _put(sheet, at, card, held(hand, card))
    sheet[at] = END
    at += 1
    for card in range(KINDS):
        at = _put(sheet, at, card, wide(seen.aside[card]))
    sheet[at] = END
    for pile in range(PILES):
        height = wide(seen.height[pile])
        for number in range(1, height + 1):
            sheet[at + number] = building_card(seen, pile, number)
        at += height + 1
        sheet[at] = END
    for seat in range(wide(seen.players)):
        sheet[at + 1], sheet[at + 2] = seen.stock_top[seat], seen.stock_count[seat]
        sheet[at + 3] = seen.hand_count[seat]
        for pile in range(PILES):
            sheet[at + 4 + pile] = seen.heights_left[seat, pile]
        at += 4 + PILES
        sheet[at] = END
        for pile in range(PILES):
            card, slot = seen.discard_top[seat, pile], seen.discard_slot[seat, pile]
            depth = wide(seen.discard_depth[seat, pile])
            for down in range(depth):
                sheet[at + depth - down] = card
                card, slot = seen.slot_card[slot], seen.slot_below[slot]
            at += depth + 1
            sheet[at] = END
    return at + 1


@quick
def read_sheet(sheet: bytes, tables: Array) -> int:
    """Lay the cards on `tables[0]`, whose rules are set. Returns the hand."""
    seen = tables[0]
    clear(seen)
    seen.status = PLAYING
    seen.seat, seen.draw_count = sheet[0], sheet[1]
    seen.passes, seen.shuffles = sheet[2], sheet[3]
    hand, part, start = 0, 1, 5
    for at in range(5, len(sheet)):
        byte = wide(sheet[at])
        seat, pile = divmod(part - SHARED_PARTS, PLAYER_PARTS)
        if byte == END:
            if part >= SHARED_PARTS and pile == 0:
                seen.stock_top[seat], seen.stock_count[seat] = sheet[start], sheet[start + 1]
                seen.side_count[side_of(seen, seat)] += sheet[start + 1]
                seen.hand_count[seat] = sheet[start + 2]
                for building in range(PILES):
                    seen.heights_left[seat, building] = sheet[start + 3 + building]
            part, start = part + 1, at + 1
        elif part == 1:
            hand += one(byte)
        elif part == 2:
            seen.aside[byte] += 1
            seen.aside_count += 1
        elif part < SHARED_PARTS:
            build(seen, part - 3, byte)
        elif pile:
            push_discard(seen, seat, pile - 1, byte)
    return hand
