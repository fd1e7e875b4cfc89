"""Seeded matches that a broken planner or the wrong weights would lose."""

import pytest

from skipbo import Rules
from skipbo.arena.contest import Contest
from skipbo.bots.network import SHIPPED
from tests.arenas import final


@pytest.mark.parametrize(
    ("bots", "rules"),
    [
        (("easy", "greedy"), Rules()),
        (("medium", "easy"), Rules()),
        (("hard", "medium"), Rules()),
        (("hard", "medium"), Rules(4, teams=True)),
        (("hard", "medium", "medium"), Rules(3, open_discards=False, discard_wilds=False)),
    ],
)
def test_each_level_beats_the_one_below(bots, rules):
    first = final(Contest(bots, rules, games=120, seed=1), jobs=1).to_json()["bots"][0]
    assert first["ci95"][0] > 1 / len(bots)


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 2_000_000


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_table_of_bots_does_not_hoard_until_the_round_is_blocked(level):
    assert final(Contest((level,) * 4, Rules(4), games=120, seed=1), jobs=1).blocked <= 6
