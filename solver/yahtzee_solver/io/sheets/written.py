"""Cards as a sheet has them, whatever its layout, before anything is checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from yahtzee_solver.io.sheets.cells import SheetRow


class SheetEntry(NamedTuple):
    """A name, what is written for it, and its line in the file."""

    line: int
    name: str
    written: str


@dataclass(slots=True)
class SheetCard:
    """A card as it is written, not yet checked."""

    line: int
    names: tuple[str, ...]
    written: tuple[str, ...]
    lines: Sequence[int]
    """For each name, what is written for it and its line."""
    player: str = ""
    game: str = ""
    strays: Sequence[SheetEntry] = ()
    """Points that have an unknown name or none, or that stand outside the table."""
    remarks: Sequence[SheetRow] = ()
    """The rows around it that are text."""
    column: int | None = None
    """Its column, where each card has one."""
    heading: str = ""
    """What its row or its column is called, which shows whether it sums up the other cards."""
    is_main: bool = False
    """Whether the layout sets it apart from its neighbours, as the heading Points does."""
    tab: str = ""

    @classmethod
    def of(cls, line: int, entries: Iterable[tuple[int, str, str]]) -> "SheetCard":
        lines, names, written = list(zip(*entries, strict=True)) or [(), (), ()]
        return cls(line, names, written, lines)

    @property
    def entries(self) -> list[SheetEntry]:
        return list(map(SheetEntry, self.lines, self.names, self.written))

    def add(self, part: "SheetCard") -> None:
        """Take in the other half of this card."""
        self.names += part.names
        self.written += part.written
        self.lines = (*self.lines, *part.lines)
        self.strays = (*self.strays, *part.strays)
        self.remarks = (*self.remarks, *part.remarks)
        self.player, self.game = self.player or part.player, self.game or part.game


CardTable: TypeAlias = list[SheetCard]
"""Cards that share the cells which name their boxes."""
