"""A view as plain text, for `render`."""

from ..view import View


def _cards(cards: tuple[int | None, ...]) -> str:
    return " ".join("?" if card is None else str(card or "W") for card in cards)


def text_of(view: View) -> str:
    needs = "  ".join(f"b{at}: {len(pile) + 1}" for at, pile in enumerate(view.building, 1))
    lines = [f"Building piles need  {needs}   Draw pile: {view.draw_count}"]
    for seat, player in enumerate(view.players):
        mark = ">" if seat == view.current_seat else " "
        top = "-" if player.stock_top is None else _cards((player.stock_top,))
        piles = " ".join(f"[{_cards(pile)}]" for pile in player.discards)
        hand = f"[{_cards(view.hand)}]" if seat == view.seat else f"{player.hand_count} cards"
        points = f"  points {view.totals[view.rules.side_of(seat)]}" if view.rules.target else ""
        stock = f"stock {top:>2} ({player.stock_count} left)"
        lines.append(f"{mark} player_{seat}  {stock}  discards {piles}  hand {hand}{points}")
    return "\n".join(lines)
