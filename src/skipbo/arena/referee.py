"""Plays batches of a contest's games on one thread."""

import time
from collections.abc import Mapping
from contextlib import ExitStack

import numpy as np

from ..bots import make_bot
from ..bots.builtin import thread_brain
from ..bots.mind import needs_brain, new_mind
from ..bots.names import LEVELS
from ..bots.outside.instance import Instance
from ..bots.outside.process import Forfeit, Stopped
from ..errors import IllegalMove
from ..game import Game
from ..kernel.deal import NOBODY
from ..kernel.layout import Array
from ..moves import MOVES
from ..observation import round_for, table_for
from ..record import MAX_NAME, Record, RoundRecord
from ..shuffler import RawSeed, dice_for
from . import loop
from .contest import Contest, Forfeited, Played
from .squad import Squad


class Referee:
    """Built-in bots always move in the compiled loop. If there are outside bots or records, a
    `Game` with the same seed follows that loop move by move, for its views and its history."""

    def __init__(
        self, contest: Contest, squads: Mapping[int, Squad], stop: Array, *, records: bool
    ) -> None:
        self._contest, self._rules, self._stop = contest, contest.rules, stop
        self._records, self._follows = records, records or bool(squads)
        sides, players = self._rules.sides, self._rules.players
        self._squads = squads
        names = ["random" if bot in squads else name for bot, name in enumerate(contest.bots)]
        self._minds = np.concatenate([new_mind(names[mind % sides], 0) for mind in range(players)])
        self._brain = thread_brain() if needs_brain(self._minds) else None
        self._rounds, self._spare = round_for(self._rules), table_for(self._rules)
        self._log = np.empty(1024, np.uint8)
        self._desks = np.zeros(1, loop.DESK)
        self._desk = desk = self._desks[0]
        # Two unrelated hashes of the seed, so that a bot's luck says nothing of the cards.
        desk["deal_key"] = dice_for(2 * contest.seed).view(np.int64)[0]
        desk["bot_key"] = dice_for(2 * contest.seed + 1).view(np.int64)[0]
        desk["target"] = self._rules.target or 0
        desk["stocks"][:players] = self._rules.stock
        desk["outside"][:players] = [mind % sides in squads for mind in range(players)]
        desk["thinks"][:players] = [names[mind % sides] in LEVELS for mind in range(players)]

    def _room(self) -> tuple[Array, Array, Array, Array | None, Array, Array]:
        return self._desks, self._rounds, self._minds, self._brain, self._spare, self._stop

    def warm_up(self) -> None:
        """Compile or load all the code that `play` needs."""
        if not self._follows:
            loop.play_games(*self._room(), 0, np.empty(0, np.int8))
            return
        game = Game(self._rules, 0)
        view = game.view(game.current_seat)
        if self._squads:  # they may be built on ours, and have no time to compile it
            make_bot("hard").choose(view)
        game.play(game.legal_moves()[0])
        loop.seat_bots(self._desks, self._rounds, 0)
        game = self._deal((0,) * self._rules.sides)
        loop.play_outside_move(self._desks, self._rounds, game.legal_moves()[0].code)
        loop.play_on(*self._room(), self._log[:0])
        loop.settle(self._desks, self._rounds)

    def play(self, games: range) -> Played:
        began, desk, sides = time.perf_counter(), self._desk, self._rules.sides
        for count in ("moves", "blocked", "timed_moves", "nanoseconds"):
            desk[count] = 0
        played = Played(np.full(len(games), NOBODY, np.int8), 0, 0, [0] * sides, [0] * sides)
        if self._follows:
            for number in games:
                with ExitStack() as loans:
                    played.winners[number - games.start] = self._follow_game(number, played, loans)
        else:
            loop.play_games(*self._room(), games.start, played.winners)
        if self._stop[0]:
            raise Stopped
        played.moves, played.blocked = int(desk["moves"]), int(desk["blocked"])
        for mind in range(self._rules.players):
            played.timed_moves[mind % sides] += int(desk["timed_moves"][mind])
            played.thinking[mind % sides] += int(desk["nanoseconds"][mind]) / 1e9
        played.seconds = time.perf_counter() - began
        return played

    def _follow_game(self, number: int, played: Played, loans: ExitStack) -> int:
        rules = self._rules
        loop.seat_bots(self._desks, self._rounds, number)
        bots: list[int] = (self._desk["mind_at"][: rules.players] % rules.sides).tolist()
        seated = {
            seat: loans.enter_context(self._squads[bot].lend(number // rules.sides))
            for seat, bot in enumerate(bots)
            if bot in self._squads
        }

        games: list[Game] = []
        winner = loop.UNDECIDED
        while winner == loop.UNDECIDED:
            games.append(game := self._deal(games[-1].totals if games else (0,) * rules.sides))
            try:
                self._follow_round(game, seated)
                winner = loop.settle(self._desks, self._rounds)
            except Forfeit as why:
                played.forfeits.append(Forfeited(number, bots[game.current_seat], str(why)))
                side = _leader_of_the_rest(game)
                winner = NOBODY if side is None else bots[side]
            for instance in seated.values():
                instance.end_round(game.result)

        for seat, instance in seated.items():
            played.timed_moves[bots[seat]] += instance.moves
            played.thinking[bots[seat]] += instance.thinking
            played.starting += instance.starting
        if self._records:
            names = tuple(self._contest.bots[bot][:MAX_NAME] for bot in bots)
            rounds = tuple(map(RoundRecord.from_game, games))
            played.records.append(Record(rules, names, rounds).to_bytes())
        return winner

    def _deal(self, totals: tuple[int, ...]) -> Game:
        loop.deal_round(self._desks, self._rounds, self._minds)
        seed, dealer = RawSeed(self._desk["round_seed"]), int(self._desk["dealer"])
        return Game(self._rules, seed, dealer=dealer, totals=totals)

    def _follow_round(self, game: Game, seated: Mapping[int, Instance]) -> None:
        for seat, instance in seated.items():
            instance.start_round(seat, self._rules)
        while game.result is None:
            if self._stop[0]:
                raise Stopped
            seat = game.current_seat
            if seat in seated:
                move = seated[seat].choose(game.view(seat), game.legal_moves())
                try:
                    game.play(move)
                except IllegalMove as why:
                    raise Forfeit(f"made the illegal move {move}: {why}") from None
                loop.play_outside_move(self._desks, self._rounds, move.code)
            else:
                for code in self._log[: loop.play_on(*self._room(), self._log)].tobytes():
                    game.play(MOVES[code])


def _leader_of_the_rest(game: Game) -> int | None:
    """Who wins when the seat to move forfeits: most points, then fewest stock cards."""
    rules, players = game.rules, game.view(None).players
    standing = {
        side: (game.totals[side], -sum(players[seat].stock_count for seat in rules.seats_of(side)))
        for side in range(rules.sides)
        if side != rules.side_of(game.current_seat)
    }
    leaders = [side for side in standing if standing[side] == max(standing.values())]
    return leaders[0] if len(leaders) == 1 else None
