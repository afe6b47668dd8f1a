"""Questions about competitions: the score of a real match, and the best move in one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.wording import meaning
from yahtzee_solver.errors import Field, MatchError, Message, RecordError, quote
from yahtzee_solver.formats import simulation
from yahtzee_solver.formats.advice import solve_format_turn, take_up
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.game.aims import Counsel, counsel, needs_format_strategy
from yahtzee_solver.game.competition import STANDARD, listed
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.replay import read_records, replay
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.io.sheets.pages import Content, read_content
from yahtzee_solver.io.text_files import named_source
from yahtzee_solver.position import Position
from yahtzee_solver.questions.requests import (
    FormatRequest,
    GameRequest,
    MatchRequest,
    TurnRequest,
    given,
)
from yahtzee_solver.records.from_sheets import sheet_records
from yahtzee_solver.records.kinds import FileKind, kind_of
from yahtzee_solver.records.lines import named_format
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import printable

USUAL_GAMES = 1000
LARGEST_RECORD = 5_000_000
_DECLARATIONS = ("call", "side", "stake")
"""What a player says before the roll, which a record may not have yet."""


def read_score(paths: Sequence[str], game: GameRequest, chosen: FormatRequest) -> Game:
    """The latest game of the match in some files."""
    records, format = _read_match(paths, game, chosen)
    return replay(records, format or STANDARD.name, chosen.settings())


def _read_match(
    paths: Sequence[str], game: GameRequest, chosen: FormatRequest
) -> tuple[list[Record], str]:
    """The games in some files, and the format that is chosen, or else the one that they name."""
    format = chosen.format or ""
    records: list[Record] = []
    for path in paths:
        source, content = read_content(
            named_source(path), most_bytes=LARGEST_RECORD, error=RecordError
        )
        if not format and isinstance(content, str):
            format = named_format(content)
        format = format and find_format(format).name
        records += _read_games(source, content, game, format)
    return records, format


def _read_games(source: str, content: Content, game: GameRequest, format: str) -> list[Record]:
    """The games of a record, or else of a sheet."""
    load_rules = partial(game.load, find_format(format or STANDARD.name).rules)
    if isinstance(content, str) and kind_of(source, content, load_rules) is not FileKind.SHEET:
        games = read_records(content, source, format, **game.for_records())
    else:
        games, notes = sheet_records(load_rules(), content, printable(source))
        for note in notes:
            game.reporter.note(note)
    if not games:
        raise RecordError(f"{printable(source)} has no game. Write one turn, or one round, a line.")
    return games


@dataclass(frozen=True)
class SimulationRequest:
    """Who plays some simulated matches. By default one plays to win, and the rest for the mean."""

    players: str | None = None
    games: int | None = None
    seed: int | None = None

    def play(self, game: GameRequest, chosen: FormatRequest) -> simulation.MatchResult:
        format = find_format(chosen.format or "")
        usual = ["win", *["optimal"] * (format.usual - 1)]
        return simulation.match(
            format.name,
            usual if self.players is None else self.players.split(","),
            games=USUAL_GAMES if self.games is None else self.games,
            seed=self.seed or 0,
            solver=game.solver(game.load(format.rules)),
            settings=chosen.settings(),
        )


class _Situation(NamedTuple):
    """A game at the turn that is asked about."""

    card: Position
    solve: Callable[[TableStore], Counsel]
    notes: list[str]
    hand: int | None = None
    roll: int = 1


def advise_in_match(
    solver: Solver, game: GameRequest, match: MatchRequest, turn: TurnRequest
) -> tuple[Advice, Adviser]:
    """The advice for a match or any recorded game, and the adviser that has its turn solved."""
    facts = given(replace(match, chosen=FormatRequest(), record=None))
    if match.record is None:
        situation = _from_cards(game, match.chosen, turn, facts)
    else:
        records, format = _read_match([match.record], game, match.chosen)
        settings = match.chosen.settings()
        if settings and not format:
            format = STANDARD.name
        situation = _from_record(replay(records, format, settings), turn, facts)
    card, solve, notes, hand, roll = situation
    rules = card.rules
    roll = card.check_roll(turn.which_roll(rules, roll))
    hand = hand if turn.dice is None else parse_hand(rules, turn.dice)
    store = (solver if solver.rules == rules else game.solver(rules)).store
    solved = solve(store)
    advice = solved.advise(hand, roll)
    declared = advice.details.get("declare", {})
    if "out" in declared:
        notes.append(f"Put out {printable(declared['out'])}.")
    elif declared and hand is not None:
        assumed = (part for each in declared.items() for part in (" ", Field(*each)))
        remedy = ". Give the real one if it differs."
        notes.append(Message("This assumes the advised", *assumed, remedy))
    caveats = [solved.caveat] if solved.caveat else []
    return advice.amended(notes=(*notes, *advice.notes, *caveats)), solved.adviser


def _from_record(game: Game, asked: TurnRequest, facts: dict[str, Any]) -> _Situation:
    for key in given(replace(asked, dice=None, roll=None, rerolls_left=None)) | facts:
        if key not in _DECLARATIONS:
            raise MatchError("The record gives ", Field(key), ". Leave that out.")
    game = game.next_game() or game
    seat = game.mover
    if seat is None:
        what = "match" if game.is_match else "game"
        raise MatchError(f"The {what} is over, so there is no move to make.")
    format = game.competition.format
    referee = game.referee_for(seat)
    for key in sorted(facts.keys() - referee.keys):
        raise MatchError(Field(key), f" means nothing in {format.name}. Leave it out.")
    if facts:
        referee.hear(facts, None, game.names)
    turn = game.unfinished or TurnLog(seat)
    hand = turn.hands[-1] if len(turn.hands) > len(turn.holds) else None
    roll = len(turn.holds) + 1
    if hand is None and roll > 1 and asked.dice is None:
        raise MatchError(f"The record stops before roll {roll}. Give its dice.")
    notes = [f"It is the turn of {listed([game.names[seat]])}."]
    if needs_format_strategy(game):
        solve = partial(_by_format, format, referee, game.names)
    else:
        solve = partial(_as_coach, game, turn)
    return _Situation(game.cards[seat], solve, notes, hand, roll)


def _as_coach(game: Game, turn: TurnLog, store: TableStore) -> Counsel:
    """The coach's own advice, which names the record's format if it has one."""
    solved = counsel(game, turn, store)
    if not game.is_match:
        return solved

    def advise(hand: int | None, roll: int) -> Advice:
        advice = solved.advise(hand, roll)
        details = {"format": game.competition.format.name}
        if advice.is_chance:
            details["meaning"] = meaning(advice)
        return advice.amended(details={**details, **advice.details})

    return replace(solved, advise=advise)


def _by_format(
    format: Format, referee: Referee, names: Sequence[str], store: TableStore
) -> Counsel:
    turn = solve_format_turn(format, referee, names, store)
    return Counsel(turn.adviser, turn.advise)


def _from_cards(
    game: GameRequest, chosen: FormatRequest, turn: TurnRequest, facts: dict[str, Any]
) -> _Situation:
    format = find_format(chosen.format or "")
    series = format.series(chosen.settings())
    stage = facts.pop("stage", 1)
    stages = len(series.stages())
    if not 1 <= stage <= stages:
        raise MatchError(Field("stage"), f" is 1 to {stages} in {format.name}, not {stage}.")
    rules = series.kind.adapt(series.rules_of(stage - 1) or game.load(format.rules))
    facts |= {key: _numbers(key, facts[key]) for key in ("carry", "scored") if key in facts}
    us, *against = turn.card.with_opponents(rules, turn.against)
    referee, names, notes = take_up(format, chosen.settings(), stage - 1, us, against, facts)
    card = referee.cards.position(referee.seat)
    return _Situation(card, partial(_by_format, format, referee, names), notes)


def _numbers(key: str, text: str) -> list[float]:
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        numbers = [math.nan]
    if not all(abs(number) < 1e9 for number in numbers):
        raise MatchError(Field(key), f" takes numbers with commas between them, not {quote(text)}.")
    return numbers
