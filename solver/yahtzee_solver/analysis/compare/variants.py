"""Naming several games at once, and setting up the same card in each."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from yahtzee_solver.errors import PositionError, RulesError, quote
from yahtzee_solver.io.rule_files import find_rule_file, load_rules
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import JOKERS

Variant: TypeAlias = Rules | str | os.PathLike[str]
"""Rules, a game's name, a rule file, or a Joker's name for the standard game with that Joker."""
Variants: TypeAlias = Iterable[Variant] | Mapping[str, Variant]
"""A mapping gives them names of your own."""
Start: TypeAlias = Position | Callable[[Rules], Position] | None
"""A position whose card is carried into each game, a function that makes one, or a new game."""


def joker_named(variant: object) -> str | None:
    """The Joker that a bare name stands for, if it is one. Raises if it names nothing at all."""
    if not isinstance(variant, str):
        return None
    if (name := variant.strip().lower()) in JOKERS:
        return name
    find_rule_file(variant, Path(), others=JOKERS)
    return None


def name_variants(variants: Variants) -> dict[str, Rules]:
    if isinstance(variants, Mapping):
        return {str(name): _load(each) for name, each in variants.items()}
    named: dict[str, Rules] = {}
    for variant in [variants] if isinstance(variants, Rules | str | os.PathLike) else variants:
        rules = _load(variant)
        name = joker_named(variant) or rules.label
        if named.setdefault(name, rules) is not rules:
            raise RulesError(f"{quote(name)} is given twice. Name each game once.")
    return named


def titles_of(games: Mapping[str, Rules]) -> dict[str, str]:
    """What a plot calls each game: its title, unless the user chose its name or titles coincide."""
    titles = {name: _title(name, rules) for name, rules in games.items()}
    uses = Counter(titles.values())
    return {name: title if uses[title] == 1 else name for name, title in titles.items()}


def _title(name: str, rules: Rules) -> str:
    if name == "none":
        return "No Joker"
    if name in JOKERS:
        return f"{name.capitalize()} Joker"
    if name.casefold() in (rules.name.casefold(), rules.label.casefold()):
        return rules.caption
    return name


def _load(variant: Variant) -> Rules:
    if isinstance(variant, Rules):
        return variant
    joker = joker_named(variant)
    return load_rules(joker=joker) if joker else load_rules(variant)


def place(games: Iterable[Rules], start: Start) -> list[Position]:
    """The start in each game. Unless all know the score so far, none counts it."""
    positions = [_place(rules, start) for rules in games]
    if any(each.total is None for each in positions):
        return [replace(each, total=None) for each in positions]
    return positions


def _place(rules: Rules, start: Start) -> Position:
    if callable(start):
        return start(rules)
    if start is not None and not isinstance(start, Position):
        raise PositionError("Give a Position, such as Position.from_card(rules, 'ones=3').")
    if start is None or not start.filled:
        return Position.start(rules)
    scoring = ("boxes", "counters", "payoffs", "bonuses", "turn_weights")
    if all(getattr(rules, key) == getattr(start.rules, key) for key in scoring):
        return replace(start, rules=rules)
    if len(start.card) == start.filled.bit_count():
        return Position.from_card(rules, start.card)
    raise PositionError(
        f"The position does not say enough to be carried into {rules.label}. Make it from a whole "
        "card, or give a function from rules to a position."
    )
