"""The options that both environments take, and what their rewards mean."""

from collections.abc import Collection
from typing import Any, Literal

from ..errors import N_, BadRules, Refusal, brief
from ..kernel.deal import NOBODY
from ..kernel.jit import jit
from ..rules import Rules

type Reward = Literal["win", "stock"]
REWARDS = ("win", "stock")


def rules_from(rules: Rules | None, options: dict[str, Any]) -> Rules:
    """`rules`, or the usual ones, with `options` changed."""
    if rules is None:
        return Rules.from_json(options)
    if not isinstance(rules, Rules):
        message = N_("give the rules as Rules(...) or by name, such as players=3")
        raise BadRules("rules", message)
    return Rules.from_json(rules.to_json() | options)


def one_of[T](option: str, value: T, choices: Collection[object]) -> T:
    if value not in choices:
        message = N_("{option} must be one of {choices}, not {value}")
        listed = ", ".join(map(str, choices))
        raise Refusal("choice", message, option=option, choices=listed, value=brief(value))
    return value


@jit
def share(side: int, scorer: int, sides: int) -> float:
    """`side`'s reward when `scorer` wins, or plays a stock card. The sides' shares sum to 0."""
    if scorer == NOBODY:
        return 0.0
    return 1.0 if side == scorer else -1.0 / (sides - 1)
