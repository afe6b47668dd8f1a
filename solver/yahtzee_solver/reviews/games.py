"""The luck and the mistakes of recorded games."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, groupby, repeat
from typing import Any, NamedTuple

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.plots import (
    COLOURS,
    MOST_NAMED,
    Axes,
    Figure,
    PlotPath,
    drawing,
    figure_of,
    legend_label,
    line_style,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow
from yahtzee_solver.analysis.stats import stats
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import Message, RecordError, Remedy, TooLargeError
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Aim, Problem, Record, name_key
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.reviews.grades import Grade, grade_for_mean
from yahtzee_solver.reviews.habits import PlayerReview
from yahtzee_solver.reviews.ledger import GameReview, Penalty, ScoreLedger
from yahtzee_solver.reviews.replays import Replayed, replay_all
from yahtzee_solver.reviews.verdicts import AimReview, JudgedTurn, judge_game, review_aim
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore

MOST_DRAWN = 200
MOST_AIMED = 50
"""So many games are judged by a target or a win, unless all are asked for: each takes solves."""
MOST_STARTS = 20
"""Percentiles are worked out for this many different starting cards: each takes a solve."""


@dataclass(frozen=True, eq=False, repr=False)
class Review(Tabular):
    """Some recorded games, a player at a time. Get it from `review`."""

    games: tuple[GameReview, ...]
    problems: tuple[Problem, ...]
    """Illegal moves, unreadable lines and missing tables. Their games are not among `games`."""

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        keys = "game", "player", "score", "luck", "mistakes"
        rows = [{key: getattr(game, key) for key in keys} for game in self.games]
        estimated = ", partly estimated" if any(game.estimate for game in self.games) else ""
        return {f"{len(self.games)} games, {len(self.problems)} problems{estimated}": rows}

    @cached_property
    def players(self) -> list[PlayerReview]:
        """Each player's games under each set of rules."""
        found: dict[tuple[str, str, str], list[GameReview]] = defaultdict(list)
        for game in self.games:
            key = (name_key(game.player), game.rules.label, game.rules.outcomes.fingerprint)
            found[key].append(game)
        return [PlayerReview(tuple(games)) for games in found.values()]

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee review` prints."""
        is_one_game = len({player.rules.label for player in self.players}) == 1
        return {
            **(self.games[0].rules.to_json() if is_one_game else {"rules": None, "overrides": {}}),
            "exact": not any(game.estimate for game in self.games),
            "games": [game.to_json() for game in self.games],
            "players": [player.to_json() for player in self.players],
            "problems": [problem.to_json() for problem in self.problems],
        }

    def rows(self) -> Iterator[ResultRow]:
        for game in self.games:
            cells = {"rules": game.rules.label, **game.figures()}
            for kind, decisions in game.decisions.items():
                cells |= {f"{kind}_{key}": each for key, each in decisions.to_json().items()}
            cells["penalties"] = sum(each.deducted for each in game.penalties)
            aim = {"aim": game.aim.objective.value, "aim_lost": game.aim.lost}
            yield cells | aim | {"ungraded": game.ungraded}

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw the expected final score move by move. This needs the `plot` extra."""
        if not (games := [game for game in self.games if game.steps]):
            raise RecordError("No game has a turn with dice, so there is nothing to draw.")
        is_few = len(games) <= MOST_NAMED
        with drawing(path, ax) as (axes,):
            for number, game in enumerate(games[:MOST_DRAWN]):
                turns, values = _course(game)
                if not is_few:
                    axes.plot(turns, values, color=COLOURS[0], alpha=0.25, linewidth=0.8)
                    continue
                name = ", ".join(filter(None, [game.player, f"game {game.game}"]))
                label = f"{legend_label(name)}: luck {game.luck:+.1f}, mistakes {game.mistakes:.1f}"
                axes.plot(turns, values, label=label, **line_style(number, len(games)))
                drops = [2 * n + 1 for n, step in enumerate(game.steps) if step.loss]
                axes.vlines(
                    [turns[n] for n in drops],
                    [values[n] for n in drops],
                    [values[n + 1] for n in drops],
                    color="black",
                    linewidth=3,
                    zorder=3,
                    label="What a move loses" if number == len(games) - 1 else "",
                )
            labels = ", ".join(dict.fromkeys(game.rules.caption for game in games))
            shown = f", the first {MOST_DRAWN} games" if len(games) > MOST_DRAWN else ""
            estimated = ", estimated" if any(game.estimate for game in games) else ""
            axes.set_title(
                f"Expected final score, move by move ({plain(labels)}{shown}{estimated})"
            )
            axes.set(xlabel="Turns played", ylabel=plain(games[0].rules.unit).capitalize())
            axes.locator_params(axis="x", integer=True)
            if is_few:
                axes.legend()
        return figure_of(axes)


def _course(game: GameReview) -> tuple[list[float], list[float]]:
    """The expected final score by turns played: a slope for each roll, a drop for each move."""
    turns = [game.steps[0].turn - 1.0]
    values = [game.expected]
    last_rolls = {step.turn: step.roll for step in game.steps}
    for step in game.steps:
        turns += [step.turn - 1 + step.roll / last_rolls[step.turn]] * 2
        values += [step.expected, step.expected - game.rules.sign * step.loss]
    return turns, values


class _Card(NamedTuple):
    """One player's part of a legal game."""

    replayed: Replayed
    seat: int
    turns: list[PlayedTurn]

    @property
    def graded(self) -> list[PlayedTurn]:
        return [turn for turn in self.turns if turn.has_grades]


def review_records(
    records: Sequence[Record],
    problems: Sequence[Problem],
    solver_for: Callable[[Rules], Solver],
    *,
    aims_all: bool = False,
) -> Review:
    """Review games that have been read, and add the illegal ones to the reader's problems."""
    cards: list[_Card] = []
    problems = list(problems)
    for replayed in replay_all(records):
        if isinstance(replayed, Problem):
            problems.append(replayed)
            continue
        for seat, turns in enumerate(replayed.seats):
            if begun := [each for each in turns if each.turn.hands or each.turn.is_finished]:
                cards.append(_Card(replayed, seat, begun))
    by_rules: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, card in enumerate(cards):
        rules = card.replayed.game.rules
        by_rules[rules.label, rules.outcomes.fingerprint].append(place)
    games: dict[int, GameReview] = {}
    for places in by_rules.values():
        first = cards[places[0]].replayed.game
        solver = solver_for(first.rules)
        graded = [turn for place in places for turn in cards[place].graded]
        try:
            reviewer = _Reviewer(solver, iter(grade_for_mean(solver.store, graded)))
            games |= {place: reviewer.review(cards[place]) for place in places}
        except TooLargeError as error:
            problems.append(Problem(first.record.source, first.record.line, Message(error)))
            continue
        if aimed := [place for place in places if cards[place].replayed.game.aim is not Aim.MEAN]:
            reviews = [(cards[place], games[place]) for place in aimed]
            games |= dict(zip(aimed, _by_aim(solver.store, reviews, aims_all), strict=True))
    problems.sort(key=lambda problem: problem[:2])
    return Review(tuple(games[place] for place in sorted(games)), tuple(problems))


def _by_aim(
    store: TableStore, reviews: Sequence[tuple[_Card, GameReview]], aims_all: bool
) -> list[GameReview]:
    """Some reviews with their aims. Those of the players of one game follow each other."""
    judged: list[GameReview] = []
    games = [list(seats) for _, seats in groupby(reviews, lambda each: each[0].replayed.game)]
    most = len(games) if aims_all else min(len(games), MOST_AIMED)
    with store.reporter.task("Judging by the aim") as progress:
        for done, seats in enumerate(games[:most], start=1):
            judged += _judged(store, seats)
            progress(done, most)
    limit = f"Only the first {most} games are judged by their aim. For all, run: "
    obstacle = Message(limit, Remedy("review", None, {"all": None}))
    for card, review in chain.from_iterable(games[most:]):
        unknown = AimReview(card.replayed.game.aim, None, obstacle=obstacle)
        judged.append(replace(review, aim=unknown))
    return judged


def _judged(store: TableStore, seats: Sequence[tuple[_Card, GameReview]]) -> Iterator[GameReview]:
    """The reviews of one game's players, with their aims."""
    game, _, obstacle = seats[0][0].replayed
    by_seat = [] if obstacle else judge_game(game, store)
    for card, review in seats:
        turns = repeat(JudgedTurn(obstacle=obstacle)) if obstacle else iter(by_seat[card.seat])
        mean_losses = [step.loss for step in review.steps]
        yield replace(review, aim=review_aim(game, card.graded, turns, mean_losses))


class _Reviewer:
    """Reviews the games of one set of rules, in the order of their grades."""

    def __init__(self, solver: Solver, grades: Iterator[Grade]) -> None:
        self._solver = solver
        self._grades = grades
        self._value = cache(solver.value)
        self._show = cache(solver.rules.hands.show)
        self._spreads: dict[tuple[int, tuple[int, ...]], Distribution | None] = {}

    def review(self, card: _Card) -> GameReview:
        record = card.replayed.game.record
        rules = self._solver.rules
        start = card.turns[0].before
        end = card.turns[-1].after
        expected = (start.total or 0.0) + self._value(start)
        ledger = ScoreLedger(self._solver, expected, self._show)
        for played in card.turns:
            ledger.add(played, self._grades)
        points = end.total or 0.0
        finished = end.is_over
        return GameReview(
            rules,
            record.source,
            record.line,
            record.title or str(record.number),
            record.players[card.seat],
            finished,
            points,
            0.0 if finished else ledger.expected - points,
            expected,
            tuple(ledger.steps),
            tuple(
                Penalty(each.turn.line, rules.box_ids[each.turn.box or 0], each.penalty)
                for each in card.turns
                if each.penalty is not None
            ),
            self._percentile(start, points - (start.total or 0.0)) if finished else None,
            ledger.estimate,
            AimReview(Aim.MEAN, math.fsum(step.loss for step in ledger.steps)),
            tuple(ledger.gaps),
        )

    def _percentile(self, start: Position, gained: float) -> float | None:
        key = (start.filled, start.counters)
        if key not in self._spreads and (len(self._spreads) < MOST_STARTS or not start.filled):
            try:
                self._spreads[key] = stats(self._solver, start).to_come
            except TooLargeError:
                self._spreads[key] = None
        spread = self._spreads.get(key)
        return None if spread is None else spread.percentile(gained, start.rules.sign)
