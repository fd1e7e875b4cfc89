import pytest

from skipbo import BadRules, Rules


def test_the_usual_stock_depends_on_the_players():
    assert [Rules(players).stock[0] for players in range(2, 7)] == [30, 30, 30, 20, 20]
    assert Rules(3, 10) == Rules(3, [10, 10, 10])


def test_partners_sit_opposite():
    rules = Rules(6, teams=True)
    assert [rules.partner_of(seat) for seat in range(6)] == [3, 4, 5, 0, 1, 2]
    assert [rules.side_of(seat) for seat in range(6)] == [0, 1, 2, 0, 1, 2]
    assert list(rules.seats_of(1)) == [1, 4]
    assert Rules(4).partner_of(0) is None


def test_rules_survive_json():
    rules = Rules(4, [1, 50, 9, 9], teams=True, discard_wilds=False, open_discards=False, target=9)
    assert Rules.from_json(rules.to_json()) == rules
    assert Rules.from_json({}) == Rules()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 1}, "2 to 6 can play"),
        ({"players": 7}, "2 to 6 can play"),
        ({"players": "2"}, "2 to 6 can play"),
        ({"stock": 0}, "1 to 50 cards"),
        ({"stock": 51}, "1 to 50 cards"),
        ({"stock": True}, "1 to 50 cards"),
        ({"stock": [5]}, "need 2 stock sizes"),
        ({"players": 3, "stock": 41}, "120 cards together"),
        ({"players": 5, "teams": True}, "4 or 6"),
        ({"open_discards": "no"}, "true or false"),
        ({"target": 0}, "the target"),
        ({"jokers": 2}, "no option 'jokers'"),
        ([], "JSON object"),
    ],
)
def test_options_that_make_no_game_are_refused(options, reason):
    with pytest.raises(BadRules, match=reason):
        Rules.from_json(options)
