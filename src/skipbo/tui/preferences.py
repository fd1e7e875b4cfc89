"""What the player has changed about the terminal table, kept from one start to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field

from ..web.home import data_folder

PACES = (1.3, 0.8, 0.5, 0.3, 0.15, 0.0)  # seconds between other players' moves


def _file() -> Path:
    return data_folder() / "terminal.json"


class Preferences(BaseModel):
    speed: int = Field(default=3, ge=1, le=len(PACES))
    bell: bool = True

    @property
    def pace(self) -> float:
        return PACES[self.speed - 1]

    @classmethod
    def load(cls) -> Self:
        with suppress(OSError, ValueError):
            return cls.model_validate_json(_file().read_text("utf-8-sig"))
        return cls()

    def save(self) -> None:
        with suppress(OSError):  # not worth stopping a game for
            _file().write_text(self.model_dump_json(), "utf-8")
