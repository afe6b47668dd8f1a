"""Points by round, worked out line by line."""

from tests.support.match_records import chances, column, refereed, rounds


def test_leader_on_the_pages_own_example():
    score = refereed(
        "leader",
        """
        A: 12345 small_straight     # 30
        B: 22333 full_house         # 25
        C: 23456 large_straight     # 40 leads
        A: 55123 fives              # 10 makes 40
        B: 66665 four_of_a_kind     # 29 makes 54 (the page has 49), and leads
        C: 11345 ones               # 2 makes 42
        """,
    )
    assert column(score, "total") == {"A": 40, "B": 54, "C": 42}
    assert column(score, "points_by_round") == {"A": [0, 0], "B": [0, 1], "C": [1, 1]}
    assert (score["finished"], score["to_move"], score["winners"]) == (False, "A", [])


def test_leader_is_won_by_points_and_not_by_the_total():
    turns = rounds({"A": 10, "B": 9}, {"A": 10, "B": 10}, {"A": 5, "B": 30})
    score = refereed("leader", chances(3) + turns)
    assert column(score, "points") == {"A": 2, "B": 1}
    assert score["winners"] == ["A"]


def test_tied_leaders_each_take_the_point_and_totals_break_a_final_tie():
    turns = rounds({"A": 10, "B": 10}, {"A": 11, "B": 10}, {"A": 5, "B": 9})
    score = refereed("leader", chances(3) + turns)
    assert column(score, "points_by_round") == {"A": [1, 2, 2], "B": [1, 1, 2]}
    assert score["winners"] == ["B"]


def test_a_tie_in_everything_shares_the_win():
    score = refereed("leader", chances(1) + rounds({"A": 10, "B": 10, "C": 9}))
    assert [player["share"] for player in score["players"]] == [0.5, 0.5, 0]


def test_the_lowest_total_leads_at_golf():
    score = refereed("leader", "rules: golf\nA: 12346 sixes\nB: 66612 sixes\n")
    assert column(score, "total") == {"A": 2, "B": -2}
    assert column(score, "points") == {"A": 0, "B": 1}


def test_nascar_pays_three_places_a_lap_and_at_the_finish():
    turns = rounds(
        {"A": 20, "B": 15, "C": 15, "D": 10},  # 6, a shared second for 4 each, and nothing
        {"A": 5, "B": 12, "C": 6, "D": 30},  # totals 25 27 21 40: 2 + 10, 4 + 20, 0, 6 + 30
    )
    score = refereed("nascar", chances(2) + turns)
    by_round = {"A": [6, 18], "B": [4, 28], "C": [4, 4], "D": [0, 36]}
    assert column(score, "points_by_round") == by_round
    assert score["winners"] == ["D"]


def test_nascar_pays_true_yahtzees_and_the_bonus():
    score = refereed(
        "nascar",
        """
        A: 66666 yahtzee    # 5, and 6 for the lap
        B: 12346 yahtzee    # 4 for second
        A: 66666 sixes      # a bonus Yahtzee: 5 + 6
        B: 66666 sixes      # no true Yahtzee after a zero: 4
        A: 55551 fives      # 6
        B: 12346 ones
        A: 44441 fours      # 30 + 20 + 16 earns the bonus: 4 + 6
        B: 12346 twos
        """,
    )
    assert column(score, "points_by_round") == {"A": [11, 22, 28, 38], "B": [4, 8, 12, 16]}


def test_lucky_7_adds_each_teams_turns_and_a_tie_gives_no_book():
    turns = rounds(
        {"A": 30, "B": 20, "C": 5, "D": 16},  # 35 to 36
        {"A": 10, "B": 15, "C": 20, "D": 15},  # 30 to 30
        {"A": 25, "B": 10, "C": 10, "D": 10},  # 35 to 20; one book each, and the totals decide
    )
    score = refereed("lucky-7", chances(3) + turns)
    assert column(score, "points_by_round")["A"] == [0, 0, 1]
    assert column(score, "points_by_round")["D"] == [1, 1, 1]
    assert score["winners"] == ["A", "C"]


def test_lucky_7_ends_at_the_seventh_book():
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    lines = [
        f"A: {str(n) * 4}{n % 6 + 1} {box}\nB: 12346 {box}\n" for n, box in enumerate(boxes, 1)
    ]
    assert not refereed("lucky-7", "".join(lines))["finished"]
    score = refereed("lucky-7", "".join(lines) + "A: 66665 chance\nB: 12346 chance\nA: 12345 ss\n")
    assert (score["winners"], column(score, "points")) == (["A"], {"A": 7, "B": 0})
    assert score["games"][0]["uncounted_turns"] == 1


def test_volleyball_serve_side_out_tie_and_ace():
    turns = rounds(
        {"A": 10, "B": 10, "C": 10, "D": 10},  # tied: nobody serves yet
        {"A": 30, "B": 5, "C": 10, "D": 5},  # A and C win the serve; an ace needs the serve
        {"A": 15, "B": 10, "C": 15, "D": 5},  # a point; A only equals their 15, so no ace
        {"A": 5, "B": 10, "C": 16, "D": 5},  # C alone beats their 15: two points
        {"A": 10, "B": 10, "C": 10, "D": 10},  # tied: the serve stays
        {"A": 5, "B": 30, "C": 5, "D": 5},  # B and D win the serve, and no point
        {"A": 10, "B": 11, "C": 10, "D": 10},  # and then a point
    )
    score = refereed("volleyball", chances(7) + turns)
    assert column(score, "points_by_round")["A"] == [0, 0, 1, 3, 3, 3, 3]
    assert column(score, "points_by_round")["B"] == [0, 0, 0, 0, 0, 0, 1]
    assert score["winners"] == ["A", "C"]


def test_a_tied_volleyball_match_goes_to_the_card_totals():
    turns = rounds({"A": 11, "B": 10}, {"A": 10, "B": 20})
    score = refereed("volleyball", chances(2) + turns)
    assert (column(score, "points"), score["winners"]) == ({"A": 0, "B": 0}, ["B"])


def test_nfl_scores_steals_and_safeties():
    score = refereed(
        "nfl",
        """
        A: 12345 large_straight     # touchdown                                  7 : 0
        B: 12346 small_straight     # field goal                                 7 : 3
        A: 44441 four_of_a_kind     # back to back                              14 : -4
        B: 33445 chance             # 19 is nothing                             14 : -4
        A: 44444 yahtzee            # and again                                 21 : -11
        B: 22333 full_house         # a field goal, but not back to back        21 : -8
        A: 33446 chance             # 20: a field goal after a touchdown        24 : -8
        B: 22234 three_of_a_kind    # field goals back to back                  21 : -5
        A: 66666 sixes              # a bonus Yahtzee                           28 : -5
        B: 23456 ones               # a first zero                              28 : -5
        A: 55551 fives              # nothing                                   28 : -5
        B: 23456 yahtzee            # a second zero: safety                     28 : -7
        A: 44441 fours              # the bonus                                 35 : -7
        B: 13456 twos               # a third zero is free                      35 : -7
        A: 11111 ones               # a bonus Yahtzee after the bonus           42 : -14
        B: 66666 sixes              # five alike after a zeroed Yahtzee         42 : -14
        """,
    )
    assert column(score, "points_by_round") == {
        "A": [7, 14, 21, 21, 28, 28, 35, 42],
        "B": [3, -4, -8, -5, -5, -7, -7, -14],
    }


def test_nfl_partners_share_their_points_but_not_their_zeros_or_repeats():
    score = refereed(
        "nfl",
        """
        A: 12345 large_straight
        B: 23456 ones
        C: 12345 large_straight
        D: 23456 ones
        """,
    )
    assert column(score, "points") == {"A": 14, "B": 0, "C": 14, "D": 0}


def test_nfl_overtime_goes_to_the_card_totals():
    others = "ones twos threes fours fives sixes three_of_a_kind four_of_a_kind full_house"
    off = "".join(f"set: boxes.{box}=false\n" for box in [*others.split(), "small_straight"])
    turns = """
        A: 12345 large_straight     # 7
        B: 66666 yahtzee            # 7
        A: 11123 chance
        B: 11123 chance
        A: 11123 yahtzee
        B: 11123 large_straight
    """
    score = refereed("nfl", f"set: bonuses.upper=false\n{off}{turns}")
    assert (column(score, "points"), score["winners"]) == ({"A": 7, "B": 7}, ["B"])
