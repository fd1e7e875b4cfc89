"""The score pad for games with real cards, over HTTP."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from skipbo import Refusal
from skipbo.tables.sheet import MOST_ROUNDS, Sheet
from tests.pads import Pad
from tests.players import answer, client, refusal
from tests.servers import Server


def test_it_scores_to_the_target(server):
    pad = Pad(server, "Ada", "Ben", "Cy", rounds=[[0, 7, 3], [9, 4, 6], [5, 5, 8]])
    rounds = pad.now["rounds"]
    assert [line["points"] for line in rounds] == [[75, 0, 0], [0, 35, 0], [0, 0, 0]]
    assert [(line["winner"], line["blocked"]) for line in rounds] == [
        (0, False),
        (1, True),
        (None, True),
    ]
    assert (pad.now["target"], pad.now["winner"]) == (500, None)
    pad.write("/rounds", cards_left=[0, 40, 40])
    assert (pad.now["totals"], pad.now["winner"]) == ([500, 35, 0], 0)
    assert refusal(pad.post("/rounds", cards_left=[1, 0, 1])) == (422, "match_over")


def test_teams_have_two_stocks(server):
    pad = Pad(server, "Us", "Them", teams=True, rounds=[[60, 0]])
    assert (pad.now["totals"], pad.now["most_cards"]) == ([0, 325], 100)


def test_a_correction_carries_through_and_loses_no_round(server):
    pad = Pad(server, "Ada", "Ben", target=100, rounds=[[0, 1], [2, 0], [0, 3]])
    pad.write("/rounds/1", cards_left=[0, 15])
    assert (pad.now["totals"], pad.now["winner"]) == ([100, 0], 0)
    assert [line["counted"] for line in pad.now["rounds"]] == [True, False, False]
    pad.write("/heading", target=500, names=["  Ada\nL. ", "Ben"])
    assert (pad.now["names"], pad.now["totals"]) == (["Ada L.", "Ben"], [140, 35])
    pad.write("/rounds/2", cards_left=None)
    assert [line["totals"] for line in pad.now["rounds"]] == [[100, 0], [140, 0]]


@pytest.mark.parametrize(
    ("path", "body", "refused"),
    [
        ("/rounds", {"cards_left": [0, 0]}, (422, "two_out")),
        ("/rounds", {"cards_left": [0]}, (422, "pad_cards")),
        ("/rounds", {"cards_left": [0, 51]}, (422, "cards_left")),
        ("/rounds", {"cards_left": [0, -1]}, (422, "cards_left")),
        ("/rounds", {"cards_left": [0, 1.5]}, (422, "bad_field")),
        ("/rounds", {"cards_left": [0, 1], "version": 1}, (409, "stale")),
        ("/rounds/1", {}, (422, "bad_field")),
        ("/rounds/0", {"cards_left": None}, (404, "no_round")),
        ("/rounds/2", {"cards_left": [0, 1]}, (404, "no_round")),
        ("/heading", {"names": ["Ada", "ADA"]}, (422, "pad_names")),
        ("/heading", {"names": ["Ada", " "]}, (422, "pad_names")),
        ("/heading", {"names": ["Ada", "x" * 41]}, (422, "too_long")),
        ("/heading", {"names": ["Ada", "Ben", "Cy"]}, (422, "pad_sides")),
        ("/heading", {"target": 0}, (422, "target")),
        ("/heading", {"names": ["Ada", "x" * 20_000]}, (413, "too_large")),
    ],
)
def test_bad_input_changes_nothing(server, path, body, refused):
    pad = Pad(server, "Ada", "Ben", rounds=[[0, 7]])
    assert refusal(pad.post(path, **body)) == refused
    assert answer(pad.get()) == pad.now


def test_a_sheet_needs_a_table_of_players_and_has_an_end():
    for names, teams in (("A", False), ("ABCDEFG", False), ("ABCD", True)):
        with pytest.raises(Refusal, match="can"):
            Sheet.headed(list(names), teams, 500)
    with pytest.raises(Refusal, match="room for 200 rounds"):
        Sheet(("A", "B"), False, 500, ((1, 1),) * MOST_ROUNDS).with_round([0, 1])


def test_a_round_sent_many_times_is_written_once(server):
    pad = Pad(server, "Ada", "Ben", request_id="new")
    assert Pad(server, "Ada", "Ben", request_id="new", key=pad.key).now == pad.now

    def send(request_id):
        return pad.post("/rounds", cards_left=[0, 7], request_id=request_id)

    with ThreadPoolExecutor(6) as threads:
        first, *repeats = map(answer, threads.map(send, ["same"] * 6))
        assert repeats == [first] * 5
        pad.now = first
        rivals = sorted(sent.status_code for sent in threads.map(send, "abcdef"))
    assert rivals == [200, *[409] * 5]
    assert answer(pad.get())["totals"] == [120, 0]


def test_others_may_read_but_not_write_or_list(server):
    older = Pad(server, "Ada", "Ben")
    pad, other = Pad(server, "Cy", "Di", key=older.key), Pad(server, "Ed", "Flo")
    assert [own["id"] for own in pad.listed()] == [pad.now["id"], older.now["id"]]
    assert pad.listed(limit=1, offset=1) == [older.now]

    other.now = pad.now
    assert answer(other.get()) == pad.now | {"yours": False}
    assert refusal(other.post("/rounds", cards_left=[0, 1])) == (403, "not_your_pad")
    assert refusal(other.send("DELETE")) == (403, "not_your_pad")
    assert answer(client().get(f"{server.url}/api/pads")) == {"pads": []}

    assert pad.send("DELETE").status_code == 204
    assert refusal(pad.get()) == (404, "no_pad")
    assert pad.listed() == [older.now]


def test_a_sheet_outlasts_a_killed_server(tmp_path):
    with Server(tmp_path / "skipbo.sqlite3") as server:
        pad = Pad(server, "Ada", "Ben", rounds=[[0, 7]])
        server.kill()
        server.start()
        assert answer(pad.get()) == pad.now


def cells(response, delimiter):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.content[3:].decode()), delimiter=delimiter))


def test_the_file_has_each_round_in_the_readers_language(server):
    pad = Pad(server, "Zoë", 'Ben, "B"', rounds=[[0, 7], [4, 2]])
    titles = ["Cards left", "Points", "Total"]
    assert cells(pad.get("/csv"), ",") == [
        ["Round", *(f"{title}: {name}" for name in pad.now["names"] for title in titles), "Note"],
        ["1", "0", "60", "60", "7", "0", "0", ""],
        ["2", "4", "0", "60", "2", "10", "10", "blocked"],
    ]
    assert cells(pad.get("/csv", language="de"), ";")[0][:3:2] == ["Runde", "Punkte: Zoë"]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula_however_the_file_is_split(server, language, delimiter):
    pad = Pad(server, "=1+1", "@SUM(A1)", "007", "a;=2+2;", "b, -3+3,", 'c;"+4";')
    (titles,) = cells(pad.get("/csv", language=language), delimiter)
    assert "=1+1" in "".join(titles)
    assert not [cell for cell in titles if cell.lstrip(' "').startswith((*"=+-@", "007"))]
