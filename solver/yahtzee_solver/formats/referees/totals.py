"""Games that the totals decide: alone or in teams, against each other or a threshold."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.errors import Field, MatchError
from yahtzee_solver.formats.cards import Scorecards, count_ahead, prizes_for
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.records.record import Detail
from yahtzee_solver.text import show_number


class TotalsReferee(Referee):
    """The best `places` go through if they reach the `threshold`. A tie sends all through."""

    facts = ("carry",)
    allows_lives = allows_bank = True
    needs = Detail.TOTAL
    judges_turns = False

    def __init__(
        self,
        cards: Scorecards,
        *,
        places: int | None = 1,
        out: int = 0,
        threshold: int | None = None,
        carry: Floats | None = None,
        later: Sequence[str] = (),
        prizes: tuple[float, ...] = (),
        is_final: bool = True,
        goal: str = "",
        caveat: str = "",
    ) -> None:
        """With `places=None` only the threshold counts. `out` replaces `places` by how many lose.

        `carry` is [match, player] from earlier games, and `later` games are still to be added.
        So are `prizes`, by place in this game. `goal` words what a place achieves, and
        `caveat` says why the chance of a place is not quite that of going on in the series.
        """
        super().__init__(cards)
        teams = cards.seated.sum(axis=1) // self.team_size
        self.places: Ints | None = None if places is None else np.full(len(teams), places)
        if out:
            self.places = np.where(teams > 2, np.maximum(teams - out, 2), 1)
            is_final = bool((teams <= 2).all())
        self.threshold = threshold
        self.later = later
        self.caveat = caveat
        self.has_carry = carry is not None
        self.carry: Floats = np.zeros_like(cards.total) if carry is None else cards.by_seat(carry)
        self.is_final = is_final
        self.prizes = prizes
        self.goal = goal or ("win" if is_final else "go through")
        self.divides_one_win = is_final and threshold is None
        self.plays_on_alone = threshold is not None or self.has_carry or bool(later)

    @property
    def merit(self) -> Floats:
        """[match, seat]: the total with what is carried over, turned so that higher is better."""
        return self.cards.merit + self.carry

    @property
    def is_solo(self) -> bool:
        """Whether each player's own total in this game is all that is still open."""
        return self.team_size == 1 and not self.later

    @property
    def ties_pass(self) -> bool:
        """Whether players who tie for a place each have it, and do not divide it."""
        return not self.is_final

    def reaches(self, merit: Array) -> Bools:
        """Whether a side with this merit has the threshold, if there is one."""
        return merit >= (-np.inf if self.threshold is None else self.rules.sign * self.threshold)

    def ranking(self) -> tuple[Array, ...]:
        merit = self.merit
        if self.prizes:
            places = count_ahead(self.cards.seated, self.cards.merit)
            merit = (merit + prizes_for(places, self.prizes)).round(9)
        return (self.cards.team_sum(merit),)

    def winners(self) -> Bools:
        (merit,) = self.ranking()
        through = self.active.copy()
        if self.places is not None:
            through &= count_ahead(self.active, merit) < self.places[:, np.newaxis] * self.team_size
        return through & self.reaches(merit)

    def shares(self) -> Floats:
        if self.later:  # the games that are still to be added leave the result open
            return np.full(self.active.shape, np.nan)
        return self.winners().astype(np.float64) if self.ties_pass else super().shares()

    def resume(self, facts: Mapping[str, Any]) -> None:
        carry = facts.get("carry")
        if carry is not None and not self.has_carry:
            raise MatchError("No points carry over into this game. Leave out ", Field("carry"), ".")
        if self.has_carry and (carry is None or len(carry) != self.cards.seats):
            raise MatchError(
                "Give each player's score from the earlier games, yours first, as in ",
                Field("carry", [480, 455]),
                ".",
            )
        if carry is not None:
            self.carry[0] = self.rules.sign * np.array(carry)

    def remarks(self, names: Sequence[str]) -> list[str]:
        if self.threshold is None:
            return []
        side = "less" if self.rules.lowest_wins else "more"
        return [f"It takes {show_number(self.threshold)} or {side}."]
