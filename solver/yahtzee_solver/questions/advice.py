"""Which move is best, for the mean, for a target, against other cards or in a format."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import Field, YahtzeeError
from yahtzee_solver.questions.requests import GameRequest, MatchRequest, TurnRequest, given


@dataclass(frozen=True)
class AdviceRequest:
    """All that `advise` can be asked."""

    game: GameRequest = GameRequest()
    turn: TurnRequest = TurnRequest()
    target: int | None = None
    risk: float | None = None
    match: MatchRequest = MatchRequest()
    explain: bool = False
    strategy: str | None = None
    move: str | None = None

    def is_for_format(self) -> bool:
        return self.match.chosen.is_chosen(self.target, given(self.match))

    def answer(self, solver: Solver, *, says_why: bool = False) -> Advice:
        """The advice. `solver` is that of `game`, which a caller may keep for many requests.

        With `says_why`, it has the quick part of its reasons even if `explain` is not asked for.
        """
        advice, find_adviser = self._advice(solver)
        if self.strategy is not None or self.move is not None:
            from yahtzee_solver.advice.played import with_played

            advice = with_played(solver.store, advice, self.strategy, self.move)
        if self.explain or says_why:
            from yahtzee_solver.advice.explain import explain, with_why

            add_reasons = explain if self.explain else with_why
            advice = add_reasons(solver.store, find_adviser(), advice)
        card = self.turn.card
        if not (card.card or self.turn.against):
            return advice
        from yahtzee_solver.records.typed_cards import bonus_notes, finished_notes

        notes = bonus_notes(solver.rules, card.card, card.total) + finished_notes(self.turn.against)
        return advice.amended(notes=(*notes, *advice.notes)) if notes else advice

    def _advice(self, solver: Solver) -> tuple[Advice, Callable[[], Adviser]]:
        """The plain advice, and what gives its solved turn, which only reasons need."""
        rules = solver.rules
        turn = self.turn
        if self.is_for_format():
            if self.risk is not None:
                raise YahtzeeError(Field("risk"), " does not cover formats. Leave it out.")
            from yahtzee_solver.questions.match import advise_in_match

            advice, adviser = advise_in_match(solver, self.game, self.match, turn)
            return advice, lambda: adviser
        position, *against = turn.card.with_opponents(rules, turn.against)
        roll = turn.which_roll(rules)
        advice = solver.advise(
            turn.dice, position, roll=roll, target=self.target, against=against, risk=self.risk
        )
        return advice, partial(solver.advisers.adviser, position, self.target, against, self.risk)
