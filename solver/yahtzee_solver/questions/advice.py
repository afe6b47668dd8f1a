"""Which move is best, for the mean, for a target, against other cards or in a format."""

from dataclasses import dataclass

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

    def is_for_format(self) -> bool:
        return self.match.chosen.is_chosen(self.target, given(self.match))

    def answer(self, solver: Solver) -> Advice:
        """The advice. `solver` is that of `game`, which a caller may keep for many requests."""
        advice = self._advice(solver)
        if self.strategy is not None:
            from yahtzee_solver.advice.played import with_strategy

            advice = with_strategy(solver.store, advice, self.strategy)
        card = self.turn.card
        if not (card.card or self.turn.against):
            return advice
        from yahtzee_solver.records.typed_cards import bonus_notes, finished_notes

        notes = bonus_notes(solver.rules, card.card, card.total) + finished_notes(self.turn.against)
        return advice.amended(notes=(*notes, *advice.notes)) if notes else advice

    def _advice(self, solver: Solver) -> Advice:
        rules = solver.rules
        turn = self.turn
        if self.is_for_format():
            if self.explain or self.risk is not None:
                stray = Field("explain" if self.explain else "risk")
                raise YahtzeeError(stray, " does not cover formats. Leave it out.")
            from yahtzee_solver.questions.match import advise_in_match

            return advise_in_match(solver, self.game, self.match, turn)
        position, *against = turn.card.with_opponents(rules, turn.against)
        roll = turn.which_roll(rules)
        ask = solver.explain if self.explain else solver.advise
        return ask(
            turn.dice, position, roll=roll, target=self.target, against=against, risk=self.risk
        )
