"""Running the commands that read a record."""

import json
import os
import subprocess
import sys

from typer.testing import CliRunner

from skipbo.cli import app


def output_for(command, record, tmp_path, *options):
    (tmp_path / "record.json").write_text(json.dumps(record))
    run = CliRunner().invoke(app, [command, str(tmp_path / "record.json"), *options])
    assert run.exit_code == 0, run.exception
    return run.stdout


def run_apart(command, *words, **env):
    line = [sys.executable, "-m", "skipbo", command, *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | env)
