"""What a value that was not read could be in a sheet of cards."""

from yahtzee_solver.io.sheets.doubts.bonuses import as_bonus, as_total
from yahtzee_solver.io.sheets.doubts.card_room import PageCards
from yahtzee_solver.io.sheets.doubts.doubt import Doubt
from yahtzee_solver.io.sheets.doubts.entries import (
    as_house_rule,
    as_mistyped_box,
    as_named_entry,
    as_unnamed_entry,
)
from yahtzee_solver.io.sheets.doubts.marks import as_flag, as_told_state
from yahtzee_solver.io.sheets.doubts.players import as_card, as_player
from yahtzee_solver.io.sheets.ledger import Leftover

_CHECKS = (
    as_named_entry,
    as_mistyped_box,
    as_told_state,
    as_flag,
    as_bonus,
    as_total,
    as_house_rule,
    as_unnamed_entry,
    as_card,
    as_player,
)
"""The first that finds a doubt words the refusal."""


def card_doubt(page: PageCards, leftover: Leftover) -> Doubt | None:
    for check in _CHECKS:
        if doubt := check(page, leftover):
            return doubt
    return None
