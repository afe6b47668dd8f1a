"""Each export, read back as another program would, with nothing but the standard library."""

import csv
import hashlib
import io
import json
import math
import struct
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

import yahtzee_solver as ys
from tests.plain.play import best_choices
from tests.support.agreement import close_to
from tests.support.endgames import TINY, plain_solver, tiny
from tests.support.sample_games import sample_rules
from yahtzee_solver.analysis.rows import csv_text
from yahtzee_solver.analysis.training import sample_blocks, samples_as_csv
from yahtzee_solver.tables.format import counter_names

BOXES = tiny().box_ids


@pytest.fixture
def rules_flag(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return f"--rules {tmp_path}/tiny.toml"


@pytest.fixture(scope="module")
def exact():
    return plain_solver(tiny())


@pytest.fixture(scope="module")
def states(exact):
    """The plain state of each (filled, yahtzee_made, upper_total) that a game can reach."""
    found, cards = {}, [{}]
    for card in cards:
        upper = min(sum(card.get(box, 0) for box in BOXES[:2]), 6)
        key = sum(1 << BOXES.index(box) for box in card), int(card.get("yahtzee", 0) > 0), upper
        if key not in found:
            found[key] = state = exact.game.state_of(card)
            for hand in () if exact.game.is_over(state) else exact.game.dice.throws():
                cards += [card | {m.box: m.points} for m in exact.game.moves(state, hand, 1)]
    return found


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_values_as_csv_and_json(yahtzee, rules_flag, exact, states, tmp_path):
    yahtzee.text(f"export values {rules_flag} -o {tmp_path}/values.csv")
    yahtzee.text(f"export values {rules_flag} -o {tmp_path}/values.json")
    wanted = {key: float(exact.value(state)) for key, state in states.items()}
    as_json = json.loads((tmp_path / "values.json").read_text())
    assert as_json["boxes"] == list(BOXES)
    for rows in (read_csv((tmp_path / "values.csv").read_text()), as_json["rows"]):
        keys = [
            tuple(int(row[k]) for k in ("filled", "yahtzee_made", "upper_total")) for row in rows
        ]
        values = dict(zip(keys, (float(row["value"]) for row in rows), strict=True))
        assert len(values) == len(rows)
        assert values == close_to(wanted)


def test_the_flat_array(yahtzee, rules_flag, exact, states, tmp_path):
    yahtzee.text(f"export array {rules_flag} -o {tmp_path}/values.bin")
    header = json.loads((tmp_path / "values.json").read_text())
    data = (tmp_path / header["file"]).read_bytes()
    assert (header["format"], header["version"]) == ("yahtzee-solver array", 1)
    assert hashlib.sha256(data).hexdigest() == header["sha256"]
    assert header["axes"] == ["filled", "yahtzee_made", "upper_total"]
    cells = struct.unpack(f"<{math.prod(header['shape'])}d", data)
    _, flags, uppers = header["shape"]
    for (filled, flag, upper), state in states.items():
        assert cells[(filled * flags + flag) * uppers + upper] == close_to(
            float(exact.value(state))
        )
    assert sum(not math.isnan(cell) for cell in cells) == len(states)


def test_the_array_of_an_endgame_counts_only_its_open_boxes(yahtzee, tmp_path):
    line = "--open sixes,chance --upper 45 --yahtzee 0"
    header = yahtzee.json(f"export array {line} -o {tmp_path}/end.bin")
    assert (header["boxes"], header["shape"]) == (["sixes", "chance"], [4, 2, 64])
    cells = struct.unpack("<512d", (tmp_path / "end.bin").read_bytes())
    assert cells[45] == close_to(yahtzee.json(f"advise {line}")["value"])
    assert cells[1 * 128 + 63] == close_to(70 / 3)


def test_the_header_of_an_array_replaces_only_a_header(yahtzee, tmp_path):
    line = f"export array --open chance --yahtzee 0 -o {tmp_path}/end.bin"
    (header := tmp_path / "end.json").write_text("[1, 2]")
    assert "would replace" in yahtzee.error(line)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["[1, 2]"]
    header.unlink()
    assert yahtzee.json(line) == yahtzee.json(line) == json.loads(header.read_text())


def test_the_opening_book_is_the_advice_for_all_252_rolls(yahtzee, solver_for):
    rows = read_csv(yahtzee.text("export book --csv"))
    hands = [tuple(map(int, row["dice"].split())) for row in rows]
    assert hands == list(combinations_with_replacement(range(1, 7), 5))
    for row in rows:
        best = solver_for().advise(row["dice"]).best
        assert row["move"] == (best.box or " ".join(map(str, best.dice)) or "none")
        assert (row["action"], float(row["value"])) == (best.action, close_to(best.value))
    mean = sum(float(row["chance"]) * float(row["value"]) for row in rows)
    assert mean == close_to(solver_for().value())
    assert "1 1 6 6 6  Keep 6 6 6" in yahtzee.text("export book")


def test_the_book_of_a_later_roll_where_lowest_wins(yahtzee):
    line = "--rules golf --open twos,chance --roll 2"
    for row in yahtzee.json(f"export book {line}")["rows"][::25]:
        assert row["value"] == close_to(yahtzee.json(f"advise {row['dice']} {line}")["value"])


@pytest.mark.parametrize("strategy", ["optimal", "random"])
def test_sampled_positions_have_every_moves_value(strategy, yahtzee, rules_flag, exact, states):
    line = f"export positions {rules_flag} --count 150 --strategy {strategy}"
    rows = read_csv(yahtzee.text(line))
    assert len(rows) == 150
    for row in rows:
        filled = sum(1 << bit for bit, box in enumerate(BOXES) if row[f"{box}_open"] == "0")
        state = states[filled, int(row["yahtzee_made"]), int(row["upper_total"])]
        hand, roll = tuple(int(row[f"die_{die}"]) for die in (1, 2, 3)), int(row["roll"])

        def choice(column, hand=hand):
            kind, _, name = column.partition("_")
            return (
                name if kind == "score" else tuple(d for i, d in enumerate(hand) if name[i] == "1")
            )

        given = [k for k in row if k.startswith(("score_", "hold_")) and row[k]]
        wanted = exact.options(state, hand, roll)
        assert {choice(column) for column in given} == set(wanted)
        assert [float(row[k]) for k in given] == close_to([float(wanted[choice(k)]) for k in given])
        assert choice(row["best"]) == best_choices(exact, state, hand, roll)[0]
    assert (
        yahtzee.text(line)
        == yahtzee.text(f"{line} --threads 1")
        != yahtzee.text(f"{line} --seed 1")
    )


def test_sampled_positions_run_on_through_whole_games():
    rows = list(ys.sample_positions(ys.Solver.solve(tiny()), count=3500))
    turns = Counter(row["game"] for row in rows if row["roll"] == 1)
    assert list(turns) == list(range(1, len(turns) + 1))
    assert len(turns) > 256
    assert set(list(turns.values())[:-1]) == {len(BOXES)}


@pytest.mark.parametrize("source", ["golf", "odds-and-evens", *range(8)])
def test_samples_are_the_same_as_columns_and_as_rows_and_their_best_is_the_advice(source):
    solver = ys.Solver(sample_rules(source))
    rules = solver.rules
    samples = list(sample_blocks(solver, None, count=60, seed=1, strategy="random", explore=0))
    rows = [row for sample in samples for row in sample.rows()]
    quick, plain = (read_csv("".join(text)) for text in (samples_as_csv(samples), csv_text(rows)))
    for row, ours, theirs in zip(rows, quick, plain, strict=True):
        assert list(ours) == list(theirs)
        assert all(ours[key] == theirs[key] or float(ours[key]) == row[key] for key in row)
        filled = sum((1 - row[f"{box}_open"]) << bit for bit, box in enumerate(rules.box_ids))
        counters = tuple(row[name] for name in counter_names(solver.table.space))
        dice = [row[f"die_{die + 1}"] for die in range(rules.dice.number)]
        position = ys.Position(rules, filled, counters, None)
        best = solver.advise(dice, position, roll=row["roll"]).best
        kind, _, move = row["best"].partition("_")
        if kind == "hold":
            move = tuple(die for die, bit in zip(dice, move, strict=True) if bit == "1")
        assert move == (best.box or best.dice)


def test_a_seeds_games_do_not_depend_on_the_count():
    solver = ys.Solver.solve(tiny())
    few, many = (list(ys.sample_positions(solver, count=count)) for count in (4000, 12_000))
    assert few == many[:4000]


def test_a_files_name_stays_text_in_a_spreadsheet(yahtzee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.toml").write_text(TINY)
    assert read_csv(yahtzee.text("export book --csv --rules =1+1.toml"))[0]["rules"] == "'=1+1.toml"


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("values --rules triple", "later position"),
        ("positions --rules triple", "later position"),
        ("positions --count 0", "Choose 1 to"),
        ("book --roll 4", "rolls 1 to 3"),
        ("book -o nowhere/book.csv", "another place"),
        ("array -o values.json", ".bin"),
    ],
)
def test_refusals_name_a_remedy(line, remedy, yahtzee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert remedy in yahtzee.error(f"export {line}")
    assert not list(tmp_path.iterdir())


def test_an_array_is_written_as_the_sample_of_format_1(tmp_path):
    sample = Path(__file__).parents[1] / "samples/array-format-1.bin"
    wanted = json.loads(sample.with_suffix(".json").read_text())
    (rule_file := tmp_path / "sample.toml").write_text(wanted["rule_file"])
    ys.export_array(ys.Solver.solve(rule_file), path := tmp_path / sample.name)
    header = json.loads(path.with_suffix(".json").read_text())
    for key in wanted.keys() - {"rules", "sha256"}:
        assert header[key] == wanted[key]
    ours, theirs = (memoryview(each.read_bytes()).cast("d").tolist() for each in (path, sample))
    assert ours == pytest.approx(theirs, abs=1e-9, nan_ok=True)


def test_samples_follow_any_strategy_and_explore():
    solver = ys.Solver(tiny())

    first_legal = cache(lambda position, dice: solver.advise(dice, position, roll=3).best.box)

    def first_box(position, dice, roll):
        return first_legal(replace(position, total=None), dice)

    def sample(**how):
        return list(ys.sample_positions(solver, count=1500, **how))

    for strategy in (first_box, lambda batch: batch.points.argmax(axis=1)):
        assert {row["roll"] for row in sample(strategy=strategy)} == {1}
        assert {row["roll"] for row in sample(strategy=strategy, explore=0.3)} == {1, 2, 3}
    assert all(row["played"] == row["best"] for row in sample())
    explored = sample(explore=0.5)
    assert 0.25 < sum(row["played"] != row["best"] for row in explored) / len(explored) < 0.5
    assert all(row[row["played"]] is not None for row in explored + sample(strategy="target=40"))
    with pytest.raises(ys.YahtzeeError, match="share from 0 to 1"):
        sample(explore=10)
