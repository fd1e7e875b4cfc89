import pytest

from skipbo import BadCards, IllegalMove, Match, Result, Rules
from skipbo.result import match_winner
from tests.games import play_on


def finish(match):
    while play_on(match.game) and not match.over:
        match.next_round()
    return match


@pytest.mark.parametrize("rules", [Rules(3, 5, target=200), Rules(4, 3, teams=True, target=150)])
def test_rounds_go_on_until_a_side_has_the_target(rules):
    match = finish(Match(rules, 1))
    first = match.rounds[0].dealer
    assert len(match.rounds) > 2
    assert [game.dealer for game in match.rounds] == [
        (first + number) % rules.players for number in range(len(match.rounds))
    ]
    assert len({game.deck for game in match.rounds}) == len(match.rounds)
    points = zip(*(result.points for result in match.results), strict=True)
    assert match.totals == tuple(map(sum, points)) == match.game.view(0).totals
    assert match.totals[match.winner] >= rules.target > max(match.rounds[-2].totals)
    with pytest.raises(IllegalMove, match="the match is over"):
        match.next_round()


def test_with_no_target_it_is_one_round():
    match = Match(Rules(2, 5), 1)
    assert (match.over, match.winner) == (False, None)
    with pytest.raises(IllegalMove, match="not over yet"):
        match.next_round()
    assert len(finish(match).rounds) == 1
    assert match.winner == match.game.result.winner


def test_a_refused_deck_does_not_change_the_next_deal():
    match, twin = (Match(Rules(2, 3, target=500), 1) for _ in range(2))
    play_on(match.game), play_on(twin.game)
    with pytest.raises(BadCards):
        match.next_round(deck=[1])
    assert match.next_round().deck == twin.next_round().deck


@pytest.mark.parametrize(
    ("left", "result"),
    [
        ([0, 7], Result(0, False, (60, 0))),
        ([30, 0, 2], Result(1, False, (0, 185, 0))),
        ([9, 4, 6], Result(1, True, (0, 35, 0))),
        ([4, 9, 4], Result(None, True, (0, 0, 0))),
        ([9, 9, 4], Result(2, True, (0, 0, 50))),
    ],
)
def test_a_round_is_scored_from_the_cards_left(left, result):
    assert Result.from_cards_left(left) == result


@pytest.mark.parametrize("left", [[0, 0], [-1, 3], [0, 121], [0, 2.5], [0, True]])
def test_impossible_cards_left_are_refused(left):
    with pytest.raises(BadCards):
        Result.from_cards_left(left)


def test_exactly_the_target_wins():
    assert match_winner([495, 30], 500) is None
    assert match_winner([495, 500], 500) == 1
