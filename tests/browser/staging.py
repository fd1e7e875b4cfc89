"""Prepared deals, written into a running server's database as if they had been played there."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from skipbo import Game, Rules
from skipbo.tables import actions, seating
from skipbo.tables.credentials import Caller, Request, new_device_key
from skipbo.tables.database import Database
from skipbo.tables.store import Store
from tests.players import Player

NAMES = ("Ada", "Ben", "Cleo", "Dan", "Eva", "Finn")
W = 0


def deck_with(stocks=(), draw=()):
    """These stocks, then these draws, then the rest: the highest first, and the wilds last."""
    chosen = [card for cards in (*stocks, draw) for card in cards]
    rest = Counter({card: 12 if card else 18 for card in range(12, -1, -1)}) - Counter(chosen)
    return [*chosen, *rest.elements()]


def stage(server, *seats, stocks=(), draw=(), moves=(), names=NAMES, settings=None, **rules):
    """A `Player` for each `human` seat of a table at which seat 0 has begun.

    With no `stocks` the deck is a seeded shuffle. `moves` are played first: a list, or a function
    of the game that gives each move and then None.
    """
    keys = [new_device_key() for seat in seats if seat == "human"]
    host, *guests = (Caller.showing([key], "test") for key in keys)
    if stocks:
        rules["stock"] = [len(stock) for stock in stocks]
    chosen = {"rules": rules, "seats": seats, "names": names[: len(seats)]}
    log = seating.set_up(host, Request(None), name=None, settings=settings or {}, **chosen)[:1]
    for guest in guests:
        seat = log[-1].seats_of_kind("open")[0]
        log += seating.join(log[-1], guest, Request(None), names[seat], seat)[:1]

    deck, dealer = deck_with(stocks, draw) if stocks else None, len(seats) - 1
    game = Game(Rules(len(seats), **rules), 1, dealer=dealer, deck=deck)
    drawn = [(seat, 2 * seat + 1) for seat in range(len(seats))]
    deal = {"game": 1, "round": 1, "dealer": dealer, "dealer_draw": drawn, "deck": game.deck}
    log.append(log[-1].then("deal", deal, game))
    dealt = len(log)
    listed = iter(() if callable(moves) else moves)
    while move := moves(game) if callable(moves) else next(listed, None):
        game = game.copy()
        game.play(move)
        log.append(actions.moved(log[-1], game, "person"))

    async def write():
        store = Store(_database(server.database))
        for steps in filter(None, (log[:dealt], log[dealt:])):
            await store.append(steps, None)

    with ThreadPoolExecutor(1) as thread:  # Playwright's event loop has this one
        thread.submit(asyncio.run, write()).result()
    humans = [number for number, seat in enumerate(seats) if seat == "human"]
    return [Player(server.url, log[0].id, *held) for held in zip(keys, humans, strict=True)]


_database = cache(Database)


def only_discards(turns, pile=lambda seat, turn: 1):
    """Moves for `stage`: everybody discards their highest card, for this many turns each."""

    def choose(game):
        turn, seat = divmod(game.move_count, game.rules.players)
        if turn < turns:
            return f"h{max(game.view(seat).hand) or 'W'}-d{pile(seat, turn)}"
        return None

    return choose
