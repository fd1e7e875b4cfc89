"""Why a line is good, or what is wrong with one. Each sentence is checked against the position."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import N_
from ..kernel.layout import WILD
from ..moves import PASS, Move
from .position import Position

type Line = Sequence[Move]
type Translate = Callable[[str], str]


class Sentence(NamedTuple):
    message: str  # an English template
    card: int | None = None
    other: int | None = None


class Reason(tuple[Sentence, ...]):
    __slots__ = ()

    def said(self, translate: Translate = str) -> str:
        return " ".join(
            translate(text).format(card=card, other=other) for text, card, other in self
        )


def reason_for(start: Position, line: Line, *, sure_win: bool, over: Line = ()) -> Reason:
    """The main point of a line, and that of its discard if it has one.

    Plays are no point in its favour `over` another line that makes them too.
    """
    last, before_last = line[-1], start.after(line[:-1])
    if start.after(line).won:
        return Reason([Sentence(N_("This wins the round."))])
    if sure_win:
        return Reason([Sentence(N_("This wins the round, whichever cards come next."))])
    if last.source in ("s", "ps"):
        return Reason([_stock_play(line, before_last.card(last))])
    if not last.ends_turn:
        return Reason([Sentence(N_("This empties your hand, so you draw new cards and go on."))])
    if over and over[-1].ends_turn and tuple(over[:-1]) == tuple(line[:-1]):
        return Reason([_point_of_ending(before_last, last)])
    building = islice(_points_of_building(start, line[:-1], before_last), 1)
    return Reason([*building, _point_of_ending(before_last, last)])


def fault_of(start: Position, played: Line, better: Line, *, sure_win: bool) -> Reason:
    """What the line played does and the better one does not, where that can be put in words."""
    return Reason(islice(_faults(start, played, better, sure_win), 1))


def _stock_play(line: Line, card: int) -> Sentence:
    if card == WILD:
        return Sentence(N_("The wild on the stock fits any pile, and does most good on this one."))
    if line[-1].source == "ps":
        return Sentence(N_("This plays your partner's stock {card}."), card)
    if len(line) == 1:
        return Sentence(N_("Your stock {card} fits, and takes you a card nearer to winning."), card)
    return Sentence(N_("This reaches your stock {card}."), card)


def _points_of_building(start: Position, plays: Line, built: Position) -> Iterator[Sentence]:
    """What the plays do and why they stop where they do, weightiest first."""
    if start.rival_outs is None and built.rival_outs is not None:
        yield Sentence(N_("This blocks the next player, who had a way to a stock card."))
    held_back = [(built.card(play), built.after([play])) for play in built.plays]
    numbers = [(card, then) for card, then in held_back if card != WILD]
    for card, then in numbers:
        if then.rival_outs is None and built.rival_outs is not None:
            if built.rival_on_last_card:
                yield Sentence(N_("Playing the {card} would let the next player out."), card)
            yield Sentence(N_("Playing the {card} would hand the next player a stock card."), card)
    if built.own_outs is None:
        yield Sentence(N_("A stock card is within reach, but it pays to wait."))
    if theirs := built.stock_number(built.rival):
        if built.steps_to(theirs) > start.steps_to(theirs):
            yield Sentence(N_("This builds past the next player's stock {card}."), theirs)
        for card, then in numbers:
            if then.steps_to(theirs) < built.steps_to(theirs):
                message = N_("Playing the {card} would build towards the next player's {other}.")
                yield Sentence(message, card, theirs)
    if (mine := built.stock_number(built.seat)) and built.steps_to(mine) < start.steps_to(mine):
        yield Sentence(N_("This builds towards your stock {card}."), mine)
    if any(play.startswith("d") for play in plays):
        yield Sentence(N_("This thins out your discard piles."))
    if any(play.startswith("h") for play in plays):
        yield Sentence(N_("Each card played from your hand makes room for a new one."))
    if not plays and not held_back:
        yield Sentence(N_("Nothing fits a building pile."))
    if not plays:
        yield Sentence(N_("No play reaches a stock card yet, so save your cards."))


def _point_of_ending(built: Position, ending: Move) -> Sentence:
    if ending == PASS:
        return Sentence(N_("With no card to discard, pass."))
    card, under, end = built.card(ending), built.covered_by(ending), built.after([ending])
    if card == WILD:
        return Sentence(N_("A wild on top of a discard pile can still be played."))
    if under == card:
        return Sentence(N_("One {card} on another {card} hides no other number."), card)
    if under == card + 1:
        return Sentence(N_("The {card} on the {other} will come off in order."), card, under)
    if under is None:
        return Sentence(N_("On an empty pile, the {card} covers nothing."), card)
    if lacking := sorted((end.own_outs or frozenset()) - {WILD}):
        message = N_("Discarding the {card} leaves you just one {other} short of a stock card.")
        return Sentence(message, card, lacking[0])
    if under != WILD and built.steps_to(card) < built.steps_to(under):
        return Sentence(N_("The {card} is nearer to fitting than the {other} below."), card, under)
    if card in end.hand:
        return Sentence(N_("You can spare one {card}, as you hold another."), card)
    if end.hand and built.steps_to(card) >= max(map(built.steps_to, end.hand)):
        return Sentence(N_("Of your hand, the {card} is furthest from fitting."), card)
    return Sentence(N_("Discarding the {card} here costs least."), card)


def _faults(start: Position, played: Line, better: Line, sure_win: bool) -> Iterator[Sentence]:
    ending, end, better_end = played[-1], start.after(played), start.after(better)
    if sure_win and ending.ends_turn:
        yield Sentence(N_("This passed up a sure win."))
    if ending.ends_turn and end.rival_outs is None and better_end.rival_outs is not None:
        if end.rival_on_last_card:
            yield Sentence(N_("This left the next player an open way to their last stock card."))
        yield Sentence(N_("This left the next player an open way to a stock card."))
    if ending.ends_turn and better[-1].source in ("s", "ps"):
        yield Sentence(N_("This ended the turn with a stock card within reach."))
    if start.cards(played).count(WILD) > start.cards(better).count(WILD):
        yield Sentence(N_("This gave up a wild that was worth keeping."))
    if not ending.ends_turn:
        if len(played) > len(better):
            yield Sentence(N_("This used up more cards than it was worth."))
        if len(played) < len(better) and not better[-1].ends_turn:
            yield Sentence(N_("There were more cards worth playing first."))
        return
    if not better[-1].ends_turn:
        yield Sentence(N_("This missed a way to empty the hand and draw again."))
    if (theirs := end.stock_number(end.rival)) and end.steps_to(theirs) < better_end.steps_to(
        theirs
    ):
        yield Sentence(N_("This left a pile nearer to the next player's stock {card}."), theirs)
    built = start.after(played[:-1])
    card, under = built.card(ending), None if ending == PASS else built.covered_by(ending)
    if card != WILD and under == WILD:
        yield Sentence(N_("This buried a wild under the {card}."), card)
    if card != WILD and under and under not in (card, card + 1):
        yield Sentence(N_("This buried the {other} under the {card}."), card, under)
