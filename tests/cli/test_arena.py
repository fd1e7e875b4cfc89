import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from skipbo.cli import main
from tests.arenas import Rogue
from tests.players import eventually

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "arena.md").read_text("utf-8")


@pytest.fixture
def skipbo(monkeypatch, capsys):
    """Runs a command line in this process, and returns its status, output and errors."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # pytest keeps its own

    def run(line):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run


def test_help_and_version_are_asked_for_in_the_usual_ways(skipbo):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert skipbo("skipbo --version") == (0, f"skipbo {version}\n", "")
    assert skipbo("skipbo arena -h") == skipbo("skipbo arena --help")


@pytest.mark.parametrize("typed", ["1,000", "1 000"])
def test_thousands_of_games_may_be_grouped(skipbo, typed):
    _, output, _ = skipbo(f"skipbo arena greedy greedy --stock 1 --games '{typed}' --json")
    assert json.loads(output)["games"] == 1000


def test_json_has_the_rules_and_each_bot(skipbo):
    options = "--teams --stock '4, 5 4,5' --target 60 --no-discard-wilds --hidden-discards"
    status, output, errors = skipbo(f"skipbo arena greedy random {options} --games 40 --json")
    results = json.loads(output)
    assert (status, errors, results["games"], results["complete"]) == (0, "", 40, True)
    assert results["rules"] == {
        "players": 4,
        "stock": [4, 5, 4, 5],
        "teams": True,
        "discard_wilds": False,
        "open_discards": False,
        "target": 60,
    }
    assert [bot["name"] for bot in results["bots"]] == ["greedy", "random"]
    for bot in results["bots"]:
        assert bot["ci95"][0] <= bot["win_rate"] == bot["wins"] / 40 <= bot["ci95"][1]
    _, again, _ = skipbo(
        f"skipbo arena greedy random {options} --games 40 --json --seed {results['seed']}"
    )
    assert json.loads(again)["moves"] == results["moves"]


def test_the_manual_shows_what_is_printed(skipbo):
    line, shown = re.search(r"```console\n\$ (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()

    def untimed_words(text):
        return re.sub(r"(?m)[\d.-]+$|in [\d.]+ s|─", "", text).split()

    assert untimed_words(skipbo(line)[1]) == untimed_words(shown)


@pytest.mark.parametrize("file", ["mine.py", "tidy.py"])
def test_the_manuals_bots_win(file, skipbo, tmp_path, monkeypatch):
    example = rf"```python\n(# {file}\n.*?)```\s+```sh\n(.*?)\n```"
    source, line = re.search(example, MANUAL, re.DOTALL).groups()
    (tmp_path / file).write_text(source)
    monkeypatch.chdir(tmp_path)
    status, output, errors = skipbo(f"{line} --seed 1 --jobs 1 --json")
    bot = json.loads(output)["bots"][0]
    assert (status, errors, bot["forfeits"]) == (0, "", 0)
    assert bot["win_rate"] > 0.6


def test_forfeits_are_named_and_then_counted(skipbo, tmp_path):
    bot = shlex.quote(Rogue(tmp_path, "illegal").name)
    status, output, errors = skipbo(f"skipbo arena {bot} greedy --games 45 --seed 1 --json")
    assert (status, json.loads(output)["bots"][0]["forfeits"]) == (0, 23)
    lines = errors.splitlines()
    assert "--games 46 would play them all" in lines[0]
    assert re.match(r"Game 1: cmd:.* forfeits: it made the illegal move pass: \w", lines[1])
    assert (len(lines), lines[-1].endswith("are only counted.")) == (22, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("greedy", "name 2 to 6 bots"),
        ("greedy greedy greedy greedy --teams", "2 or 3 with --teams"),
        ("greedy genius", "there is no bot called 'genius'"),
        ("greedy greedy --games 0", "play 1 to"),
        ("greedy greedy --games many", "--games"),
        ("greedy greedy --jobs 0", "--jobs must be"),
        ("greedy greedy --stock ten", "--stock takes a number"),
        ("greedy greedy --stock 51", "50"),
        ("greedy greedy --stock 5,5,5", "stock"),
        ("greedy greedy --move-time nan", "a time limit must be"),
        ("greedy greedy --jobs 2 --dask anywhere", "leave out --jobs"),
    ],
)
def test_bad_input_ends_with_status_2(words, message, skipbo):
    status, output, errors = skipbo(f"skipbo arena {words}")
    assert (status, output) == (2, "")
    assert message in errors


def test_a_missing_extra_says_what_to_install(skipbo, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, errors = skipbo("skipbo arena greedy greedy --dask anywhere")
    assert (status, errors.count("\n")) == (2, 1)
    extra = re.search(r'pip install "\.\[(\w+)\]"', errors)[1]
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert extras[extra][0].startswith("distributed")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_ctrl_c_prints_what_is_known_and_leaves_no_process(stop, tmp_path):
    rogue, records = Rogue(tmp_path, "stubborn"), tmp_path / "records"
    command = [sys.executable, "-m", "skipbo", "arena", rogue.name, "greedy", "--stock=3"]
    with subprocess.Popen(
        [*command, "--games=1000000", f"--records={records}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        try:
            eventually((records / "game-0000002.json").exists, 300)
            os.killpg(arena.pid, stop)  # as a terminal does
            output, errors = arena.communicate(timeout=60)
        finally:
            arena.kill()
    assert (arena.returncode, errors) == (130, "")
    assert re.search(r"Stopped after [1-9][\d,]* of 1,000,000 games", output)
    eventually(lambda: not rogue.survivors())
