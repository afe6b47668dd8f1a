"""Find and read a rule file, and the files that it extends."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from yahtzee_solver.errors import RulesError
from yahtzee_solver.files import note_input
from yahtzee_solver.io.text_files import read_text
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import GAMES, Draft, built_in_name, change_rules, unknown_game
from yahtzee_solver.text import printable

if TYPE_CHECKING:
    from yahtzee_solver.tables.reader import TableFile

LARGEST_FILE = 100_000
MOST_EXTENDS = 20


def load_rules(source: str | os.PathLike[str] = "yahtzee", /, **changes: object) -> Rules:
    """The rules of a built-in game, a rule file or a table file, with any changes.

    A change has the key that it would have in a rule file, with dots between nested keys:
    `load_rules("yahtzee", joker="free", upper_bonus=37, **{"boxes.chance": False})`.
    """
    if table := _open_table(source):
        with closing(table):
            return change_rules(table.rules, **changes)
    draft = Draft()
    chain: list[str] = []

    def add_file(path: Path) -> None:
        if path.parent == GAMES:
            draft.add_game(path.stem)
            return
        text = read_text(path, most_bytes=LARGEST_FILE, error=RulesError)
        real = os.path.realpath(path)
        if real in chain or len(chain) > MOST_EXTENDS:
            loop = printable(" -> ".join(Path(each).name for each in [*chain, real]))
            fault = "a loop" if real in chain else f"over {MOST_EXTENDS} files deep"
            raise RulesError(f"this is {fault} ({loop}). Extend a built-in game.")
        chain.append(real)
        origin = printable(str(path))
        draft.add_text(text, origin, lambda parent: add_file(find_rule_file(parent, path.parent)))

    add_file(find_rule_file(source, Path()))
    game = isinstance(source, str) and built_in_name(source)
    rules = draft.finish(game or printable(os.fspath(source)), changes)
    draft.check_reach(rules)
    return rules


def table_for(source: object, rules: Rules) -> Path | None:
    """The file that some rules were loaded from, if it is a table of their means or targets."""
    table = _open_table(source)
    if table is None:
        return None
    with closing(table):
        is_usable = table.header.kind in ("values", "targets") and table.solves(rules)
        return table.path if is_usable else None


def _open_table(source: object) -> TableFile | None:
    """The table that is given in place of a game, if one is."""
    if not isinstance(source, str | os.PathLike):
        return None
    if built_in_name(os.fspath(source)) or Path(source).suffix == ".toml":
        return None
    from yahtzee_solver.tables.reader import TableFile, is_table  # Rules alone need no HDF5.

    if not is_table(source):
        return None
    note_input(source)
    return TableFile(source)


def find_rule_file(
    source: str | os.PathLike[str], folder: Path, others: Sequence[str] = ()
) -> Path:
    """A built-in game's file, or else a user's file as seen from `folder`.

    `others` are further names that the caller knows, to suggest for a mistyped one.
    """
    name = os.fspath(source)
    if isinstance(source, str) and (game := built_in_name(name)):
        return GAMES / f"{game}.toml"
    if Path(name).suffix or os.path.isfile(folder / name):  # noqa: PTH113
        return folder / name
    raise unknown_game(name, others)
