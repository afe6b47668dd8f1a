"""Rule files as people write them: what is read, and what each mistake is told."""

import codecs

import pytest

from yahtzee_solver import Solver, load_rules
from yahtzee_solver.errors import RulesError, TooLargeError
from yahtzee_solver.rules.loader import change_rules, parse_rules, parse_value

HOUSE = 'extends = "yahtzee"\n'


def refusal(call, *arguments, **changes):
    with pytest.raises(RulesError) as caught:
        call(*arguments, **changes)
    return str(caught.value)


def meaning(rules):
    return rules.outcomes.fingerprint


@pytest.mark.parametrize(
    ("lines", "key", "remedy"),
    [
        ("rols = 2", "rols", "Did you mean 'rolls'?"),
        ("uper_bonus = 37", "uper_bonus", "Did you mean 'upper_bonus'?"),
        ("[bonuses.upper]\npoint = 37", "bonuses.upper.point", "Did you mean 'points'?"),
        ('[bonuses.upper]\njoker = "free"', "bonuses.upper.joker", "above the first [heading]"),
        ("[boxes]\nupper_bonus = 37", "boxes.upper_bonus", "above the first [heading]"),
        ('joker = "fre"', "joker", "Did you mean 'free'?"),
        ('title = "\\u001b[2J"', "title", "Remove it"),
        ("rolls = 0", "rolls", "from 1 to 10"),
        ('rolls = "2"', "rolls", "without quotes"),
        ("rolls = 2.5", "rolls", "whole number"),
        ("format = 2", "format", "Upgrade"),
        ("dice = 4", "boxes.full_house.pattern", "needs 5 dice"),
        ("sides = 4", "boxes.fives.pattern", "4 sides"),
        ('boxes.chance.pattern = "anythin"', "boxes.chance.pattern", "Did you mean 'anything'?"),
        ('boxes.chance.pattern = "sum at least 31"', "boxes.chance.pattern", "highest sum is 30"),
        ('boxes.chance.pattern = "5 of a colour"', "boxes.chance.pattern", "no colours"),
        ('chance = "sum of dice"', "boxes.chance.score", "Did you mean 'sum of all dice'?"),
        ("chance = \"__import__('os')\"", "boxes.chance.score", "not a number or an amount"),
        ("chance = -5", "boxes.chance.score", "Use [payoffs]"),
        ('boxes.pair.pattern = "2 alike"', "boxes.pair.score", "Add a line"),
        ('boxes.upper = { pattern = "1s", score = 1 }', "boxes.upper", "Choose another"),
        ("yahtzee = false", "bonuses.yahtzee.when", "there is no box 'yahtzee'"),
        ('payoffs.a = { boxes = "sixs", pays = 1 }', "payoffs.a.boxes", "Did you mean 'sixes'?"),
        ('payoffs.a = { when = "mad", pays = 1 }', "payoffs.a.when", "Did you mean 'made'?"),
        ('bonuses.upper.when = "made"', "bonuses.upper.when", "either `when`"),
        ('order.boxes = ["upper"]', "order.boxes", "no legal move"),
        ('order.boxes = ["all", "ones"]', "order.boxes", "Keep one"),
        ('colours = ["red blue"]', "colours", "each of the 5 dice"),
        ("dice = 10\nsides = 20", "dice", "30,045,015 holds"),
        ("columns = [1, 1, 1, 1, 1]", "boxes", "1 to 60 boxes, and this one has 65"),
        ("upper_threshold = 5000", "bonuses.upper.reach", "to 2,000"),
        ('zero_by_choice = true\ntimes = "turn number"', "zero_by_choice", "Set it to false"),
        ('zero_by_choice = true\nwins = "lowest"', "zero_by_choice", "Set it to false"),
        (
            'zero_by_choice = true\nbonuses.a = { when = "0 used dice", points = 9 }',
            "zero_by_choice",
            "Set it to false",
        ),
        (
            "\n".join(f"bonuses.at_{n} = {{ reach = {n}, points = 1 }}" for n in range(1, 8)),
            "bonuses",
            "9 running totals, and the limit is 8",
        ),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(lines, key, remedy):
    message = refusal(parse_rules, HOUSE + lines, "house.toml")
    assert message.startswith(f"house.toml: {key}: ")
    assert remedy in message


def test_free_text_keeps_its_emoji_and_becomes_one_line():
    family = "\U0001f469\u200d\U0001f467"
    rules = parse_rules(HOUSE + f'title = """Our\u00a0rules\n  {family}"""', "house.toml")
    assert rules.title == f"Our rules {family}"


def test_broken_toml_names_the_line():
    message = refusal(parse_rules, HOUSE + "joker = free\n", "house.toml")
    assert "line 2" in message
    assert "words in quotes" in message


def test_a_game_past_the_machine_is_refused_with_its_size():
    rules = parse_rules(HOUSE + "columns = [1, 2, 3, 4]", "house.toml")
    with pytest.raises(TooLargeError, match=r"\d"):
        Solver.solve(rules)


def test_a_file_extends_another_beside_it(tmp_path):
    (tmp_path / "club.toml").write_text(HOUSE + 'title = "Club"\nupper_bonus = 37\nrolls = 4')
    (tmp_path / "ours.toml").write_text('extends = "club.toml"\nrolls = 2')
    rules = load_rules(tmp_path / "ours.toml")
    assert meaning(rules) == meaning(load_rules(upper_bonus=37, rolls=2))
    assert rules.title == "House rules"


def test_a_mistake_in_an_extended_file_names_that_file(tmp_path):
    (tmp_path / "club.toml").write_text(HOUSE + "rolls = 0")
    (tmp_path / "ours.toml").write_text('extends = "club.toml"')
    assert "club.toml: rolls: " in refusal(load_rules, tmp_path / "ours.toml")


@pytest.mark.parametrize(("other", "loop"), [("a", "a.toml -> a.toml"), ("b", "b.toml -> a.toml")])
def test_an_extends_loop_is_shown(tmp_path, other, loop):
    (tmp_path / "a.toml").write_text(f'extends = "{other}.toml"')
    (tmp_path / "b.toml").write_text('extends = "a.toml"')
    message = refusal(load_rules, tmp_path / "a.toml")
    assert "a loop" in message
    assert loop in message


def test_rules_from_text_cannot_reach_for_a_file(tmp_path, monkeypatch):
    (tmp_path / "club.toml").write_text(HOUSE)
    monkeypatch.chdir(tmp_path)
    assert "no game 'club.toml'" in refusal(parse_rules, 'extends = "club.toml"', "embedded")


def test_a_missing_game_or_file_is_named(tmp_path):
    assert "Did you mean 'yahtzee'?" in refusal(load_rules, "yatzee")
    assert "Check the path" in refusal(load_rules, tmp_path / "none.toml")
    (tmp_path / "empty.toml").touch()
    assert 'extends = "yahtzee"' in refusal(load_rules, tmp_path / "empty.toml")
    (tmp_path / "long.toml").write_text("#" * 200_000)
    assert "limit of 100,000 bytes" in refusal(load_rules, tmp_path / "long.toml")


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("yatzy", {"joker": "free"}, "yatzy has no Joker"),
        ("sequence", {"joker": "original"}, "set order overrides"),
        ("yatzy", {"yahtzee_bonus": 100}, "pays no yahtzee bonus"),
        ("golf", {"upper_bonus": 40}, "pays no upper bonus"),
        ("russian-roulette", {"upper_threshold": 60}, "pays no upper bonus"),
        ("yacht-dice", {"three_of_a_kind": 20}, "unknown key"),
        ("yahtzee", {"upper_bonus": "lots"}, "yahtzee with upper_bonus=lots: "),
    ],
)
def test_a_change_that_means_nothing_is_refused(name, changes, reason):
    assert reason in refusal(load_rules, name, **changes)


def test_a_house_rule_without_its_game_is_told_to_extend_one(tmp_path):
    (tmp_path / "house.toml").write_text("upper_bonus = 37")
    assert 'Begin with extends = "yahtzee"' in refusal(load_rules, tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("name", "short", "path", "value"),
    [
        ("yahtzee", "upper_bonus", "bonuses.upper.points", 37),
        ("yahtzee", "upper_threshold", "bonuses.upper.reach", 60),
        ("yahtzee", "yahtzee_bonus", "bonuses.yahtzee.points", 0),
        ("yahtzee", "full_house", "boxes.full_house.score", "sum of all dice"),
        ("yahtzee", "chance", "boxes.chance", False),
        ("bowling", "upper_bonus", "bonuses.upper.pays", 4),
    ],
)
def test_a_short_key_stands_for_its_path(name, short, path, value):
    rules = load_rules(name, **{short: value})
    assert rules == load_rules(name, **{path: value})
    assert rules == change_rules(load_rules(name), **{short: value})
    assert meaning(rules) != meaning(load_rules(name))


@pytest.mark.parametrize(
    ("typed", "value"),
    [("37", 37), ("false", False), ("free", "free"), ("[60, 50]", [60, 50]), ("6s", "6s")],
)
def test_a_value_needs_no_quotes_on_the_command_line(typed, value):
    assert parse_value(typed) == value


TEXT = HOUSE + 'title = "Br\u00fcckner"\njoker = "free"\nbonuses.upper.pays = -5\n'
WINDOWS = TEXT.replace("\n", "\r\n")
SAVED = {
    "notepad utf-8 with a mark": WINDOWS.encode("utf-8-sig"),
    "notepad unicode": codecs.BOM_UTF16_LE + WINDOWS.encode("utf-16-le"),
    "notepad big-endian": codecs.BOM_UTF16_BE + WINDOWS.encode("utf-16-be"),
    "notepad ansi": WINDOWS.encode("cp1252"),
    "carriage returns": TEXT.replace("\n", "\r").encode(),
    "curly quotes": TEXT.replace('"free"', "\u201cfree\u201d").encode(),
    "curly single quotes": TEXT.replace('"free"', "\u2018free\u2019").encode(),
    "typeset dash and spaces": TEXT.replace(" = -", "\u00a0=\u00a0\u2013").encode(),
    "markdown fence": f"```toml\n{TEXT}```\n".encode(),
    "capitals": TEXT.replace("yahtzee", "Yahtzee").replace("free", "Free").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_is_read_however_it_was_saved(tmp_path, how):
    (tmp_path / "house.toml").write_bytes(SAVED[how])
    rules = load_rules(tmp_path / "house.toml")
    assert rules == parse_rules(TEXT, rules.name)


def test_a_reach_that_is_meant_for_all_columns_together_is_refused(tmp_path):
    path = tmp_path / "row.toml"
    box = 'boxes.fours = { pattern = "4s", score = "sum of used dice" }'
    path.write_text(f"columns = [1, 1, 1, 1]\n{box}\nbonuses.row = {{ reach = 52, points = 2 }}")
    assert "bonuses.row.reach: `reach` is per column" in refusal(load_rules, path)
    assert load_rules(path, row_threshold=20).totals
    with pytest.raises(RulesError, match="at most 105 card points"):
        load_rules("triple", upper_threshold=189)
    assert load_rules("triple", fours=False, fives=False, sixes=False).totals
