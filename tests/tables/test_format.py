"""The file format is what docs/reference/tables.md says, and stored tables keep opening."""

import hashlib
import re
from pathlib import Path

import h5py
import pytest

import yahtzee_solver as ys
from yahtzee_solver.tables.reader import TableFile

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/table-format-1.h5"


def test_the_documented_reader_works(solver_for, tmp_path, monkeypatch, capsys):
    solver = solver_for()
    monkeypatch.chdir(tmp_path)
    solver.save("yahtzee.h5")
    page = (ROOT / "docs/reference/tables.md").read_text(encoding="utf-8")
    (program,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(program, {})
    printed = capsys.readouterr().out.strip()
    position = ys.Position.from_card(solver.rules, "ones=3 fours=12 yahtzee=50")
    assert float(printed) == pytest.approx(solver.value(position), abs=1e-4)
    assert program.rstrip().endswith(f"# {printed}")


def test_digests_and_axes_are_as_documented():
    with h5py.File(SAMPLE) as file:
        start = b"values " + file.attrs["fingerprint"] + b" 0 "
        chunk = file["values"][: file.attrs["chunk_states"]].tobytes()
        assert hashlib.sha256(start + chunk).digest() == file["digests"][0].tobytes()
        assert file["values"].attrs["axes"] == b"state"
        assert file["counters/upper_total/slot"].attrs["axes"] == b"group value"


def test_a_table_of_format_1_opens_whole(yahtzee):
    rules = TableFile(SAMPLE).rules
    stored, fresh = ys.Solver(rules, table=SAMPLE), ys.Solver.solve(rules)
    assert stored.table.load() == pytest.approx(fresh.table.load(), abs=1e-9)
    assert len(rules.counters) == 2
    assert "ok" in yahtzee.text(["tables", "verify", SAMPLE])
