"""A game's pack: its compiled rules and its table in one file, and the JavaScript that reads it.

docs/reference/pack.md describes the format. The state numbers of a pack are its own: cards come in
the order of their masks, so that a reader can count them up.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.verdict import thresholds
from yahtzee_solver.engine.moves import listed_holds
from yahtzee_solver.engine.space.states import StateSpace, estimate_states
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.io.box_aliases import FACE_FORMS, FACES, KINDS
from yahtzee_solver.io.boxes import meanings, plain
from yahtzee_solver.io.cards.standing import counter_entries
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.io.dice import parse_hold
from yahtzee_solver.position import Position
from yahtzee_solver.records import record, turn_text
from yahtzee_solver.rules.cases import NEVER_FULL
from yahtzee_solver.rules.final_totals import final_totals
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import NO_DIE
from yahtzee_solver.rules.model import Clause
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.table import PACK_STEP
from yahtzee_solver.text import show_size
from yahtzee_solver.web.container import container, planes
from yahtzee_solver.web.files import PACK_FORMAT, Files, static_files, write_files
from yahtzee_solver.web.pack_chances import chance_terms, model_bytes
from yahtzee_solver.web.pack_levels import levels_bytes

VERSION = 2
MOST_STATES = 1 << 22
_BYTES_A_STATE = 2.7
"""About what a value takes in the compressed file."""
_VECTOR_GAMES = 3


def export_pack(solver: Solver, folder: Path) -> dict[str, int]:
    """Write a game's pack into a folder, and return the size of each file."""
    return write_files(pack_files(solver), folder)


def pack_files(solver: Solver) -> Files:
    check_fits(solver.rules)
    return {
        "pack.bin": lambda: pack_bytes(solver),
        "chances.bin": lambda: model_bytes(solver),
        "levels.json": lambda: levels_bytes(solver),
        **static_files("solver.mjs", "engine/*"),
        "vectors.json": lambda: _vectors(solver),
    }


def check_fits(rules: Rules) -> None:
    """Raise `TooLargeError` if a game's table is too large to send to a phone."""
    if (states := estimate_states(State.start(rules))) > MOST_STATES:
        raise TooLargeError(
            f"{rules.label} is too large for a pack: it has {states:,} states, about "
            f"{show_size(states * _BYTES_A_STATE)}, and the limit is {MOST_STATES:,}. "
            "Choose a game with fewer boxes or spare rolls."
        )


def pack_bytes(solver: Solver) -> bytes:
    """The file `pack.bin`: gzip of a line of JSON, followed by the values."""
    space = solver.table.space
    starts = np.cumsum(space.sizes) - space.sizes
    in_card_order = np.repeat(space.first - starts, space.sizes) + np.arange(space.count)
    values = planes(np.rint(solver.table.load()[in_card_order] / PACK_STEP))
    header = {
        "format": PACK_FORMAT,
        "version": VERSION,
        **_game(solver.rules),
        "dice": _dice(solver.rules),
        "counters": list(_counters(space)),
        **_outcomes(solver.rules),
        "final_totals": _final_totals(solver.rules),
        "verdict": thresholds(solver.rules),
        "records": _record_words(),
        "chances": chance_terms(solver.rules),
        "values": {**values.layout, "step": PACK_STEP},
    }
    return container(header, values.content)


def _game(rules: Rules) -> dict[str, Any]:
    return {
        "rules": rules.name,
        "overrides": dict(rules.overrides),
        "title": rules.title,
        "note": rules.note,
        "unit": rules.unit,
        "lowest_wins": rules.lowest_wins,
        "zero_by_choice": rules.zero_by_choice,
        "rolls": rules.rolls,
        "boxes": list(_boxes(rules)),
        "yahtzee_boxes": rules.yahtzee_boxes,
        "due": rules.order and rules.due(np.arange(rules.full_card + 1)).tolist(),
        "round_groups": rules.order.groups if rules.order and rules.order.deducts else [],
        "turn_weights": rules.turn_weights,
    }


def _boxes(rules: Rules) -> Iterator[dict[str, Any]]:
    own = (plain(name) for box in rules.boxes for name in (box.id, box.title))
    numbered = (form.format(face) for form in FACE_FORMS for face in range(1, rules.dice.sides + 1))
    known = sorted({*own, *numbered, *" ".join([*FACES.values(), *KINDS.values()]).split()})
    boxes_of = {name: meanings(rules, name) for name in known}
    for number, box in enumerate(rules.boxes):
        names = [name for name in known if boxes_of[name] == [number]]
        yield {
            "id": box.id,
            "title": box.title,
            "names": names,
            "face": box.face,
            "weight": box.weight,
        }


def _dice(rules: Rules) -> dict[str, Any]:
    hands = rules.hands
    smaller = zip(hands.smaller.tolist(), hands.variety.tolist(), strict=True)
    choices = listed_holds(rules.outcomes, np.arange(hands.count)).tolist()
    return {
        "number": rules.dice.number,
        "sides": rules.dice.sides,
        "labels": hands.labels,
        "colours": rules.dice.number_colours,
        "holds": [[face for face in row if face != NO_DIE] for row in hands.faces.tolist()],
        "larger": [[]] * hands.count + hands.larger[hands.count :].tolist(),
        "smaller": [row[:variety] for row, variety in smaller],
        "chances": hands.chances.tolist(),
        "choices": [[hold for hold in row if hold >= 0] for row in choices],
    }


def _counters(space: StateSpace) -> Iterator[dict[str, Any]]:
    rules = space.rules
    for number, counter in enumerate(rules.counters):
        tiers = [tier._asdict() for tier in counter.tiers]
        yield {
            "name": counter.name,
            "role": counter.role,
            "tally": counter.tally,
            "boxes": counter.boxes,
            "start": space.root.counters[number],
            "goal": counter.goal,
            "flag": int(rules.outcomes.flag_bits[number]),
            "tiers": tiers,
            "weights": space.groups[number][1 << np.arange(len(rules.boxes))].tolist(),
            "widths": space.slots[number].width.tolist(),
            "slots": space.slots[number].slot.tolist(),
        }


def _outcomes(rules: Rules) -> dict[str, Any]:
    outcomes = rules.outcomes
    cases = outcomes.cases
    columns = {
        "box": outcomes.box,
        "points": outcomes.points,
        "all_alike": outcomes.all_alike,
        "steps": outcomes.steps,
        "pays": outcomes.pays.T,
        "bonuses": outcomes.parts[1:].transpose(2, 0, 1),
    }
    watches = np.where(cases.watched == NEVER_FULL, -1, cases.watched).T.tolist()
    layers = {layer.tobytes(): layer.tolist() for layer in outcomes.table}
    return {
        "bonuses": [_bonus(rules, bonus) for bonus in rules.bonuses],
        "outcomes": [
            {key: column[outcome].tolist() for key, column in columns.items()}
            for outcome in range(outcomes.count)
        ],
        "marks": (1 << outcomes.marked) - 1,
        "cases": [
            {"watches": watched if offset else [], "offset": offset}
            for watched, offset in zip(watches, cases.offset.tolist(), strict=True)
        ],
        "layers": list(layers.values()),
        "layer_of_roll": [list(layers).index(layer.tobytes()) for layer in outcomes.table],
    }


def _bonus(rules: Rules, bonus: Clause) -> dict[str, Any]:
    filled = made = 0
    for test in bonus.when:
        if test.holds and test.test in ("extra", "boxes made"):
            filled |= test.boxes
        if test.holds and test.test == "boxes made":
            made |= test.boxes
    return {
        "name": bonus.name,
        "points": bonus.points,
        "counter": _limit(rules, bonus),
        "is_yahtzee": is_yahtzee_bonus(rules, bonus),
        "needs": {"filled": filled, "made": made, "one_of": bonus.boxes & ~filled},
    }


def _final_totals(rules: Rules) -> dict[str, Any]:
    lowest, highest, possible = final_totals(rules)
    digits = f"{possible:b}"[::-1] if possible else ""
    return {"lowest": lowest, "highest": highest, "possible": digits}


def _record_words() -> dict[str, Any]:
    return {
        "version": record.VERSION,
        "keep": turn_text.KEEP,
        "none": turn_text.NONE,
        "fillers": turn_text.FILLERS,
    }


def _limit(rules: Rules, bonus: Clause) -> int | None:
    counter = rules.limit_of(bonus)
    return None if counter is None else rules.counters.index(counter)


def _vectors(solver: Solver) -> bytes:
    vectors = ",\n".join(json.dumps(each) for each in sample_questions(solver, _VECTOR_GAMES))
    return f"[\n{vectors}\n]\n".encode()


def sample_questions(solver: Solver, games: int) -> Iterator[dict[str, Any]]:
    """The decisions of some seeded games, as arguments of `solver.mjs` with Python's answers.

    The first roll is all alike in one turn of three, so that Jokers and their bonuses come up.
    """
    rules = solver.rules
    random = np.random.default_rng(0)
    hands = rules.hands
    alike = np.flatnonzero(rules.outcomes.cases.all_alike)
    for _ in range(games):
        position = Position.start(rules)
        while not position.is_over:
            hand = int(random.choice(alike if random.random() < 1 / 3 else hands.count))
            for roll in range(1, position.rolls + 1):
                advice = solver.advise(hands.show(hand), position, roll=roll)
                answer = {"value": advice.value, "options": advice.to_json()["options"]}
                yield {"dice": advice.dice, **_card(position), "roll": roll, **answer}
                if advice.best.box:
                    position = position.score(advice.best.box, hands.show(hand), roll=roll)
                    break
                hand = parse_hold(rules, advice.best.dice or ())
                while hand >= hands.count:
                    hand = int(random.choice(hands.larger[hand]))


def _card(position: Position) -> dict[str, Any]:
    rules = position.rules
    card = {**position.card, **counter_entries(rules, position.counters)}
    return {"card": card, "spare": position.spare} if rules.has_bank else {"card": card}
