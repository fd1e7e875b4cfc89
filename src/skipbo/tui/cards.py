"""Drawing cards. Every state has a shape of its own, so colour is never needed to tell them apart."""

from enum import Enum
from typing import NamedTuple

from rich.text import Text
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from .words import card_text

FAINT = "#7fa396"
GOLD = "#ffd866"
INK = "#0c1f1a"
_BANDS = ("#ffb454", "#7cc4ff", "#8be08b", "#ff8f9c")  # wild, 1 to 4, 5 to 8, 9 to 12
_BIG_WILD = ("╻ ╻", "┃╻┃", "┗┻┛")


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
    def frame(self) -> str:
        return (self.mark if self.cards or self.mark is not Mark.PLAIN else Mark.EMPTY).value

    @property
    def colour(self) -> str:
        return colour_of(self.cards[-1] if self.cards else None)

    @property
    def frame_style(self) -> str:
        return self.colour if self.mark is Mark.PLAIN else f"bold {GOLD}"

    @property
    def key_style(self) -> str:
        return f"bold {GOLD} reverse" if self.pointed_at else "bold"


def colour_of(card: int | None) -> str:
    return FAINT if card is None else _BANDS[(card + 3) // 4]


def inline(card: int | None) -> Text:
    return Text(card_text(card), f"bold {colour_of(card)}")


def _covered(face: Face, room: int) -> list[Text]:
    """The cards under the top one, nearest first; the last place counts any that do not fit."""
    below = face.cards[-2::-1]
    shown = room if len(below) <= room else room - 1
    cards = [Text(card_text(card), colour_of(card)) for card in below[:shown]]
    return cards if len(below) <= room else [*cards, Text(f"+{len(below) - shown}", FAINT)]


def chip(face: Face, width: int) -> Text:
    """A pile on one line, top card first."""
    top = f"{card_text(face.cards[-1]) if face.cards else '·':>2}"
    left, right = face.frame[-2:]
    line = Text.assemble((face.key or " ", face.key_style))
    if face.cards and face.mark is Mark.PLAIN:
        hidden = f"{face.colour} on {face.colour}"  # brackets show only where colour does not
        line += Text.assemble(
            (left, hidden), (top, f"bold {INK} on {face.colour}"), (right, hidden)
        )
    else:
        line.append(f"{left}{top}{right}", face.frame_style)
    for room in range(width // 2, 0, -1):
        rest = Text(" ").join([Text(), *_covered(face, room)])
        if len(line) + len(rest) <= width:
            break
    return line + rest + Text(f" {face.caption}" if face.caption else "", "bold")


def _middle(face: Face, big: bool) -> list[str]:
    if not face.cards:
        return [""] * (3 if big else 1)
    card = face.cards[-1]
    if card is None:
        return ["░░░░░░░░"] * 3 if big else ["░░░░"]
    if not big:
        return [f"{card_text(card)}={face.number}" if face.number else f"{card_text(card):>2}"]
    if not (number := face.number or card):
        return list(_BIG_WILD)
    glyphs, starts = DIGITS3X3_BOLD.splitlines(), [3 * DIGITS.index(c) for c in str(number)]
    return ["".join(glyphs[start + row].ljust(3) for start in starts) for row in range(3)]


def box(face: Face, big: bool) -> list[Text]:
    """The top card, with its key in the bottom edge."""
    top_left, edge, top_right, side, bottom_left, bottom_right = face.frame[:6]
    inner, style = 8 if big else 4, face.frame_style
    label = card_text(0) if big and face.number else ""
    key = Text(face.key, face.key_style)
    key.align("center", inner, edge)
    key.style = style
    key.highlight_words([face.key] if face.key else [], f"#ffffff {face.key_style}")
    return [
        Text(f"{top_left}{label:{edge}^{inner}}{top_right}", style),
        *(
            Text.assemble((side, style), (f"{row:^{inner}}", f"bold {face.colour}"), (side, style))
            for row in _middle(face, big)
        ),
        Text.assemble((bottom_left, style), key, (bottom_right, style)),
    ]


def beside(face: Face) -> list[Text]:
    """A small card, with the covered ones or the caption listed to its right."""
    notes = [Text(), Text(face.caption, "bold")] if face.caption else _covered(face, 3)
    notes += [Text()] * 3
    return [
        Text.assemble(" ", row, note) for row, note in zip(box(face, False), notes, strict=False)
    ]


def fanned(face: Face, big: bool, room: int) -> list[Text]:
    """The top card, below the upper edges of as many covered cards as there is `room` for."""
    edges = []
    for card in _covered(face, room)[::-1] if room else ():
        card.align("center", 8 if big else 4, "─")
        edges.append(Text.assemble("╭", card, "╮", style=card.style))
    return [*[Text()] * (room - len(edges)), *edges, *box(face, big)]
