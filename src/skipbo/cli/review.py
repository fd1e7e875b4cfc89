"""`skipbo review`: how well each player played, and how lucky they were."""

import json
from pathlib import Path
from typing import Annotated

import typer

from .text import printable


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved match or round.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Judge a record: accuracy, luck, and the turns that cost most."""
    from rich.console import Console
    from rich.progress import Progress

    from .. import coach
    from ..record import Record
    from .review_text import lines_of

    record, errors = Record.read(file), Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Getting ready", total=None)
        found = coach.review(
            record,
            lambda done: progress.update(task, description="Reviewing", total=1, completed=done),
        )
    for line in [json.dumps(found.to_json())] if as_json else lines_of(found):
        print(printable(line))
