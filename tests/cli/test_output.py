"""Columns and progress, as a terminal or a log shows them."""

import sys
import time

import pytest

from yahtzee_solver.cli import output


def test_wide_and_combining_characters_keep_columns_straight():
    rows = [("\u592a\u90ce", "1"), ("Zoe\u0308", "22"), ("Annie", "333")]
    assert output.columns(rows, "<>").splitlines() == [
        "\u592a\u90ce     1",
        "Zoe\u0308     22",
        "Annie  333",
    ]


def report_progress():
    with output.REPORTER.task("Solving") as progress:
        for done in (1, 2, 3):
            progress(done, 4)
            time.sleep(0.01)


@pytest.mark.parametrize("on_terminal", [True, False])
def test_only_long_work_shows_its_progress(monkeypatch, capsys, on_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    monkeypatch.setattr(output, "_QUIET_SECONDS", 3600)
    report_progress()
    assert capsys.readouterr() == ("", "")

    monkeypatch.setattr(output, "_QUIET_SECONDS", 0)
    monkeypatch.setitem(output._LOG, "mininterval", 0)
    report_progress()
    printed, shown = capsys.readouterr()
    assert printed == ""
    if on_terminal:
        assert shown.startswith("\rSolving |")
        assert shown.endswith(" \r")
    else:
        assert [line[:12] for line in shown.split("\n")] == ["Solving: 50%", "Solving: 75%", ""]
