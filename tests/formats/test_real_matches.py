"""What happens in real matches and never in simulated ones: resignations, slips, other orders."""

import pytest

from tests.support.match_records import chances, column, exits, games, refereed, rounds, still_in
from yahtzee_solver.errors import RecordError
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.writer import format_records


@pytest.mark.parametrize("turn", ["12346 twos", "twos 2"])
def test_a_box_out_of_order_is_a_resignation(turn):
    score = refereed("standard", f"rules: sequence\nA: 12346 ones\nB: {turn}\nB: 11123 ones\n")
    assert score["winners"] == ["A"] and exits(score) == {"B": (1, "a box out of order")}
    assert score["games"][0]["uncounted_turns"] == 1


def test_an_exception_to_the_order_is_no_resignation_and_a_filled_box_is_an_error():
    text = "rules: sequence\nA: 12346 ones\nB: 22222 yahtzee\n"
    assert still_in(refereed("standard", text)) == "AB"
    with pytest.raises(RecordError, match="already filled"):
        refereed("standard", text + "A: 12346 ones\n")


def test_a_player_may_resign_out_of_turn_and_the_others_play_on():
    text = chances(2) + "players: A, B, C\n" + rounds({"A": 30}) + "C: resigns\n"
    assert refereed("leader", text)["to_move"] == "B"
    score = refereed("standard", text + "B: 11112 a\nA: resigned\n")
    assert score["winners"] == ["B"] and set(exits(score)) == {"A", "C"}
    assert "C: resigns" in format_records(parse_records(text))


def test_a_resignation_takes_the_team_out():
    text = chances(2) + "players: A, B, C, D\nA: 66666 a\nB: 11111 a\nC: resigns\n"
    assert refereed("odds-vs-evens", text)["winners"] == ["B", "D"]


def test_the_last_player_must_still_reach_a_threshold():
    text = chances(1) + "players: A, B\nA: resigns\n"
    assert refereed("over-or-out", text, thresholds=[20])["to_move"] == "B"
    assert refereed("over-or-out", text + "B: 11112 a\n", thresholds=[20])["winners"] == []


def test_a_box_of_the_wrong_group_is_deducted():
    score = refereed("standard", "rules: odds-and-evens\nA: 55512 fives\nB: 66612 sixes\n")
    assert column(score, "total") == {"A": 15, "B": 0} and still_in(score) == "AB"


def test_advice_after_a_penalty_keeps_to_the_round(yahtzee, tmp_path):
    game = chances(4).replace(
        "| [boxes]",
        '| order = { boxes = [["a", "c"], ["b", "d"]], wrong_box = "deducted" }\n| [boxes]',
    )
    (file := tmp_path / "slip.txt").write_text(game + "A: 12346 b\nB: 12346 a\n")
    answer = yahtzee.json(f"advise 66655 --roll 3 --format standard --record {file}")
    assert [option["box"] for option in answer["options"]] == ["d"] and not answer["exact"]


def test_cards_are_read_by_the_formats_own_rules(yahtzee, tmp_path):
    card = "card 1s=3 2s=6 3s=9 4s=12 5s=15 6s={} 3k=9 4k=0 fh=25 ss=0 hs=40 y=0 c=8 total={}"
    text = f"format: wrestling\nA: {card.format(18, 223)}\nB: {card.format(12, 183)}\n"
    (file := tmp_path / "bout.txt").write_text(text)
    assert column(yahtzee.json(f"match --record {file}"), "total") == {"A": 223, "B": 183}


def test_tables_may_be_recorded_in_the_order_of_play():
    one, two = [{"A": 10, "B": 12}, {"A": 20, "B": 17}], [{"C": 9, "D": 30}, {"C": 9, "D": 8}]
    final, settings = {"A": 7, "D": 8}, {"games": [2, 0, 0], "entrants": "A,B,C,D"}
    for order in ([*one, *two], [one[0], two[0], one[1], two[1]], [one[0], *two, one[1]]):
        score = refereed("social-triathlon", games(*order, final), **settings)
        assert [each["points"] for each in score["players"]] == [30, 29, 18, 38]
        assert score["winners"] == ["D"]
    under_way = refereed("social-triathlon", games(one[0], two[0]), **settings)
    assert under_way["games"][1]["title"] == "Table 2, game 1" and under_way["to_move"] == "A"


@pytest.mark.parametrize(
    ("format", "key", "expected"),
    [("russian-roulette", "out", {"round": 1, "reason": "a zero"}), ("wager", "points", 100)],
)
def test_chance_may_be_zeroed_by_choice(format, key, expected):
    bet = "side=left stake=10 " * (format == "wager")
    score = refereed(format, f"set: zero_by_choice=true\nplayers: A, B\nA: {bet}66554 chance 0\n")
    assert column(score, key)["A"] == expected and column(score, "total")["A"] == 0


def test_a_zero_by_choice_counts_towards_a_safety():
    for first, second in [("chance", "ones"), ("ones", "chance")]:
        turns = f"A: 66554 {first} 0\nB: 66554 fours\nA: 66554 {second} 0\n"
        assert column(refereed("nfl", "set: zero_by_choice=true\n" + turns), "points")["A"] == -2


def test_each_round_has_its_own_points_beside_the_running_total():
    text = chances(3) + rounds({"A": 20, "B": 10}, {"A": 5, "B": 25}, {"A": 30, "B": 5})
    score = refereed("leader", text)
    assert column(score, "points_by_round")["A"] == [1, 1, 2]
    assert column(score, "round_points") == {"A": [1, 0, 1], "B": [0, 1, 0]}
