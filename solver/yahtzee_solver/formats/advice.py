"""Advice that aims at winning a format, for the player to move in a real game."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.errors import Field, MatchError, Message
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import Format
from yahtzee_solver.formats.referees.referee import ONLY, Referee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.series import MOST_PLAYERS
from yahtzee_solver.formats.strategies.choice import modest_strategy, strategy_for
from yahtzee_solver.formats.strategies.lookahead import FORBIDDEN
from yahtzee_solver.formats.strategies.strategy import FormatStrategy, WithinFormat
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore


class FormatTurn:
    """A real turn, solved for a strategy within the format's rules."""

    def __init__(
        self,
        format: Format,
        strategy: FormatStrategy,
        names: Sequence[str],
        assumed: Mapping[str, Any] | None = None,
    ) -> None:
        """`assumed` are details on what the mover is taken to have declared."""
        self._format = format
        self._strategy = strategy
        self._names = names
        self._assumed = assumed or {}
        objective = WithinFormat(strategy.objective(), strategy.referee)
        self.adviser = Adviser(objective, strategy.start, strategy.positions(ONLY))

    def advise(self, hand: int | None, roll: int) -> Advice:
        """The moves that the format allows a hand."""
        advice = self.adviser.advise(hand, roll)
        options = tuple(option for option in advice.options if option.loss < -FORBIDDEN / 2)
        details = {"format": self._format.name, "meaning": self._strategy.meaning}
        details |= advice.details
        if hand is not None and options[0].box:
            details |= self._declared_after(options[0].box, hand, roll)
        return advice.amended(options=options, details={**details, **self._assumed})

    def _declared_after(self, box: str, hand: int, roll: int) -> dict[str, Any]:
        referee = self._strategy.referee
        outcome = self.adviser.turn.state.outcome(referee.rules.box_ids.index(box), hand, roll)
        for key in referee.asks(outcome, {}):
            best = self._strategy.conclude(ONLY, np.array([outcome]))[key]
            return {"declare": {key: referee.show(key, int(best[0]), self._names)}}
        return {}


def solve_format_turn(
    format: Format, referee: Referee, names: Sequence[str], store: TableStore
) -> FormatTurn:
    """The mover's turn. What is still to be declared before the roll is advised and assumed."""
    if referee.cards.hidden[~referee.cards.is_over].any():
        raise MatchError(
            "Advice depends on which boxes are open, and some turns have only their points. "
            "Give their boxes too, as in sixes 24."
        )
    strategy = strategy_for(referee, store)
    assumed: dict[str, Any] = {}
    if referee.asks(None, {}):
        ranked = strategy.weigh()
        best = {key: ranked[0][key] for key in referee.keys}
        assumed = {"declarations": ranked, "weighed_by": strategy.weighed_by, "declare": best}
        referee.hear({key: str(value) for key, value in best.items()}, None, names)
    return FormatTurn(format, strategy, names, assumed)


def take_up(
    format: Format,
    settings: Mapping[str, object],
    stage: int,
    us: Position,
    against: Sequence[Position],
    facts: Mapping[str, Any],
) -> tuple[Referee, tuple[str, ...], list[str]]:
    """A game from its cards: the referee, the names by seat, and notes on what is assumed.

    `against` runs from the next to move. `facts` are those of `Referee.facts`.
    """
    if us.is_over:
        raise MatchError("Your game is over, so there is no move.")
    series = format.series(settings)
    notes = list[str]()
    kind = series.kind
    modest = modest_strategy(series.kind)
    are_given = bool(against)
    if modest.minds_rivals and not are_given and format.least > 1:
        if us.filled or stage:
            raise MatchError(
                f"Advice for {format.name} depends on the other cards. Give each, from the next to "
                "move. An empty card is ",
                Field("against", ""),
                ".",
            )
        against = [us] * (format.usual - 1)
        assumed = f"This assumes that you go first of {format.usual}."
        notes.append(Message(assumed, " Otherwise give ", Field("against"), "."))
    order = _seat_order(format, kind, us, against)
    players = [us, *against]
    cards = Scorecards(us.rules, np.arange(len(order))[np.newaxis], format.team_numbers(len(order)))
    for seat, player in enumerate(order):
        cards.take(seat, players[player])
    if modest.minds_rivals and np.isnan(cards.total).any():
        remedy = Field("total") if us.total is None else "total=N to each opponent's card"
        raise MatchError(f"Advice for {format.name} needs every total so far. Add ", remedy, ".")
    if modest.counts_zeros and len(us.card) < us.filled.bit_count():
        remedy = Message("Use ", Field("card"), ", not ", Field("open"))
        raise MatchError(f"Advice for {format.name} depends on your zeros. ", remedy, ".")
    for number, other in enumerate(against, start=1):
        if modest.counts_zeros and len(other.card) < other.filled.bit_count():
            cause = f"Advice for {format.name} depends on the zeros of opponent {number}."
            raise MatchError(cause, " Give that card's filled boxes.")

    referee = series.stages()[stage](cards)
    for key in sorted(facts.keys() - referee.facts):
        raise MatchError(Field(key), f" means nothing in {format.name}. Leave it out.")
    if len(facts.get("carry", ())) == len(order):
        facts = {**facts, "carry": [facts["carry"][player] for player in order]}
    referee.format_name = format.name
    referee.is_known = not (referee.unit and cards.filled.any())
    referee.resume(facts)
    referee.is_known &= are_given
    if are_given and not referee.is_known:
        remedy = Message("To play for the win itself, give the whole match with ", Field("record"))
        notes.append(Message("The cards do not show who is ahead. ", remedy, "."))
    return referee, tuple(f"Opponent {player}" if player else "You" for player in order), notes


def _seat_order(
    format: Format, kind: type[Referee], us: Position, against: Sequence[Position]
) -> list[int]:
    """By seat: 0 for us, and from 1 the others as they are given."""
    if len(against) >= MOST_PLAYERS or (against and format.teams.why_even):
        format.check_players(len(against) + 1)
    moved = []
    waiting = []
    for number, other in enumerate(against, start=1):
        ahead = other.filled.bit_count() - us.filled.bit_count()
        if ahead == 1 or (other.is_over and kind is TotalsReferee):
            moved.append(number)
        elif ahead == 0 and not other.is_over:
            waiting.append(number)
        else:
            raise MatchError(
                f"Opponent {number} has {other.unfilled.bit_count()} open boxes and you have "
                f"{us.unfilled.bit_count()}. A player who is still in has as many as you (moves "
                "after you) or one fewer (has moved in this round). Check both cards."
            )
    if moved and waiting and moved[0] < waiting[-1] and format.teams.why_even:
        raise MatchError(
            "Teams go by seat, so give the other cards in order: first those who move after "
            "you in this round, then those who have moved."
        )
    return [*moved, 0, *waiting]
