"""Moves and their notation, such as `h7-b2`."""

import re
from typing import Self

from .errors import N_, IllegalMove, UnreadableMove, brief


class Move(str):
    """A move is its own text, so it prints, compares and goes into JSON as that."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        """Read a move in any letter case, with spaces around it or in place of the dash."""
        return MOVES[code_of(text)]  # type: ignore[return-value]

    def __repr__(self) -> str:
        return f"Move('{self}')"

    @property
    def code(self) -> int:
        """The move's number in the kernel and the learning environments, 0 to 144."""
        return CODES[self]

    @property
    def source(self) -> str | None:
        """`h1` to `h12`, `hW`, `s`, `ps`, `d1` to `d4` or `pd1` to `pd4`; None for a pass."""
        return self.rpartition("-")[0] or None

    @property
    def target(self) -> str | None:
        """`b1` to `b4` or `d1` to `d4`; None for a pass."""
        return self.partition("-")[2] or None

    @property
    def ends_turn(self) -> bool:
        return "-b" not in self


_NUMBERS = "1234"
_HAND = ["hW", *(f"h{number}" for number in range(1, 13))]
_PILES = ["s", "ps", *(f"d{n}" for n in _NUMBERS), *(f"pd{n}" for n in _NUMBERS)]
_TEXTS = [
    *(f"{source}-b{pile}" for source in _HAND + _PILES for pile in _NUMBERS),
    *(f"{source}-d{pile}" for source in _HAND for pile in _NUMBERS),
    "pass",
]

# In the kernel's order.
MOVES: tuple[Move, ...] = tuple(str.__new__(Move, text) for text in _TEXTS)
CODES: dict[str, int] = {move: code for code, move in enumerate(MOVES)}
PASS = MOVES[-1]

_TYPED = {move.lower(): code for move, code in CODES.items()}
_LONGEST_TYPED = 100


def code_of(text: object) -> int:
    """The kernel's number for a move as a person might type it."""
    if isinstance(text, str) and len(text) <= _LONGEST_TYPED:
        if text in CODES:
            return CODES[text]
        tidy = re.sub(r"\s*[-\u2010-\u2014]\s*|\s+", "-", text.strip().lower())
        if tidy in _TYPED:
            return _TYPED[tidy]
        if re.fullmatch(r"p?s-d[1-4]", tidy):
            raise IllegalMove("stock_discard", N_("a stock card cannot be discarded"))
        if re.fullmatch(r"p?d[1-4]-d[1-4]", tidy):
            raise IllegalMove("between_discards", N_("cards cannot move between discard piles"))
    message = N_("{text} is not a move; moves look like h7-b2, s-b1, d3-b4, hW-d1 or pass")
    raise UnreadableMove("unreadable", message, text=brief(text))
