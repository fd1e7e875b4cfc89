"""A bot's end of the line protocol."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, BinaryIO

from pydantic_core import to_json

from ...errors import N_, Refusal
from ...events import Event
from ...rules import Rules
from ...view import View

# Given a view and the question's `legal`, returns the answer.
type Player = Callable[[View, object], Mapping[str, object]]


def speak(new_player: Callable[[], Player], lines: Iterable[bytes], output: BinaryIO) -> None:
    """Answer each `move` in `lines`. Each round gets a new player."""
    player: Player | None = None
    rules: Rules | None = None
    events: tuple[Event, ...] = ()
    for number, line in enumerate(lines, 1):
        try:
            message = _message_in(line)
            if message.get("type") == "start":
                player, events = None, ()
                rules = _rules_in(message.get("rules"))
            elif message.get("type") == "move":
                view = _view_in(message, rules, events)
                player, events = player or new_player(), view.events
                answer = player(view, message.get("legal"))
                # Only a sender that numbers its events can leave out the old ones.
                wish = {"events": "new"} if "events_from" in message["view"] else {}
                output.write(to_json({**answer, **wish}) + b"\n")
                output.flush()
        except Refusal as why:
            template = N_("line {line}: {reason}")
            raise Refusal(why.code, template, line=number, reason=str(why)) from None


def _message_in(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line) if line.strip() else {}
    except ValueError, RecursionError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("not_json", N_("each line must be one JSON object"))
    return message


def _rules_in(data: object) -> Rules | None:
    if isinstance(data, dict):  # the protocol ignores unknown keys, which `Rules` refuses
        data = {option: value for option, value in data.items() if option in Rules.__slots__}
    return Rules.from_json(data) if data else None


def _view_in(message: dict[str, Any], rules: Rules | None, events: tuple[Event, ...]) -> View:
    data = message.get("view")
    if not isinstance(data, dict):
        raise Refusal("no_view", N_('a "move" message needs a "view"'))
    stated = data.pop("rules", None)
    if not (rules and stated == rules.to_json()):  # comparing is quicker than reading
        rules = _rules_in(stated) or rules
    view = View.from_json(data, rules)
    return replace(view, events=events + view.events) if data.get("events_from") else view
