"""The terms by which each kind of game is estimated. See `model.py` for how they are weighed."""

from functools import cached_property
from itertools import combinations

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.football import TOUCHDOWN, FootballReferee
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.strategies.calls import called_table
from yahtzee_solver.formats.strategies.elimination import survival, two_lives
from yahtzee_solver.formats.strategies.model import WinModel
from yahtzee_solver.formats.strategies.projection import chance_ahead, place_chances
from yahtzee_solver.formats.strategies.wagers import utility_to_come
from yahtzee_solver.objectives.estimated_win import at_least
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.targets import USUAL_REACH


def _log_odds(chance: Floats) -> Floats:
    odds: Floats = np.log((chance + 1e-4) / (1 - chance + 1e-4))
    return odds


def _safety(lead: Floats, at_stake: float) -> Floats:
    """Grows without end as a lead in points nears all that is still at stake."""
    return _log_odds(0.5 + 0.5 * np.clip(lead / (at_stake + 0.5), -1, 1))


class LapsModel(WinModel):
    """Each card gains its mean in equal parts, which gives its chance of each place on each lap."""

    referee: LapsReferee

    @cached_property
    def _prizes(self) -> Floats:
        """[place, lap]"""
        prizes = np.zeros((len(self.referee.prizes(True)), self.left + 1), dtype=np.float32)
        for lap in range(self.left + 1):
            by_place = self.referee.prizes(lap == self.left)
            prizes[: len(by_place), lap] = by_place
        return prizes

    @cached_property
    def _winnings(self) -> tuple[Floats, Floats]:
        """The mean of the prizes to come, and the sum of their standard deviations."""
        turns = np.add.outer(self.waits, np.arange(self.left + 1, dtype=np.float32))[..., None]
        merit, pace = (each.astype(np.float32)[:, np.newaxis] for each in (self.merit, self.pace))
        totals, beats = merit + pace * turns.astype(np.float32), {}
        for one, other in combinations(self.seats, 2):
            margin = totals[one] - totals[other]
            beats[one, other] = chance_ahead(self.spread, margin, turns[one] + turns[other])
            beats[other, one] = 1 - beats[one, other]
        means, spreads = np.zeros((2, *self.merit.shape))
        for seat in self.seats:
            rivals = [each for each in self.seats if each != seat and self.active[each].any()]
            places = place_chances((beats[seat, each] for each in rivals), len(self._prizes))
            by_place = list(zip(self._prizes[..., np.newaxis], places, strict=False))
            mean, square = (sum(prize**n * chance for prize, chance in by_place) for n in (1, 2))
            means[seat] = np.sum(mean, axis=0)
            spreads[seat] = np.sqrt(np.maximum(square - mean**2, 0)).sum(axis=0)
        return means, spreads

    def terms(self, us: int, rival: int) -> list[Floats]:
        (means, spreads), lead = self._winnings, self.lead(self.points, us, rival)
        on_totals, turns = np.tanh(self.final_lead(us, rival)), self.turns_left(us, rival)
        doubt = spreads[us] + spreads[rival] + 0.2 + 0.2 * self.referee.yahtzee * turns**0.5
        margin = (lead + means[us] - means[rival] + on_totals / 4) / doubt
        safety = _safety(lead, float(self._prizes[0].sum()))
        pace = (self.pace[us] - self.pace[rival]) / self.spread * (self.left > 0)
        return [np.arcsinh(margin), np.tanh(margin), safety, on_totals / (1 + margin**2), pace]


class BooksModel(WinModel):
    """This round goes by what has been scored in it, and later ones by each card's mean."""

    referee: BooksReferee
    most_a_round = 1

    def stakes(self, us: int, rival: int, wins: Floats) -> tuple[Floats, list[Floats]]:
        """What this round is expected to add to the lead, and any other terms for it."""
        return 2 * wins - 1, []

    @cached_property
    def this_round(self) -> Floats:
        """Each seat's gain in this round, or else its mean."""
        gains: Floats = self.referee.gained.T + self.pace * np.array(self.waits)[:, np.newaxis]
        return gains

    def terms(self, us: int, rival: int) -> list[Floats]:
        wins = chance_ahead(self.spread, self.lead(self.this_round, us, rival), sum(self.waits))
        later = chance_ahead(self.spread, self.lead(self.pace, us, rival), len(self.seats))
        lead, later = self.points[us] - self.points[rival], self.left * (2 * later - 1)
        (now, others), on_totals = self.stakes(us, rival, wins), np.tanh(self.final_lead(us, rival))
        doubt = np.sqrt(self.left + 4 * wins * (1 - wins) + 0.05)
        margin = (lead + now + later / 2 + on_totals / 8) / doubt
        parts = [each / (self.left + 1) ** 0.5 for each in (lead, now, later, *others)]
        return [np.arcsinh(margin), _safety(lead, self.most_a_round * (self.left + 1)), *parts]


class RalliesModel(BooksModel):
    """The same, with terms for the totals, which often break a tie, the serve and the ace."""

    referee: RalliesReferee
    most_a_round = 2

    def stakes(self, us: int, rival: int, wins: Floats) -> tuple[Floats, list[Floats]]:
        points, aces = [], []
        for one, other, chance in (us, rival, wins), (rival, us, 1 - wins):
            serves = self.referee.serve == self.cards.team[0, one]
            best = self.this_round[self.cards.mates(one)[0]].max(axis=0)
            margin = best - self.side(self.this_round, other)
            points.append(serves * chance)
            aces.append(
                serves * np.minimum(chance_ahead(self.spread, margin, sum(self.waits)), chance)
            )
        point, ace = points[0] - points[1], aces[0] - aces[1]
        next_serve = (wins - 0.5) * (self.left > 0)
        return point + ace + next_serve, [np.tanh(self.final_lead(us, rival)), ace, next_serve]


class FootballModel(WinModel):
    """The lead, what each card has left to score, and the scores that can be repeated."""

    referee: FootballReferee

    def terms(self, us: int, rival: int) -> list[Floats]:
        previous = self.referee.previous.T * (np.array(self.turns) > 0)[:, np.newaxis]
        by_seat = self.rescored(self.referee.variant), previous, TOUCHDOWN * (previous > 0)
        parts = [self.lead(each, us, rival) for each in by_seat]
        parts += [self.points[us] - self.points[rival], np.tanh(self.final_lead(us, rival))]
        return [each / TOUCHDOWN / self.turns_left(us, rival) ** 0.5 for each in parts]


class KnockoutModel(WinModel):
    """The chance to get through this round, and the leads that are expected in later ones."""

    @cached_property
    def to_come(self) -> Floats:
        return self.rescored(two_lives(self.rules))

    @cached_property
    def _at_the_cut(self) -> Floats:
        totals: Floats = self.merit + self.pace * np.array(self.waits)[:, np.newaxis]
        return totals

    @cached_property
    def _gets_through(self) -> Floats:
        is_last = np.ones(self.merit.shape)
        for one, other in combinations(self.seats, 2):
            margin = self._at_the_cut[one] - self._at_the_cut[other]
            ahead = chance_ahead(self.spread, margin, self.waits[one] + self.waits[other])
            is_last[one] *= 1 - ahead * self.active[other]
            is_last[other] *= 1 - (1 - ahead) * self.active[one]
        return np.log(1 - is_last + 1e-3)

    def terms(self, us: int, rival: int) -> list[Floats]:
        cuts = np.clip(self.active.sum(axis=0) - 2, 0, self.left)
        is_later, now = cuts > 0, self.lead(self._at_the_cut, us, rival) / self.spread
        later = now * is_later / np.sqrt(2 * cuts + self.waits[us] + self.waits[rival] + 1e-9)
        pace = self.lead(self.pace, us, rival) / self.spread
        zeros = self.lead(self.cards.zeros.T, us, rival)
        tempo = (self.waits[us] - self.waits[rival]) * ~is_later
        through = self._gets_through[us] - self._gets_through[rival]
        last = [through * ~is_later, np.tanh(now / 3) * ~is_later, tempo]
        return [through, later, np.tanh(later), pace * cuts**0.5, zeros * cuts**0.5, *last]


class RouletteModel(WinModel):
    """The chance to outlast a rival, from each card's best chance to survive so many turns."""

    @cached_property
    def _survives(self) -> list[Floats]:
        """For each seat, [match, round]: from the round before this one to the last."""
        variant, cards = survival(self.rules), self.cards
        table = self.store.for_rules(variant.rules).targets(State.start(variant.rules), USUAL_REACH)
        counters, chances = variant.counters(cards.points, cards.counters), []
        for seat in self.seats:
            rows = at_least(table, Positions.of_states(cards.filled[:, seat], counters[:, seat]))
            turns = np.maximum(np.arange(-1, self.left + 1) + self.waits[seat], 0)
            chances.append(rows[:, turns - table.gains[0]])
        return chances

    def terms(self, us: int, rival: int) -> list[Floats]:
        ours, theirs = self._survives[us], self._survives[rival]
        at_their_turn = ours[:, 1:] if us < rival else ours[:, :-1]
        outlasts = np.einsum("mr,mr->m", -np.diff(theirs), at_their_turn)
        lead, spread = self.points[us] - self.points[rival], float(self.rules.outcomes.points.std())
        on_points = chance_ahead(spread, lead, sum(self.turns))
        odds = _log_odds(np.clip(outlasts + ours[:, -1] * theirs[:, -1] * on_points, 0, 1))
        return [odds, np.tanh(odds / 2)]


class CallsModel(WinModel):
    """The expected lead if later calls are random, beside the doubt in the open boxes."""

    referee: CallsReferee

    @cached_property
    def to_come(self) -> Floats:
        table, call = called_table(self.store), self.referee.call
        rows = np.arange(len(call))
        states = table.space.index(self.cards.filled, self.cards.counters)
        due = np.array([self.referee.due(rows, seat, np.maximum(call, 0)) for seat in self.seats])
        is_due = (call != NO_CALL) & np.array(self.waits, dtype=bool)[:, np.newaxis]
        values: Floats = self.rules.sign * table.load()[states.T, np.where(is_due, due, -1)]
        return values

    def _variances(self) -> Floats:
        """[box]: of its points, in a turn that is played for that box alone."""
        known, variances = self.rules.outcomes, []
        for box in range(len(self.rules.boxes)):
            card = State(self.rules, self.rules.full_card ^ 1 << box, self.rules.first_counters)
            turn = SolvedTurn(card, (self.rules.sign * known.pays[0])[:, np.newaxis])
            chances = turn.outcome_chances(None, 1)
            variances.append(chances @ known.pays[0] ** 2 - turn.start[0] ** 2)
        return np.array(variances)

    def terms(self, us: int, rival: int) -> list[Floats]:
        variances = self.store.once("variances of boxes", self._variances)
        filled: Ints = self.cards.filled[:, [us, rival]].T
        doubt = sum((2 - (filled >> box & 1).sum(0)) * each for box, each in enumerate(variances))
        margin = self.lead(self.merit + self.to_come, us, rival) / np.sqrt(doubt + 0.25)
        return [margin, np.arcsinh(margin)]


class WagersModel(WinModel):
    """The ratio of the fortunes, now and after each has grown as fast as its card allows."""

    def terms(self, us: int, rival: int) -> list[Floats]:
        turns = self.turns_left(us, rival)
        ratio = np.log(np.maximum(self.points[us], 1) / np.maximum(self.points[rival], 1))
        ours, theirs = utility_to_come(self.store, "growth", self.cards.filled[:, [us, rival]]).T
        margin, growth = (ratio + ours - theirs) / turns**0.5, (ours - theirs) / turns**0.5
        return [margin, np.tanh(2 * margin), growth]


MODEL_OF: dict[type[Referee], type[WinModel]] = {
    LapsReferee: LapsModel,
    BooksReferee: BooksModel,
    RalliesReferee: RalliesModel,
    FootballReferee: FootballModel,
    KnockoutReferee: KnockoutModel,
    RouletteReferee: RouletteModel,
    CallsReferee: CallsModel,
    WagersReferee: WagersModel,
}
