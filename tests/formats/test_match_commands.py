"""`match`, `advise --format` and `play --format` as a user meets them."""

import json
import re
from pathlib import Path

import pytest

from tests.support.match_records import SAMPLES, SMALL, chances, games
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.measured import measured


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.toml").write_text(SMALL)
    Path("one.toml").write_text(re.sub(r"(?m)^(rules: test|\| )", "", chances(1)))


def test_every_format_is_listed(yahtzee):
    assert [each["name"] for each in yahtzee.json("match --list")["formats"]] == list(FORMATS)
    assert all(name in yahtzee.text("match --list") for name in FORMATS)


@pytest.mark.parametrize("name", FORMATS)
def test_the_docs_have_the_error_that_answers_quote(name):
    page = (Path(__file__).parents[2] / "docs/reference/format-models.md").read_text("utf-8")
    (row,) = re.findall(rf"(?m)^\| `{name}` \|.* ± .*$", page)
    error = measured("errors")[f"{name} win"]
    assert f"| {100 * error['mean']:.1f} | {100 * error['worst']:.1f} |" in row
    assert error["mean"] < 0.03 and error["worst"] < 0.06
    edges = re.findall(r"([-+][\d.]+) ± ([\d.]+)", row)
    assert all(float(edge) + float(doubt) >= 0 for edge, doubt in edges)


def test_a_simulation(yahtzee):
    line = "match lucky-7 --players win,greedy,optimal,greedy --games 40 --rules small.toml"
    result = yahtzee.json(line)
    assert [each["strategy"] for each in result["players"]] == [
        "win",
        "greedy",
        "optimal",
        "greedy",
    ]
    assert [each["team"] for each in result["players"]] == [1, 2, 1, 2]
    text = yahtzee.text(line)
    assert f"{result['players'][0]['win_rate']:.2%}" in text and "Rules: small.toml" in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "Name a format"),
        ("leeder", "Did you mean 'leader'"),
        ("leader --players win,optimum", "Did you mean 'optimal'"),
        ("leader --players win", "at least 2 players"),
        ("lucky-7 --players win,win,win", "two teams of equal size"),
        ("wrestling --players win,win,win", "pair of opponents"),
        ("amazing-race --players win,win", "at least 4 players"),
        (f"leader --players {'win,' * 16}win", "at most 16"),
        ("leader --games 0", "games is 0. Choose 1"),
        ("leader --seed -1", "seed is -1. Choose 0"),
        ("leader --setting cash=5", "has no setting 'cash'"),
        ("wager --setting cash=lots", "cash takes a whole number"),
        ("wager --setting objective=growth", "has no setting 'objective'"),
        ("over-or-out --setting thresholds=[]", "thresholds is empty"),
        ("copycat --rules sequence", "the calls decide"),
        ("mega --rules golf", "puts out the lowest score"),
        ("leader --rules russian-roulette", "ends at a zero"),
        ("nfl --rules one.toml", "need an ordinary card"),
        ("wager --rules one.toml", "only one"),
        ("mega --record missing.txt", "Cannot read missing.txt"),
        ("mega --record missing.txt --games 5", "for simulated matches"),
    ],
)
def test_a_bad_match_is_refused(yahtzee, flags, message):
    assert message in yahtzee.error(f"match {flags}")


@pytest.mark.parametrize(
    ("sample", "line"),
    [
        ("mega", "Cy wins."),
        ("wager", "Bob         56       80"),
        ("copycat", "Round 3: Ann to move. Ann calls the box."),
        ("over-or-out", "Next: Game 2, for Ann and Cy."),
    ],
)
def test_the_samples(yahtzee, sample, line):
    assert line in yahtzee.text(["match", "--record", SAMPLES / f"{sample}.txt"])


def test_a_record_with_no_rules_has_the_formats_own(yahtzee):
    Path("bout.txt").write_text("A: 11123 ones\nB: 66123 sixes\n")
    players = yahtzee.json("match wrestling --record bout.txt")["games"][0]["players"]
    assert [each["total"] for each in players] == [15, 10]
    assert "Format: standard. Rules: yahtzee." in yahtzee.text("match --record bout.txt")


def test_a_file_a_game_and_names_that_stay_text(yahtzee):
    for number in range(3):
        Path(f"{number}.txt").write_text(games({"A\x1bc": 10, "B": 9}))
    text = yahtzee.text("match fast-n-furious --record 0.txt --record 1.txt --record 2.txt")
    assert "A\\x1bc wins." in text and "A\\x1bc 30, B 27 (XP)" in text


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_advises_on_a_new_game(yahtzee, name):
    line = f"advise 55661 --format {name} --rules small.toml"
    answer = yahtzee.json(line)
    assert answer["format"] == name and answer["options"][0]["loss"] == 0
    assert answer["exact"] == (name == "over-or-out")
    assert f"objective: {answer['objective']}" in yahtzee.text(line)


def test_a_record_and_cards_give_the_same_move(yahtzee):
    Path("rally.txt").write_text(
        "rules: small.toml\nformat: volleyball\n"
        "A: 12345 hs\nB: 55123 fives\nA: 66612 sixes\nB: 12346 keep 6 12566\n"
    )
    cards = "--card fives=10 --against 'hs=40 sixes=18' --scored 18 --serve them"
    by_cards = yahtzee.json(f"advise 12566 --roll 2 --format volleyball --rules small.toml {cards}")
    by_record = yahtzee.json("advise --record rally.txt")
    assert (by_cards["objective"], by_record["objective"]) == ("round-points", "win")
    assert by_record["options"][0]["dice"] == by_cards["options"][0]["dice"]
    assert len(by_record["options"]) == len(by_cards["options"])


def test_a_record_that_sets_an_objective_still_opens(yahtzee):
    turns = "A: side=left stake=10 55512 fives\nB: side=right stake=20 12345 hs\n"
    heading = "rules: small.toml\nformat: wager\nsetting: cash=50\n"
    Path("new.txt").write_text(heading + turns)
    Path("old.txt").write_text(heading + "setting: objective=cash\n" + turns)
    for command in ("match", "advise"):
        found = yahtzee.json(f"{command} --record old.txt")
        assert found == yahtzee.json(f"{command} --record new.txt")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--cash 5", "--cash goes with --format"),
        ("--format leader --target 200", "different aims"),
        ("--format leader --cash 5", "--cash means nothing in leader"),
        ("--format leader --card ones=3", "--against"),
        ("--format leader --against 'ones=3 twos=4'", "Opponent 1 has 11 open boxes"),
        ("--format leader --open chance --upper 0 --yahtzee 0 --against ones=1", "Check both"),
        ("--format lucky-7 --against '' --against ''", "even number"),
        ("--format amazing-race --against ''", "at least 4 players"),
        ("--format lucky-7 --card ones=3 --against 'ones=3 twos=4'", "--scored"),
        ("--format volleyball --card ones=3 --against ones=2", "--serve"),
        ("--format nfl --card ones=3", "--previous"),
        ("--format nfl --open chance --upper 0 --yahtzee 0", "Use --card"),
        ("--format wager --card ones=3", "--cash"),
        ("--format wager --cash 0", "with none is out"),
        ("--format wager --side left", "both a side and a stake"),
        ("--format copycat --card ones=3 --call ones", "Ones is filled"),
        ("--format over-or-out --stage 4", "--stage is 1 to 3"),
        ("--format fast-n-furious --stage 2 --against ''", "--carry"),
        ("--format fast-n-furious --stage 2 --against '' --carry 90", "--carry"),
        ("--format standard --carry 1,2", "No points carry over"),
        ("--format fast-n-furious --carry a,b", "takes numbers"),
        (f"--record {SAMPLES / 'mega.txt'}", "The match is over"),
        (f"--record {SAMPLES / 'wager.txt'} --cash 5", "The record gives --cash"),
    ],
)
def test_advice_asks_for_what_it_lacks(yahtzee, flags, message):
    assert message in yahtzee.error(f"advise 12346 {flags}")


def test_advice_in_a_batch(yahtzee):
    request = {"dice": "55661", "format": "wager", "side": "left", "stake": 10}
    answer = json.loads(yahtzee.text("advise --batch --rules small.toml", json.dumps(request)))
    assert answer["objective"] == "growth" and "declare" not in answer


@pytest.mark.parametrize("name", ["mega", "copycat", "wager", "nfl", "volleyball"])
def test_a_match_played_on_advice_is_scored_alike_from_its_file(yahtzee, name):
    line = f"play m.txt --format {name} --players A,B,C,D --rules small.toml --seed 2"
    shown = yahtzee.text(line, "\n" * 400)
    score = yahtzee.json("match --record m.txt")
    assert score["finished"]
    assert re.search(rf"{' and '.join(score['winners'])} (wins?|share the win)\.", shown)


def test_play_asks_for_the_victim_and_can_undo_it(yahtzee):
    line = "play m.txt --format mega --players A,B,C --rules small.toml"
    result = yahtzee(line, "66666\nyahtzee\nZ\nB\nundo\nC\n")
    assert "not a rival" in result.stderr
    assert "B is out in round 1" in result.stdout and "C is out in round 1" in result.stdout
    assert "A: out=C 66666 yahtzee 50" in Path("m.txt").read_text()


def test_play_resumes_a_series(yahtzee):
    flags = "--format wrestling --players A,B,C,D --rules one.toml"
    yahtzee.text(f"play m.txt {flags}", "66666 a\n11111 a\n11111 a\n")
    assert "--format disagrees" in yahtzee.error("play m.txt --resume --format mega")
    shown = yahtzee.text(f"play m.txt --resume {flags}", "22222 a\n11111 a\n33333 a\n")
    assert "Next: Championship, for A and D." in shown and "D wins." in shown


def test_no_format_makes_a_target_table_or_is_swayed_by_one(yahtzee, empty_cache):
    def rivals(count):
        return "--against '' " * count

    lines = [
        f"advise 55661 --format standard {rivals(1)}",
        f"advise 55661 --format odds-vs-evens {rivals(3)}",
        f"advise 55661 --format survivor {rivals(3)}",
        f"advise 55661 --format fast-n-furious {rivals(1)}",
        f"advise 55661 --format russian-roulette {rivals(1)}",
        f"advise 55661 --format over-or-out --stage 3 {rivals(1)}",
        "match standard --games 4",
        "match over-or-out --games 4 --setting thresholds=100,120",
    ]
    threshold = "advise --format over-or-out --setting thresholds=100,120 --rules small.toml"
    before = [yahtzee.json(f"{line} --rules small.toml") for line in lines]
    solved = yahtzee.json(threshold)
    assert not list(empty_cache.glob("targets-*"))

    yahtzee.text("solve --targets --rules small.toml")
    assert list(empty_cache.glob("targets-*"))
    assert [yahtzee.json(f"{line} --rules small.toml") for line in lines] == before
    # A lone threshold is exact either way, to the table's sixteen bits.
    assert yahtzee.json(threshold)["value"] == pytest.approx(solved["value"], abs=2**-16)


@pytest.mark.parametrize("name", FORMATS)
def test_an_estimate_has_a_label_of_one_line(yahtzee, name):
    answer = yahtzee.json(f"advise 55661 --format {name} --rules small.toml")
    label = answer.get("estimate") or ""
    assert len(label) <= 100 and label.count(". ") == 0
    assert bool(label) != answer["exact"]
