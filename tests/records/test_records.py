"""Reading and writing game records."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import yahtzee_solver as ys
from tests.plain import GAMES
from tests.support import casual
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Record, name_key
from yahtzee_solver.records.turns import play_turn
from yahtzee_solver.records.writer import format_records

ROOT = Path(__file__).parents[2]
RULES = ys.load_rules()
TURN = "11666 keep 666 26666 keep 6666 36666 sixes"
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def read_records(path):
    return parse_records(path.read_text(encoding="utf-8"), str(path))


def turns(text):
    """The turns of the only game, without their line numbers."""
    (record,) = parse_records(text, rules=None if "rules" in text else RULES)
    return [turn._replace(line=0) for turn in record.turns]


def unnumbered(records):
    return [replace(r, turns=tuple(t._replace(line=0) for t in r.turns)) for r in records]


def refusal(text):
    with pytest.raises(ys.RecordError) as caught:
        parse_records(text)
    return str(caught.value)


def test_the_least_record():
    first, second, third = turns(
        f"rules: yahtzee\n{TURN}\n12345 large_straight\n"
        "12246 keep none 33456 keep 3456 13456 small_straight\n"
    )
    show = RULES.hands.show
    assert [show(h) for h in first.hands] == [(1, 1, 6, 6, 6), (2, 6, 6, 6, 6), (3, 6, 6, 6, 6)]
    assert [show(hold) for hold in third.holds] == [(), (3, 4, 5, 6)]
    assert (second.holds, RULES.box_ids[second.box]) == ((), "large_straight")


def test_the_sample_of_version_1():
    match, small = read_records(ROOT / "tests/samples/record-version-1.txt")
    assert match.rules == ys.load_rules(joker="free", upper_bonus=37)
    assert (match.format, match.settings) == ("wager", {"cash": 100})
    assert (match.players, match.title) == (("Ann", "Smith, J"), "Qualifier 1")
    assert (match.seed, match.target) == (7, 250)
    assert [match.start(seat).total for seat in (0, 1)] == [15, 180]
    notes = [dict(turn.notes) for turn in match.turns]
    assert notes == [{"side": "upper", "stake": "10"}, {"out": "Ann"}, {}]
    assert match.turns[-1].box is None
    assert (small.players, small.format, small.rules.box_ids) == (("",), "", ("pair", "chance"))
    assert unnumbered(parse_records(format_records([match, small]))) == unnumbered([match, small])


@pytest.mark.parametrize(
    "line",
    [
        "66611 KEEP 666 66662 Hold 6666 66663 Sixes",
        "1 1 6 6 6 keep 6 6 6 2 6 6 6 6 keep 6 6 6 6 3 6 6 6 6 6s",
        "[1, 1, 6, 6, 6] keep [6, 6, 6] -> [2, 6, 6, 6, 6] keep [6, 6, 6, 6] -> [3,6,6,6,6]: sixes",
        "1-1-6-6-6, keep 666, roll 26, keep 6666, roll 3, score Sechser.",
        "⚀⚀⚅⚅⚅ keep ⚅⚅⚅ ⚁⚅⚅⚅⚅ keep ⚅⚅⚅⚅ ⚂⚅⚅⚅⚅ 6",
        "1.\t11666\tk 666\t26666\tk 6666\t36666\tsixes  # good",
        "Turn 1: 11666 keep 666 26666 keep 6666 36666 keep all sixes",
        "```\n11666\u00a0keep 666 26666 keep 6666 36666 keep 36666 36666 sixes\n```",
    ],
)
def test_a_turn_as_people_type_it(line):
    assert turns(line) == turns(TURN)


@pytest.mark.parametrize("end", ["3 of a kind 13", "3k=13", "Three of a Kind (13)", "trips for 13"])
def test_a_box_with_its_points(end):
    (turn,) = turns(f"2 2 2 3 4 {end}")
    assert (RULES.box_ids[turn.box], turn.points) == ("three_of_a_kind", 13)


def test_keeping_all_the_dice_waits_only_if_a_roll_follows():
    stops, waits = turns("12345 keep 12345 hs\n12345 keep 12345 12345 keep all 12345 ss")
    assert (len(stops.hands), len(waits.hands)) == (1, 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1166 sixes", "A roll has 5 dice"),
        ("11666 keep 666 2666 sixes", "'2666' is 4"),
        ("11666 keep 55 12355 fives", "Cannot keep 55"),
        ("11666 keep 666 12366 sixes", "kept dice stay"),
        ("11666 keep 666 sixes", "No roll follows"),
        ("11666 26666 sixes", "Write keep"),
        ("11666 sixs", "Did you mean 'sixes'"),
        ("12345 ls", "low straight to some"),
        (TURN.replace("sixes", "keep 6666 66666 yahtzee"), "no fourth roll"),
        ("11666\n12345 hs", "on line 1, has no box"),
        ("rule: yatzy", "Did you mean 'rules'"),
        ("rules: yatzi", "Did you mean 'yatzy'"),
        ("version: 4", "Upgrade"),
        ("players: Ann, Bob\nAnne: 12345 hs", "Did you mean 'Ann'"),
        ("players: Ann, ann", "Two players"),
        ("card: sixes=7", "No roll gives 7"),
        ("open: chance", "Add yahtzee="),
        ("players: Ann\nAnn:", "no dice"),
        ("12345 hs\ncard: ones=3", "before any turn"),
        ("1" * 20_000, "over 10,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_named_with_its_cause(text, words):
    message = refusal(text)
    assert message.startswith(f"Line {text.count(chr(10)) + 1}: ")
    assert words in message


def test_a_bad_game_leaves_the_others():
    problems = []
    text = "12345 hs\ngame 2\n1234 hs\n12345 xyz\ngame 3\n23456 hs"
    records = parse_records(text, report=problems.append)
    assert [record.number for record in records] == [1, 3]
    assert [problem.line for problem in problems] == [3, 4]


def test_headings_hold_until_they_are_restated():
    text = "joker: free\nplayers: A, B\n{0}\ngame:\n{0}\nrules: yatzy\n{0}\nversion: 1\n{0}"
    assert [(r.rules.label, r.players) for r in parse_records(text.format("11111 ones"))] == [
        ("yahtzee (joker=free)", ("A", "B")),
        ("yahtzee (joker=free)", ("A", "B")),
        ("yatzy", ("A", "B")),
        ("yahtzee", ("",)),
    ]


def test_a_blank_line_after_full_cards_begins_a_game():
    game = "\n".join(casual.play(GAMES["yahtzee"](), 1).lines)
    assert [len(r.turns) for r in parse_records(f"{game}\n\n{game}\n\n12345 hs")] == [13, 13, 1]


@pytest.mark.parametrize(("typed", "name"), [("Yahtzee", "yahtzee"), ("Yacht_Dice", "yacht-dice")])
def test_a_built_in_game_is_written_by_its_name_however_it_was_typed(typed, name):
    written = format_records(parse_records(f"Rules: {typed}\n12345 chance"))
    assert f"rules: {name}\n" in written
    assert "|" not in written


def test_a_rule_file_is_found_beside_the_record_and_embedded_on_writing(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "yahtzee"\nupper_bonus = 40')
    (tmp_path / "game.txt").write_text("rules: house.toml\n12345 hs")
    (record,) = read_records(tmp_path / "game.txt")
    (tmp_path / "house.toml").unlink()
    (again,) = parse_records(format_records([record]))
    assert again.rules.totals[0].tiers[0].pays == 40


@pytest.mark.parametrize(
    "card",
    [
        ys.Position.from_card(RULES, "fours=20 sixes=30 yahtzee=50 yahtzee_bonus=200"),
        ys.Position.from_card(RULES, "fours=20 yahtzee=50"),
        ys.Position.from_open(RULES, "fives,4k,yahtzee,chance", upper=51),
        ys.Position.from_open(RULES, "chance", upper=80, yahtzee=50, total=400),
        ys.Position.from_card(ys.load_rules("golf"), "ones=3 chance=20", total=-1),
    ],
)
def test_a_starting_card_reads_back(card):
    start = parse_records(format_records([Record(card.rules, cards={0: card})]))[0].start(0)
    assert (start.filled, start.counters, start.total) == (card.filled, card.counters, card.total)


@pytest.mark.parametrize("name", ["yahtzee", "golf", "yatzy", "maxi-yatzy", "triple", "painted"])
def test_a_recorded_game_scores_as_the_plain_rules_do(name):
    played = casual.play(GAMES[name](*filter(None, [ys.load_rules(name).dice.colours])), 5)
    (record,) = parse_records(casual.record(name, [played]))
    card = record.start(0)
    for turn in record.turns:
        card = play_turn(card, turn).after
    assert (card.total, card.card) == (played.score, played.card)
    assert unnumbered(parse_records(format_records([record]))) == unnumbered([record])


AWKWARD = ["game", "Card", "set 2", "11666", "Turn 1", "a: b", '"', "#1", "|", "- x", "a=b", " a"]
TEXT = st.text(min_size=1, max_size=12) | st.sampled_from(AWKWARD)


@SEEDED
@given(st.lists(TEXT, min_size=1, max_size=3, unique_by=name_key), TEXT, TEXT)
def test_any_names_and_notes_read_back(names, title, note):
    (turn,) = turns(TURN)
    played = (turn._replace(player=seat, notes={"out": note}) for seat in range(len(names)))
    record = Record(RULES, tuple(names), tuple(played), title=title)
    text = format_records([record])
    assert unnumbered(parse_records(text, rules=RULES)) == [record]
    assert text.replace("\n", "").isprintable()


PIECES = (
    "11666 666 26 1 6 0 keep none all sixes 3 of a kind ls 40 Ann: game: players: seed: target: "
    'version: setting: card open upper=5 total=x ones=3 stake=5 : = # " \\ | , ² ⚀ r1 \n \n \n'
)


@settings(SEEDED, max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=3), max_size=12))
def test_any_text_is_a_problem_or_a_record_that_reads_back(words):
    problems = []
    records = parse_records(" ".join(words), rules=RULES, report=problems.append)
    assert all(str(problem).isprintable() for problem in problems)
    for record in records:
        assert unnumbered(parse_records(format_records([record]), rules=RULES)) == unnumbered(
            [record]
        )
