"""Slips of the hand at the command line lose nothing, and are named for what they are."""

import subprocess
import sys
from pathlib import Path

import h5py
import pytest

import yahtzee_solver as ys

SMALL = Path(__file__).parents[2] / "data" / "rules" / "upper-section.toml"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("advise 11666 --card ones=3 --card=twos=6", "--card is given more than once"),
        ("advise 11666 --card ones=3 twos=4", "in quotes"),
        ("advise 11666 --open chance, sixes --yahtzee 0", "in quotes"),
        ("stats ours.toml", "'ours.toml' belongs to no flag. Put --rules before it."),
        ("solve yatzy", "Put --rules before it."),
        ("match leader friday.csv", "Put --record before it."),
        ("match friday.csv", "Put --record before a file's name."),
        ("advise 11666 --move keep 66", 'in quotes, as in --move "keep 66"'),
        ("play --against easy", "Use --players Ann,Max --seat Max=easy."),
        ("stats --card ones=3 twos=4", "in quotes"),
        ("match bowling", "run: yahtzee match standard --rules bowling"),
        ("advise --format sequence", "a game, not a format. Give it as --rules sequence."),
        ("advise --rules nascar", "give it as --format nascar"),
        ("stats --rules 'Lucky 7'", "run: yahtzee match lucky-7"),
        ("advise --rules 'triple yahtzee'", "Did you mean 'triple'?"),
        ("advise --rules standard", "Did you mean 'yahtzee'?"),
        ("advise --rules 'free joker'", "use --joker free"),
        ("advise 11666 --keep 66", "hold"),
        ("advise --dice 11666", "without a flag"),
        ("advise --variant yatzy", "use --rules"),
        ("advise --agianst 200", "Did you mean '--against'?"),
        ("compare forced fre", "Did you mean 'free'?"),
        ("stats --open chance --open yahtzee", "--open is given more than once"),
        ("advise --set upper_bonus=nan", "expected a whole number"),
        ("advise --set 'rolls=2\nupper_bonus=1'", "expected a whole number"),
        ("compare --sweep upper_bonus=0:10:0", "steps of 0"),
        ("simulate --strategy gredy", "Did you mean 'greedy'?"),
        ("play --players -5", "names nobody"),
        ("play --players 1000000000000", "at most 64 players"),
        ("play --train nan", "--train takes"),
        ("export book -o nowhere/book.csv", "directory. Choose another place."),
    ],
)
def test_a_slip_is_named(yahtzee, line, message):
    assert message in yahtzee.error(line, input="")


@pytest.mark.parametrize(
    "line",
    ["match curling", "advise --rules yahtzoid", "advise --stop", "advise --card fourleaf=4"],
)
def test_a_word_that_only_shares_letters_gets_no_hint(yahtzee, line):
    assert "Did you mean" not in yahtzee.error(line)


def test_a_batch_line_replaces_the_card_of_the_command_line(yahtzee):
    answer = yahtzee.text("advise --batch --card ones=3", input='{"card": "twos=6"}\n')
    assert '"total": 6' in answer


def test_a_table_does_not_replace_another_kind_of_file(yahtzee):
    Path("game.txt").write_text("12345 hs\n")
    assert "is not a table" in yahtzee.error("solve -o game.txt")
    assert Path("game.txt").read_text() == "12345 hs\n"


def test_a_table_does_not_replace_another_programs_hdf5_file(yahtzee):
    with h5py.File("weights.h5", "w") as file:
        file["layer"] = [1, 2, 3]
    before = Path("weights.h5").read_bytes()
    assert "another program's data" in yahtzee.error("solve -o weights.h5")
    assert Path("weights.h5").read_bytes() == before


def test_a_hosts_sheet_without_a_format_is_a_standard_game(yahtzee):
    Path("friday.csv").write_text("Round,Ann,Bob\n1,30,25\n")
    assert yahtzee.text("match --record friday.csv") == yahtzee.text(
        "match standard --record friday.csv"
    )


def test_an_estimate_that_is_a_bound_is_not_also_called_about(yahtzee):
    said = yahtzee.text(["advise", "--card", "ones=3 fours=12 fh=25", "--against", "60"])
    assert "Chance to win: >99.9999%" in said


def test_a_table_replaces_a_damaged_one_and_no_export_replaces_it(yahtzee):
    Path("small.h5").write_text("damaged")
    yahtzee.text(["solve", "--rules", SMALL, "-o", "small.h5"])
    for kind in ("book", "array"):
        assert "is a table" in yahtzee.error(f"export {kind} --rules small.h5 -o small.h5")
    yahtzee.text("tables verify small.h5")


def test_the_coach_recognises_a_misspelt_command(yahtzee):
    said = yahtzee("play", input="unod\n11666\nkep 66\nkeep 55\n").stderr
    assert "Did you mean 'undo'?" in said
    assert "Did you mean 'keep'?" in said
    assert "Cannot keep 55" in said


def test_a_worse_move_adds_strokes(yahtzee):
    said = yahtzee.text("play --rules golf", input="11666\n")
    others = next(line for line in said.splitlines() if "Or:" in line)
    assert "(+" in others
    assert "(-" not in others


def test_the_coach_shows_no_upper_sum_that_it_was_not_given(yahtzee):
    assert "Upper of 63   x" in yahtzee.text("play --open chance --yahtzee 0", input="")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(("line", "status"), [("advise --batch <&- >&-", 0), ("-h >/dev/full", 2)])
def test_closed_and_full_streams_give_no_traceback(line, status):
    command = ["sh", "-c", f'"$0" -m yahtzee_solver {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_a_review_that_finds_mistakes_says_what_it_judges_by(yahtzee):
    no_total = "target: 250\nopen: ones,twos upper=50 yahtzee=0\n12345 ones\n"
    assert "judged only by the mean" in yahtzee.text("review -", input=no_total)
    assert "of that chance" in yahtzee.text("review -", input="target: 250\n12345 ones\n")
    assert "by the mean" not in yahtzee.text("review -", input="12345 hs\n")


@pytest.mark.parametrize("against", ["", "ones=3", 245, [245], [{"total": 245}], [None]])
def test_opponents_that_are_no_list_of_cards_are_refused_in_python(against):
    with pytest.raises(ys.PositionError, match="`against` is a list"):
        ys.Solver().advise("11666", against=against)


def test_a_batch_line_takes_an_opponent_as_a_pack_does(yahtzee):
    line = '{{"rules": "{}", "dice": "11666", "against": [{}]}}\n'
    nested = line.format(SMALL.as_posix(), '{"card": {"sixes": 24}, "total": 24}')
    plain = line.format(SMALL.as_posix(), '"sixes=24"')
    first, second = yahtzee.text("advise --batch", input=nested + plain).splitlines()
    assert first == second
    assert '"objective": "win"' in first
