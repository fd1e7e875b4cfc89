"""Who sits where. Each action gives the table after each entry that it adds, or a refusal."""

import time
from collections.abc import Collection, Sequence

from ..bots import BOT_NAMES
from ..errors import N_, Refusal, no_such_bot
from ..rules import Rules
from . import actions
from .credentials import Caller, Request, hashed, new_code, new_table_id
from .refusals import Forbidden, NotFound, Outdated
from .table import STAND_IN, Entry, Json, Seat, Settings, Table, opened
from .text import clean_name

_NO_HOLDER = {"token": None, "device": None, "link": None}


def set_up(
    caller: Caller,
    request: Request,
    *,
    name: str | None,
    rules: Json,
    seats: Sequence[str] | None,
    names: Sequence[str | None],
    settings: Json,
) -> list[Table]:
    chosen = Rules.from_json(rules if seats is None else {"players": len(seats)} | rules)
    kinds = seats or ["human", *[STAND_IN] * (chosen.players - 1)]
    if len(kinds) != chosen.players or len(names) > len(kinds):
        message = N_("{players} players need {players} seats, not {count}")
        count = len(kinds) if len(kinds) != chosen.players else len(names)
        raise Refusal("seat_count", message, players=chosen.players, count=count)
    if "human" not in kinds:
        raise Refusal("no_human", N_("one seat must be human, for you"))
    host, grant = kinds.index("human"), request.grant()
    places: list[Seat] = []
    for number, kind in enumerate(kinds):
        given = names[number] if number < len(names) else None
        if number == host or kind == "local":
            given = clean_name((name if number == host else None) or given)
            places.append(Seat("person", given, token=grant["hash"], device=caller.device))
        else:
            places.append(Seat() if kind == "human" else Seat("bot", level=_level(kind)))
    private = Seat() not in places
    data = {
        "rules": chosen.to_json(),
        "settings": Settings(hints=private)._asdict() | settings,
        "seats": [seat._asdict() for seat in places],
        "seat": host,
        "code": None if private else new_code(),
        "salt": grant["salt"],
    }
    return _and_deal(opened(new_table_id(), Entry(0, 0, "open", data, time.time())))


def join(
    table: Table, caller: Caller, request: Request, name: str | None, seat: int | None
) -> list[Table]:
    free = table.seats_of_kind("open")
    if not free:
        raise Outdated("table_full", N_("every seat is taken, but you can watch"))
    if seat is not None and seat not in free:
        raise Outdated("seat_taken", N_("that seat is not open"))
    seat = free[0] if seat is None else seat
    return _and_deal(
        _hand_over(table, seat, caller, request, "joined", kind="person", name=clean_name(name))
    )


def claim(table: Table, caller: Caller, request: Request, secret: str) -> list[Table]:
    links = [seat.link for seat in table.seats]
    if hashed(secret) not in links:
        raise Forbidden("bad_link", N_("this link has been used or replaced; ask for a new one"))
    return [_hand_over(table, links.index(hashed(secret)), caller, request, "moved")]


def rename(table: Table, held: list[int], seat: int, name: str | None) -> list[Table]:
    check_own(held, seat)
    return [_change(table, seat, {"name": clean_name(name)})]


def link(table: Table, held: list[int], seat: int, request: Request) -> list[Table]:
    check_own(held, seat)
    grant = request.grant()
    return [_change(table, seat, {"link": grant["hash"]}, salt=grant["salt"])]


def reissue(
    table: Table, held: list[int], seat: int, present: Collection[int], request: Request
) -> list[Table]:
    if _seat_for_host(table, held, seat, present).kind != "person":
        raise Refusal("no_person", N_("no person has that seat"))
    grant = request.grant()
    changes = _NO_HOLDER | {"link": grant["hash"]}
    return [_change(table, seat, changes, notice="reissued", salt=grant["salt"])]


def give_to_bot(
    table: Table, held: list[int], seat: int, present: Collection[int], level: str
) -> list[Table]:
    if _seat_for_host(table, held, seat, present).kind == "bot":
        raise Outdated("seat_taken", N_("that seat is not open"))
    changes = Seat("bot", level=_level(level))._asdict()
    return _and_deal(_change(table, seat, changes, notice="bot"))


def configure(
    table: Table, held: list[int], present: Collection[int], settings: Json
) -> list[Table]:
    if table.host in present:
        _check_host(table, held)
    return [table.then("settings", {"seat": held[0], "notice": "settings", "settings": settings})]


def leave(table: Table, held: list[int]) -> list[Table]:
    """Somebody else must be staying: the last to leave erases the table instead."""
    staying = [seat for seat in table.seats_of_kind("person") if seat not in held]
    host = table.host if table.host in staying else staying[0]
    steps = [table]
    for seat in held:
        if steps[-1].status in ("playing", "round_over") and not table.seats[seat].resigned:
            steps.append(actions.resign(steps[-1], seat))
        taken_over = _NO_HOLDER | {"kind": "bot", "level": STAND_IN}
        changes = Seat()._asdict() if table.status == "waiting" else taken_over
        steps.append(_change(steps[-1], seat, changes, notice="left", host=host))
    return steps[1:]


def check_own(held: list[int], seat: int) -> None:
    if seat not in held:
        raise Forbidden("not_your_seat", N_("that is not your seat"))


def _check_host(table: Table, held: list[int]) -> None:
    if table.host not in held:
        raise Forbidden("not_host", N_("only the host can do that"))


def _seat_for_host(table: Table, held: list[int], seat: int, present: Collection[int]) -> Seat:
    _check_host(table, held)
    if seat not in range(len(table.seats)):
        raise NotFound("no_seat", N_("there is no such seat"))
    if seat in present or seat in held:
        raise Forbidden("seat_in_use", N_("that seat's player is still here"))
    return table.seats[seat]


def _level(name: str) -> str:
    if name not in BOT_NAMES:
        raise no_such_bot(name, BOT_NAMES)
    return name


def _hand_over(
    table: Table, seat: int, caller: Caller, request: Request, notice: str, **changes: object
) -> Table:
    grant = request.grant()
    changes |= {"token": grant["hash"], "device": caller.device, "link": None}
    return _change(table, seat, changes, notice=notice, salt=grant["salt"])


def _change(table: Table, seat: int, changes: Json, **more: object) -> Table:
    return table.then("seat", {"seat": seat, "seats": [(seat, changes)], **more})


def _and_deal(table: Table) -> list[Table]:
    begins = table.status == "waiting" and not table.seats_of_kind("open")
    return [table, actions.deal(table)] if begins else [table]
