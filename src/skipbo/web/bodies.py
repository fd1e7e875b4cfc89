"""The shapes of requests, and of the answers that OpenAPI describes."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ..rules import MAX_PLAYERS
from ..tables.credentials import Caller, Request

type Seconds = Annotated[int, Field(ge=1, le=3600)]
type Text = Annotated[str, Field(max_length=4000)]  # the tables tidy it, and then measure it


class Body(BaseModel):
    model_config = ConfigDict(strict=True)

    request_id: Annotated[str, Field(min_length=1, max_length=100)] | None = None

    def request(self, caller: Caller, *about: object) -> Request:
        return caller.request(self.request_id, *about)


class Versioned(Body):
    version: int


class NewMove(Versioned):
    move: Text = Field(examples=["h1-b1"])


class Settings(BaseModel):
    """Only those that are given change."""

    model_config = ConfigDict(strict=True, extra="forbid")

    hints: bool = True
    turn_seconds: Seconds | None = None
    stand_in_seconds: Seconds | None = 60

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude={"request_id"})


class NewSettings(Body, Settings):
    pass


class Named(Body):
    name: Text | None = None


class SetUp(Named):
    rules: dict[str, Any] | None = Field(None, examples=[{"stock": 10}])
    seats: list[Text] | None = Field(None, max_length=50, examples=[["human", "hard"]])
    names: list[Text | None] = Field([], max_length=MAX_PLAYERS)
    settings: Settings = Settings()


class Join(Named):
    seat: int | None = None


class Claim(Body):
    secret: Text


class Level(Body):
    level: Text = "medium"


class Line(Body):
    text: Text


class Opening(Body):
    open: bool


class Seated(BaseModel):
    seat: int
    token: str


class Opened(Seated):
    id: str


class State(BaseModel):
    version: int
    view: dict[str, Any] | None
    events_from: int
    legal: list[str]
    result: dict[str, Any] | None
    can_undo: bool
    seconds_left: float | None
    compiling: bool
    table: dict[str, Any] | None = None
