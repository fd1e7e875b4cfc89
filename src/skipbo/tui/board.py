"""The cards on the screen: the other players above; building piles, discards and hand below."""

from typing import override

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget

from .cards import BIG, FAINT, GOLD, SMALL, WHITE, Face, Mark, beside, box, chip, fanned
from .recap import Recap
from .scene import BUILDING, DISCARDS, HAND, OWN, Scene, key_text
from .widgets import Line
from .words import _, level_name, seat_name

MOST_OTHERS = 5
_LEAST_ROWS = 15  # all but the other players' rows, with small cards and two covered discards


class Spot(Widget):
    """Where a card or a pile lies. `place` is None if it cannot be played from or to."""

    ALLOW_SELECT = False

    class Touched(Message):
        def __init__(self, place: str | None, *, released: bool) -> None:
            super().__init__()
            self.place, self.released = place, released

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.place: str | None = None
        self.face = Face()

    def show(self, face: Face, place: str | None = None) -> None:
        self.place = place
        if face != self.face:
            self.face = face
            self.refresh()

    @override
    def render(self) -> Text:
        face, (width, height) = self.face, self.size
        size = BIG if width >= BIG.across + 2 else SMALL
        if self.has_class("theirs"):
            lines = [chip(face, width)] if height < 3 else beside(face)
        elif self.has_class("building"):
            lines = [*box(face, size), Text(f"{face.caption:^{width}}", "bold")]
        else:
            lines = fanned(face, size, max(height - size.down - 2, 0))
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.post_message(self.Touched(self.place, released=False))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if event.button == 1:
            self.post_message(self.Touched(self.place, released=True))


def _face(scene: Scene, place: str, cards: list[int | None]) -> Face:
    mark = Mark.PLAIN
    if scene.held:
        if place == scene.held:
            mark, cards = Mark.PICKED, [*cards, scene.card_at(scene.picked or "")]
        elif place == scene.picked:
            cards = []
    elif place == scene.picked:
        mark = Mark.PICKED
    elif scene.hinted:
        mark = Mark.LIT if place in scene.hinted else mark
    elif place in scene.targets() or (place == scene.last_built and not scene.legal):
        mark = Mark.LIT
    key = key_text(place) if scene.yours else ""
    return Face(tuple(cards), key, mark, pointed_at=place == scene.cursor)


def _name(scene: Scene, seat: int) -> Text:
    person = scene.table["seats"][seat]
    name = Text(seat_name(scene.table, seat), "bold")
    if person["kind"] == "bot":
        name.append(f" {level_name(person['level'])}", f"not bold {FAINT}")
    elif person["resigned"] or person["stand_in"]:
        name = Text.assemble((_("(bot)"), FAINT), " ", name)
    elif not person["present"]:
        name = Text.assemble((_("(away)"), FAINT), " ", name)
    if seat == scene.partner:
        name = Text("& ") + name
    if seat == scene.to_play:
        name.stylize(GOLD)
    return Text.assemble(("▶ " if seat == scene.to_play else "  ", GOLD), name)


def _points(scene: Scene, seat: int) -> str:
    total = scene.table["totals"][scene.table["seats"][seat]["side"]]
    return str(total) if scene.table["rules"]["target"] else ""


class Other(Horizontal):
    """Another player's row."""

    def __init__(self) -> None:
        super().__init__()
        self._who, self._hand, self._score = (
            Line(classes=it) for it in ("who", "count", "count points")
        )
        self._spots = {"s": Spot("theirs first")} | {place: Spot("theirs") for place in DISCARDS}

    @override
    def compose(self) -> ComposeResult:
        yield from (self._who, *self._spots.values(), self._hand, self._score)

    def show(self, scene: Scene, seat: int) -> None:
        player = scene.view["players"][seat]
        self._who.show(_name(scene, seat))
        self._hand.show(str(player["hand_count"]))
        self._score.show(_points(scene, seat))
        for own, spot in self._spots.items():
            place = f"p{own}" if seat == scene.partner else None
            cards = scene.pile(seat, own)
            face = _face(scene, place, cards) if place else Face(tuple(cards))
            caption = f"\N{MULTIPLICATION SIGN}{player['stock_count']}" if own == "s" else ""
            key = face.key.ljust(0 if scene.partner is None else 2)
            spot.show(face._replace(caption=caption, key=key), place)


class Board(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._others = [Other() for _seat in range(MOST_OTHERS)]
        self._spots = {place: Spot("building") for place in BUILDING}
        self._spots |= {place: Spot() for place in (*OWN, *HAND)}
        self._who = Line(classes="label")
        self._stock = Line(classes="note")
        self._recap = Recap()
        self._other_count = 1

    @override
    def compose(self) -> ComposeResult:
        with Horizontal(id="headings"):
            yield Line(classes="who")
            yield Line(_("Stock"), classes="stock")
            yield Line(_("Discards"), classes="discards")
            yield from (Line(_("Hand"), classes="count"), Line(_("Points"), "count points"))
        yield from self._others
        with Horizontal(id="lower"):
            with Vertical(id="own"):
                with Horizontal(id="building"):
                    yield Line(f"{_('Building')}\n\n{_('needs')}", classes="label")
                    yield from map(self._spots.__getitem__, BUILDING)
                with Horizontal(id="piles"):
                    yield Line(_("Discards"), classes="label")
                    yield from (*map(self._spots.__getitem__, OWN), self._stock)
                with Horizontal(id="hand"):
                    yield from (self._who, *map(self._spots.__getitem__, HAND))
            yield self._recap

    def show(self, scene: Scene) -> None:
        view, seat = scene.view, scene.seat
        players = len(view["players"])
        for step, other in enumerate(self._others, 1):
            other.display = step < players
            if other.display:
                other.show(scene, (seat + step) % players)
        self._other_count = players - 1
        self.on_resize()
        self.set_class(bool(scene.table["rules"]["target"]), "match")
        self.set_class(scene.partner is not None, "teams")

        for place, pile in zip(BUILDING, view["building"], strict=True):
            number = len(pile) if pile[-1:] == [0] else None
            face = _face(scene, place, pile[-1:])
            self._spots[place].show(
                face._replace(number=number, caption=f"→ {len(pile) + 1} "), place
            )
        for place in OWN:
            self._spots[place].show(_face(scene, place, scene.pile(seat, place)), place)
        player = view["players"][seat]
        for slot, place in enumerate(HAND):
            cards: list[int | None] = [scene.hand[place]] if place in scene.hand else []
            if not scene.hand and slot < player["hand_count"]:
                cards = [None]
            self._spots[place].show(_face(scene, place, cards), place)

        left = f"\N{MULTIPLICATION SIGN}{player['stock_count']}"
        self._stock.show(Text.assemble(f"{_('Stock')}\n", (left, f"bold {WHITE}")))
        points = _points(scene, seat) and _("{points} pts", points=_points(scene, seat))
        self._who.show(Text("\n").join([Text(_("Hand")), _name(scene, seat)[2:], Text(points)]))
        self._recap.show(scene)

    def on_resize(self) -> None:
        """Spend spare rows on the other players' cards first, and then on larger ones."""
        width, height = self.size
        spare = height - _LEAST_ROWS
        roomy = spare >= 3 * self._other_count
        spare -= self._other_count * (3 if roomy else 1)
        self.set_class(roomy, "roomy")
        self.set_class(spare >= 2, "big-building")
        self.set_class(spare >= 6 and width >= 96, "big")
