"""A format as the referee of `yahtzee play`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.formats.advice import advise_turn
from yahtzee_solver.formats.advisers import Advisers
from yahtzee_solver.formats.contest import ONLY
from yahtzee_solver.formats.formats import Format, find_format
from yahtzee_solver.formats.scoreboard import brief
from yahtzee_solver.formats.scorekeeping import ENTRANTS, Refereed, Score, keep_score, outcome_of
from yahtzee_solver.play.referee import Game, Question, Referee
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, Turn, play_turn
from yahtzee_solver.rules.game import Rules


def first_game(format: Format, record: Record, settings: Mapping[str, object]) -> Record:
    """The first game of a match between a record's players."""
    names = record.players
    score = Score(format, settings, record.rules, names)
    heat = score.current().heat
    players = score.drawn(heat)
    places = enumerate(map(names.index, players))
    cards = {seat: record.cards[place] for seat, place in places if place in record.cards}
    score.begin(heat, players, cards)
    if players != names:
        settings = {**settings, ENTRANTS: list(names)}
    return replace(
        record,
        rules=score.rules_of(heat),
        players=players,
        cards=cards,
        title=heat.title,
        format=format.name,
        settings=settings,
    )


class FormatReferee(Referee):
    """Turns, declarations, advice and standings by a format's rules."""

    def __init__(self, record: Record, solver_for: Callable[[Rules], Solver]) -> None:
        super().__init__(solver_for)
        self._format = find_format(record.format)
        self._advisers = Advisers(solver_for(record.rules))
        self._latest: tuple[Game, Score] | None = None

    def _score(self, game: Game) -> Score:
        """The match up to a game. The latest is kept, since the next is mostly one turn later."""
        if self._latest:
            (latest, score), turns = self._latest, game.record.turns
            if latest is game:
                return score
            if turns and latest.earlier is game.earlier and latest.record.turns == turns[:-1]:
                self._latest = None
                score.take(turns[-1])
                self._latest = game, score
                return score
        score = keep_score(self._format, [*(each.record for each in game.earlier), game.record])
        self._latest = game, score
        return score

    def to_move(self, game: Game) -> int | None:
        current = self._score(game).games[-1]
        return None if current.is_over else current.contest.seat

    def question(self, game: Game, turn: Turn) -> Question | None:
        current = self._score(game).games[-1]
        contest, names = current.contest.copy(), current.names
        asked = contest.asks(None if turn.box is None else outcome_of(contest, turn), turn.notes)
        for key, prompt in asked.items():

            def read(text: str, key: str = key) -> str:
                return contest.show(key, contest.read(key, text, names), names)

            advised = self._advised(current, turn, key)
            return Question(key, prompt, read, advised, contest.choices(key, names))
        return None

    def _advised(self, game: Refereed, turn: Turn, key: str) -> str:
        """The best answer that goes with those already given; none if no advice can be had."""
        contest = game.contest
        with suppress(YahtzeeError):
            for choice in contest.weigh(self._advisers):
                if all(str(choice.get(given)) == text for given, text in turn.notes.items()):
                    return str(choice[key])
            return contest.show(key, int(contest.propose(ONLY, self._advisers)[key][0]), game.names)
        return ""

    def score(self, game: Game, turn: Turn) -> Position:
        contest = self._score(game).games[-1].contest
        outcome_of(contest, turn)
        return play_turn(replace(game.positions[turn.player], rules=contest.rules), turn)

    def advise(self, game: Game, turn: Turn) -> Advice:
        _, contest, names, *_ = self._score(game).games[-1]
        contest = contest.copy()
        contest.hear(turn.notes, None, names)
        return advise_turn(
            self._format, contest, names, self._advisers, turn.hands[-1], len(turn.hands)
        )

    def standings(self, game: Game) -> list[str]:
        return brief(self._score(game))

    def next_game(self, game: Game) -> Record | None:
        score = self._score(game)
        if (heat := score.due) is None:
            return None
        rules, players = score.rules_of(heat), score.drawn(heat)
        return replace(
            game.record, rules=rules, players=players, turns=(), cards={}, title=heat.title
        )
