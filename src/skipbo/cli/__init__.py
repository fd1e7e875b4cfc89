"""The `skipbo` command. Each command imports what it needs when it runs, so `--help` is quick."""

import sys

import typer

from ..errors import Refusal
from .arena import arena
from .bot import bot
from .replay import replay
from .review import review
from .serve import play, serve
from .train import train
from .tui import tui

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(play)
app.command()(serve)
app.command()(tui)
app.command()(replay)
app.command()(review)
app.command()(arena)
app.command()(bot)
app.command()(train)


def main() -> None:
    try:
        app(prog_name="skipbo")
    except Refusal as refusal:
        print(f"skipbo: {refusal}", file=sys.stderr)
        sys.exit(BAD_INPUT)
