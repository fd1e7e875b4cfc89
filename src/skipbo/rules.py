"""The options that a game is played with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self, TypeIs

from .errors import N_, BadRules, brief

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_STOCK = 50
MAX_STOCKS = 120
MAX_TARGET = 100_000
USUAL_TARGET = 500


def is_whole(value: object, lowest: int, highest: int) -> TypeIs[int]:
    """Whether `value` is a whole number in range. To Python, True is one; here it is not."""
    return isinstance(value, int) and not isinstance(value, bool) and lowest <= value <= highest


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """`stock` may be one size for everybody, a size for each seat, or None for the usual."""

    players: int
    stock: tuple[int, ...]
    teams: bool
    discard_wilds: bool
    open_discards: bool
    target: int | None

    def __init__(
        self,
        players: int = 2,
        stock: int | Sequence[int] | None = None,
        *,
        teams: bool = False,
        discard_wilds: bool = True,
        open_discards: bool = True,
        target: int | None = None,
    ) -> None:
        if not is_whole(players, MIN_PLAYERS, MAX_PLAYERS):
            message = N_("2 to 6 can play, not {players}")
            raise BadRules("players", message, players=brief(players))
        switches = {"teams": teams, "discard_wilds": discard_wilds, "open_discards": open_discards}
        for option, value in switches.items():
            if not isinstance(value, bool):
                message = N_("{option} must be true or false, not {value}")
                raise BadRules("switch", message, option=option, value=brief(value))
        if teams and players not in (4, 6):
            raise BadRules("teams", N_("teams need 4 or 6 players"))
        if target is not None and not is_whole(target, 1, MAX_TARGET):
            message = N_("the target must be 1 to {most} points, not {target}")
            raise BadRules("target", message, most=MAX_TARGET, target=brief(target))
        chosen = {"players": players, "stock": _stocks(players, stock), "target": target}
        for option, setting in (chosen | switches).items():
            object.__setattr__(self, option, setting)

    @property
    def sides(self) -> int:
        return self.players // 2 if self.teams else self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def partner_of(self, seat: int) -> int | None:
        return (seat + self.sides) % self.players if self.teams else None

    def to_json(self) -> dict[str, Any]:
        return {option: getattr(self, option) for option in _OPTIONS} | {"stock": list(self.stock)}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Options that are left out take their defaults."""
        if not isinstance(data, Mapping):
            raise BadRules("rules", N_("the rules must be a JSON object"))
        for option in data:
            if option not in _OPTIONS:
                raise BadRules("option", N_("there is no option {option}"), option=brief(option))
        return cls(**data)


_OPTIONS = tuple(field.name for field in fields(Rules))


def _stocks(players: int, stock: int | Sequence[int] | None) -> tuple[int, ...]:
    if stock is None:
        stock = 30 if players <= 4 else 20
    each = isinstance(stock, Sequence) and not isinstance(stock, str)
    sizes: tuple[Any, ...] = tuple(stock) if each else (stock,) * players  # type: ignore[arg-type]
    if len(sizes) != players:
        message = N_("{players} players need {players} stock sizes, not {count}")
        raise BadRules("stock_count", message, players=players, count=len(sizes))
    for size in sizes:
        if not is_whole(size, 1, MAX_STOCK):
            message = N_("a stock has 1 to {most} cards, not {size}")
            raise BadRules("stock_size", message, most=MAX_STOCK, size=brief(size))
    if sum(sizes) > MAX_STOCKS:
        message = N_("the stocks may hold {most} cards together, not {total}")
        raise BadRules("stock_total", message, most=MAX_STOCKS, total=sum(sizes))
    return sizes
