"""Jokers of one's own, limits, tiers and card points that vary: as cards, records and refusals."""

from pathlib import Path
from random import Random

import pytest

from tests import plain
from tests.support.agreement import check_advice, check_moves, close_to, random_turns
from yahtzee_solver import Position, PositionError, RulesError, Solver, load_rules
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.game.replay import replay
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.rules.language.joker import presets
from yahtzee_solver.rules.loader import parse_rules

NEEDS_FIFTY = Path(__file__).parents[2] / "data/rules/joker-needs-fifty.toml"
ONCE = load_rules(yahtzee_bonus_limit=1)
ALIKE = [(face,) * 5 for face in range(1, 7)]


@pytest.mark.parametrize(
    ("joker", "digest"),
    [
        ("forced", "7ef8f1d63bc4850d"),
        ("free", "6289b86bb344d028"),
        ("original", "370ecc3cea7367dc"),
        ("none", "257cb6778cbba390"),
    ],
)
def test_a_named_joker_still_matches_the_tables_of_the_first_release(joker, digest):
    assert load_rules(joker=joker).outcomes.fingerprint.startswith(digest)


@pytest.mark.parametrize("name", presets())
def test_a_named_joker_is_short_for_its_keys(name):
    text = load_rules(joker=False).to_toml()
    spelt_out = parse_rules(text, "own.toml", joker=presets()[name])
    assert spelt_out.joker.name == ""
    assert spelt_out.outcomes.fingerprint == load_rules(joker=name).outcomes.fingerprint


def test_a_key_changes_the_joker_that_the_game_has():
    changed = load_rules(**{"joker.when": "yahtzee made"})
    assert changed.outcomes.fingerprint == load_rules(NEEDS_FIFTY).outcomes.fingerprint
    assert parse_rules(changed.to_toml(), "shown.toml").joker == changed.joker
    assert load_rules(NEEDS_FIFTY, joker="forced").joker == load_rules().joker


@pytest.mark.parametrize("yahtzee", [0, 50])
@pytest.mark.parametrize(
    ("name", "game"),
    [
        (NEEDS_FIFTY, lambda fifty: plain.GAMES["yahtzee"](joker="forced" if fifty else "none")),
        ("kniffel-championship", lambda _: plain.GAMES["kniffel-championship"]()),
    ],
)
def test_five_alike_follows_the_rule_book_on_seeded_cards(name, game, yahtzee):
    rules, game, random = load_rules(name), game(yahtzee), Random(yahtzee)
    others = [box for box in game.boxes if box != "yahtzee"]
    for size in [*range(12)] * 3:
        card = {box: 5 * (box == "chance") for box in random.sample(others, size)}
        card["yahtzee"] = yahtzee
        check_moves(Position.from_card(rules, card), game, game.state_of(card), ALIKE)


@pytest.mark.parametrize(
    ("rules", "card", "open_boxes"),
    [
        (ONCE, {"yahtzee": 50}, ["fours", "large_straight"]),
        (load_rules("generala"), {}, ["yahtzee", "double_generala"]),
        (load_rules("kismet"), {"fours": 20, "fives": 25, "threes": 12}, ["sixes", "twos"]),
    ],
    ids=["limit", "another box", "tiers"],
)
def test_an_endgame_that_turns_on_the_new_part_agrees_with_exact_fractions(rules, card, open_boxes):
    card = {box: 5 * (box == "chance") for box in rules.box_ids if box not in open_boxes} | card
    game = plain.RuleFile(rules.to_toml())
    position, exact = Position.from_card(rules, card), plain.Solver(game)
    check_advice(Solver(rules), position, exact, game.state_of(card), [(4,) * 5, (2, 2, 6, 6, 6)])


@pytest.mark.parametrize("name", ["generala", "kismet", "kniffel-championship", NEEDS_FIFTY])
def test_the_card_of_any_game_gives_its_state(name):
    rules = load_rules(name)
    for position, _ in random_turns(rules, plain.RuleFile(rules.to_toml()), Random(1)):
        assert Position.from_card(rules, position.card).counters == position.counters


def test_a_card_and_the_short_form_say_how_often_a_limited_bonus_was_paid():
    unpaid = Position.from_card(ONCE, "yahtzee=50 fives=25")
    paid = Position.from_card(ONCE, "yahtzee=50 fives=25 yahtzee_bonus=100")
    assert [each.score("fours", "44444").total - each.total for each in (unpaid, paid)] == [120, 20]
    for held, card in ((50, unpaid), (150, paid)):
        short = Position.from_open(ONCE, card.open_boxes, upper=25, yahtzee=held)
        assert short.counters == card.counters
    with pytest.raises(PositionError, match="only once"):
        Position.from_card(ONCE, "yahtzee=50 fives=25 ones=5 yahtzee_bonus=200")
    with pytest.raises(PositionError, match="0 or 50 or 150"):
        Position.from_open(ONCE, "fours", upper=10)


def test_a_limit_of_0_pays_nothing_and_one_out_of_reach_is_no_limit():
    limits = [load_rules(yahtzee_bonus_limit=limit) for limit in (0, 13, False)]
    same = [load_rules(yahtzee_bonus=0), load_rules(), load_rules()]
    assert [g.outcomes.fingerprint for g in limits] == [g.outcomes.fingerprint for g in same]


def test_the_short_form_asks_about_a_box_only_where_it_matters():
    rules = load_rules("generala")
    assert Position.from_open(rules, "ones,straight").open_boxes == ("ones", "straight")
    with pytest.raises(PositionError, match="what the Generala box holds"):
        Position.from_open(rules, "ones,doble")
    with pytest.raises(PositionError, match="only once Generala is made"):
        Position.from_card(rules, "generala=0 doble=100")


@pytest.mark.parametrize(("threes", "bonus"), [(0, 35), (6, 35), (9, 55), (12, 55), (15, 75)])
def test_a_card_earns_the_highest_tier_that_it_reaches(threes, bonus):
    rules, card = load_rules("kismet"), f"fours=20 fives=25 sixes=18 threes={threes}"
    assert Position.from_card(rules, f"{card} bonus={bonus}").total == 63 + threes + bonus
    with pytest.raises(PositionError, match=f"the boxes earn {bonus}"):
        Position.from_card(rules, f"{card} bonus=20")


def test_tiers_are_separate_bonuses_in_fewer_states():
    game = "dice = 3\n[boxes]\n" + "".join(
        f'n{n} = {{ pattern = "{n}s", score = "sum of used dice" }}\n' for n in (3, 4, 5, 6)
    )
    tiers = {"bonuses.upper": {"reach": [20, 26], "points": [10, 25]}}
    apart = {"bonuses.a": {"reach": 20, "points": 10}, "bonuses.b": {"reach": 26, "points": 15}}
    shared, separate = (parse_rules(game, "tiers.toml", **changes) for changes in (tiers, apart))
    assert Solver.solve(shared).value() == close_to(Solver.solve(separate).value())
    few, many = (StateSpace(Position.start(each)).count for each in (shared, separate))
    assert 3 * few < many


def test_colours_that_follow_from_the_number_need_only_the_ordinary_hands():
    assert load_rules("kismet").hands.count == 252


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("rules: generala\n12345 escalera\n66666 generala\n11234 poker\n22222 doble", 175),
        ("set: yahtzee_bonus_limit=1\n66666 yahtzee\n55555 fives\n44444 fours", 195),
        ('set: joker={when="yahtzee made"}\n12345 yahtzee\n55555 chance', 25),
    ],
)
def test_a_record_plays_by_the_new_rules_and_is_written_back(text, total):
    (record,) = parse_records(format_records(parse_records(text)))
    assert replay([record]).cards[0].total == total


@pytest.mark.parametrize(
    ("game", "key", "value", "words"),
    [
        ("yahtzee", "joker.goes", "lower", "no legal move when only ones is open"),
        ("yahtzee", "joker.goes", ["matching", "upper"], "only three_of_a_kind is open"),
        ("yahtzee", "joker.goes", ["all", "lower"], "place 2 .* never used"),
        ("yahtzee", "joker.goes", ["upper", "matching", "all"], "place 2 .* never used"),
        ("yahtzee", "joker.goes", ["matchin", "all"], "Did you mean 'matching'"),
        ("sequence", "joker.goes", ["lower", "all"], "set order decides"),
        ("yahtzee", "joker.when", ["yahtzee made", "yahtzee not made"], "never all hold"),
        ("yahtzee", "joker.when", ["yahtzee made", "not extra yahtzee"], "never all hold"),
        ("yahtzee", "joker.when", "run of 4", "never all hold"),
        ("yahtzee", "joker.when", "roll 4", "never all hold"),
        ("yahtzee", "joker.when", "made", "which this key decides"),
        ("yahtzee", "joker.values", "not extra yahtzee", "together with `joker.when`"),
        ("yatzy", "joker.values", "always", "no box has joker = true"),
        ("yahtzee", "joker.scores.upper", -1, "whole and not negative"),
        ("yahtzee", "boxes.chance.when", "chance made", "cannot wait for it"),
        ("yahtzee", "boxes.yahtzee.when", "run of 2", "never all hold"),
        ("yahtzee", "boxes.chance.pattern", "2 alike of one colour", "no colours"),
        (
            "kismet",
            "boxes.chance.pattern",
            "1 alike + 1 alike + 1 alike of one colour",
            "3 numbers",
        ),
        ("yahtzee", "bonuses.upper.limit", 1, "paid once"),
        ("kismet", "bonuses.upper.reach", [63, 78, 71], "each higher than the last"),
        ("kismet", "bonuses.upper.points", [1, 2, 3, 4], "one number for each total"),
    ],
)
def test_a_contradiction_is_refused_with_its_key_and_its_reason(game, key, value, words):
    with pytest.raises(RulesError, match=f": {key}: .*{words}"):
        load_rules(game, **{key: value})
