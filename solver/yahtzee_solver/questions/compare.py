"""Which games to compare, and which values of a rule to sweep."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import cast

from yahtzee_solver.analysis.compare.points import Value
from yahtzee_solver.analysis.compare.sweep import MOST_VALUES
from yahtzee_solver.analysis.compare.variants import joker_named
from yahtzee_solver.errors import Field, RulesError, quote
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import parse_value
from yahtzee_solver.text import printable

_USUAL_STEPS = 10
_LARGEST_NUMBER = 10**15


def read_games(names: Sequence[str], game: GameRequest) -> dict[str, Rules]:
    """Each named game with the changes of `game`. A Joker's name means `game` with that Joker."""
    if not names:
        rules = game.load()
        return {rules.label: rules}
    jokers = [joker_named(name) for name in names]
    if game.rules is not None and not any(jokers):
        purpose = " only says which game a Joker's name means. List it with the rest."
        raise RulesError(Field("rules"), purpose)
    if game.joker and all(jokers):
        raise RulesError(
            "Every game is named by its Joker already. Leave out ", Field("joker"), "."
        )
    games: dict[str, Rules] = {}
    for name, joker in zip(names, jokers, strict=True):
        if (label := joker or printable(name)) in games:
            raise RulesError(f"{quote(label)} is given twice. Name each game once.")
        games[label] = (replace(game, joker=joker) if joker else replace(game, rules=name)).load()
    return games


def read_sweep(text: str) -> tuple[str, list[Value]]:
    """The key and the values of `KEY=0:200:25`, `KEY=0..200`, `KEY=0,50,100` or `KEY=free,none`."""
    key, _, spread = text.partition("=")
    key = key.strip().replace("-", "_")
    words = [word.strip() for word in spread.split(",")]
    if all(words) and any(word[0].isalpha() for word in words):
        read = [parse_value(word.lower() if key == "joker" else word) for word in words]
        if all(isinstance(each, str | int | float) for each in read):
            return key, cast(list[Value], read)
    spread = spread.replace("..", ":")
    is_range = ":" in spread
    try:
        numbers = [Decimal(word) for word in spread.split(":" if is_range else ",")]
        is_clear = all(abs(number) < _LARGEST_NUMBER for number in numbers)
    except ArithmeticError:
        is_clear = False
    if not is_clear or (is_range and len(numbers) > 3):
        examples = "yahtzee_bonus=0:200:25 (from, to, step) or yahtzee_bonus=0,50,100"
        raise RulesError(Field("sweep"), f" {quote(text)} is not clear. Write it as in {examples}.")
    numbers = _spell_out(*numbers) if is_range else list(dict.fromkeys(numbers))
    values: list[Value] = [
        int(number) if number == int(number) else float(number) for number in numbers
    ]
    return key, values


def _spell_out(first: Decimal, last: Decimal, step: Decimal | None = None) -> list[Decimal]:
    """A range with both its ends. Without a step it has about ten, whole if the ends are."""
    span = abs(last - first)
    if step is None and first == int(first) and last == int(last):
        step = Decimal(max(round(span / _USUAL_STEPS), 1))
    elif step is None:
        step = span / _USUAL_STEPS or Decimal(1)
    if not step:
        raise RulesError("A sweep cannot go in steps of 0. Use a larger step.")
    if not abs(step) * (MOST_VALUES - 1) >= span:
        raise RulesError(f"A sweep has at most {MOST_VALUES:,} values. Use a larger step.")
    step = abs(step).copy_sign(last - first)
    values = [first + step * n for n in range(int(span / abs(step)) + 1)]
    return list(dict.fromkeys([*values, last]))
