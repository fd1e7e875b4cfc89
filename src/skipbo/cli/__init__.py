"""The `skipbo` command. Each command imports what it needs when it runs, so `--help` is quick."""

import sys

import typer

from ..errors import Refusal

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def main() -> None:
    try:
        app(prog_name="skipbo")
    except Refusal as refusal:
        print(f"skipbo: {refusal}", file=sys.stderr)
        sys.exit(BAD_INPUT)
