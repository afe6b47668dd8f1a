"""What JavaScript needs to play as the `LEVELS` do. It has a file of its own, so that no pack waits
for their strengths to be set."""

import json
from contextlib import suppress

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.engine.slips import CARD_STEP, HAND_STEP, WHIMS
from yahtzee_solver.errors import RulesError
from yahtzee_solver.objectives.fallible.player import Fallible
from yahtzee_solver.objectives.fallible.strength import player_of_level
from yahtzee_solver.objectives.levels import LEVELS

FORMAT = "yahtzee-solver levels"
VERSION = 1


def levels_bytes(solver: Solver) -> bytes:
    """The file `levels.json`. A level that the game does not have is left out."""
    players: dict[str, Fallible] = {}
    for level in LEVELS:
        with suppress(RulesError):
            players[level] = player_of_level(solver.store, level)
    content: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "fingerprint": solver.rules.outcomes.fingerprint,
        "levels": {
            level: {"foresight": player.foresight, "margin": player.slips.margin}
            for level, player in players.items()
        },
    }
    if players:
        slips = next(iter(players.values())).slips
        content["slips"] = {
            "oddness": slips.oddness,
            "whims": WHIMS,
            "card_step": CARD_STEP,
            "hand_step": HAND_STEP,
            "goals": slips.goals.tolist(),
            "yahtzees": slips.yahtzees.nonzero()[0].tolist(),
        }
    return json.dumps(content, separators=(",", ":")).encode()
