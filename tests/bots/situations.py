"""Positions made to order, and a naive judge of what can be done in them."""

import random
from functools import cache

from skipbo import Game, View
from tests.reference import DECK


def situation(hand, heights, stocks, discards=(), theirs=(), **rules):
    """Seat 0 is to move. `stocks` has each seat's top card and count; piles run bottom to top."""

    def piles(given):
        return [list(pile) for pile in [*given, [], [], [], []][:4]]

    players = [
        {"stock_top": top, "stock_count": count, "hand_count": 4, "discards": piles(())}
        for top, count in stocks
    ]
    players[0] |= {"hand_count": len(hand), "discards": piles(discards)}
    players[len(stocks) // 2]["discards"] = piles(theirs)
    held = sum(p["stock_count"] + p["hand_count"] + sum(map(len, p["discards"])) for p in players)
    view = {
        "seat": 0,
        "hand": list(hand),
        "building": [list(range(1, height + 1)) for height in heights],
        "completed": [],
        "draw_count": len(DECK) - held - sum(heights),
        "players": players,
        "rules": {"players": len(stocks), "stock": 20, **rules},
    }
    return View.from_json(view)


def endgame(seed, left, depth):
    """Seat 0 has `left` stock cards, and discard piles up to `depth` deep."""
    chance = random.Random(seed)
    heights = [chance.randrange(12) for _ in range(4)]
    cards = list(DECK)
    for height in heights:
        for number in range(1, height + 1):
            cards.remove(number)
    chance.shuffle(cards)
    if left > 1:  # without wilds, a face-down card is never sure to be played
        cards.sort(key=lambda card: card == 0 and chance.random() < 0.12)

    def take(count):
        return [cards.pop() for _ in range(count)]

    hand, discards = take(5), [take(chance.randint(0, depth)) for _ in range(4)]
    return situation(hand, heights, [(cards.pop(), left), (cards.pop(), 5)], discards)


def can_force_a_win(view):
    """For two players, by trying everything. Cards drawn into an empty hand are not counted on."""

    @cache
    def wins(heights, hand, piles, top, left):
        for at, height in enumerate(heights):
            built = tuple(sorted([*heights[:at], (height + 1) % 12, *heights[at + 1 :]]))
            fits = (0, height + 1)
            if top in fits and (
                left == 1 or all(wins(built, hand, piles, card, left - 1) for card in range(13))
            ):
                return True
            for place, card in enumerate(hand):
                if card in fits and wins(built, hand[:place] + hand[place + 1 :], piles, top, left):
                    return True
            for place, pile in enumerate(piles):
                dug = (*piles[:place], pile[:-1], *piles[place + 1 :])
                if pile and pile[-1] in fits and wins(built, hand, dug, top, left):
                    return True
        return False

    me, heights = view.players[view.seat], tuple(sorted(map(len, view.building)))
    return wins(heights, view.hand, me.discards, me.stock_top, me.stock_count)


def play_turn(bot, view, seed=0):
    """The game after the bot's turn in a world that fits the view, and the moves that it made."""
    game, moves = Game.from_view(view, seed), []
    while game.result is None and game.current_seat == view.seat:
        moves.append(bot.choose(game.view(view.seat)))
        game.play(moves[-1])
    return game, moves
