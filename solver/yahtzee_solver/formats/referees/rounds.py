"""Points by round: for the lead or for the better turn."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, ClassVar

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import Field, MatchError
from yahtzee_solver.formats.cards import NOBODY, Scorecards, TurnEffects, count_ahead, prizes_for
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.records.record import Detail


class LapsReferee(Referee):
    """After each round, points for the places by total so far; at the end, more for the finish."""

    unit = "game points"

    def __init__(
        self,
        cards: Scorecards,
        *,
        lap: tuple[float, ...],
        finish: tuple[float, ...] = (),
        yahtzee: float = 0,
        bonus: float = 0,
    ) -> None:
        super().__init__(cards)
        self.lap = lap
        self.finish = finish
        self.yahtzee = yahtzee
        self.bonus = bonus
        self.needs = Detail.BOX if yahtzee or bonus else Detail.POINTS

    def extras(self, effects: TurnEffects) -> Floats:
        return self.yahtzee * effects.yahtzee + self.bonus * effects.bonus

    def prizes(self, is_last: bool) -> tuple[float, ...]:
        finish = self.finish * is_last
        places = range(max(len(self.lap), len(finish)))
        return tuple(sum(self.lap[i : i + 1] + finish[i : i + 1]) for i in places)

    def resume(self, facts: Mapping[str, Any]) -> None:
        self.is_known |= not (self.round or self.yahtzee or self.bonus)

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        self.points[rows, self.seat] += self.extras(ending)

    def after_round(self, playing: Bools) -> None:
        ahead = count_ahead(playing, self.cards.merit)
        self.points += playing * prizes_for(ahead, self.prizes(not self.rounds_left))


class BooksReferee(Referee):
    """Two teams. The one that gains more in a round wins its book, and most books win."""

    unit = "books"
    needs = Detail.POINTS
    facts: ClassVar[tuple[str, ...]] = ("scored",)

    def round_winners(self, playing: Bools) -> Bools:
        ours = self.cards.team_sum(self.gained)
        won: Bools = playing & (2 * ours > self.gained.sum(axis=1, keepdims=True))
        return won

    def after_round(self, playing: Bools) -> None:
        self.points += self.round_winners(playing)
        self.over |= (2 * self.points > len(self.rules.boxes)).any(axis=1)

    def resume(self, facts: Mapping[str, Any]) -> None:
        scored = facts.get("scored", self.cards.total[0, : self.seat] if not self.round else ())
        if len(scored) != self.seat:
            raise MatchError(
                f"{self.seat} of the players have moved in this round. Give what each of their "
                "turns scored, in playing order, as in ",
                Field("scored", [25, 18]),
                ".",
            )
        self.gained[0, : self.seat] = self.rules.sign * np.array(scored)
        self.is_known = not self.round


class RalliesReferee(BooksReferee):
    """As `BooksReferee`, but only the team that serves can score. The other wins the serve."""

    unit = "game points"
    facts = ("scored", "serve")

    def __init__(self, cards: Scorecards) -> None:
        super().__init__(cards)
        self.serve: Ints = np.full(len(cards.players), NOBODY)
        """[match]: the team that serves."""

    def after_round(self, playing: Bools) -> None:
        cards = self.cards
        won = self.round_winners(playing)
        theirs = self.gained.sum(axis=1, keepdims=True) - cards.team_sum(self.gained)
        ace = cards.team_sum(self.gained > theirs) > 0
        self.points += (won & (cards.team == self.serve[:, np.newaxis])) * (1 + ace)
        self.serve = np.where(won.any(axis=1), (cards.team * won).max(axis=1), self.serve)

    def resume(self, facts: Mapping[str, Any]) -> None:
        super().resume(facts)
        ours = self.cards.team[0, self.seat]
        teams = {"us": ours, "them": 1 - ours, "nobody": NOBODY}
        if (server := facts.get("serve", "" if self.round else "nobody")) not in teams:
            raise MatchError("Say who serves: ", Field("serve", "us"), ", them or nobody.")
        self.serve[0] = teams[server]

    def remarks(self, names: Sequence[str]) -> list[str]:
        serving = list(compress(names, self.cards.team[0] == self.serve[0]))
        return [f"Serving: {' and '.join(serving) or 'nobody yet'}."]
