"""Contests between built-in bots."""

import tracemalloc
from collections import Counter
from contextlib import closing
from itertools import batched

import pytest

from skipbo import Record, Refusal, Rules
from skipbo.arena.contest import Contest
from skipbo.arena.run import play
from tests.arenas import final, untimed

CONTESTS = {
    "two": Contest(("greedy", "random"), Rules(stock=8), 60, 1),
    "three, handicap": Contest(("greedy", "random", "greedy"), Rules(3, [4, 6, 8]), 30, 2),
    "six, hidden": Contest(("greedy", "random") * 3, Rules(6, open_discards=False), 24, 3),
    "teams": Contest(("easy", "greedy"), Rules(4, 5, teams=True, discard_wilds=False), 20, 4),
    "match": Contest(("greedy", "random"), Rules(stock=3, target=100), 20, 5),
    "blocked": Contest(("random",) * 4, Rules(4), 40, 6),
}


def records_in(folder):
    return [Record.read(path) for path in sorted(folder.iterdir())]


@pytest.mark.parametrize("contest", CONTESTS.values(), ids=CONTESTS)
def test_the_seed_decides_the_result_at_any_number_of_jobs(contest):
    one, five = (untimed(final(contest, jobs=jobs).to_json()) for jobs in (1, 5))
    assert one == five
    assert one["complete"]


def test_other_seeds_give_other_games():
    moves = {final(Contest(("greedy",) * 2, games=200, seed=seed)).moves for seed in (-1, 0, 2**70)}
    assert len(moves) == 3


@pytest.mark.parametrize("contest", CONTESTS.values(), ids=CONTESTS)
def test_records_replay_to_the_result_of_the_compiled_loop(contest, tmp_path):
    standings = final(contest, jobs=2, records=tmp_path)
    assert untimed(standings.to_json()) == untimed(final(contest).to_json())

    records = records_in(tmp_path)
    matches = [record.replay() for record in records]
    assert len(matches) == contest.games
    assert all(match.over and match.rules == contest.rules for match in matches)
    rounds = [game for match in matches for game in match.rounds]
    assert sum(game.move_count for game in rounds) == standings.moves
    assert sum(game.result.blocked for game in rounds) == standings.blocked
    counted = Counter()
    for name, wins in zip(contest.bots, standings.wins, strict=True):
        counted[name] += wins
    assert counted == Counter(
        record.names[match.winner]
        for record, match in zip(records, matches, strict=True)
        if match.winner is not None
    )


def test_each_deal_is_played_in_every_rotation(tmp_path):
    bots = ("greedy", "random", "easy")
    final(Contest(bots, Rules(3, 2), 36, 1), records=tmp_path)
    deals = list(batched(records_in(tmp_path), 3, strict=True))
    for deal in deals:
        assert len({(record.rounds[0].deck, record.rounds[0].dealer) for record in deal}) == 1
        for seat in range(3):
            assert {record.names[seat] for record in deal} == set(bots)
    assert len({deal[0].rounds[0].deck for deal in deals}) == 12
    assert {deal[0].rounds[0].dealer for deal in deals} == {0, 1, 2}
    assert len({record.names for deal in deals for record in deal}) == 6  # neighbours change


def test_earlier_records_are_never_overwritten(tmp_path):
    final(CONTESTS["two"], records=tmp_path)
    before = records_in(tmp_path)
    with pytest.raises(Refusal, match="already holds records"):
        final(CONTESTS["match"], records=tmp_path)
    assert records_in(tmp_path) == before
    with pytest.raises(Refusal, match="cannot write records"):
        final(CONTESTS["match"], records=tmp_path / "game-01.json")


def test_a_stopped_run_is_the_start_of_the_whole_one():
    with closing(play(Contest(("greedy",) * 2, games=10**12, seed=1), jobs=2)) as run:
        part = next(standings for standings in run if standings.games > 1000)
    whole = final(Contest(("greedy",) * 2, games=part.games, seed=1))
    assert (part.wins, part.moves, part.interval(0)) == (whole.wins, whole.moves, whole.interval(0))
    assert not part.to_json()["complete"]


def test_memory_does_not_grow_with_the_games():
    games = 1_500_000
    with closing(play(Contest(("greedy",) * 2, Rules(stock=1), games, 1), jobs=1)) as run:
        next(run)
        tracemalloc.start()
        try:
            for standings in run:  # noqa: B007
                held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
    assert standings.games == games
    assert held < games / 10  # bytes
