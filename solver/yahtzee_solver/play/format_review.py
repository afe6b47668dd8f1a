"""The aim of each turn of a recorded match, as the coach would have had it."""

from collections.abc import Callable, Sequence
from functools import cache

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.review.aims import AdviserAt
from yahtzee_solver.errors import MatchError, YahtzeeError
from yahtzee_solver.play.format_host import FormatHost
from yahtzee_solver.play.session import Session, Step
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record
from yahtzee_solver.rules.game import Rules


def format_advisers(games: Sequence[Record], solver_for: Callable[[Rules], Solver]) -> AdviserAt:
    """For the last of a match's games so far."""

    @cache
    def replayed() -> tuple[FormatHost, dict[int, Step]] | YahtzeeError:
        try:
            steps = Session(host := FormatHost(games[-1], solver_for), games).steps
        except YahtzeeError as error:
            return error
        rolls = (s for s in steps if s.kind == "roll" and len(s.game.earlier) == len(games) - 1)
        return host, {len(step.game.record.turns): step for step in rolls}

    def adviser_at(place: int, _: Sequence[Position]) -> Adviser:
        if isinstance(found := replayed(), YahtzeeError):
            raise found
        host, rolls = found
        adviser = host.by_aim(rolls[place].game, rolls[place].turn)
        if adviser.objective.name not in ("win", "target"):
            raise MatchError(f"The advice for {games[-1].format} is not a chance to win.")
        return adviser

    return adviser_at
