"""Cards as a sheet has them, whatever its layout, before anything is checked."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from yahtzee_solver.io.sheets.cells import SheetRow


class SheetEntry(NamedTuple):
    """A name, what is written for it, and its line in the file."""

    line: int
    name: str
    written: str


class SheetCard(NamedTuple):
    """A card as it is written, not yet checked."""

    line: int
    entries: list[SheetEntry]
    strays: Sequence[SheetEntry] = ()
    """Points that have an unknown name or none, or that stand outside the table."""
    remarks: Sequence[SheetRow] = ()
    """The rows around it that are text."""
    player: str = ""
    game: str = ""
    column: int | None = None
    """Its column, where each card has one."""
    is_main: bool = False
    """Whether the layout sets it apart from its neighbours, as the heading Points does."""
    is_summary: bool = False
    """Whether it sums up the other cards, as a row of averages does."""


CardTable: TypeAlias = list[SheetCard]
"""Cards that share the cells which name their boxes."""
