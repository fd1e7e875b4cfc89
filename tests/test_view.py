import copy
import json
import random

import pytest
from hypothesis import given

from skipbo import BadCards, Event, Game, Refusal, Rules, View
from skipbo.bots import make_bot
from tests.games import play, play_on, positions, seeded, seeds, stacked
from tests.reference import DECK

SMALLEST = {
    "seat": 0,
    "hand": [7, 0, 3],
    "building": [[], [1, 0, 3], [], [1]],
    "completed": [],
    "draw_count": 57,
    "players": [
        {"stock_top": 5, "stock_count": 30, "hand_count": 3, "discards": [[9, 8], [], [], []]},
        {"stock_top": 0, "stock_count": 28, "hand_count": 4, "discards": [[12], [], [4], []]},
    ],
}
JUNK = [None, True, -1, 0, 1, 5, 12, 13, 14, 120, 162, 255, 256, 2**70, 1.0, "", "7", {}, []]
JUNK += [[None], [None, 3], [3, None], [255], [0] * 19, [1] * 300, [[]], [[]] * 5]


@seeded(40)
@given(positions())
def test_a_view_survives_json_and_knows_its_moves(game):
    for seat in [None, *range(game.rules.players)]:
        view = game.view(seat)
        assert View.from_json(json.loads(json.dumps(view.to_json()))) == view
        assert view.legal_moves() == (game.legal_moves() if seat == game.current_seat else [])


@seeded(60)
@given(positions(), seeds)
def test_a_world_made_from_a_view_gives_that_view_and_plays_on(game, seed):
    for seat in (None, game.current_seat, (game.current_seat + 1) % game.rules.players):
        view = game.view(seat)
        world = Game.from_view(view, seed)
        assert world.view(seat) == view
        assert seat != game.current_seat or world.legal_moves() == game.legal_moves()
    end = play_on(world, seed).view(0)
    assert end.result is not None
    piles = [end.completed, *end.building, *(pile for p in end.players for pile in p.discards)]
    counts = [player.stock_count + player.hand_count for player in end.players]
    assert sum(map(len, piles)) + sum(counts) + end.draw_count == len(DECK)


def test_worlds_follow_their_seed_and_hold_only_unseen_cards():
    game = stacked([[5] * 12, [6] * 12], [0] * 5)
    view = play(game, "hW-d1").view(0)
    hands = [Game.from_view(view, seed).view(1).hand for seed in range(200)]
    assert hands[7] == Game.from_view(view, 7).view(1).hand
    assert len(set(hands)) > 150
    assert {card for hand in hands for card in hand} == set(range(13))
    # Three 3s in the hand and nine among the discards leave none for anybody else.
    threes = copy.deepcopy(SMALLEST) | {"hand": [3] * 3, "building": [[]] * 4}
    threes["players"][0]["discards"][1] = [3] * 9
    worlds = [Game.from_view(View.from_json(threes), seed) for seed in range(50)]
    assert not any(3 in world.view(1).hand for world in worlds)


def test_the_smallest_view_is_enough_to_choose_from():
    view = View.from_json(SMALLEST)
    assert view.hand == (0, 3, 7)
    assert {move for move in view.legal_moves() if not move.ends_turn} == {
        f"hW-b{pile}" for pile in "1234"
    }


def test_events_tell_a_turn():
    game = stacked([[2, 9], [7, 7]], [1, 0, 5, 5, 8, 3, 3, 4, 4, 6], open_discards=False)
    play(game, "h1-b1 s-b1 hW-b1 h5-d2")
    assert game.view(0).events == (
        Event("draw", 0, count=5, cards=(0, 1, 5, 5, 8)),
        Event("play", 0, "h1-b1", card=1, number=1),
        Event("play", 0, "s-b1", card=2, number=2),
        Event("flip", 0, card=9),
        Event("play", 0, "hW-b1", card=0, number=3),
        Event("discard", 0, "h5-d2", card=5),
        Event("draw", 1, count=5),
    )
    assert game.view(0).to_json(events_from=6)["events"] == [
        {"type": "draw", "seat": 1, "count": 5}
    ]
    assert game.view(1).players[0].heights_left == (3, 0, 0, 0)


@seeded(30)
@given(positions())
def test_events_account_for_the_hand_and_the_draw_pile(game):
    view, hand = game.view(0), []
    pile = len(DECK) - sum(game.rules.stock)
    for event in view.events:
        if event.type == "shuffle":
            assert pile == 0
            pile = event.count
        elif event.type == "draw":
            pile -= event.count
            hand += event.cards or ()
        elif event.seat == 0 and event.move and event.move.startswith("h"):
            hand.remove(event.card)
    assert (tuple(sorted(hand)), pile) == (view.hand, view.draw_count)


def changed(data, path, value):
    data = place = copy.deepcopy(data)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return data


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["seat"], 2),
        (["seat"], -1),
        (["seat"], 0.0),
        (["hand"], [1, 2]),
        (["hand"], [1, 2, 13]),
        (["hand"], [1, 2, 255]),
        (["building"], [[], [], []]),
        (["building", 0], [2]),
        (["building", 0], list(range(1, 13))),
        (["completed"], [7] * 12),
        (["completed"], [0] * 16),
        (["draw_count"], 100),
        (["draw_count"], -1),
        (["passes"], 2),
        (["shuffles"], 11),
        (["current_seat"], 2),
        (["rules"], {"players": 3}),
        (["players", 1, "hand_count"], 6),
        (["players", 1, "stock_top"], None),
        (["players", 1, "stock_top"], 14),
        (["players", 1, "stock_count"], 0),
        (["players", 1, "discards"], [[]] * 5),
        (["players", 1, "discards", 0], [3, None]),
        (["players", 1, "discards", 0], [3, None, 3]),
        (["players", 1, "heights_left"], [0, 0, 0, 255]),
    ],
)
def test_an_impossible_view_is_refused(path, value):
    with pytest.raises(BadCards):
        Game.from_view(View.from_json(changed(SMALLEST, path, value)), 0)


def paths_in(data, path=()):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield (*path, key)
        if isinstance(data[key], dict | list):
            yield from paths_in(data[key], (*path, key))


def try_damaged_views(bot_names, tries=1500):
    """Each is refused, or is a position that can be played. Returns how many could be played."""
    game = play_on(Game(Rules(4, 20, teams=True, open_discards=False), 1), moves=60)
    whole = game.view(game.current_seat).to_json(events_from=1000)
    chance, paths, played = random.Random(0), list(paths_in(whole)), 0
    for _ in range(tries):
        try:
            view = View.from_json(changed(whole, chance.choice(paths), chance.choice(JUNK)))
            move = make_bot(chance.choice(bot_names), 0).choose(view)
            world = Game.from_view(view, 0)
        except Refusal:
            continue
        world.play(move)
        played += play_on(world).result is not None
    return played


def test_a_damaged_view_is_refused_or_playable():
    assert 50 < try_damaged_views(["greedy"]) < 750


@pytest.mark.parametrize("data", [None, [], "view", {}, SMALLEST | {"players": None}])
def test_what_is_no_view_is_refused(data):
    with pytest.raises(BadCards):
        View.from_json(data)
