"""Rules from the text of a rule file, with what it extends and what the user changes folded in."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from yahtzee_solver.errors import Field, RulesError, quote, suggest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.language.checks import reach_problem
from yahtzee_solver.rules.language.joker import presets
from yahtzee_solver.rules.language.schema import FORMAT, KEYS, build_rules
from yahtzee_solver.rules.language.section import KeyProblem, StrayKey
from yahtzee_solver.rules.model import JOKERS
from yahtzee_solver.rules.toml import as_toml_value, load_toml
from yahtzee_solver.text import printable

GAMES = Path(__file__).with_name("games")
DEEPEST_KEY = 4
_OWN_KEYS = ("title", "summary")
"""A game does not inherit these."""
_IDLE_WORDS = ("yahtzee", "standard", "classic", "game", "rules", "joker")
"""These tell no game from another, as in `triple yahtzee`."""
_TYPESET = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u2212\u2013", '"""\'\' --')
"""What word processors make of quotes, spaces and minus signs."""


def game_names() -> list[str]:
    """The names of the built-in games."""
    return list(_listed_games())


@cache
def _listed_games() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in GAMES.glob("*.toml")))


def built_in_name(name: str) -> str | None:
    """The built-in game that a typed name stands for, if there is one."""
    plain = "-".join(_words(name))
    return plain if plain in game_names() else None


def unknown_game(name: str, others: Sequence[str] = ()) -> RulesError:
    """The error for a name that is no game's. It may suggest one of `others` too."""
    fault = f"There is no game {quote(name, longest=30)}."
    telling = "-".join(word for word in _words(name) if word not in _IDLE_WORDS)
    if telling in JOKERS and telling not in others:
        return RulesError(f"{fault} That is a Joker rule: use ", Field("joker", telling), ".")
    hint = suggest(telling or "yahtzee", [*game_names(), *others])
    return RulesError(f"{fault} {hint} A rule file's name ends in .toml.")


def _words(name: str) -> list[str]:
    return name.lower().replace("_", " ").replace("-", " ").split()


def parse_rules(text: str, name: str, /, **changes: object) -> Rules:
    """The rules in the text of a rule file, which may extend only built-in games."""
    draft = Draft()
    draft.add_text(text, name, draft.add_game)
    return draft.finish(name, changes)


def change_rules(rules: Rules, /, **changes: object) -> Rules:
    """The same game with more changes."""
    draft = Draft()
    draft.add_keys(rules.document, rules.name)
    return draft.finish(rules.name, changes, rules.overrides)


def parse_value(text: str) -> object:
    """A value as typed after `KEY=`: TOML where it is that, and else the words themselves."""
    try:
        (value,) = load_toml(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text.strip()
    return value


class Draft:
    """A rule file being merged from its sources. It remembers where each key was set."""

    def __init__(self) -> None:
        self.document: dict[str, Any] = {}
        self._origins: dict[str, str] = {}
        self._latest = ""

    def add_game(self, name: str) -> None:
        """Add the keys of a built-in game."""
        if (game := built_in_name(name)) is None:
            raise unknown_game(name)
        self.add_text((GAMES / f"{game}.toml").read_text("utf-8"), game, self.add_game)

    def add_text(self, text: str, origin: str, add_parent: Callable[[str], None]) -> None:
        """Add the keys of a rule file, after `add_parent` has added those that it extends."""
        keys = _parse_toml(text, origin)
        version = keys.get("format", FORMAT)
        if version != FORMAT or isinstance(version, bool):
            problem = f"this release reads format {FORMAT}, not {quote(version)}"
            raise RulesError(f"{origin}: format: {problem}. Upgrade yahtzee-solver.")
        if (parent := keys.pop("extends", None)) is not None:
            try:
                if not isinstance(parent, str):
                    raise RulesError("expected a game's name or a file's path, in quotes.")
                add_parent(parent)
            except RulesError as error:
                raise RulesError(f"{origin}: extends: ", error) from None
            for key in _OWN_KEYS:
                self.document.pop(key, None)
        self.add_keys(keys, origin)

    def add_keys(self, keys: Mapping[str, Any], origin: str) -> None:
        self._latest = origin
        for key, value in sorted(keys.items(), key=lambda item: item[0] not in KEYS):
            self._set(key, value, origin)

    def _set(self, key: str, value: object, origin: str) -> None:
        try:
            path = self._spell_out(key, value)
        except KeyProblem as error:
            raise RulesError(f"{origin}: {printable(key[:80])}: {error.problem}") from None
        if path[0] == "joker" and (path[1:] or isinstance(value, Mapping)):
            self._spell_out_joker()
        self._merge(self.document, path, value, origin, "")

    def _spell_out_joker(self) -> None:
        """Put a named Joker's keys in its place, so that those that follow change it."""
        if isinstance(name := self.document.get("joker"), str):
            self.document["joker"] = deepcopy(presets().get(name.strip().lower(), {}))

    def _merge(
        self, table: dict[str, Any], path: list[str], value: object, origin: str, prefix: str
    ) -> None:
        key, *rest = path
        self._origins[prefix + key] = origin
        if prefix.count(".") > DEEPEST_KEY:
            raise RulesError(
                f"{origin}: {printable((prefix + key)[:80])}: no key is nested this deep."
            )
        if not rest and not isinstance(value, Mapping):
            table[key] = value
            return
        if not isinstance(table.get(key), dict):
            table[key] = {}
        entries = {rest[0]: value} if rest else value
        assert isinstance(entries, Mapping)
        for inner, each in entries.items():
            self._merge(table[key], [str(inner), *rest[1:]], each, origin, f"{prefix}{key}.")

    def _spell_out(self, key: str, value: object) -> list[str]:
        """The full path of a key. `upper_bonus`, `upper_threshold` and `full_house` are short."""
        path = key.split(".")
        if path[0] in KEYS:
            return path
        short = self._short_keys()
        if key in short:
            return short[key][:2] if value is False and short[key][2] != "limit" else short[key]
        name, _, ending = key.removesuffix("_limit").rpartition("_")
        if not self.document.get("boxes") and ending in ("bonus", "threshold"):
            raise KeyProblem(key, 'there is no game to change. Begin with extends = "yahtzee".')
        if ending in ("bonus", "threshold") and name in ("upper", "yahtzee"):
            remedy = f"To give it one, add [bonuses.{name}] to a rule file."
            raise KeyProblem(key, f"this game pays no {name} bonus. {remedy}")
        raise KeyProblem(key, f"unknown key. {suggest(key, [*KEYS, 'extends', *short])}")

    def _short_keys(self) -> dict[str, list[str]]:
        short = {name: ["boxes", name, "score"] for name in self._tables("boxes")}
        for name, bonus in self._tables("bonuses").items():
            if bonus.get("pays") is not False:
                short[f"{name}_bonus"] = ["bonuses", name, "pays" if "pays" in bonus else "points"]
                if "reach" in bonus:
                    short[f"{name}_threshold"] = ["bonuses", name, "reach"]
                short[f"{name}_bonus_limit"] = ["bonuses", name, "limit"]
        return short

    def _tables(self, key: str) -> dict[str, dict[str, Any]]:
        tables = self.document.get(key)
        items = tables.items() if isinstance(tables, dict) else ()
        return {name: table for name, table in items if isinstance(table, dict)}

    def finish(
        self, name: str, changes: Mapping[str, object], earlier: Mapping[str, object] | None = None
    ) -> Rules:
        try:
            changes = as_toml_value(changes)
        except ValueError as error:
            raise RulesError(f"{name} cannot be changed so: {error}.") from None
        for key, value in changes.items():
            self._latest = f"{name} with {printable(f'{key}={value}'[:80])}"
            self._set(key, value, self._latest)
        takes_joker = any(box.get("joker") for box in self._tables("boxes").values())
        joker = changes.get("joker", "none")
        if joker != "none" and not isinstance(joker, Mapping) and not takes_joker:
            remedy = "To give it one, mark boxes with joker = true in a rule file."
            raise RulesError(f"{name} has no Joker, so there is no Joker rule to choose. {remedy}")
        try:
            document = {"format": FORMAT, **self.document}
            return build_rules(document, name, {**(earlier or {}), **changes})
        except KeyProblem as error:
            raise RulesError(self._explain(error)) from None

    def check_reach(self, rules: Rules) -> None:
        """Refuse a user's `reach` that is meant for the sum of all columns, and so is never met."""
        for name in self._tables("bonuses"):
            key = f"bonuses.{name}.reach"
            is_users = key in self._origins and self._origins[key] not in game_names()
            if is_users and (problem := reach_problem(rules, name)):
                raise RulesError(self._explain(KeyProblem(key, problem)))

    def _explain(self, error: KeyProblem) -> str:
        origin = self._origins.get(error.key, self._latest)
        if origin in game_names():
            origin = self._latest  # A built-in key can be wrong only because of a later change.
        message = f"{origin}: {printable(error.key[:120])}: {error.problem}"
        table, _, key = error.key.rpartition(".")
        if isinstance(error, StrayKey) and table and key in (*KEYS, "extends", *self._short_keys()):
            message += (
                f" If {printable(key)} is for the whole game, move it above the first [heading]."
            )
        return message


def _parse_toml(text: str, origin: str) -> dict[str, Any]:
    """TOML as it stands, or else as pasted from a word processor or with a Markdown fence."""
    try:
        try:
            return load_toml(text)
        except tomllib.TOMLDecodeError:
            return load_toml(text.translate(_TYPESET).replace("```", "#"))
    except (ValueError, RecursionError) as error:
        remedy = 'Each line is key = value, with words in quotes: joker = "free".'
        reason = printable(str(error)[:200])
        if reason.startswith(("Cannot overwrite", "Cannot declare")):
            remedy = "Give each key once: as key = value, or as a [heading]."
        raise RulesError(f"{origin}: not valid TOML: {reason}. {remedy}") from None
