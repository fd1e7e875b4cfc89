"""Going through a round: every decision is screened, and the costliest get a deeper search."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..game import Game
from ..record import Record
from .decisions import Decision, Reveal, walk
from .position import Position
from .reasons import fault_of, reason_for
from .report import Mistake, Review, RoundReview, Tally, WeighedLine
from .search.calls import Chances, Depth, Verdict, luck_of, verdict_on

SCREENING = Depth(race_budget=5_000, duel_budget=8_000, clearly=4.0)
CONFIRMING = Depth(race_budget=24_000, duel_budget=80_000, clearly=10.0)
LUCK_SAMPLES = 80  # their error is about a ninth of the spread of luck itself
# A longer round gets less screening and fewer samples, so that its review takes no longer.
USUAL_MOVES = 240
LEAST_SHARE = 0.25

SUSPECTS = 5  # decisions of each seat that get the deeper search
SHOWN = 6  # mistakes, shared between the seats; each gets two at least
WORTH_TELLING = 0.3  # stock cards
SURE = 2.0  # standard errors
LIKELIER = 0.005
SCREENING_SHARE = 0.75  # of the time


class Reviewer:
    """One round's review, in steps of a few milliseconds that any thread may take."""

    def __init__(self, game: Game) -> None:
        self._game = game
        share = max(USUAL_MOVES / max(game.move_count, USUAL_MOVES), LEAST_SHARE)
        race_budget, duel_budget, clearly = SCREENING
        self._screening = Depth(int(share * race_budget), int(share * duel_budget), clearly)
        self._luck_samples = int(share * LUCK_SAMPLES)
        self._judged: dict[int, tuple[Decision, Verdict]] = {}
        self._luck: list[list[Tally]] = [[] for _ in range(game.rules.players)]
        self._mistakes: list[Mistake] = []

    def steps(self) -> Iterator[float]:
        """Do the work, yielding how much of it is done, from 0 to 1."""
        for step in walk(self._game):
            if isinstance(step, Reveal):
                self._measure_luck(step)
            else:
                self._judge(step, self._screening)
            yield SCREENING_SHARE * step.at / max(self._game.move_count, 1)
        seats = range(self._game.rules.players)
        for seat in seats:
            confirmed, suspects = [], self._suspects(seat)
            for done, decision in enumerate(suspects, 1):
                verdict = self._judge(decision, CONFIRMING)
                if _is_mistake(decision, verdict, self._game.rules.side_of(seat)):
                    confirmed.append((decision, verdict))
                share = (seat + done / len(suspects)) / len(seats)
                yield SCREENING_SHARE + (1 - SCREENING_SHARE) * share
            confirmed.sort(key=_gravity, reverse=True)
            self._mistakes += [
                self._mistake(*judged) for judged in confirmed[: max(SHOWN // len(seats), 2)]
            ]

    def result(self) -> RoundReview:
        """The review, once `steps` has run out."""
        game = self._game
        tallies = tuple(map(self._tally, range(game.rules.players)))
        mistakes = tuple(sorted(self._mistakes, key=lambda mistake: -mistake.cost))
        return RoundReview(game.rules, game.result, tallies, mistakes, self._chances())

    def _judge(self, decision: Decision, depth: Depth) -> Verdict:
        verdict = verdict_on(decision.seen, decision.line, depth)
        self._judged[decision.at] = decision, verdict
        return verdict

    def _measure_luck(self, reveal: Reveal) -> None:
        _, seat, from_stock, before, move, after, reshuffled = reveal
        luck = luck_of(before, move, after, reshuffled=reshuffled, samples=self._luck_samples)
        self._luck[seat].append(Tally(stock_luck=luck) if from_stock else Tally(draw_luck=luck))

    def _choices(self, seat: int) -> list[tuple[Decision, Verdict]]:
        return [
            (decision, verdict)
            for decision, verdict in self._judged.values()
            if decision.seat == seat and not verdict.forced
        ]

    def _suspects(self, seat: int) -> list[Decision]:
        costly = [
            (decision, verdict)
            for decision, verdict in self._choices(seat)
            if verdict.cost > WORTH_TELLING or _missed_a_win(decision, verdict)
        ]
        return [decision for decision, _ in sorted(costly, key=_gravity, reverse=True)[:SUSPECTS]]

    def _tally(self, seat: int) -> Tally:
        # Estimates below zero are added too, so that errors cancel.
        play = [Tally(1, given_away=verdict.cost) for _, verdict in self._choices(seat)]
        tally = Tally.total([*play, *self._luck[seat]])
        confirmed = sum(mistake.cost for mistake in self._mistakes if mistake.seat == seat)
        return replace(tally, given_away=max(tally.given_away, confirmed))

    def _mistake(self, decision: Decision, verdict: Verdict) -> Mistake:
        at, turn, seat, seen, line = decision
        start, side, best = Position(seen, seat), self._game.rules.side_of(seat), verdict.best
        fault = fault_of(start, line, best, sure_win=verdict.sure_win)
        reason = reason_for(start, best, sure_win=verdict.sure_win, over=line)
        played = WeighedLine(line, start.cards(line), verdict.played_chances[side], fault)
        better = WeighedLine(best, start.cards(best), verdict.best_chances[side], reason)
        return Mistake(at, turn, seat, max(verdict.cost, 0.0), verdict.error, played, better)

    def _chances(self) -> dict[int, Chances]:
        game, sides = self._game, range(self._game.rules.sides)
        chances = {at: verdict.best_chances for at, (_, verdict) in self._judged.items()}
        if result := game.result:
            tied = result.winner is None
            ends = (1 / len(sides) if tied else float(side == result.winner) for side in sides)
            chances[game.move_count] = tuple(ends)
        return chances


def _missed_a_win(decision: Decision, verdict: Verdict) -> bool:
    return verdict.sure_win and decision.line[-1].ends_turn


def _is_mistake(decision: Decision, verdict: Verdict, side: int) -> bool:
    if _missed_a_win(decision, verdict):  # proven, so it counts however little it cost
        return True
    # A line that gave up cards for a better chance of winning is a matter of judgement.
    disputed = verdict.played_chances[side] > verdict.best_chances[side] + LIKELIER
    return verdict.cost > max(WORTH_TELLING, SURE * verdict.error) and not disputed


def _gravity(judged: tuple[Decision, Verdict]) -> tuple[bool, float]:
    return _missed_a_win(*judged), judged[1].cost - judged[1].error


def review(record: Record, on_progress: Callable[[float], object] = float) -> Review:
    """Judge every round of a record. `on_progress` is told how much is done, from 0 to 1."""
    reviewers = list(map(Reviewer, record.replay().rounds if record.rounds else ()))
    for finished, reviewer in enumerate(reviewers):
        for done in reviewer.steps():
            on_progress((finished + done) / len(reviewers))
    return Review(record.rules, record.names, tuple(each.result() for each in reviewers))
