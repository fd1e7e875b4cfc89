"""Outside bots, as real processes."""

import re
from itertools import pairwise

import pytest

from skipbo import Record, Refusal, Rules
from skipbo.arena import squad
from skipbo.arena.contest import Contest
from tests.arenas import Rogue, final, untimed
from tests.players import eventually

SHORT = Rules(stock=3)


def rounds_in(messages):
    starts = [at for at, message in enumerate(messages) if message["type"] == "start"]
    return [messages[start:end] for start, end in pairwise([*starts, None])]


def test_a_bot_is_sent_its_own_view_and_nothing_else(tmp_path):
    rogue, rules = Rogue(tmp_path), Rules(stock=4, open_discards=False)
    final(Contest((rogue.name, "greedy"), rules, 1, 1), records=tmp_path / "records")
    (messages,) = rogue.heard().values()
    game = Record.read(tmp_path / "records" / "game-1.json").replay().game
    turns = [
        stood for count in range(game.move_count) if (stood := game.at(count)).current_seat == 0
    ]
    assert messages == [
        {"type": "start", "seat": 0, "rules": rules.to_json()},
        *(
            {
                "type": "move",
                "view": stood.view(0).to_json() | {"events_from": 0},
                "legal": list(stood.legal_moves()),
            }
            for stood in turns
        ),
        {"type": "end", "result": game.result.to_json()},
    ]


def test_loose_answers_and_new_events_only(tmp_path_factory):
    plain, loose = (Rogue(tmp_path_factory.mktemp(habit), habit) for habit in ("honest", "loose"))
    events = []
    for rogue in (plain, loose):
        assert final(Contest((rogue.name, "greedy"), SHORT, 1, 2)).forfeits == [0, 0]
        (messages,) = rogue.heard().values()
        events.append([message["view"]["events"] for message in messages[1:-1]])
    whole, pieces = events
    assert len(pieces) > 1
    assert [event for piece in pieces for event in piece] == whole[-1]


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        ("exit", "exited with status 3"),
        ("crash", "crashed with signal 9"),
        ("close", "closed its standard output"),
        ("stall", "stalled: no answer within the time limit of 1 s"),
        ("chatter", "stalled"),
        ("flood", "wrote a line of over 1,000,000 bytes"),
        ("rubbish", r"answered with rubbish: '\x1b[2Jhello'"),
        ("bytes", "answered with rubbish"),
        ("nested", "answered with rubbish"),
        ("echo", "answered with rubbish"),
        ("null", "gave no move"),
        ("words", "gave no move: 'resign'"),
        ("illegal", "made the illegal move pass"),
        ("error", "failed: out of ideas"),
    ],
)
def test_a_fault_forfeits_that_game_alone(habit, cause, tmp_path):
    rogue, forfeits = Rogue(tmp_path, habit), []
    move_time = 1 if cause.startswith("stalled") else 60
    contest = Contest((rogue.name, "greedy"), SHORT, 2, 1, move_time)
    standings = final(contest, jobs=1, on_forfeit=forfeits.append, records=tmp_path / "records")
    assert [(game, bot, text[: len(cause)]) for game, bot, text in forfeits] == [(0, 0, cause)]
    forfeited, sound = (Record.read(path).replay() for path in sorted(tmp_path.glob("records/*")))
    assert (forfeited.over, sound.over) == (False, True)
    assert standings.forfeits == [1, 0]
    assert standings.wins == ([1, 1] if sound.winner == 1 else [0, 2])
    assert rogue.survivors() == []


def test_a_bot_that_has_crashed_plays_on_in_a_new_process(tmp_path):
    rogue = Rogue(tmp_path, "crash")
    standings = final(Contest((rogue.name, "greedy"), SHORT, 8, 1), jobs=1)
    ends = [note for notes in rogue.heard().values() for note in notes if note["type"] == "end"]
    assert (standings.forfeits, len(ends)) == ([4, 0], 4)
    assert all(end["result"] for end in ends)


def test_a_forfeit_among_three_goes_to_the_leader_of_the_rest(tmp_path):
    rogue = Rogue(tmp_path, "illegal")
    contest = Contest((rogue.name, "greedy", "random"), Rules(3, [20, 20, 10]), 1, 1)
    standings = final(contest, records=tmp_path / "records")
    names = Record.read(tmp_path / "records" / "game-1.json").names
    assert standings.forfeits == [1, 0, 0]
    assert standings.wins == [name == names[2] for name in contest.bots]


def test_a_bot_that_will_not_leave_is_killed_with_its_children(tmp_path):
    rogue = Rogue(tmp_path, "stubborn")
    assert final(Contest((rogue.name, "greedy"), SHORT, 2, 1)).forfeits == [0, 0]
    eventually(lambda: not rogue.survivors())


@pytest.mark.parametrize("rules", [Rules(stock=2), Rules(3, 2), Rules(4, 1, teams=True)], ids=str)
def test_no_process_sees_a_deal_twice(rules, tmp_path):
    rogue, deals = Rogue(tmp_path), 12
    contest = Contest((rogue.name, *["greedy"] * (rules.sides - 1)), rules, deals * rules.sides, 1)
    results = untimed(final(contest, jobs=3, records=tmp_path / "records").to_json())

    deal_of = {}  # by a seat and the first hand that it draws
    for path in tmp_path.glob("records/*"):
        game = Record.read(path).replay().game
        for seat in range(rules.players):
            for event in game.view(seat).events:
                if event.cards:
                    deal_of[seat, event.cards] = tuple(game.deck)
                    break
    processes = [rounds_in(messages) for messages in rogue.heard().values()]
    assert sum(map(len, processes)) == deals * rules.players
    assert len(processes) < deals * rules.players / 2  # they are reused
    for rounds in processes:
        views = [messages[1]["view"] for messages in rounds if len(messages) > 2]
        seen = [deal_of[view["seat"], tuple(view["hand"])] for view in views]
        assert len(set(seen)) == len(seen)

    assert untimed(final(contest, jobs=1).to_json()) == results


def test_old_deals_still_count_as_seen():
    seen, deals = squad._Seen(), range(0, 10 * squad.DEALS_LISTED, 2)
    for deal in deals:
        seen.add(deal)
    assert all(deal in seen for deal in deals)
    assert deals[-1] - 1 not in seen


def test_a_python_bot_that_fails_forfeits_and_shows_where(tmp_path, capfd):
    (tmp_path / "shaky.py").write_text(
        "class Bot:\n"
        "    def choose(self, view):\n"
        "        print('thinking aloud')\n"
        "        return 7 if view.seat else 1 / 0\n"
    )
    forfeits, bot = [], f"py:{tmp_path / 'shaky.py'}:Bot"
    standings = final(Contest((bot, "greedy"), games=4, seed=1), jobs=1, on_forfeit=forfeits.append)
    assert (standings.forfeits, standings.wins) == ([4, 0], [0, 4])
    assert {forfeit.cause for forfeit in forfeits} == {
        "failed: ZeroDivisionError: division by zero",
        "failed: choose returned 7, which is not a move",
    }
    output, errors = capfd.readouterr()
    assert (output, errors.count("thinking aloud")) == ("", 4)
    assert len(re.findall(r'shaky\.py", line 4', errors)) == 1


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("cmd:./no-such-program", "cannot start .*: No such file"),
        ("py:no_such_module:Bot", "cannot start .*: ModuleNotFoundError"),
        ("py:mine", "is named py:MODULE:NAME"),
        ("cmd: ", "must be followed by a command line"),
        ("cmd:'open", "no closing quotation"),
    ],
)
def test_a_bot_that_cannot_start_ends_the_run(bot, message):
    with pytest.raises(Refusal, match=message):
        final(Contest((bot, "greedy"), games=1), jobs=1)
