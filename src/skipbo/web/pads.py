"""Routes and pages for the score pad of a game played with real cards."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from ..rules import MAX_PLAYERS, MIN_PLAYERS, USUAL_TARGET
from ..tables.pads import Pads
from ..tables.sheet import TEAM_COUNTS, Sheet
from .bodies import Body, Text, Versioned
from .deps import CallerOf, HallOf
from .i18n import language_of
from .pad_csv import as_csv
from .pages import render, tidied_link

router = APIRouter(tags=["Score pads"])

type Json = dict[str, Any]
type Names = Annotated[list[Text], Field(max_length=50, examples=[["Ada", "Ben"]])]
type CardsLeft = Annotated[list[int], Field(max_length=50, examples=[[0, 7]])]


class NewPad(Body):
    names: Names
    teams: bool = False
    target: int = USUAL_TARGET


class Heading(Versioned):
    names: Names | None = None
    target: int | None = None


class NewRound(Versioned):
    cards_left: CardsLeft


class Correction(Versioned):
    cards_left: CardsLeft | None


async def _pads(hall: HallOf, caller: CallerOf) -> Pads:
    await hall.ready()  # the kernel does the scoring
    return Pads(hall, caller)


PadsOf = Annotated[Pads, Depends(_pads)]


@router.post("/api/pads")
async def create_pad(pads: PadsOf, body: NewPad) -> Json:
    sheet = Sheet.headed(body.names, body.teams, body.target)
    return pads.told(await pads.create(sheet, body.request_id))


@router.get("/api/pads")
async def my_pads(
    pads: PadsOf,
    limit: Annotated[int, Query(ge=1, le=50)] = 50,
    offset: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> dict[str, list[Json]]:
    return {"pads": [pads.told(pad) for pad in await pads.own(limit, offset)]}


@router.get("/api/pads/{id}")
async def read_pad(pads: PadsOf, id: str) -> Json:
    return pads.told(await pads.get(id))


@router.delete("/api/pads/{id}", status_code=204)
async def delete_pad(pads: PadsOf, id: str) -> None:
    await pads.delete(id)


@router.post("/api/pads/{id}/heading")
async def change_heading(pads: PadsOf, id: str, body: Heading) -> Json:
    def edit(sheet: Sheet) -> Sheet:
        return sheet.with_heading(body.names, body.target)

    return pads.told(await pads.change(id, body.version, body.request_id, edit))


@router.post("/api/pads/{id}/rounds")
async def add_round(pads: PadsOf, id: str, body: NewRound) -> Json:
    def edit(sheet: Sheet) -> Sheet:
        return sheet.with_round(body.cards_left)

    return pads.told(await pads.change(id, body.version, body.request_id, edit))


@router.post("/api/pads/{id}/rounds/{number}")
async def correct_round(pads: PadsOf, id: str, number: int, body: Correction) -> Json:
    def edit(sheet: Sheet) -> Sheet:
        return sheet.corrected(number, body.cards_left)

    return pads.told(await pads.change(id, body.version, body.request_id, edit))


@router.get(
    "/api/pads/{id}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def export_pad(request: Request, pads: PadsOf, id: str) -> Response:
    pad = await pads.get(id)
    # Not named by its id, which lets whoever has it read the sheet as it changes.
    headers = {"Content-Disposition": 'attachment; filename="skipbo-scores.csv"'}
    return Response(as_csv(pad.sheet, language_of(request)), 200, headers, "text/csv")


@router.get("/pads", include_in_schema=False)
async def pads_page(request: Request) -> Response:
    return render(
        request,
        "pads.html",
        players={count: count for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
        teams={count: count for count in TEAM_COUNTS},
        target=USUAL_TARGET,
    )


@router.get("/pads/{id}", include_in_schema=False)
async def pad_page(request: Request, pads: PadsOf, id: str) -> Response:
    return tidied_link("/pads", id) or render(
        request, "pad.html", pad=pads.told(await pads.get(id))
    )
