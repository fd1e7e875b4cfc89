"""One round of Skip-Bo."""

import operator
import sys
from collections.abc import Sequence
from typing import Self

import numpy as np

from .errors import N_, BadCards, BadRules, IllegalMove, brief
from .events import Event, draw_event
from .history import History, Shuffle
from .kernel import calls, layout
from .kernel.calls import moves_in_round, step
from .kernel.layout import DECK_SIZE, PLAYING, Array
from .kernel.sheet import SHEET_SIZE
from .moves import CODES, MOVES, Move, code_of
from .observation import observation_of, round_for, view_of
from .reasons import why_illegal
from .result import Result
from .rules import Rules, is_whole
from .shuffler import Shuffler, dice_for
from .view import View


class Game:
    """A round, with all its hidden cards. Give players and bots a `view`, never the game.

    With no `seed`, every shuffle comes from system randomness. With no `dealer`, the players draw
    for it. `deck` is all 162 cards, top first, and `totals` the match's points before this round.
    """

    rules: Rules
    dealer: int
    dealer_draw: tuple[tuple[int, int], ...]  # each (seat, card) drawn to choose the dealer
    deck: tuple[int, ...]
    current_seat: int
    result: Result | None

    def __init__(
        self,
        rules: Rules | None = None,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        deck: Sequence[int] | None = None,
        totals: Sequence[int] | None = None,
    ) -> None:
        self.rules = rules = rules or Rules()
        self._shuffler = Shuffler(seed)
        self.dealer_draw = ()
        if dealer is None:
            dealer, self.dealer_draw = self._shuffler.draw_for_dealer(rules.players)
        self.dealer = _seat_at(rules, dealer)
        if deck is None:
            cards = self._shuffler.deck()
        elif (cards := _same_cards(deck, layout.FRESH_DECK)) is None:  # type: ignore[assignment]
            raise BadCards("deck", N_("a deck has twelve each of 1 to 12, and 18 wilds"))
        self.deck = tuple(cards.tobytes())
        self._totals = (0,) * rules.sides if totals is None else _totals_of(rules, totals)
        self.result = None

        self._hold(round_for(rules))
        self._round["secrets"]["draw"][0, :DECK_SIZE] = cards
        stocks = np.array(rules.stock, np.uint8)
        self.current_seat, hand = calls.start(self._round, stocks, dealer)
        self._history = History(rules.open_discards, (draw_event(self.current_seat, hand),))

    def _hold(self, state: Array) -> None:
        self._round = state
        self._bytes = bytearray(layout.MOVE_COUNT)  # where the kernel lists the legal moves
        self._answer = np.frombuffer(self._bytes, np.uint8)

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> Self:
        """A random world that gives this same view. It has no `deck`, and no moves yet."""
        table, hand = observation_of(view)
        game = cls.__new__(cls)
        game.rules, game.dealer_draw, game.deck = view.rules, (), ()
        game.dealer = _seat_at(view.rules, view.dealer)
        game.current_seat, game.result = view.current_seat, view.result
        game._totals = _totals_of(view.rules, view.totals)
        if view.result:
            points = _totals_of(view.rules, view.result.points)
            game._totals = tuple(map(operator.sub, game._totals, points, strict=True))
        game._shuffler = Shuffler(None if seed is None else ~seed)
        game._history = History(view.rules.open_discards, view.events)
        game._hold(round_for(view.rules))
        seat = calls.ONLOOKER if view.seat is None else view.seat
        calls.imagine_round(table, seat, hand, dice_for(seed), game._round)
        if view.result:
            game._round["table"]["status"] = layout.BLOCKED if view.result.blocked else layout.WON
        return game

    def copy(self) -> Self:
        """An independent game in the same position. If seeded, it will shuffle alike too."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._hold(np.frombuffer(bytearray(self._round.tobytes()), layout.ROUND))
        twin._shuffler, twin._history = self._shuffler.copy(), self._history.copy()
        return twin

    __copy__ = copy

    def __setstate__(self, state: dict[str, object]) -> None:
        self.__dict__.update(state)
        self._hold(self._round)  # pickling parts the answer from its bytes

    def legal_moves(self) -> list[Move]:
        """Each move that the current seat may make, plays before discards."""
        if self.result is not None:
            return []
        count = moves_in_round(self._round, self._answer)
        return [MOVES[code] for code in self._bytes[:count]]

    def play(self, move: Move | str, *, shuffle: Sequence[int] | None = None) -> None:
        """Make the current seat's move, or raise a `Refusal` and change nothing.

        `shuffle` is the order, top first, to give a new draw pile if this move calls for one.
        """
        try:
            code = CODES[move]
        except KeyError, TypeError:
            code = code_of(move)
        before = None if shuffle is None else self._round.tobytes()
        report = step(self._round, code)
        status = report[0]
        if status != PLAYING:
            if status == calls.REFUSED:
                raise why_illegal(self.view(self.current_seat), MOVES[code])
            if status == layout.SHUFFLING:
                self._reshuffle(report, shuffle, before)
            else:
                left = self._round["table"]["side_count"][0, : self.rules.sides]
                self.result = Result.from_cards_left(left.tolist())
        self._history.reports.append(report)
        self.current_seat = report[7]

    def _reshuffle(
        self, report: calls.Report, order: Sequence[int] | None, before: bytes | None
    ) -> None:
        count = int(self._round["table"]["draw_count"][0])
        pile = self._round["secrets"]["draw"][0, DECK_SIZE - count : DECK_SIZE]
        if order is None or before is None:
            self._shuffler.shuffle(pile)
        elif (cards := _same_cards(order, pile)) is not None:
            pile[:] = cards
        else:
            self._hold(np.frombuffer(bytearray(before), layout.ROUND))
            message = N_("the shuffle must hold exactly the {count} cards that were shuffled")
            raise BadCards("shuffle", message, count=count)
        # A pass that clears the count of passes was the last of a full circle.
        swept = report[1] == layout.PASS and not self._round["table"]["passes"][0]
        self._history.shuffles[len(self._history.reports)] = Shuffle(
            tuple(pile.tobytes()), report[7], calls.go_on(self._round), report[2] if swept else None
        )

    def view(self, seat: int | None) -> View:
        """What `seat` may know. None is a spectator, who sees no hand."""
        looker = calls.ONLOOKER if seat is None else _seat_at(self.rules, seat)
        sheet = np.empty(SHEET_SIZE, np.uint8)  # its own: another thread may be looking too
        length = calls.look(self._round, looker, np.empty(1, layout.TABLE), sheet)
        return view_of(
            sheet.tobytes()[:length],
            seat,
            self.rules,
            dealer=self.dealer,
            totals=self.totals,
            result=self.result,
            events=self._history.seen_by(seat),
        )

    @property
    def state(self) -> Array:
        """The kernel's one ROUND, for compiled code to read. It holds the hidden cards too."""
        return self._round

    @property
    def totals(self) -> tuple[int, ...]:
        """Each side's points in the match, with this round's once it is over."""
        return self.result.added_to(self._totals) if self.result else self._totals

    @property
    def move_count(self) -> int:
        return len(self._history.reports)

    @property
    def moves(self) -> list[Move]:
        return [MOVES[report[1]] for report in self._history.reports]

    @property
    def shuffles(self) -> list[tuple[int, ...]]:
        """Each draw pile after the first, top first. Secret until the round is over."""
        return [shuffle.order for shuffle in self._history.shuffles.values()]

    def shuffle_of(self, index: int) -> tuple[int, ...] | None:
        """The new draw pile that the move at `index` (from 0) called for, if it did."""
        shuffle = self._history.shuffles.get(index)
        return shuffle.order if shuffle else None

    def events_of(self, index: int) -> list[Event]:
        """What the move at `index` (from 0) brought about. Show each through `seen_by`."""
        return self._history.events_of(index)

    def at(self, move_count: int) -> Self:
        """This round as it stood after that many moves."""
        if not self.deck:
            raise IllegalMove("no_past", N_("a game made from a view cannot go back"))
        past = type(self)(self.rules, dealer=self.dealer, deck=self.deck, totals=self._totals)
        past.dealer_draw, past._shuffler = self.dealer_draw, self._shuffler.copy()
        for index, move in enumerate(self.moves[:move_count]):
            past.play(move, shuffle=self.shuffle_of(index))
        return past

    @property
    def can_undo(self) -> bool:
        """Whether the last move was a play in this turn that showed nobody a new card."""
        last = self.move_count - 1
        if (
            last < 0
            or self.result is not None
            or self._history.reports[last][1] >= layout.FIRST_ENDING
        ):
            return False
        return bool(self.deck) and not any(event.reveals for event in self.events_of(last))

    def undo(self) -> None:
        if not self.can_undo:
            message = N_("only plays made since a card was last drawn or shown can be taken back")
            raise IllegalMove("no_undo", message)
        self.__dict__ = self.at(self.move_count - 1).__dict__


def _seat_at(rules: Rules, seat: int) -> int:
    if not is_whole(seat, 0, rules.players - 1):
        message = N_("seats here are 0 to {last}, not {seat}")
        raise BadRules("seat", message, last=rules.players - 1, seat=brief(seat))
    return seat


def _totals_of(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    if len(totals) != rules.sides or not all(is_whole(won, 0, sys.maxsize) for won in totals):
        message = N_("the points must be {sides} whole numbers, one for each side")
        raise BadRules("totals", message, sides=rules.sides)
    return tuple(totals)


def _same_cards(order: Sequence[int], cards: Array) -> Array | None:
    """`order` as an array, if it holds just `cards`, which are sorted."""
    try:
        given = bytes(list(order))
    except TypeError, ValueError:
        return None
    return np.frombuffer(given, np.uint8) if bytes(sorted(given)) == cards.tobytes() else None
