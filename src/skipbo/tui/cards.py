"""Drawing cards. Each state has a frame of its own, so none is told by colour alone."""

from enum import Enum
from typing import NamedTuple

from rich.text import Text

from .words import card_text

FAINT = "#8fb3a6"
GOLD = "#ffd866"
INK = "#0b1a17"
WHITE = "#ffffff"
_BIG_WILD = ("╻ ╻ ╻", "┃ ┃ ┃", "┗━┻━┛")
_BIG_DIGITS = (
    "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
)


class Paint(NamedTuple):
    ground: str
    tint: str  # for the frame, and for the number where it stands on the felt


_BACK = Paint("#3b3f73", "#a9aee8")
_BANDS = (  # wild, 1 to 4, 5 to 8, 9 to 12
    Paint("#b85c00", "#ffc078"),
    Paint("#1f5fbf", "#8ec5ff"),
    Paint("#217f3c", "#94e5a4"),
    Paint("#bb2d3f", "#ffa3ad"),
)


class Size(NamedTuple):
    """The room inside a card's frame."""

    across: int
    down: int


SMALL, BIG = Size(4, 1), Size(7, 3)


class Mark(Enum):
    """Each is a frame, and the brackets that stand in for it on a single line."""

    PLAIN = "╭─╮│╰╯[]"
    EMPTY = "╭┄╮┆╰╯  "
    LIT = "┏━┓┃┗┛><"
    PICKED = "╔═╗║╚╝«»"


class Face(NamedTuple):
    """A card or a pile. None is a card that lies face down."""

    cards: tuple[int | None, ...] = ()
    key: str = ""
    mark: Mark = Mark.PLAIN
    number: int | None = None  # that a played wild stands for
    caption: str = ""
    pointed_at: bool = False

    @property
    def frame(self) -> list[str]:
        return list((self.mark if self.cards or self.mark is not Mark.PLAIN else Mark.EMPTY).value)

    @property
    def styles(self) -> tuple[str, str]:
        """Of the frame and of the number."""
        if not self.cards:
            return (f"bold {GOLD}" if self.mark is Mark.LIT else "#4d7a6c"), FAINT
        ground, tint = _paint(self.cards[-1])
        if self.mark is Mark.PICKED:
            return (f"bold {ground} on {WHITE}",) * 2
        frame = f"bold {GOLD}" if self.mark is Mark.LIT else tint
        return f"{frame} on {ground}", f"bold {WHITE} on {ground}"

    @property
    def key_style(self) -> str:
        return "bold reverse" if self.pointed_at else ""


def _paint(card: int | None) -> Paint:
    return _BACK if card is None else _BANDS[(card + 3) // 4]


def inline(card: int | None) -> Text:
    return Text(card_text(card), f"bold {_paint(card).tint}")


def _covered(face: Face, room: int) -> list[tuple[str, Paint]]:
    """The cards under the top one, nearest first; the last place counts any that do not fit."""
    below = face.cards[-2::-1]
    shown = room if len(below) <= room else room - 1
    cards = [(card_text(card), _paint(card)) for card in below[:shown]]
    more = f"+{len(below) - shown}", Paint("#2c524a", FAINT)
    return cards if len(below) <= room else [*cards, more]


def chip(face: Face, width: int) -> Text:
    """A pile on one line, top card first."""
    top = f"{card_text(face.cards[-1]) if face.cards else '·':>2}"
    (left, right), (frame, number) = face.frame[-2:], face.styles
    line = Text.assemble(
        (face.key, f"{GOLD} {face.key_style}"), (left, frame), (top, number), (right, frame)
    )
    for room in range(max(width // 2, 1), 0, -1):
        rest = Text.assemble(*((f" {card}", paint.tint) for card, paint in _covered(face, room)))
        if len(line) + len(rest) <= width:
            break
    return line + rest + Text(f" {face.caption}" if face.caption else "", "bold")


def _middle(face: Face, size: Size) -> list[str]:
    if not face.cards:
        return [""] * size.down
    card = face.cards[-1]
    if card is None:
        return ["░" * size.across] * size.down
    if size is SMALL:
        return [f"{card_text(card)}={face.number}" if face.number else card_text(card)]
    if not (number := face.number or card):
        return list(_BIG_WILD)
    starts = [3 * int(digit) for digit in str(number)]
    return ["".join(row[at : at + 3] for at in starts) for row in _BIG_DIGITS]


def box(face: Face, size: Size) -> list[Text]:
    """The top card, with its key in the bottom edge."""
    top_left, edge, top_right, side, bottom_left, bottom_right = face.frame[:6]
    (frame, number), across = face.styles, size.across
    wild = f" {card_text(0)} " if size is BIG and face.number else ""
    key = face.key.strip()
    key = f" {key} " if key and size is BIG else key
    bottom = Text(f"{bottom_left}{key:{edge}^{across}}{bottom_right}", frame)
    if key:
        bottom.highlight_words([key], f"{'' if face.cards else FAINT} {face.key_style}")
    return [
        Text(f"{top_left}{wild:{edge}^{across}}{top_right}", frame),
        *(
            Text.assemble((side, frame), (f"{row:^{across}}", number), (side, frame))
            for row in _middle(face, size)
        ),
        bottom,
    ]


def beside(face: Face) -> list[Text]:
    """A small card, with the covered ones or the caption listed to its right."""
    notes = [(card, paint.tint) for card, paint in _covered(face, 3)] + [("", "")] * 3
    if face.caption:
        notes[1] = face.caption, "bold"
    rows = zip(box(face, SMALL), notes, strict=False)
    return [Text.assemble(row, " ", note) for row, note in rows]


def fanned(face: Face, size: Size, room: int) -> list[Text]:
    """The top card, below the upper edges of as many covered cards as there is `room` for."""
    edges = []
    for card, (ground, tint) in _covered(face, room)[::-1] if room else ():
        edges.append(Text(f"╭{card:─^{size.across}}╮", f"{tint} on {ground}"))
        edges[-1].highlight_words([card], WHITE)
    return [*[Text()] * (room - len(edges)), *edges, *box(face, size)]
