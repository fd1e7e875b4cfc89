"""A review, laid out for a terminal."""

import sys
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from ..coach.report import Edge, Mistake, Review, RoundReview, Tally
from .replay import outcome_of, side_names
from .text import printable

CHART_WIDTH = 56
NAME_WIDTH = 24


def lines_of(review: Review) -> Iterator[str]:
    names = [printable(name) for name in review.names]
    sides = side_names(review.rules, names)
    if not review.rounds:
        yield "No round has been played yet."
        return
    for number, found in enumerate(review.rounds, 1):
        yield f"Round {number}: {outcome_of(found.result, sides)}"
        yield from _figures(names, found.seats, sides, found.sides)
        yield from _chart(sides, found)
        yield "Costliest turns" if found.mistakes else "No turn was clearly a mistake."
        for mistake in found.mistakes:
            yield from _mistake(names[mistake.seat], mistake)
        yield ""
    if len(review.rounds) > 1:
        yield "All rounds"
        yield from _figures(names, review.seats, sides, review.sides)
    yield "Luck, play and costs are in stock cards."


def _column(names: Sequence[str]) -> list[str]:
    width = min(max(map(cell_len, names)), NAME_WIDTH)
    return [set_cell_size(name, width) for name in names]


def _figures(
    names: Sequence[str], seats: Sequence[Tally], sides: Sequence[str], edges: Sequence[Edge]
) -> Iterator[str]:
    blank, *column = _column(["", *names])
    yield ""
    yield f"  {blank}  Accuracy  Given away    Luck   Draws   Stock"
    for name, seat in zip(column, seats, strict=True):
        luck = f"{seat.luck:+8.1f}{seat.draw_luck:+8.1f}{seat.stock_luck:+8.1f}"
        yield f"  {name}{seat.accuracy:10.0f}{seat.given_away:12.1f}{luck}"
    yield ""
    yield "Against the other side" if len(sides) == 2 else "Against the other sides"
    for name, edge in zip(_column(sides), edges, strict=True):
        yield f"  {name}  luck {edge.luck:+.1f}, play {edge.play:+.1f}: {edge.luck_share:.0%} luck"
    yield ""


def _chart(sides: Sequence[str], found: RoundReview) -> Iterator[str]:
    if len(points := list(found.chances.values())) < 2:
        return
    bars = "▁▂▃▄▅▆▇█" if sys.stdout.encoding.lower().startswith("utf") else "0123456789"
    width = min(CHART_WIDTH, len(points))
    shown = [points[round(at * (len(points) - 1) / (width - 1))] for at in range(width)]
    yield "Chance of winning, from the deal on"
    for side, name in enumerate(_column(sides)):
        yield f"  {name}  " + "".join(bars[round(at[side] * (len(bars) - 1))] for at in shown)
    yield ""


def _mistake(name: str, mistake: Mistake) -> Iterator[str]:
    cost = f"{mistake.cost:.1f} +/- {mistake.error:.1f}"
    yield f"  Turn {mistake.turn}, {name}, from move {mistake.at + 1}: cost {cost}"
    for label, line in (("played", mistake.played), ("better", mistake.better)):
        yield f"    {label}  {' '.join(line.moves)}  ({line.chance:.0%} to win)"
        if line.reason:
            yield f"            {line.reason.said()}"
