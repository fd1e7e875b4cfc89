import json
from statistics import fmean, stdev

import pytest

from skipbo import Game, Record, Rules, coach
from skipbo.coach.decisions import Decision, Reveal, walk
from skipbo.coach.reviewing import SCREENING
from skipbo.coach.search.calls import luck_of, verdict_on
from tests.coach.rounds import between, one_card_from_winning, reviewed, rival_one_card_from_winning
from tests.games import case, play, play_on, stacked


def test_a_win_passed_up_is_found():
    found = reviewed(play(one_card_from_winning(), "h1-b1 h2-b1 h11-d1"))
    [mistake] = found.mistakes
    assert (mistake.seat, mistake.at, mistake.turn) == (0, 0, 1)
    assert mistake.played.reason.said() == "This passed up a sure win."
    assert (mistake.better.cards, mistake.better.chance) == ((1, 2, 3), 1)
    assert found.seats[0].accuracy < 100


def test_setting_up_the_last_card_is_found_and_holding_back_is_not():
    careless = reviewed(play(rival_one_card_from_winning(), "h3-b1 h12-d1 d1-b1 s-b1"))
    [worst] = [mistake for mistake in careless.mistakes if mistake.at == 4]
    assert (worst.seat, worst.turn) == (0, 3)
    assert "open way to their last stock card" in worst.played.reason.said()
    assert "h3-b1" not in worst.better.moves
    assert worst.cost > 2 * worst.error
    careful = reviewed(play(rival_one_card_from_winning(), "h12-d1"))
    assert 4 not in [mistake.at for mistake in careful.mistakes]
    assert careful.seats[0].accuracy > careless.seats[0].accuracy


def test_the_same_plays_in_another_order_or_on_other_piles_get_the_same_verdict():
    def judged(order):
        found = reviewed(play(stacked([[4, 9], [8, 8]], [1, 0, 2, 1, 11]), order))
        return found.seats[0].accuracy, len(found.mistakes)

    one = judged("h1-b1 h2-b1 hW-b1 h1-b2 s-b1")
    assert judged("h1-b4 h1-b2 h2-b2 hW-b2 s-b2") == pytest.approx(one, abs=0.1)


def test_a_harmless_reordering_of_the_best_line_costs_nothing():
    game, reordered = between("hard", "hard", stock=15), 0
    for step in walk(game):
        best = verdict_on(step.seen, (), SCREENING).best if isinstance(step, Decision) else ()
        for at in range(len(best) - 2):
            one, other = best[at : at + 2]
            if one.source != other.source and one.target != other.target:
                line = (*best[:at], other, one, *best[at + 2 :])
                play(game.at(step.at), " ".join(line))
                assert verdict_on(step.seen, line, SCREENING).cost == 0
                reordered += 1
    assert reordered >= 3


def test_a_decision_is_judged_by_what_the_player_could_see():
    def judged(below, theirs):
        game = stacked([[3, below, 6], [8, below, 5]], [1, 2, 9, 10, 11, *theirs])
        found = reviewed(play(game, "h1-b1 h2-b1 h9-d1"))
        return found.mistakes, found.seats[0].accuracy

    assert judged(4, [0, 0, 0, 0, 0]) == judged(12, [7, 7, 7, 12, 12])
    assert judged(4, [0, 0, 0, 0, 0])[0]


def test_a_forced_move_does_not_count():
    found = reviewed(play(stacked([[3], [8]], [9] * 5 + [5, 6, 7, 11, 12]), "h9-d3 h12-d1"))
    assert [seat.decisions for seat in found.seats] == [0, 1]
    assert found.seats[0].accuracy == 100


def test_decisions_hold_every_move_and_each_shown_card_is_a_reveal():
    game = Record.from_json(case("four-players-passes")).replay().game
    steps = list(walk(game))
    assert [m for step in steps if isinstance(step, Decision) for m in step.line] == game.moves
    shows = [
        at + 1
        for at in range(game.move_count)
        if any(event.type in ("draw", "flip") for event in game.events_of(at))
    ]
    assert [step.at for step in steps if isinstance(step, Reveal)] == [0, *shows]


def test_good_cards_are_good_luck():
    def stock_luck(card):
        game = stacked([[1, card] + [6] * 8, [8] * 10], [11, 11, 12, 12, 10])
        return reviewed(play(game, "s-b1")).seats[0].stock_luck

    def draw_luck(cards):
        game = stacked([[9] * 10, [4] * 10], [11, 11, 12, 12, 10, *cards])
        return reviewed(play(game, "h12-d1")).seats[1].draw_luck

    assert stock_luck(0) > 0 > stock_luck(7)
    assert draw_luck([1, 2, 3, 0, 0]) > 0 > draw_luck([8, 8, 10, 11, 12])


@pytest.mark.parametrize("rules", [Rules(), Rules(4)], ids=["two", "four, with shuffles"])
def test_luck_averages_zero_even_for_careless_players(rules):
    luck = {True: [], False: []}
    for seed in range(20):
        for step in walk(play_on(Game(rules, seed), seed, moves=300, eagerness=1.0)):
            if isinstance(step, Reveal):
                _, _, from_stock, before, move, after, reshuffled = step
                luck[from_stock].append(
                    luck_of(before, move, after, reshuffled=reshuffled, samples=2)
                )
    for figures in luck.values():
        assert abs(fmean(figures)) < 4 * stdev(figures) / len(figures) ** 0.5 < 0.3


def test_the_stronger_player_is_the_more_accurate():
    game = between("greedy", "hard", stock=12)
    found = reviewed(game)
    assert found.seats[0].accuracy + 10 < found.seats[1].accuracy
    assert found.sides[1].play == -found.sides[0].play > 0
    assert found.mistakes[0].seat == 0
    assert list(found.chances[game.move_count]) == [side == game.result.winner for side in (0, 1)]
    for mistake in found.mistakes:
        assert mistake.cost > mistake.error
        assert list(mistake.played.moves) == game.moves[mistake.at :][: len(mistake.played.moves)]
        play(game.at(mistake.at), " ".join(mistake.better.moves))


KINDS = {
    "blocked": lambda: Record.from_json(case("blocked-tie")),
    "teams": lambda: Record.from_game(between(*["easy"] * 4, stock=1, teams=True)),
    "hidden": lambda: Record.from_game(
        between(*["easy"] * 3, stock=2, open_discards=False, discard_wilds=False)
    ),
    "unplayed": lambda: Record.from_game(Game(seed=1)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_records_of_every_kind_are_reviewed(kind):
    record, progress = KINDS[kind](), []
    found = json.loads(json.dumps(coach.review(record, progress.append).to_json(), allow_nan=False))
    assert progress == sorted(progress)
    assert len(found["seats"]) == record.rules.players
    assert all(0 <= seat["accuracy"] <= 100 for seat in found["seats"])
    assert sum(side["luck"] for side in found["sides"]) == pytest.approx(0, abs=0.05)
    for point in found["rounds"][0]["chances"]:
        assert len(point["sides"]) == record.rules.sides
        assert sum(point["sides"]) == pytest.approx(1, abs=0.01)
