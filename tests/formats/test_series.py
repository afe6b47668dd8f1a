"""Totals, thresholds, series and brackets, on games of one turn each."""

import pytest

import yahtzee_solver as ys
from tests.support.match_records import column, games, refereed, still_in


def table(names, *totals):
    return dict(zip(names, totals, strict=True))


def scored(*totals):
    """Standard games with only Chance left to write, which end at these totals."""
    lines = []
    for game in totals:
        lines += ["game:", f"players: {', '.join(game)}"]
        lines += [f"{n}: open chance upper=60 yahtzee=0 total={t - 20}" for n, t in game.items()]
        lines += [f"{name}: 23456 chance" for name in game]
    return "\n".join(lines)


def test_standard_and_its_tie():
    assert refereed("standard", games(table("ABC", 10, 12, 11)))["winners"] == ["B"]
    assert refereed("standard", games(table("ABC", 12, 12, 11)))["winners"] == ["A", "B"]


def test_teams_go_by_seat():
    record = games(table("ABCD", 30, 20, 5, 20))
    assert refereed("odds-vs-evens", record)["winners"] == ["B", "D"]
    score = refereed("tops-vs-bottoms", record)
    assert column(score, "team_total") == table("ABCD", 50, 50, 25, 25)
    assert [player["share"] for player in score["players"]] == [1, 1, 0, 0]


def test_fast_n_furious_adds_experience_points():
    record = games(table("AB", 30, 10), table("BA", 12, 10), table("AB", 10, 12))
    score = refereed("fast-n-furious", record)
    assert ([each["points"] for each in score["players"]], score["winners"]) == ([50, 34], ["A"])
    score = refereed("fast-n-furious", record, xp_per_point=0.5, xp_by_place=[10, 1])
    assert ([each["points"] for each in score["players"]], score["winners"]) == ([37, 38], ["B"])


def test_over_or_out_at_each_edge():
    early = table("ABCD", 200, 199, 210, 220), table("ACD", 225, 224, 230)
    assert still_in(refereed("over-or-out", scored(early[0]))) == "ACD"
    assert refereed("over-or-out", scored(*early, table("AD", 251, 250)))["winners"] == ["A"]
    score = refereed("over-or-out", scored(*early, table("AD", 250, 240)))
    assert (score["finished"], score["winners"]) == (True, [])


def test_over_or_out_ends_when_all_are_out():
    score = refereed("over-or-out", scored(table("AB", 199, 150)))
    assert (score["finished"], score["winners"]) == (True, [])


def test_over_or_out_teams_at_each_edge():
    first = table("ABCDEF", 240, 240, 240, 239, 230, 255)
    record = scored(first, table("ABEF", 255, 256, 255, 255))
    assert refereed("over-or-out-teams", record)["winners"] == ["A", "B"]
    record = scored(first, table("ABEF", 255, 255, 200, 200))
    assert refereed("over-or-out-teams", record)["winners"] == []


def test_survivor_cuts_three_then_two():
    first = table("ABCDEFGH", 10, 20, 11, 21, 12, 22, 23, 24)
    second, final = table("BDFGH", 20, 19, 18, 17, 16), table("BDF", 10, 12, 11)
    assert still_in(refereed("survivor", games(first))) == "BDFGH"
    assert still_in(refereed("survivor", games(first, second))) == "BDF"
    assert refereed("survivor", games(first, second, final))["winners"] == ["D"]


def test_a_tie_on_the_line_goes_through_and_a_cut_leaves_two():
    assert still_in(refereed("survivor", games(table("ABCDEF", 9, 8, 7, 7, 6, 5)))) == "ABCD"
    score = refereed("survivor", games(table("ABC", 9, 8, 7), table("AB", 5, 6)))
    assert (score["games"][1]["title"], score["winners"]) == ("Final", ["B"])


def test_amazing_race_drops_a_pair_a_game_and_nobody_on_a_tie():
    tied, second = table("ABCDEF", 30, 30, 10, 10, 5, 15), table("ABCDEF", 30, 5, 20, 20, 18, 18)
    assert still_in(refereed("amazing-race", games(tied))) == "ABCDEF"
    score = refereed("amazing-race", games(tied, second, table("CEDF", 10, 10, 10, 11)))
    assert score["winners"] == ["E", "F"]


def test_wrestling_with_a_rematch_and_a_bye():
    score = refereed(
        "wrestling",
        games(
            table("AD", 20, 10),  # the players' own draw
            table("BC", 15, 15),
            table("BC", 15, 25),  # again; 25 is the round's best, so C has the bye
            table("EF", 12, 11),
            table("AE", 10, 11),
            table("CE", 10, 11),
        ),
    )
    titles = ["Round 1", "Round 1", "Round 1, again", "Round 1", "Round 2", "Championship"]
    assert ([game["title"] for game in score["games"]], score["winners"]) == (titles, ["E"])


def test_endless_ties_go_to_the_first_listed():
    assert refereed("wrestling", games(*[table("AB", 10, 10)] * 6))["winners"] == ["A"]


def test_entrants_keep_a_bracket_open():
    score = refereed("wrestling", games(table("AB", 10, 9)), entrants="A, B, C, D")
    assert (score["finished"], score["to_move"], still_in(score)) == (False, "C", "ACD")


def test_ylc_gives_a_double_winners_place_to_the_best_runner_up():
    qualifiers = [
        table("ABCD", 30, 20, 10, 10),  # A; B is second with 20
        table("EFGH", 30, 21, 10, 10),  # E; F is second with 21
        table("ACEG", 30, 10, 29, 10),  # A again; E is second, but already in
        table("BDFH", 10, 30, 10, 15),  # D; H is second with 15
    ]
    assert still_in(refereed("ylc", games(*qualifiers))) == "ADEF"
    assert refereed("ylc", games(*qualifiers, table("ADEF", 5, 5, 5, 6)))["winners"] == ["F"]


def test_ylc_with_two_qualifiers_takes_the_top_two_and_then_a_third():
    first = table("ABCD", 30, 20, 15, 10)
    apart, again = table("EFG", 30, 20, 16), table("AEFG", 30, 20, 16, 10)
    assert still_in(refereed("ylc", games(first, apart), qualifiers=2)) == "ABEF"
    assert still_in(refereed("ylc", games(first, again), qualifiers=2)) == "ABEF"


def test_nobody_enters_a_third_qualifier():
    record = games(table("AB", 9, 8), table("AC", 9, 8), table("AD", 9, 8))
    with pytest.raises(ys.YahtzeeError, match="Qualifier 3 of 4 is for 2 to 4 of B, C and D"):
        refereed("ylc", record, qualifiers=4)


def test_triathlon_tables_add_up_and_their_winners_meet():
    record = games(
        *(table("ABC", 30, 20, 5), table("ABC", 5, 20, 30)),  # B, with 40
        *(table("DE", 10, 9), table("DE", 10, 9)),
        table("BD", 10, 11),
    )
    score = refereed("social-triathlon", record, games=[2, 0, 0])
    assert [each["points"] for each in score["players"]] == [35, 40, 35, 20, 18]
    assert score["winners"] == ["D"]


def test_a_split_triathlon_final_goes_to_the_best_score_of_all():
    tables = [table(pair, 10, 9) for pair in ("AB", "CD", "EF", "GH", "IJ")]
    record = games(*tables, table("ACE", 10, 20, 5), table("GI", 21, 5))
    assert refereed("social-triathlon", record, games=[1, 0, 0])["winners"] == ["G"]


def test_the_triathlon_goes_through_painted_and_triple():
    def game(name, ours, theirs):
        """Each writes one hand in every box."""
        boxes = ys.load_rules(name).box_ids
        turns = "".join(f"A: {ours} {box}\nB: {theirs} {box}\n" for box in boxes)
        return f"rules: {name}\nplayers: A, B\n{turns}"

    labels = ys.load_rules("painted").hands.labels
    painted = " ".join(labels[6 * die + n - 1] for die, n in enumerate((1, 1, 2, 2, 4)))
    record = game("yahtzee", "12345", "11224") * 3 + game("painted", painted, painted) * 2
    assert not refereed("social-triathlon", record)["finished"]
    score = refereed("social-triathlon", record + game("triple", "11224", "12345"))
    # 12345 fills a card for 15 + 70 + 15, and 11224 for 10 + 10. Triple counts six cards.
    ours, theirs = (each["points"] for each in score["players"])
    assert (theirs - ours, score["winners"]) == (6 * 80 - 3 * 80, ["B"])
    with pytest.raises(ys.YahtzeeError, match="game 4 is played as painted"):
        refereed("social-triathlon", game("yahtzee", "12345", "11224") * 4)


@pytest.mark.parametrize(
    ("format", "record", "message"),
    [
        ("standard", games(table("AB", 9, 8), table("AB", 9, 8)), "decided before this game"),
        ("survivor", games(table("ABC", 9, 8, 7), table("AC", 9, 8)), "Final is for A and B"),
        ("fast-n-furious", "A: 12345 ones\nB: 12345 ones\ngame:\nA: 12345 ones", "unfinished"),
        ("leader", "A: card ones=3\nB: card ones=2", "every turn from the first"),
        ("leader", "format: mega\nA: 12345 ones\nB: 12345 ones", "of mega, not of leader"),
        ("standard", "A: 12345 ones\nB: 12345 ones\nA: 12345 ones", "Line 3: Ones is already"),
    ],
    ids=range(6),
)
def test_a_record_that_does_not_fit_is_refused(format, record, message):
    with pytest.raises(ys.YahtzeeError, match=message):
        refereed(format, record)
