"""What JavaScript needs for chances: the method's constants in the pack, and the model in a file.

The constants take no solving, so a pack never waits for the model.
"""

from typing import Any, get_args

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.endgame import endgame_terms
from yahtzee_solver.objectives.estimated_win import FADING_TURNS
from yahtzee_solver.objectives.model_errors import ChanceKind, measured_elsewhere, quoted_error
from yahtzee_solver.objectives.modelled import FINEST_CHANCE, SETTLED
from yahtzee_solver.objectives.probability import FARTHEST
from yahtzee_solver.objectives.win import MOST_OPPONENTS
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.chances.model import UNIT, Level
from yahtzee_solver.tables.chances.source import game_model
from yahtzee_solver.web.container import container, planes

MODEL_FORMAT = "yahtzee-solver chance model"
MODEL_VERSION = 1


def chance_terms(rules: Rules) -> dict[str, Any]:
    correction = measured("win correction")
    return {
        "fingerprint": rules.outcomes.fingerprint,
        "endgame": endgame_terms(rules)._asdict(),
        "correction": {players: correction[players] for players in ("two", "more")},
        "fading_turns": FADING_TURNS,
        "finest": FINEST_CHANCE,
        "settled": SETTLED,
        "errors": {question: _errors(rules, question) for question in get_args(ChanceKind)},
        "most_opponents": MOST_OPPONENTS,
        "farthest_target": FARTHEST,
    }


def _errors(rules: Rules, question: ChanceKind) -> dict[str, Any]:
    """What an estimate quotes with one box open, with two, and so on."""
    labels = []
    errors = []
    for open_boxes in range(1, len(rules.boxes) + 1):
        card = State(rules, rules.full_card >> open_boxes, rules.first_counters)
        label, error = quoted_error(question, card)
        labels.append(label)
        errors.append(error)
    return {"errors": errors, "labels": labels, "game": measured_elsewhere(question, rules)}


def model_bytes(solver: Solver) -> bytes:
    """The file `chances.bin`. For a game that has no model, it has no levels."""
    model = game_model(solver.store)
    layouts = []
    parts = []
    if model is not None:
        for open_boxes in range(model.space.levels):
            layout, content = _level(model.level(open_boxes))
            layouts.append(layout)
            parts.append(content)
    header = {
        "format": MODEL_FORMAT,
        "version": MODEL_VERSION,
        "fingerprint": solver.rules.outcomes.fingerprint,
        "unit": UNIT,
        "levels": layouts,
    }
    return container(header, b"".join(parts))


def _level(level: Level) -> tuple[dict[str, Any], bytes]:
    """Within a level, a table has its cards in the order of their masks, as a pack has."""
    first = planes(level.first)
    group = planes(level.group)
    shapes = planes(level.shapes)
    layout = {
        "width": level.width,
        "weights": len(level.weights),
        "first": first.layout,
        "group": group.layout,
        "shapes": shapes.layout,
    }
    weights = level.weights.astype(np.int8, casting="safe").tobytes()
    return layout, first.content + group.content + weights + shapes.content
