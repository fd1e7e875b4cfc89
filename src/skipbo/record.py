"""A match or a round written down, with every shuffle, so that it replays with no generator."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from .errors import N_, BadRecord, Refusal, brief
from .game import Game
from .match import Match
from .moves import Move
from .result import Result
from .rules import MAX_TARGET, Rules, is_whole

FORMAT = "skipbo-record"
VERSION = 1
MAX_MEGABYTES = 8  # a match to 500 is about 50 kB, or 1 MB if indented and saved as UTF-16
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_NAME = 1000  # an arena bot is named by its command line


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """`deck` and each of `shuffles` run top first. `result` is None if none is stated."""

    dealer: int
    deck: tuple[int, ...]
    shuffles: tuple[tuple[int, ...], ...]
    moves: tuple[Move, ...]
    result: Result | None

    @classmethod
    def from_game(cls, game: Game) -> Self:
        if not game.deck:
            raise BadRecord("no_deal", N_("a game made from a view has no deal to record"))
        return cls(game.dealer, game.deck, tuple(game.shuffles), tuple(game.moves), game.result)

    def to_json(self) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            "deck": list(self.deck),
            "shuffles": [list(order) for order in self.shuffles],
            "moves": list(map(str, self.moves)),
            "result": self.result and self.result.to_json(),
        }


@dataclass(frozen=True, slots=True)
class Record:
    """Reading checks a record's shape; `replay` checks that it is a game that can be played.

    It shows every card, so give players only rounds that are finished.
    """

    rules: Rules
    names: tuple[str, ...]
    rounds: tuple[RoundRecord, ...]

    @classmethod
    def from_match(
        cls, match: Match, names: Sequence[str] | None = None, *, finished_only: bool = False
    ) -> Self:
        games = [game for game in match.rounds if game.result or not finished_only]
        rounds = tuple(map(RoundRecord.from_game, games))
        return cls(match.rules, _names(names, match.rules), rounds)

    @classmethod
    def from_game(cls, game: Game, names: Sequence[str] | None = None) -> Self:
        return cls(game.rules, _names(names, game.rules), (RoundRecord.from_game(game),))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "rules": self.rules.to_json(),
            "names": list(self.names),
            "rounds": [written.to_json() for written in self.rounds],
        }

    def to_bytes(self) -> bytes:
        return json.dumps(self.to_json()).encode() + b"\n"

    def write(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(self.to_bytes())

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            message = N_('this is not a record: its "format" is not "skipbo-record"')
            raise BadRecord("not_a_record", message)
        if not is_whole(version := data.get("version"), VERSION, VERSION):
            message = N_("only records of version {known} can be read, not {version}")
            raise BadRecord("version", message, known=VERSION, version=brief(version))
        rules = Rules.from_json(data.get("rules"))
        rounds = enumerate(_list(data.get("rounds"), "rounds"), 1)
        return cls(
            rules,
            _names(data.get("names"), rules),
            tuple(_read_round(written, number) for number, written in rounds),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """A saved record, in UTF-8 or UTF-16, with or without a byte-order mark."""
        if len(data) > MAX_BYTES:
            message = N_("a record can be at most {megabytes} MB")
            raise BadRecord("too_large", message, megabytes=MAX_MEGABYTES)
        try:
            return cls.from_json(_parse(data))
        except RecursionError:
            raise BadRecord("too_deep", N_("this is nested too deeply to be a record")) from None

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            message = N_("cannot read {path}: {reason}")
            raise BadRecord("file", message, path=repr(str(path)), reason=error.strerror) from None
        return cls.from_bytes(data)

    def replay(self) -> Match:
        """Play every move through the rules. An unfinished match can be played on from there."""
        if not self.rounds:
            raise BadRecord("no_rounds", N_("the record has no rounds"))
        with _in_round(1):
            match = Match(self.rules, dealer=self.rounds[0].dealer, deck=self.rounds[0].deck)
        _play_round(match.game, self.rounds[0], 1)
        for number, written in enumerate(self.rounds[1:], 2):
            with _in_round(number):
                _deal_next(match, written)
            _play_round(match.game, written, number)
        return match


def _parse(data: bytes) -> object:
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        message = N_(
            "this is not UTF-8 or UTF-16 text; choose a .json record, or save the record as UTF-8"
        )
        raise BadRecord("encoding", message) from None
    except json.JSONDecodeError as error:
        message = N_("this is not JSON: line {line}, column {column}: {reason}")
        place = {"line": error.lineno, "column": error.colno}
        raise BadRecord("not_json", message, reason=error.msg, **place) from None
    except ValueError:
        raise BadRecord("long_number", N_("a number here is too long for a record")) from None


@contextmanager
def _in_round(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        message = N_("round {round}: {reason}")
        raise BadRecord(why.code, message, round=number, reason=str(why)) from why


def _at_move(number: int, index: int, why: Refusal) -> BadRecord:
    message = N_("round {round}, move {move}: {reason}")
    return BadRecord(why.code, message, round=number, move=index + 1, reason=str(why))


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise BadRecord("not_a_list", N_('"{key}" must be a list'), key=key)
    return value


def _cards(value: object, key: str) -> tuple[int, ...]:
    cards = tuple(_list(value, key))
    for card in cards:
        if not is_whole(card, 0, 12):
            message = N_('"{key}" holds {card}, but a card is 1 to 12, or 0 for a wild')
            raise BadRecord("not_a_card", message, key=key, card=brief(card))
    return cards


def _names(names: object, rules: Rules) -> tuple[str, ...]:
    if names is None:
        return tuple(f"Seat {seat + 1}" for seat in range(rules.players))
    if (
        not isinstance(names, list | tuple)
        or len(names) != rules.players
        or not all(isinstance(name, str) and len(name) <= MAX_NAME for name in names)
    ):
        message = N_('"names" must list {players} names of at most {most} characters')
        raise BadRecord("names", message, players=rules.players, most=MAX_NAME)
    return tuple(names)


def _read_round(data: object, number: int) -> RoundRecord:
    with _in_round(number):
        if not isinstance(data, dict):
            raise BadRecord("not_a_round", N_("a round must be a JSON object"))
        if type(dealer := data.get("dealer")) is not int:
            raise BadRecord("dealer", N_('"dealer" must be the number of a seat, from 0'))
        deck = _cards(data.get("deck"), "deck")
        orders = enumerate(_list(data.get("shuffles", []), "shuffles"))
        shuffles = tuple(_cards(order, f"shuffles[{index}]") for index, order in orders)
        texts = _list(data.get("moves"), "moves")
        result = _read_result(data.get("result"))
    moves: list[Move] = []
    try:
        for text in texts:
            moves.append(Move(text))
    except Refusal as why:
        raise _at_move(number, len(moves), why) from why
    return RoundRecord(dealer, deck, shuffles, tuple(moves), result)


def _read_result(data: object) -> Result | None:
    match data:
        case None:
            return None
        case {"winner": winner, "blocked": bool(blocked), "points": [*points]} if (
            winner is None or type(winner) is int
        ) and all(is_whole(won, 0, MAX_TARGET) for won in points):
            return Result(winner, blocked, tuple(points))
    message = N_('"result" must be null, or like {example}')
    raise BadRecord("result", message, example=_say(Result(0, False, (60, 0))))


def _say(result: Result) -> str:
    return json.dumps(result.to_json())[:100]


def _deal_next(match: Match, written: RoundRecord) -> None:
    if match.game.result is None:
        raise BadRecord("unfinished", N_("the round before it is not finished"))
    game = match.next_round(deck=written.deck)
    if written.dealer != game.dealer:
        message = N_("the deal passes left, so the dealer is {seat}, not {dealer}")
        raise BadRecord("dealer_order", message, seat=game.dealer, dealer=brief(written.dealer))


def _play_round(game: Game, written: RoundRecord, number: int) -> None:
    orders = iter(written.shuffles)
    order = next(orders, None)
    for index, move in enumerate(written.moves):
        try:
            game.play(move, shuffle=order)
            if game.shuffle_of(index) is not None:
                if order is None:
                    message = N_("this move calls for a shuffle, and the record has none left")
                    raise BadRecord("missing_shuffle", message)
                order = next(orders, None)
        except Refusal as why:
            raise _at_move(number, index, why) from why
    with _in_round(number):
        if order is not None:
            message = N_("no move calls for shuffle {number}")
            raise BadRecord("unused_shuffle", message, number=len(game.shuffles) + 1)
        if written.result is not None and written.result != game.result:
            raise _wrong_result(written.result, game.result)


def _wrong_result(stated: Result, found: Result | None) -> BadRecord:
    if found is None:
        return BadRecord("early_result", N_("a result is stated, but the moves do not finish it"))
    message = N_("the stated result is {stated}, but the moves give {found}")
    return BadRecord("wrong_result", message, stated=_say(stated), found=_say(found))
