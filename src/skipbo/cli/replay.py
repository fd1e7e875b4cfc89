"""`skipbo replay`: check a record, and say how it came out."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .text import printable

if TYPE_CHECKING:
    from ..match import Match
    from ..record import Record
    from ..result import Result
    from ..rules import Rules


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved match or round.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Check a record against the rules, and print its results."""
    from ..record import Record

    record = Record.read(file)
    # A table's record has no rounds until the first is finished.
    match = record.replay() if record.rounds else None
    if as_json:
        results = [game.result for game in match.rounds] if match else []
        totals = match.totals if match else [0] * record.rules.sides
        print(json.dumps({"rounds": [r and r.to_json() for r in results], "totals": totals}))
    else:
        for line in _story(record, match) if match else ["No round has been played yet."]:
            print(printable(line))


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    return [" & ".join(names[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)]


def outcome_of(result: Result | None, sides: Sequence[str]) -> str:
    if result is None:
        return "unfinished"
    if result.winner is None:
        return "blocked and tied"
    outcome = f"won by {sides[result.winner]} for {result.points[result.winner]} points"
    return f"blocked, {outcome}" if result.blocked else outcome


def _story(record: Record, match: Match) -> list[str]:
    rules = record.rules
    sides = side_names(rules, record.names)
    lines = [
        f"Round {number}: {outcome_of(game.result, sides)} after {game.move_count} moves"
        for number, game in enumerate(match.rounds, 1)
    ]
    totals = zip(sides, match.totals, strict=True)
    lines.append("Totals: " + ", ".join(f"{side} {total}" for side, total in totals))
    if rules.target is not None:
        state = "unfinished" if match.winner is None else f"won by {sides[match.winner]}"
        lines.append(f"Match to {rules.target}: {state}")
    return lines
