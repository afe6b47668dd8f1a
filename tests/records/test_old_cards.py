"""A starting card that an earlier version of the format allowed keeps its meaning."""

RECORD = """version: {}
rules: "quick"
| extends = "yahtzee"
| [bonuses.quick]
| boxes = "chance"
| when = "roll 1"
| points = 7
seed: 1
card chance=22
12345 large_straight
"""


def test_a_bonus_that_an_old_card_leaves_open_was_not_earned(yahtzee, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(RECORD.format(2))
    assert yahtzee.json(f"advise 11666 --record {path}")["total"] == 62
    yahtzee.text(f"play {path} --resume", "\n\n\n\nquit\n")
    assert len(path.read_text()) > len(RECORD)
    assert not yahtzee.json(f"review {path}")["problems"]


def test_a_new_card_is_asked_for_it(yahtzee, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(RECORD.format(3))
    assert "Add quick_bonus=0 or 7" in yahtzee.error(f"play {path} --resume")
