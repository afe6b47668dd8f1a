"""The values of whole games. A reproduced value checks the engine; a pin only detects a change."""

import tomllib
from pathlib import Path

import pytest

from tests.support.agreement import close_to

ROOT = Path(__file__).parents[2]
REFERENCES = tomllib.loads((ROOT / "data/reference_values.toml").read_text(encoding="utf-8"))
GAMES, BIG_GAMES = REFERENCES["games"], REFERENCES["big_games"]


def label(reference):
    words = [reference["rules"], *reference.get("changes", {}).values()]
    return "-".join(map(str, [*words, "pin" if reference.get("pin") else "reproduced"]))


@pytest.mark.parametrize("reference", GAMES, ids=label)
def test_a_new_game_has_its_reference_value(reference, solver_for):
    game = str(ROOT / reference["rules"]) if "/" in reference["rules"] else reference["rules"]
    solver = solver_for(game, **reference.get("changes", {}))
    assert solver.value() == close_to(reference["value"])


@pytest.mark.parametrize("reference", GAMES + BIG_GAMES, ids=label)
def test_a_value_is_a_pin_or_agrees_with_its_source(reference):
    assert reference.get("pin", False) != ("source" in reference)
    if published := reference.get("published"):
        assert f"{reference['value']:.{len(published.partition('.')[2])}f}" == published


@pytest.mark.parametrize("reference", BIG_GAMES, ids=label)
def test_the_manual_has_a_big_games_value_and_says_if_it_is_a_pin(reference):
    lines = (ROOT / "docs/reference/big-games.md").read_text(encoding="utf-8").splitlines()
    (row,) = (line for line in lines if line.startswith(f"| `{reference['rules']}` |"))
    assert f"| {reference['value']} |" in row
    assert ("A pin" in row) == reference.get("pin", False)
