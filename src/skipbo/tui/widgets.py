"""The small parts that every screen is made of."""

from collections.abc import Coroutine
from typing import Any, ClassVar, override

from rich.text import Text
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Select, Static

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
    name = action if action.isidentifier() else None
    return Button(Content(f"[ {label} ]"), id=name, action=f"screen.{action}", compact=True)


class Tick(Checkbox):
    """Textual's own checkbox tells on from off by colour alone."""

    def __init__(self, label: str, value: bool, id: str) -> None:
        super().__init__(Content(label), value, id=id, compact=True)

    @property
    @override
    def _button(self) -> Content:
        return Content("[x]" if self.value else "[ ]")


class Choice[T](Select[T]):
    """Left and Right change it in place, so Up and Down can go on to the next field."""

    BINDINGS = [  # noqa: RUF012
        ("left", "turn(-1)"),
        ("right", "turn(1)"),
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
    ]

    def __init__(self, choices: dict[T, str], value: T, id: str) -> None:
        options = [(label, choice) for choice, label in choices.items()]
        super().__init__(options, value=value, allow_blank=False, id=id, compact=True)
        self._choices = list(choices)

    def offer(self, choices: dict[T, str], value: T) -> None:
        self._choices = list(choices)
        self.set_options((label, choice) for choice, label in choices.items())
        self.value = value

    @property
    def chosen(self) -> T:
        return self._choices[self._choices.index(self.value)]  # type: ignore[arg-type]

    def action_turn(self, step: int) -> None:
        self.value = self._choices[(self._choices.index(self.chosen) + step) % len(self._choices)]


def number_field(value: int | None, id: str, placeholder: str = "") -> Input:
    text = "" if value is None else str(value)
    return Input(text, placeholder, restrict=r"[0-9]{0,6}", id=id, classes="number", compact=True)


def number_in(field: Input) -> int | None:
    return int(field.value) if field.value else None


def field_row(label: str, *fields: Widget) -> HorizontalGroup:
    return HorizontalGroup(Line(label, "caption"), *fields)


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
        self._trouble.display = self._asking = False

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

    async def attempt[T](self, request: Coroutine[Any, Any, T]) -> T | None:
        """The request's answer; or None, with the reason on show. A double click asks once."""
        if self._asking:
            request.close()
            return None
        self._asking = True
        self.complain("")
        try:
            return await request
        except Refusal as refusal:
            self.complain(sentence(refusal))
            return None
        finally:
            self._asking = False

    @override
    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """Textual would close whatever is on top, so a second Escape would take the table too."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def action_close(self) -> None:
        self.dismiss(None)
