"""Refusals: a code with parameters, so that any screen can say them in its own language."""

from typing import Any


def N_(message: str) -> str:
    """Mark a message for translation where it is shown."""
    return message


class Refusal(ValueError):
    """Something that was asked for cannot be done, and nothing has changed.

    `message` is the English template: translate it, then fill it with `params`.
    """

    def __init__(self, code: str, message: str, /, **params: Any) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.params = params

    def __str__(self) -> str:
        return self.message.format(**self.params)


class BadRules(Refusal):
    """These options do not make a game."""


class BadCards(Refusal):
    """A deck, a shuffle or a view does not hold the cards that it must."""


class BadRecord(Refusal):
    """A record cannot be read or replayed. `params` has the `round` and `move`, where known."""


class UnreadableMove(Refusal):
    """The text is not a move at all."""


class IllegalMove(Refusal):
    """The rules do not allow this move now."""


def brief(value: object) -> str:
    """Somebody's input, short and with control characters escaped, to quote in a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def no_such_bot(name: str, names: tuple[str, ...]) -> Refusal:
    message = N_("there is no bot called {name}; choose from {names}")
    return Refusal("no_such_bot", message, name=brief(name), names=", ".join(names))


def missing_extra(feature: str, extra: str) -> Refusal:
    # By folder and not by name, because the package is on no index.
    message = (
        "{feature} needs an extra: in the skipbo folder, "
        'run `uv sync --all-extras` or `pip install ".[{extra}]"`'
    )
    return Refusal("missing_extra", message, feature=feature, extra=extra)
