"""The intervals, against games whose true win rate is known."""

import numpy as np
import pytest

from skipbo import Rules
from skipbo.arena.contest import Contest, Played
from skipbo.arena.standings import Standings

CONTESTS = {sides: Contest(("greedy",) * sides, Rules(sides)) for sides in (2, 3)}


def standings_of(*batches, sides=2):
    standings = Standings(CONTESTS[sides])
    for winners in batches:
        standings.add(Played(np.array(winners, np.int8), 0, 0, [0] * sides, [0] * sides))
    return standings


def test_deals_that_go_one_way_count_as_one_game_each():
    # Wilson's interval for 60 wins in 100, not for 120 in 200.
    interval = standings_of([0, 0] * 60 + [1, 1] * 40).interval(0)
    assert interval == pytest.approx((0.5020, 0.6906), abs=1e-4)


def test_deals_that_the_cards_decide_say_the_bots_are_equal():
    low, high = standings_of([0, 1] * 100).interval(0)
    assert 0.47 < low < 0.5 < high < 0.53


def test_a_clean_sweep_of_few_deals_is_not_certainty():
    assert standings_of([0] * 10).interval(0) == pytest.approx((0.5655, 1), abs=1e-4)
    assert standings_of().interval(0) == (0, 1)


def test_batches_may_end_within_a_deal():
    winners = np.random.default_rng(1).integers(-1, 3, 100)
    whole = standings_of(winners, sides=3)
    assert standings_of(*np.split(winners, [1, 2, 50, 97]), sides=3).to_json() == whole.to_json()
    assert sum(whole.wins) == np.count_nonzero(winners >= 0)


@pytest.mark.parametrize("deals", [10, 200])
@pytest.mark.parametrize("rate", [0.5, 0.9])
@pytest.mark.parametrize("alike", [0, 0.9])  # the chance that a deal's second game copies its first
def test_the_interval_holds_the_true_rate_95_times_in_100(deals, rate, alike):
    random, hits = np.random.default_rng(1), 0
    for _ in range(600):
        first, second = random.random((2, deals)) > rate
        second = np.where(random.random(deals) < alike, first, second)
        low, high = standings_of(np.column_stack([first, second]).ravel()).interval(0)
        hits += low <= rate <= high
    assert 0.925 < hits / 600 < (0.98 if deals > 100 else 1)
