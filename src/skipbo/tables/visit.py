"""One caller at one table: everything that they can ask for."""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from ..errors import N_, Refusal
from . import actions, seating
from .credentials import Caller, Request
from .hall import Hall
from .refusals import Forbidden, TooMany, Unknown
from .room import Room, seat_in_view
from .store import Clash
from .table import Json, Table
from .text import LONGEST_LINE, clean

if TYPE_CHECKING:
    from ..view import View

type Action = Callable[[Table, list[int]], Sequence[Table]]  # given the seats that are acting


class Visit:
    def __init__(self, hall: Hall, room: Room, caller: Caller, wanted: int | None = None) -> None:
        self.hall, self.room, self.caller, self._wanted = hall, room, caller, wanted

    @classmethod
    async def to(
        cls, hall: Hall, table_id: str, caller: Caller, seat: int | None, *, fresh: bool = True
    ) -> Self:
        """`seat` picks one of several that the caller holds."""
        visit = cls(hall, await hall.room(table_id, fresh=fresh), caller, seat)
        if not fresh and not visit.room.table.seats_held(caller.keys):
            await visit.room.catch_up()  # they may have just joined, through another server
        held = visit.room.admit(caller)
        if seat is not None:
            seating.check_own(held, seat)
        return visit

    @property
    def held(self) -> list[int]:
        return self.room.table.seats_held(self.caller.keys)

    @property
    def seat(self) -> int | None:
        """Whose hand the caller is looking at."""
        return seat_in_view(self.held, self._wanted)

    def view(self) -> View | None:
        game = self.room.table.game
        return game.view(self.seat) if game else None

    def state(self, table: Table, events_from: int = 0, *, details: bool = True) -> bytes:
        """`table` is the room's own, or how it once stood."""
        room = self.room
        teller = room.teller if table.version == room.table.version else room.teller.of_the_past()
        more = {"table": teller.details(table, self.held, chat=True)} if details else {}
        return teller.state(table, self.seat, events_from, **more)

    def _acting(self, table: Table) -> list[int]:
        if not self.caller.keys:
            raise Unknown("no_token", N_("this needs a seat's token"))
        if not (held := table.seats_held(self.caller.keys)):
            raise Forbidden("not_seated", N_("you have no seat at this table"))
        return held

    async def _play(self, request: Request, version: int, action: Action) -> Table:
        def decide(table: Table) -> Sequence[Table]:
            held = self._acting(table)
            actions.check_version(table, version)
            return action(table, [self._wanted] if self._wanted in held else held)

        return await self.room.perform(decide, request.key, version)

    async def _note(self, request: Request, action: Action) -> Table:
        def decide(table: Table) -> Sequence[Table]:
            held = self._acting(table)
            if table.notes >= self.hall.limits.notes:
                message = N_("this table can hold no more; start a new one")
                raise TooMany("table_worn_out", message, limit="notes")
            return action(table, held)

        return await self.room.perform(decide, request.key)

    async def move(self, request: Request, version: int, text: str) -> Table:
        return await self._play(request, version, lambda t, seats: [actions.move(t, seats, text)])

    async def undo(self, request: Request, version: int) -> Table:
        def action(table: Table, seats: list[int]) -> list[Table]:
            if table.undos >= self.hall.limits.undos:
                message = N_("no more can be taken back in this round")
                raise TooMany("too_many_undos", message, limit="undos")
            return [actions.undo(table, seats)]

        return await self._play(request, version, action)

    async def next_round(self, request: Request, version: int) -> Table:
        return await self._play(request, version, lambda table, _: [actions.next_round(table)])

    async def rematch(self, request: Request, version: int) -> Table:
        return await self._play(request, version, lambda table, _: [actions.rematch(table)])

    async def resign(self, request: Request) -> Table:
        def decide(table: Table) -> list[Table]:
            seat = seat_in_view(self._acting(table), self._wanted)
            if seat is None:
                raise Refusal("which_seat", N_("say which of your seats resigns"))
            return [actions.resign(table, seat)]

        return await self.room.perform(decide, request.key)

    async def say(self, request: Request, text: str) -> Json:
        def action(table: Table, held: list[int]) -> list[Table]:
            seat = self._wanted if self._wanted in held else held[0]
            self.hall.meter.spend("chat", (table.id, seat))
            return [actions.say(table, seat, clean(text, LONGEST_LINE))]

        return (await self._note(request, action)).chat[-1]

    async def join(self, request: Request, name: str | None, seat: int | None) -> Json:
        return await self._take_seat(
            request, lambda table: seating.join(table, self.caller, request, name, seat)
        )

    async def claim(self, request: Request, secret: str) -> Json:
        return await self._take_seat(
            request, lambda table: seating.claim(table, self.caller, request, secret)
        )

    async def _take_seat(self, request: Request, decide: Callable[[Table], list[Table]]) -> Json:
        data = (await self.room.perform(decide, request.key)).entry.data
        if self.room.attendance.note_request([data["seat"]]):
            self.room.review()
        return {"seat": data["seat"], "token": request.secret(data["salt"])}

    async def rename(self, request: Request, seat: int, name: str | None) -> Table:
        return await self._note(request, lambda t, held: seating.rename(t, held, seat, name))

    async def link(self, request: Request, seat: int) -> str:
        table = await self._note(request, lambda t, held: seating.link(t, held, seat, request))
        return request.secret(table.entry.data["salt"])

    async def reissue(self, request: Request, seat: int) -> str:
        table = await self._note(
            request, lambda t, held: seating.reissue(t, held, seat, self._present, request)
        )
        return request.secret(table.entry.data["salt"])

    async def give_to_bot(self, request: Request, seat: int, level: str) -> Table:
        def action(table: Table, held: list[int]) -> list[Table]:
            self.hall.check_bot_queue([level])
            return seating.give_to_bot(table, held, seat, self._present, level)

        # The same entry may have been followed by the first deal.
        await self._note(request, action)
        return self.room.table

    async def configure(self, request: Request, settings: Json) -> Table:
        return await self._note(
            request, lambda t, held: seating.configure(t, held, self._present, settings)
        )

    @property
    def _present(self) -> Set[int]:
        return self.room.attendance.present

    async def leave(self) -> None:
        def decide(table: Table) -> list[Table]:
            held = self._acting(table)
            if held == table.seats_of_kind("person"):
                raise _LastToLeave(table)
            return seating.leave(table, held)

        while True:
            try:
                await self.room.perform(decide, None)
            except _LastToLeave as last:
                with suppress(Clash):
                    return await self.room.erase(last.args[0])
                await self.room.catch_up()
            else:
                return None


class _LastToLeave(Exception):
    pass
