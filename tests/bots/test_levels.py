"""What the levels do in positions where any good player knows the answer."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skipbo import Game, Rules
from skipbo.bots import LEVELS, make_bot
from tests.bots.situations import can_force_a_win, endgame, play_turn, situation
from tests.games import any_rules, positions, seeded, seeds

STRONG = ("hard", "master")


@pytest.mark.parametrize(("left", "depth", "tries"), [(1, 3, 60), (1, 12, 60), (2, 3, 400)])
def test_no_level_overlooks_a_forced_win(left, depth, tries):
    views = [endgame(seed, left, depth) for seed in range(tries)]
    sure = [view for view in views if can_force_a_win(view)]
    assert 5 <= len(sure) < tries
    for seed, view in enumerate(sure):
        for level in LEVELS:
            game, moves = play_turn(make_bot(level, seed), view, seed)
            assert game.result and game.result.winner == 0, (level, view, moves)


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_through_both_partners_piles_is_found(level):
    stocks = [(12, 1), (5, 9), (6, 1), (5, 9)]
    own, partners = [[11, 9, 7, 4], [2]], [[10, 8, 5, 3, 1]]
    view = situation([12] * 5, [0] * 4, stocks, own, partners, teams=True)
    game, _ = play_turn(make_bot(level, 1), view)
    assert game.result.winner == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_short_way_to_the_stock_card_is_taken(level):
    view = situation([3, 9, 9, 11, 12], [2, 6, 0, 0], [(5, 20), (10, 20)], [[8, 4]])
    for seed in range(5):
        assert play_turn(make_bot(level, seed), view)[1][:3] == ["h3-b1", "d1-b1", "s-b1"]


@pytest.mark.parametrize("level", STRONG)
def test_the_next_players_last_card_is_blocked(level):
    view = situation([7, 8, 2, 2, 11], [6, 0, 0, 0], [(4, 3), (7, 1)])
    game, _ = play_turn(make_bot(level, 1), view)
    assert len(game.view(0).building[0]) > 6


@pytest.mark.parametrize("level", STRONG)
def test_the_next_player_is_not_helped_to_their_card(level):
    view = situation([5, 6, 10, 10, 12], [4, 0, 0, 0], [(3, 15), (7, 15)])
    assert len(play_turn(make_bot(level, 1), view)[1]) == 1


@pytest.mark.parametrize("level", STRONG)
def test_a_partners_stock_card_is_played(level):
    stocks = [(11, 10), (9, 10), (3, 10), (9, 10)]
    view = situation([1, 2, 6, 6, 7], [0] * 4, stocks, teams=True)
    assert "ps-b1" in play_turn(make_bot(level, 1), view)[1]


@pytest.mark.parametrize("level", LEVELS)
def test_a_wild_is_kept_until_it_is_of_use(level):
    view = situation([0, 5, 5, 8, 12], [0] * 4, [(10, 20), (11, 20)])
    for seed in range(10):
        _, moves = play_turn(make_bot(level, seed), view)
        assert not any(move.startswith("hW") for move in moves)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_weak_level_never_ends_its_turn_with_a_stock_card_that_fits(level):
    for seed in range(10):
        game, bot = Game(Rules(2 + seed % 3, 12), seed), make_bot(level, seed)
        while game.result is None:
            move = bot.choose(game.view(game.current_seat))
            if "-b" not in move:
                assert not any(legal.startswith("s-") for legal in game.legal_moves())
            game.play(move)


@seeded(40)
@given(any_rules(), seeds, st.sampled_from(LEVELS[:3]))
def test_a_level_plays_any_round_to_its_end(rules, seed, level):
    game, bot = Game(rules, seed), make_bot(level, seed)
    while game.result is None:
        game.play(bot.choose(game.view(game.current_seat)))
    assert game.move_count >= min(rules.stock)


@seeded(40)
@given(positions(), seeds)
def test_master_has_a_legal_move_in_any_position(game, seed):
    if game.result is None:
        assert make_bot("master", seed).choose(game.view(game.current_seat)) in game.legal_moves()


def test_a_plan_is_dropped_when_the_game_goes_another_way():
    view = situation([1, 2, 3, 9, 9], [0] * 4, [(4, 1), (10, 20)])
    game, bot = Game.from_view(view, 1), make_bot("hard", 1)
    assert bot.choose(view) == bot.choose(view) == "h1-b1"
    game.play("h1-b3")
    assert bot.choose(game.view(0)) == "h2-b3"


def test_a_seeded_bot_plays_the_same_on_any_thread_after_any_game():
    def moves_of(seed):
        game, bot = Game(Rules(stock=3), seed), make_bot("master", seed)
        while game.result is None:
            game.play(bot.choose(game.view(game.current_seat)))
        return game.moves

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(moves_of, [2, 1, 0])) == [moves_of(seed) for seed in range(3)][::-1]


@pytest.mark.parametrize("level", LEVELS)
def test_at_a_large_table_a_wild_is_played_rather_than_a_pass(level):
    view = situation([], [0] * 4, [(8, 20), (4, 20), (11, 20), (4, 20)], [[5, 7, 0]])
    assert make_bot(level, 1).choose(view) == "d1-b1"
