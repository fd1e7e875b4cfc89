import json
from functools import partial

from tests.cli.running import output_for, run_apart
from tests.games import CASES, case

replay, run_command = partial(output_for, "replay"), partial(run_apart, "replay")


def test_json_has_each_result_and_the_totals(tmp_path):
    data = case("match-to-150")
    results = [written["result"] for written in data["rounds"]]
    assert json.loads(replay(data, tmp_path, "--json")) == {
        "rounds": results,
        "totals": [80, 90, 175],
    }
    data["rounds"][4] |= {"moves": [], "shuffles": [], "result": None}
    assert json.loads(replay(data, tmp_path, "--json"))["rounds"] == [*results[:4], None]
    assert "Round 5: unfinished" in replay(data, tmp_path)
    data["rounds"] = []
    assert json.loads(replay(data, tmp_path, "--json")) == {"rounds": [], "totals": [0, 0, 0]}


def test_the_story_names_the_winners(tmp_path):
    teams = case("four-in-teams") | {"names": ["Ann", "Bo", "Cy", "Zoë"]}
    assert "Round 1: won by Bo & Zoë for 30 points" in replay(teams, tmp_path)
    assert "Match to 150: won by Seat 3" in replay(case("match-to-150"), tmp_path)
    assert "blocked and tied" in replay(case("blocked-tie"), tmp_path)


def test_names_stay_text_in_any_terminal(tmp_path):
    data = case("handicap") | {"names": ["\x1b[2J\n[red]", "李\u202e\ud800", ""]}
    (tmp_path / "record.json").write_text(json.dumps(data))
    run = run_command(tmp_path / "record.json", PYTHONIOENCODING="cp1252")
    assert r"Totals: \x1b[2J\n[red] " in run.stdout
    assert r"\u674e\u202e\ud800" in run.stdout


def test_bad_input_ends_with_status_2_and_one_line(tmp_path):
    run = run_command(CASES / "bad-wrong-number.json", "--json")
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr == "skipbo: round 1, move 20: building pile 1 needs a 6\n"
    run = run_command(tmp_path / "missing.json")
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "cannot read" in run.stderr
