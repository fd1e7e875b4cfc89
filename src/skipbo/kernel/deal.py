"""Setting up a round, and scoring it."""

from .chance import shuffle
from .jit import inline, lowest_bit, part, quick, wide
from .layout import DECK_SIZE, FRESH_DECK, MAX_STOCKS, PLAYING, WILD, Array, Secrets, Table
from .piles import clear, left_of, side_of
from .play import draw_up, turn_up

WINNING_POINTS = 25
CARD_POINTS = 5
NOBODY = -1


@quick
def draw_for_dealer(deck: Array, players: int, drawn_by: Array) -> tuple[int, int]:
    """Rule 2. Returns the dealer and how many cards were drawn, and notes who drew each.

    The dealer is NOBODY if ties used up the whole deck.
    """
    drawn = 0
    drawing = (1 << players) - 1
    while drawing & (drawing - 1):
        highest = tied = 0
        while drawing:
            if drawn == len(deck):
                return NOBODY, drawn
            seat, card = lowest_bit(drawing), wide(deck[drawn])
            drawn_by[drawn] = seat
            drawn += 1
            if card != WILD:
                drawing &= drawing - 1
                if card > highest:
                    highest, tied = card, 0
                if card == highest:
                    tied |= 1 << seat
        drawing = tied
    return lowest_bit(drawing), drawn


@inline
def deal(table: Table, secrets: Secrets, stocks: Array, dealer: int) -> None:
    """Rules 3 to 6, from the whole deck lying in order as the draw pile."""
    clear(table)
    for at in range(MAX_STOCKS):
        secrets.stocks[at] = secrets.draw[at]
    dealt = 0
    for seat in range(table.players):
        dealt += wide(stocks[seat])
        secrets.stock_end[seat] = dealt
        secrets.hand[seat] = 0
        table.stock_count[seat] = stocks[seat]
        table.side_count[side_of(table, wide(seat))] += stocks[seat]
        turn_up(table, secrets, seat)
    table.draw_count = DECK_SIZE - dealt
    table.passes = table.shuffles = 0
    table.status = PLAYING
    table.seat = left_of(table, dealer)
    draw_up(table, secrets)


@part
def shuffle_and_deal(table: Table, secrets: Secrets, stocks: Array, dealer: int) -> None:
    """Start a round on a table whose rules are set, with the round's own generator."""
    for at in range(DECK_SIZE):
        secrets.draw[at] = FRESH_DECK[at]
    shuffle(secrets.draw[:DECK_SIZE], secrets.dice)
    deal(table, secrets, stocks, dealer)


@quick
def score(cards_left: Array) -> tuple[int, int]:
    """Rules 19 and 20: the winning side, or NOBODY, and its points, from each side's stock."""
    winner, fewest, total = NOBODY, DECK_SIZE, 0
    for side in range(len(cards_left)):
        left = wide(cards_left[side])
        total += left
        if left <= fewest:
            winner = side if left < fewest else NOBODY
            fewest = left
    if winner == NOBODY:
        return NOBODY, 0
    lead = total - fewest * len(cards_left)
    return winner, CARD_POINTS * lead + (WINNING_POINTS if fewest == 0 else 0)


@inline
def winner_of(table: Table) -> int:
    """The side that has won a finished round, or NOBODY."""
    return score(table.side_count[: table.sides])[0]
