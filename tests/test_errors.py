"""An error names fields as data, and each front end words them."""

import pickle
import re
from copy import deepcopy
from pathlib import Path

import pytest

import yahtzee_solver
from yahtzee_solver import PositionError, RecordError, TooLargeError, load_rules
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Field, Remedy, worded

INNER = PositionError("Add ", Field("card_file"), " or ", Field("carry", [480, 455]), ".")


@pytest.mark.parametrize("copy", [lambda e: e, deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_wrapped_error_keeps_its_fields_for_every_front_end(copy):
    error = copy(RecordError("game.txt: ", INNER))
    assert type(error) is RecordError
    assert str(error) == "game.txt: Add `card_file` or `carry=[480, 455]`."
    assert worded(error, spell_flag) == "game.txt: Add --card-file or --carry 480,455."


def test_a_remedy_is_a_command_to_paste():
    rules = load_rules("yahtzee", joker="free", upper_bonus=37)
    error = TooLargeError("Run: ", Remedy("solve", rules, {"targets": None}))
    assert str(pickle.loads(pickle.dumps(error))) == (
        "Run: yahtzee solve --rules yahtzee --joker free --set upper_bonus=37 --targets"
    )


def test_only_the_command_line_and_the_speller_of_commands_name_flags():
    package = Path(yahtzee_solver.__file__).parent
    naming = {
        path.relative_to(package).parts[0]
        for path in package.rglob("*.py")
        if re.search(r"(?<![\w-])--[a-z{]", path.read_text(encoding="utf-8"))
    }
    assert naming == {"cli", "commands.py"}
