"""Words for why the kernel refused a move."""

from .errors import N_, IllegalMove
from .kernel import layout
from .moves import Move
from .view import View


def why_illegal(view: View, move: Move) -> IllegalMove:
    """`view` belongs to the seat whose turn it is, and `move` is not among its legal moves."""
    if view.result is not None:
        return IllegalMove("round_over", N_("the round is over"))
    if move.source is None:
        return IllegalMove("pass_with_cards", N_("you can only pass with an empty hand"))

    source, pile = divmod(move.code, layout.PILES)
    owner: int | None = view.current_seat
    if move.source.startswith("p"):
        owner = view.rules.partner_of(view.current_seat)
    if owner is None:
        return IllegalMove("no_partner", N_("you have no partner in this game"))

    if move.source.startswith("h"):
        card = source % layout.DISCARDING
        if card == layout.WILD and card not in view.hand:
            return IllegalMove("no_wild", N_("there is no wild in your hand"))
        if card not in view.hand:
            return IllegalMove("not_held", N_("there is no {card} in your hand"), card=card)
        if move.ends_turn:
            return IllegalMove("wild_discard", N_("wilds cannot be discarded in this game"))
    elif move.source.endswith("s"):
        if view.players[owner].stock_top is None:
            return IllegalMove("empty_stock", N_("that stock is empty"))
    elif not view.players[owner].discards[int(move.source[-1]) - 1]:
        message = N_("discard pile {pile} is empty")
        return IllegalMove("empty_discard", message, pile=int(move.source[-1]))

    number = len(view.building[pile]) + 1
    message = N_("building pile {pile} needs a {number}")
    if number in (8, 11):
        message = N_("building pile {pile} needs an {number}")
    return IllegalMove("does_not_fit", message, pile=pile + 1, number=number)
