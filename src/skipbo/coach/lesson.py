"""The lesson: two turns on a prepared deal, which the learner wins."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import N_, IllegalMove
from ..game import Game
from ..kernel.layout import FRESH_DECK, WILD
from ..moves import Move
from ..rules import Rules
from .reasons import Translate
from .report import Json

LEARNER = 0
STOCKS = ((3, 7, 3), (10, 6, 2))
# The learner's first hand, the other player's, what the learner draws next, and their refill.
DRAWS = (1, 2, 5, 8, 9, 4, 12, 12, 7, 2, WILD, 10, 11, 12, 1, WILD, 6, 9)


class Step(NamedTuple):
    source: str  # `d` is any discard pile
    number: int | None  # that the card is played as; None for a discard
    text: str = ""
    shown: bool = True  # whether the move is pointed out before the learner has tried


STEPS = (
    Step(
        "h1",
        1,
        N_(
            "The four piles in the middle are built from 1 up to 12. Start one: drag your 1 "
            "there, or tap it and then a pile."
        ),
    ),
    Step("h2", 2, N_("You may play as many cards as fit. Put your 2 on the 1.")),
    Step(
        "s",
        3,
        N_(
            "Whoever empties their stock first wins. Yours has three cards, and the 3 on top fits "
            "now."
        ),
    ),
    Step(
        "h9",
        None,
        N_(
            "A 7 has turned up, and nothing fits. A turn ends with a discard: put your 9 on one "
            "of your four discard piles."
        ),
    ),
    Step(
        "h5",
        5,
        N_(
            "Each turn begins by drawing up to five cards. The piles are shared, so put your 5 on "
            "the other player's 4."
        ),
    ),
    Step(
        "hW",
        6,
        N_(
            "Your stock 7 needs a 6 below it. The card with the star is wild and stands for any "
            "number: play it as the 6."
        ),
    ),
    Step("s", 7, N_("That is the best use of a wild. Now play the 7 from your stock.")),
    Step("h8", 8, N_("One stock card to go. Keep building with your 8.")),
    Step(
        "d",
        9,
        N_(
            "Discards are not lost: the top card of each of your piles can be played. Bring back "
            "your 9."
        ),
    ),
    Step("h10", 10, N_("Only two cards are left in your hand. Play the 10.")),
    Step("h11", 11, N_("Now the 11, and see what happens when your hand is empty.")),
    Step(
        "h12",
        12,
        N_(
            "Play your whole hand and you draw five more at once. Now complete the pile with the "
            "12."
        ),
    ),
    Step(
        "h1",
        1,
        N_("A full pile is cleared away. Over to you: find a way to your last stock card, the 3."),
        shown=False,
    ),
    Step("hW", 2, N_("A good start. What can stand in for the 2?"), shown=False),
    Step("s", 3, N_("One move to go."), shown=False),
)
REPLY = (Step("h4", 4), Step("h12", None))
ENDING = N_("Your stock is empty, so you win! In a real game it has up to 30 cards.")


def lesson_after(moves: Sequence[str], translate: Translate = str) -> Json:
    """Where the lesson stands after the learner's moves, with the events of the last one."""
    game, since = _deal(), 0
    for index, text in enumerate(moves):
        if game.result or Move(text) not in _wanted(game, STEPS[index]):
            raise IllegalMove("not_in_lesson", N_("the lesson asks for another move here"))
        since = len(game.view(LEARNER).events)
        game.play(text)
        for reply in REPLY if game.current_seat != LEARNER else ():
            game.play(_wanted(game, reply)[0])
    step = None if game.result else STEPS[len(moves)]
    return {
        "view": game.view(LEARNER).to_json(events_from=since),
        "legal": game.legal_moves(),
        "wanted": _wanted(game, step) if step else [],
        "shown": bool(step and step.shown),
        "steps": len(STEPS),
        "text": translate(step.text if step else ENDING),
    }


def _deal() -> Game:
    first, rest = [*STOCKS[0], *STOCKS[1], *DRAWS], FRESH_DECK.tolist()
    for card in first:
        rest.remove(card)
    return Game(Rules(stock=len(STOCKS[0])), dealer=1, deck=first + rest)


def _wanted(game: Game, step: Step) -> list[Move]:
    """The legal moves that do what the step asks, on whichever pile."""
    building = game.view(None).building
    return [
        move
        for move in game.legal_moves()
        if step.source in (move.source, move[0])
        and step.number == (None if move.ends_turn else len(building[move.code % 4]) + 1)
    ]
