"""The parts that questions share: the game, the cards, the dice and the match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from yahtzee_solver.errors import (
    Field,
    MatchError,
    PositionError,
    Remedy,
    RulesError,
    YahtzeeError,
    quote,
)
from yahtzee_solver.io.rule_files import load_rules, table_for
from yahtzee_solver.io.text_files import named_source
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import built_in_name, parse_value

if TYPE_CHECKING:
    from yahtzee_solver.advice.solver import Solver

Request = TypeVar("Request", bound=Any)


def fill(request: Request, values: Mapping[str, object]) -> Request:
    """A request with new values in the fields that are named, whichever of its parts has them."""
    kind: type = type(request)
    if values.keys().isdisjoint(_names_within(kind)):
        return request
    own = dict(vars(request))
    for name in values.keys() & own.keys():
        own[name] = values[name]
    for name in _parts(kind):
        own[name] = fill(getattr(request, name), values)
    filled: Request = kind(**own)
    return filled


def given(request: object) -> dict[str, Any]:
    """The fields of a request and of its parts that have a value."""
    found: dict[str, Any] = {}
    kind: type = type(request)
    parts = _parts(kind)
    for name, value in vars(request).items():
        if name in parts:
            found |= given(value)
        elif value is not None and value != ():
            found[name] = value
    return found


@cache
def _parts(kind: Any) -> dict[str, type]:
    """The fields of a kind of request that are requests themselves, with their kinds."""
    defaults = {each.name: each.default for each in fields(kind)}
    return {name: type(default) for name, default in defaults.items() if is_dataclass(default)}


@cache
def _names_within(kind: Any) -> frozenset[str]:
    own = frozenset(each.name for each in fields(kind))
    return own.union(*map(_names_within, _parts(kind).values()))


@dataclass(frozen=True)
class GameRequest:
    """Which rules to play by, and how to solve them."""

    rules: str | None = None
    """A built-in game, a rule file, or a table, which gives its rules and its values."""
    joker: str | None = None
    set: tuple[str, ...] = ()
    """Changes to the rules, each as `KEY=VALUE`."""
    table: str | None = None
    threads: int | None = None
    reporter: Reporter = SILENT

    def changes(self) -> dict[str, object]:
        joker = [] if self.joker is None else [f"joker={self.joker.lower()}"]
        return _read_pairs("set", [*joker, *self.set], "upper_bonus=37", RulesError)

    def load(self, default: str = "yahtzee") -> Rules:
        source = default if self.rules is None else self.rules
        try:
            return load_rules(source, **self.changes())
        except RulesError:
            _refuse_format(source)
            raise

    def for_records(self) -> dict[str, Any]:
        """Arguments for `parse_records`. A named game replaces the one that a record names."""
        return {"changes": self.changes()} if self.rules is None else {"rules": self.load()}

    def solver(self, rules: Rules | None = None) -> "Solver":
        """The solver for this game, or for other `rules` with the same table and threads."""
        from yahtzee_solver.advice.solver import Solver  # `solve` and `rules` start without it.

        rules = rules or self.load()
        table = self.table if self.table is not None else table_for(self.rules, rules)
        return Solver(rules, table=table, threads=self.threads, reporter=self.reporter)


@dataclass(frozen=True)
class PositionRequest:
    """A player's card, given in one of three ways. With none of them, it is a new game's."""

    card: str | None = None
    card_file: str | None = None
    open: str | None = None
    upper: int | None = None
    yahtzee: int | None = None
    total: float | None = None
    spare: int | None = None

    def position(self, rules: Rules) -> Position:
        if self.card_file is not None:
            return self._read(rules)
        position = _remembered_position(self, rules)
        if position.rules is rules:
            return position
        return replace(position, rules=rules)  # Equal rules can have other overrides to show.

    def _read(self, rules: Rules) -> Position:
        total = self.total
        spare = self.spare
        named = [name for name in given(self) if name != "spare"]
        ways = [Field(name) for name in named if name in ("card", "card_file", "open")]
        if len(ways) > 1:
            raise PositionError(ways[0], " and ", ways[1], " both describe the card. Keep one.")
        if (boxes := self.open) is not None:
            return Position.from_open(
                rules, boxes, upper=self.upper, yahtzee=self.yahtzee, total=total, spare=spare
            )
        for stray in (Field(name) for name in named if name in ("upper", "yahtzee")):
            raise PositionError(stray, " goes with ", Field("open"), ". Add that, or leave it out.")
        if self.card_file is not None:
            source = named_source(self.card_file)
            return Position.from_file(rules, source, total=total, spare=spare)
        if not named:
            return Position.start(rules).with_spare(spare)
        return Position.from_card(rules, self.card or "", total=total, spare=spare)

    def with_opponents(self, rules: Rules, against: Sequence[str]) -> list[Position]:
        """This card's position, followed by those of the other cards."""
        positions = [self.position(rules)]
        for seat, card in enumerate(against, start=1):
            from yahtzee_solver.records.typed_cards import read_opponent

            try:
                positions.append(read_opponent(rules, card))
            except PositionError as error:
                raise PositionError(f"Opponent {seat} (", Field("against"), "): ", error) from None
        return positions


_remembered_position = lru_cache(maxsize=64)(PositionRequest._read)
"""The lines of a batch give the same card for every roll of a turn."""


@dataclass(frozen=True)
class StartRequest:
    """A game, and the position in it that an analysis starts from."""

    game: GameRequest = GameRequest()
    card: PositionRequest = PositionRequest()

    def solver_and_position(self) -> tuple["Solver", Position]:
        solver = self.game.solver()
        return solver, self.card.position(solver.rules)


@dataclass(frozen=True)
class FormatRequest:
    """Which format of competition is played, if any."""

    format: str | None = None
    setting: tuple[str, ...] = ()
    """Changes to the format's settings, each as `KEY=VALUE`."""

    def settings(self) -> dict[str, object]:
        return _read_pairs("setting", self.setting, "cash=200", MatchError)

    def is_chosen(self, target: int | None, facts: Iterable[str] = ()) -> bool:
        """Whether a format is played. `facts` name the other fields given about its match."""
        names = [*given(self), *facts]
        if names and not {"format", "record"} & {*names}:
            raise MatchError(Field(names[0]), " goes with ", Field("format"), ". Add that.")
        if names and target is not None:
            aims = Field("target"), " and ", Field("format")
            raise MatchError(*aims, " are different aims. Keep one.")
        return bool(names)


@dataclass(frozen=True)
class TurnRequest:
    """The dice, the card of the player to move, and the other cards from the next to move."""

    dice: str | None = None
    roll: int | None = None
    rerolls_left: int | None = None
    card: PositionRequest = PositionRequest()
    against: tuple[str, ...] = ()

    def which_roll(self, rules: Rules, default: int = 1) -> int:
        roll = self.roll
        left = self.rerolls_left
        if self.dice is None and (roll, left) != (None, None):
            stray = Field("roll" if left is None else "rerolls_left")
            raise PositionError(stray, " describes dice. Give the dice too.")
        if left is None:
            return default if roll is None else roll
        if not 0 <= left < rules.rolls:
            allowed = f" is 0 to {rules.rolls - 1} in {rules.name}, not {left}."
            raise PositionError(Field("rerolls_left"), allowed)
        if roll not in (None, rules.rolls - left):
            both = Field("roll", roll), " and ", Field("rerolls_left", left)
            raise PositionError(*both, " disagree. Keep one.")
        return rules.rolls - left


@dataclass(frozen=True)
class MatchRequest:
    """A format, and either its match's record or what the cards do not show of the match."""

    chosen: FormatRequest = FormatRequest()
    record: str | None = None
    stage: int | None = None
    carry: str | None = None
    scored: str | None = None
    serve: str | None = None
    previous: int | None = None
    call: str | None = None
    cash: int | None = None
    side: str | None = None
    stake: str | None = None


def _refuse_format(name: str) -> None:
    """Raise if what was given as a game is a format of competition."""
    from yahtzee_solver.formats.catalogue import FORMATS

    plain = "-".join(name.lower().replace("_", " ").split())
    if plain in FORMATS and plain != "standard" and not built_in_name(name):
        raise RulesError(
            f"{plain} is a format of competition, not a game. For advice or play, give it as ",
            Field("format", plain),
            ". To simulate it or keep its score, run: ",
            Remedy(f"match {plain}"),
        ) from None


def _read_pairs(
    field: str, pairs: Iterable[str], example: str, error: type[YahtzeeError]
) -> dict[str, object]:
    found: dict[str, object] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise error(Field(field), f" {quote(pair)} has no value. Write it as in {example}.")
        key = key.strip().replace("-", "_")
        value = parse_value(text)
        if key in found and found[key] != value:
            raise error(f"{quote(key)} is given two different values. Keep one.")
        found[key] = value
    return found
