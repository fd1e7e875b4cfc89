"""The kernel as Python calls it. Each takes a one-element array, which is quicker to pass than
a bare record, and reports what happened so that events can be told afterwards."""

from .deal import deal
from .jit import quick, wide
from .layout import (
    DISCARDS,
    FIRST_ENDING,
    NO_CARD,
    PLAYING,
    STOCK,
    Array,
)
from .legal import is_legal, legal_moves, list_moves
from .observe import imagine, observe
from .play import card_of, is_stock_play, owner_of, play, resume
from .sheet import write_sheet

REFUSED = -1
ONLOOKER = -1  # a seat on no side, with no hand

# The status after it, the move, who made it, its card, the number that the card stands for, whose
# pile it left, the card now on top of that pile, whose turn it is, and the cards that they drew.
type Report = tuple[int, int, int, int, int, int, int, int, int]


@quick
def start(rounds: Array, stocks: Array, dealer: int) -> tuple[int, int]:
    """Deal the deck that lies in the draw pile. Returns who begins, and their hand."""
    table, secrets = rounds[0].table, rounds[0].secrets
    deal(table, secrets, stocks, dealer)
    return wide(table.seat), secrets.hand[table.seat]


@quick
def step(rounds: Array, move: int) -> Report:
    """Make the move if it is legal. If not, the status is REFUSED and nothing has changed."""
    table, secrets = rounds[0].table, rounds[0].secrets
    seat = wide(table.seat)
    if table.status != PLAYING or not is_legal(legal_moves(table, secrets.hand[seat]), move):
        return REFUSED, move, seat, 0, 0, 0, 0, 0, 0
    card, owner = card_of(table, move), owner_of(table, move)
    number = wide(table.height[move & 3]) + 1
    drawer = seat if move < FIRST_ENDING else (seat + 1) % wide(table.players)
    kept = secrets.hand[drawer] - (1 << 4 * card if move >> 2 < STOCK else 0)

    play(table, secrets, move)

    shown = NO_CARD
    if is_stock_play(move):
        shown = wide(table.stock_top[owner])
    elif 4 * DISCARDS <= move < FIRST_ENDING:
        shown = card_of(table, move)
    drawn = secrets.hand[drawer] - kept
    return wide(table.status), move, seat, card, number, owner, shown, drawer, drawn


@quick
def go_on(rounds: Array) -> int:
    """Finish the move that was waiting for a shuffle. Returns the cards drawn."""
    table, secrets = rounds[0].table, rounds[0].secrets
    kept: int = secrets.hand[table.seat]
    resume(table, secrets)
    return wide(secrets.hand[table.seat]) - kept


@quick
def moves_in_round(rounds: Array, moves: Array) -> int:
    table, secrets = rounds[0].table, rounds[0].secrets
    return list_moves(legal_moves(table, secrets.hand[table.seat]), moves)


@quick
def moves_in_sight(tables: Array, hand: int, moves: Array) -> int:
    return list_moves(legal_moves(tables[0], hand), moves)


@quick
def look(rounds: Array, seat: int, spare: Array, sheet: Array) -> int:
    """Write what `seat` sees. Returns the sheet's length."""
    table, secrets = rounds[0].table, rounds[0].secrets
    hand = 0 if seat == ONLOOKER else secrets.hand[seat]
    return write_sheet(observe(table, seat, spare[0]), hand, sheet)


@quick
def imagine_round(tables: Array, seat: int, hand: int, dice: Array, rounds: Array) -> None:
    imagine(tables[0], seat, hand, dice, rounds[0].table, rounds[0].secrets)
