"""What all steps share while they read one file."""

from dataclasses import dataclass, field
from enum import Enum, auto

from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.notes import SheetNotes


class Wanted(Enum):
    """What a file is read for, which decides what an unread value could be."""

    CARD_IN_PLAY = auto()
    FINISHED_CARDS = auto()
    ROUNDS = auto()


@dataclass(frozen=True)
class Reading:
    labels: Labels
    wanted: Wanted
    notes: SheetNotes = field(default_factory=SheetNotes)
