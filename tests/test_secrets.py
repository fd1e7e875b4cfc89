"""What a seat cannot see has no effect on what it is told, or on what its bot does."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skipbo import Game, Rules
from skipbo.bots import BOT_NAMES, make_bot
from tests.games import any_rules, play_on, seeded, seeds
from tests.reference import Reference


class Card(int):
    """Equal cards are different objects, so that each can be followed through a round."""


def twin_of(game, seat, seed):
    """The same moves in a world where all the cards that `seat` has not seen are rearranged."""
    deck = [Card(card) for card in game.deck]
    piles, orders = [], iter(game.shuffles)

    def shuffle(_):
        # All these have lain face up, so give them new identities in the new pile.
        piles.append([Card(card) for card in next(orders)])
        return piles[-1]

    world = Reference(game.rules, game.dealer, deck, shuffle)
    for move in game.moves:
        world.play(move)
    hidden = [*world.draw_pile, *(card for stock in world.stocks for card in stock[:-1])]
    hidden += [card for other, hand in enumerate(world.hands) if other != seat for card in hand]
    unseen, chance = set(map(id, hidden)), random.Random(seed)

    def rearranged(cards):
        places = [place for place, card in enumerate(cards) if id(card) in unseen]
        mixed = list(map(int, cards))
        for place, source in zip(places, chance.sample(places, len(places)), strict=True):
            mixed[place] = int(cards[source])
        return mixed

    twin = Game(game.rules, dealer=game.dealer, deck=rearranged(deck))
    new_orders = iter([rearranged(pile) for pile in piles])
    for index, move in enumerate(game.moves):
        twin.play(move, shuffle=next(new_orders) if game.shuffle_of(index) else None)
    return twin


@seeded(60)
@given(any_rules(), seeds, st.sampled_from([30, 0, 100, 250]), st.integers(-1, 5))
def test_unseen_cards_change_no_view_or_event(rules, seed, moves, seat):
    seat = None if seat < 0 else seat % rules.players
    game = play_on(Game(rules, seed), seed, moves)
    twin = twin_of(game, seat, seed)
    assert twin.view(seat).to_json() == game.view(seat).to_json()
    for index in range(game.move_count):
        told = [[event.seen_by(seat) for event in g.events_of(index)] for g in (game, twin)]
        assert told[0] == told[1]


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize("rules", [Rules(2), Rules(4, 20, teams=True, open_discards=False)])
def test_unseen_cards_change_no_seeded_bots_move(name, rules):
    for seed in range(5):
        game = play_on(Game(rules, seed), seed, 15 * seed)
        seat = game.current_seat
        twin = twin_of(game, seat, seed)
        assert twin.deck != game.deck
        moves = [make_bot(name, seed).choose(world.view(seat)) for world in (game, twin)]
        assert moves[0] == moves[1]


def test_only_the_drawer_is_told_the_cards():
    game = play_on(Game(Rules(4, teams=True), 3), moves=200)
    for seat in [None, *range(4)]:
        draws = [event for event in game.view(seat).events if event.type == "draw"]
        assert {event.seat for event in draws} == {0, 1, 2, 3}
        assert all((event.cards is not None) == (event.seat == seat) for event in draws)


def test_threads_looking_at_once_each_get_their_own_seats_view():
    def fresh():
        return play_on(Game(Rules(4), 5), moves=60)

    expected = [fresh().view(seat) for seat in range(4)]
    games = [fresh() for _ in range(20)]

    def look(seat):
        return all(game.view(seat) == expected[seat] for game in games for _ in range(10))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(look, range(4)))
    finally:
        sys.setswitchinterval(usual)


def test_an_unseeded_game_takes_each_shuffle_afresh():
    game = play_on(Game(Rules(4), 1), eagerness=1)
    index = next(i for i in range(game.move_count) if game.shuffle_of(i))
    unseeded = Game(game.rules, dealer=game.dealer, deck=game.deck)
    for move in game.moves[:index]:
        unseeded.play(move)
    orders = set()
    for _ in range(5):
        twin = unseeded.copy()
        twin.play(game.moves[index])
        orders.add(twin.shuffles[0])
    assert len(orders) == 5
    assert len({Game().deck for _ in range(5)}) == 5
