import copy
import pickle
from collections import Counter

import pytest
from hypothesis import given

from skipbo import BadCards, BadRules, Game, IllegalMove, Refusal, Result, Rules, UnreadableMove
from skipbo.moves import MOVES
from tests.games import all_of, play, play_on, positions, seeded, seeds, stacked
from tests.reference import DECK

HIGH = [[12, 12], [11, 11]]  # stocks that stay where they are


def first_shuffle(game):
    return next(index for index in range(game.move_count) if game.shuffle_of(index))


def test_playing_all_five_cards_draws_five_more_at_once():
    game = play(stacked(HIGH, [1, 2, 3, 4, 5, 6, 7, 8, 9, 9]), "h1-b1 h2-b1 h3-b1 h4-b1 h5-b1")
    assert (game.current_seat, game.view(0).hand) == (0, (6, 7, 8, 9, 9))


def test_discarding_the_last_card_draws_nothing_until_the_next_turn():
    game = play(stacked(HIGH, [1, 2, 3, 4, 9, *[7] * 5]), "h1-b1 h2-b1 h3-b1 h4-b1 h9-d1")
    assert (game.current_seat, game.view(0).hand) == (1, ())
    assert len(play(game, "h7-d1").view(0).hand) == 5


def test_an_empty_hand_with_nothing_to_draw_may_pass():
    game = Game(Rules(4), 1)
    while game.view(game.current_seat).hand:
        assert "pass" not in game.legal_moves()
        game.play(game.legal_moves()[-1])
    assert game.view(None).draw_count == 0
    assert [move for move in game.legal_moves() if move.ends_turn] == ["pass"]


def test_two_wilds_ask_for_a_three():
    game = play(stacked(HIGH, [0, 0, 1, 2, 3]), "hW-b1 hW-b1")
    assert [move for move in game.legal_moves() if move.target == "b1"] == ["h3-b1"]


def test_a_wild_discarded_onto_a_six_is_still_wild():
    game = play(stacked(HIGH, [6, 0, 9, 9, 9, *[8] * 7]), "h6-d1 h8-d1 hW-d1 h8-d1 d1-b3")
    assert game.view(0).building[2] == (0,)
    assert game.view(0).players[0].discards[0] == (6,)


def test_wilds_of_a_completed_pile_are_shuffled_back_as_wilds():
    game = stacked([[12] * 10, [11] * 10], [0] * 12 + [5] * 3)
    assert play(game, "hW-b1 " * 12).view(0).completed == (0,) * 12
    while not game.shuffles:
        game.play(game.legal_moves()[-1])
    assert game.shuffles == [(0,) * 12]


def test_one_of_two_equal_cards_leaves_the_hand():
    game = stacked(HIGH, [7, 7, 8, 9, 9])
    assert game.legal_moves().count("h7-d1") == 1
    assert play(game, "h7-d1").view(0).hand == (7, 8, 9, 9)


def test_the_last_stock_card_wins_at_once():
    game = play(stacked([[1], [9, 9, 9]], [5] * 5), "s-b1")
    assert game.result == Result(winner=0, blocked=False, points=(40, 0))
    assert game.legal_moves() == []
    with pytest.raises(IllegalMove, match="the round is over"):
        game.play("h5-d1")


def test_a_team_needs_both_stocks_and_may_play_either():
    game = play(stacked([[1], [9], [2], [9, 9]], [5] * 5, teams=True), "s-b1")
    assert game.result is None
    with pytest.raises(IllegalMove, match="that stock is empty"):
        game.play("s-b1")
    assert play(game, "ps-b1").result == Result(0, False, (40, 0))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("h7-b2", "building pile 2 needs a 1"),
        ("s-b1", "building pile 1 needs a 2"),
        ("h4-b1", "there is no 4 in your hand"),
        ("d3-b1", "discard pile 3 is empty"),
        ("ps-b1", "you have no partner in this game"),
        ("hW-d1", "wilds cannot be discarded in this game"),
        ("pass", "you can only pass with an empty hand"),
        ("s-d1", "a stock card cannot be discarded"),
        ("d1-d2", "cards cannot move between discard piles"),
    ],
)
def test_an_illegal_move_is_explained(move, reason):
    game = play(stacked(HIGH, [1, 7, 7, 0, 9], discard_wilds=False), "h1-b1")
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == reason
    assert str(pickle.loads(pickle.dumps(refusal.value))) == reason


@seeded(25)
@given(positions())
def test_refusals_change_nothing(game):
    twin, legal = game.copy(), game.legal_moves()
    for move in [*(move for move in MOVES if move not in legal), "", "h13-b1", None, 7, []]:
        with pytest.raises((IllegalMove, UnreadableMove)):
            game.play(move)
    assert all_of(game) == all_of(twin)
    assert all_of(play_on(game)) == all_of(play_on(twin))


def test_a_wrong_shuffle_changes_nothing():
    played = play_on(Game(Rules(4), 1), eagerness=1)
    index = first_shuffle(played)
    game, order = played.at(index), played.shuffle_of(index)
    for wrong in (order[1:], (*order, 1), (13, *order[1:]), ["x"], 5):
        with pytest.raises(BadCards, match="must hold exactly"):
            game.play(played.moves[index], shuffle=wrong)
        assert all_of(game) == all_of(played.at(index))
    game.play(played.moves[index], shuffle=order)
    assert all_of(game) == all_of(played.at(index + 1))


@pytest.mark.parametrize(
    "setting",
    [
        {"deck": DECK[1:]},
        {"deck": [1, *DECK[1:]]},
        {"deck": [300] * 162},
        {"dealer": 2},
        {"dealer": -1},
        {"totals": [0]},
        {"totals": [0, "5"]},
    ],
)
def test_a_bad_deal_is_refused(setting):
    with pytest.raises(Refusal):
        Game(**setting)


@pytest.mark.parametrize("seat", [-1, 2, True, "0"])
def test_only_a_seat_at_the_table_has_a_view(seat):
    with pytest.raises(BadRules, match="seats here are 0 to 1"):
        Game().view(seat)


def test_a_seed_fixes_the_whole_round():
    first, again, other = (play_on(Game(Rules(4), seed)) for seed in (1, 1, 2))
    assert first.shuffles
    assert all_of(first) == all_of(again)
    assert first.deck != other.deck


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
@seeded(8)
@given(positions(), seeds)
def test_a_copy_is_independent_and_shuffles_alike(clone, game, seed):
    before, twin = all_of(game), clone(game)
    assert all_of(twin) == before
    play_on(twin, seed)
    assert all_of(game) == before
    assert all_of(play_on(game, seed)) == all_of(twin)


@seeded(20)
@given(positions(), seeds)
def test_going_back_gives_the_earlier_position(game, seed):
    before, count = all_of(game), game.move_count
    assert all_of(play_on(game, seed).at(count)) == before


def test_undo_takes_back_plays_to_the_start_of_the_turn():
    game = stacked(HIGH, [1, 2, 3, 9, 9])
    before = all_of(game)
    play(game, "h1-b1 h2-b1")
    game.undo()
    game.undo()
    assert all_of(game) == before
    assert not game.can_undo


@pytest.mark.parametrize(
    ("stocks", "moves"),
    [
        ([[1, 5], [9]], "s-b1"),
        ([[1], [9]], "s-b1"),
        (HIGH, "h1-d1"),
        (HIGH, "h1-b1 h2-b1 h3-b1 h4-b1 h5-b1"),
    ],
    ids=["flip", "win", "discard", "draw"],
)
def test_undo_stops_where_a_card_was_shown(stocks, moves):
    game = play(stacked(stocks, [1, 2, 3, 4, 5]), moves)
    before = all_of(game)
    with pytest.raises(IllegalMove, match="taken back"):
        game.undo()
    assert all_of(game) == before


@pytest.mark.parametrize("open_discards", [True, False])
def test_uncovering_a_discard_is_final_only_if_it_was_hidden(open_discards):
    game = stacked(HIGH, [6, 1, 9, 9, 9, *[8] * 7], open_discards=open_discards)
    assert play(game, "h6-d1 h8-d1 h1-d1 h8-d1 d1-b1").can_undo == open_discards


def test_a_world_made_from_a_view_has_no_past():
    world = play(Game.from_view(stacked(HIGH, [1, 2, 3, 4, 5]).view(0), 0), "h1-b1")
    assert not world.can_undo
    with pytest.raises(IllegalMove, match="cannot go back"):
        world.at(0)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_highest_card_deals(players):
    dealers, ties, wilds = Counter(), 0, 0
    for seed in range(60 * players):
        game = Game(Rules(players), seed)
        wilds += any(card == 0 for _, card in game.dealer_draw)
        draws, drawing = iter(game.dealer_draw), list(range(players))
        while len(drawing) > 1:
            cards = {}
            for seat in drawing:
                while not cards.get(seat):
                    drawer, cards[seat] = next(draws)
                    assert drawer == seat
            drawing = [seat for seat in drawing if cards[seat] == max(cards.values())]
            ties += len(drawing) > 1
        assert (drawing, list(draws)) == ([game.dealer], [])
        assert game.current_seat == (game.dealer + 1) % players
        assert sorted(game.deck) == DECK
        dealers[game.dealer] += 1
    assert ties and wilds
    assert all(35 < dealers[seat] < 85 for seat in range(players))


def test_every_place_in_the_deck_gets_its_share_of_wilds():
    decks = [Game(seed=seed, dealer=0).deck for seed in range(1800)]
    # 200 are expected in each place, give or take 13.
    assert all(140 < place.count(0) < 260 for place in zip(*decks, strict=True))
