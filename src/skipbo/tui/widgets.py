"""The small parts that every screen is made of."""

from collections.abc import Awaitable
from typing import ClassVar, override

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from ..errors import Refusal
from .words import sentence


class Line(Static):
    """Text that is never read as markup, and is redrawn only when it changes."""

    def __init__(self, text: Text | str = "", classes: str = "") -> None:
        super().__init__(text, markup=False, classes=classes)

    def show(self, text: Text | str) -> None:
        if text != self.content:
            self.update(text, layout=self.styles.is_auto_height)


def button(label: str, action: str) -> Button:
    """Pressing it runs the screen's `action`."""
    return Button(Content(f"[ {label} ]"), id=action, action=f"screen.{action}", compact=True)


class Dialog[Answer](ModalScreen[Answer | None]):
    """A framed box over the table, with a line for refusals above its buttons."""

    AUTO_FOCUS = "Input, OptionList, Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
    ]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading, self._trouble = heading, Line(classes="trouble")
        self._trouble.display = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> ComposeResult:
        raise NotImplementedError

    @override
    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = Content(self._heading)
            yield from self.body()
            yield self._trouble
            yield HorizontalGroup(*self.buttons(), classes="buttons")

    def complain(self, trouble: str) -> None:
        self._trouble.display = bool(trouble)
        self._trouble.show(trouble)

    async def attempt[T](self, request: Awaitable[T]) -> T | None:
        """The request's answer; or None, with the reason on show."""
        self.complain("")
        try:
            return await request
        except Refusal as refusal:
            self.complain(sentence(refusal))
            return None

    def action_close(self) -> None:
        self.dismiss(None)
