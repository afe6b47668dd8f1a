"""Cards as a sheet has them, whatever its layout, before anything is checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class SheetEntry(NamedTuple):
    """A name, what is written for it, and its line in the file."""

    line: int
    name: str
    written: str


@dataclass(slots=True, eq=False)
class SheetCard:
    """A card as it is written, not yet checked."""

    line: int
    names: tuple[str, ...]
    written: tuple[str, ...]
    lines: Sequence[int]
    """For each name, what is written for it and its line."""
    player: str = ""
    game: str = ""
    column: int | None = None
    """Where it begins, if other cards may share its lines."""
    tab: str = ""
    joined_to: "SheetCard | None" = None
    """The card of which this one turned out to be a half."""

    @classmethod
    def of(cls, line: int, entries: Iterable[tuple[int, str, str]]) -> "SheetCard":
        lines, names, written = list(zip(*entries, strict=True)) or [(), (), ()]
        return cls(line, names, written, lines)

    @property
    def entries(self) -> list[SheetEntry]:
        return list(map(SheetEntry, self.lines, self.names, self.written))

    @property
    def whole(self) -> "SheetCard":
        return self.joined_to or self

    def add(self, line: int, name: str, written: str) -> None:
        self.lines = (*self.lines, line)
        self.names += (name,)
        self.written += (written,)

    def rewrite(self, place: int, written: str) -> None:
        self.written = (*self.written[:place], written, *self.written[place + 1 :])

    def join(self, half: "SheetCard") -> None:
        """Take in the other half of this card."""
        self.lines = (*self.lines, *half.lines)
        self.names += half.names
        self.written += half.written
        self.player = self.player or half.player
        self.game = self.game or half.game
        half.joined_to = self


CardTable: TypeAlias = list[SheetCard]
"""Cards that share the cells which name their boxes."""
