"""The kernel against the records with known answers, and against the naive reference."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skipbo import Game, IllegalMove, Record, Rules
from skipbo.moves import MOVES
from tests.games import ANSWERS, CASES, EAGERNESS, case, pick, seeded, seeds, stocks
from tests.reference import DECK, Reference

SEATINGS = [(2, False), (3, False), (4, False), (4, True), (5, False), (6, False), (6, True)]
GOOD = {a["case"]: a["legal_move_counts"] for a in ANSWERS if "legal_move_counts" in a}
LONGEST_ROUND = 20_000


def assert_same_view(game, reference, seat):
    view = game.view(seat).to_json(events_from=LONGEST_ROUND * 5)
    for player in view["players"]:
        del player["heights_left"]
    expected = reference.view(seat)
    assert {key: view[key] for key in expected} == expected
    assert (view["shuffles"], view["result"]) == (reference.shuffles, reference.result)
    if not reference.result:
        assert (view["current_seat"], view["passes"]) == (reference.turn, reference.passes)


def play_both(rules, seed, eagerness):
    """One round in step. The reference shuffles, and the kernel is given its orders."""
    chance, orders = random.Random(seed), []

    def shuffle(cards):
        orders.append(chance.sample(cards, len(cards)))
        return orders[-1]

    dealer, deck = chance.randrange(rules.players), chance.sample(DECK, len(DECK))
    game, reference = Game(rules, dealer=dealer, deck=deck), Reference(rules, dealer, deck, shuffle)
    onlookers = itertools.cycle([None, *range(rules.players)])
    while not reference.result:
        assert game.move_count < LONGEST_ROUND
        legal = reference.legal_moves()
        assert sorted(game.legal_moves()) == sorted(legal)
        if (wrong := chance.choice(MOVES)) not in legal:
            with pytest.raises(IllegalMove):
                game.play(wrong)
        move, before = pick(legal, chance, eagerness), len(orders)
        reference.play(move)
        game.play(move, shuffle=orders[-1] if len(orders) > before else None)
        assert_same_view(game, reference, reference.turn)
        assert_same_view(game, reference, next(onlookers))
        assert reference.all_cards() == DECK
    assert game.legal_moves() == []
    assert game.shuffles == list(map(tuple, orders))
    return game


@pytest.mark.parametrize("open_discards", [True, False])
@pytest.mark.parametrize("discard_wilds", [True, False])
@pytest.mark.parametrize(("players", "teams"), SEATINGS)
@seeded(5)
@given(data=st.data(), seed=seeds, eagerness=st.sampled_from(EAGERNESS))
def test_games_agree_move_by_move(
    players, teams, discard_wilds, open_discards, data, seed, eagerness
):
    options = {"teams": teams, "discard_wilds": discard_wilds, "open_discards": open_discards}
    play_both(Rules(players, data.draw(stocks(players)), **options), seed, eagerness)


def test_they_agree_on_every_kind_of_event_and_ending():
    events, endings = Counter(), set()
    for seed, eagerness in itertools.product(range(4), EAGERNESS):
        game = play_both(Rules(6, open_discards=False), seed, eagerness)
        events.update(event.type for event in game.view(None).events)
        endings.add((game.result.blocked, game.result.winner is None))
    kinds = "draw play discard pass complete flip uncover sweep shuffle"
    assert set(events) == set(kinds.split())
    assert endings == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize("name", GOOD)
def test_cases_give_their_known_answers(name):
    rules = Record.read(CASES / f"{name}.json").rules
    for written, counts in zip(case(name)["rounds"], GOOD[name], strict=True):
        orders = iter(written["shuffles"])
        reference = Reference(
            rules, written["dealer"], written["deck"], lambda _, o=orders: next(o)
        )
        game = Game(rules, dealer=written["dealer"], deck=written["deck"])
        for move, count in zip(written["moves"], counts, strict=True):
            assert len(game.legal_moves()) == len(reference.legal_moves()) == count
            game.play(move, shuffle=next(iter(written["shuffles"][len(game.shuffles) :]), None))
            reference.play(move)
            assert_same_view(game, reference, reference.turn)
        assert game.result.to_json() == written["result"]
