"""However a long solve is stopped, the same command goes on from there to the identical table."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import h5py
import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine.backward import timing as sample
from yahtzee_solver.engine.backward.mean import MeanRecurrence
from yahtzee_solver.tables import build, reader
from yahtzee_solver.tables import table as table_module
from yahtzee_solver.tables.build import solve_to_file
from yahtzee_solver.tables.problem import mean_problem

RULES = ys.load_rules("yacht-dice")
PROBLEM = mean_problem(ys.Position.start(RULES))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and locks")


class At(ys.Reporter):
    """Does something once a share of the solve is done."""

    def __init__(self, share, action):
        self.share, self.action = share, action

    @contextmanager
    def task(self, title):
        def progress(done, total):
            if title.startswith("Solving") and done >= self.share * total:
                self.share = 2
                self.action()

        yield progress


def press_ctrl_c():
    raise KeyboardInterrupt


def interrupt(path, share):
    with pytest.raises(KeyboardInterrupt):
        solve_to_file(PROBLEM, path, reporter=At(share, press_ctrl_c))


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """The bytes of the table from a short solve, which keeps no checkpoint."""
    return solve_to_file(PROBLEM, tmp_path_factory.mktemp("whole") / "t.h5").table.path.read_bytes()


@pytest.fixture
def path(tmp_path, unbroken, monkeypatch):
    monkeypatch.setattr(build, "LONG_SOLVE", 0)
    monkeypatch.setattr(sample, "_SECONDS_A_LEVEL", 0)
    return tmp_path / "t.h5"


@pytest.mark.parametrize("shares", [[0], [0.3], [0.2, 0.21, 0.8], [1]])
def test_an_interrupted_solve_resumes(path, unbroken, shares):
    for share in shares:
        interrupt(path, share)
        assert not path.exists()
    solved = solve_to_file(PROBLEM, path, threads=1)
    assert solved.resumed > shares[-1] * solved.table.space.count - 8192
    assert path.read_bytes() == unbroken
    assert list(path.parent.iterdir()) == [path]


def test_finished_levels_are_not_solved_again(path, monkeypatch):
    interrupt(path, 0.8)
    solve, levels = MeanRecurrence.solve, set()

    def note_level(recurrence, task, later, out):
        levels.add(task.level)
        solve(recurrence, task, later, out)

    monkeypatch.setattr(MeanRecurrence, "solve", note_level)
    monkeypatch.setattr(sample, "measure_levels", lambda recurrence, executor: 0)
    solve_to_file(PROBLEM, path)
    assert (min(levels) >= 7, max(levels)) == (True, 12)


@posix
def test_a_killed_solve_resumes_with_the_same_command(yahtzee, path, unbroken):
    program = """
import os, signal
from yahtzee_solver.cli.main import main
from yahtzee_solver.tables import build, writer
build.LONG_SOLVE, write = 0, writer.TableWriter._write
def write_or_die(self, values):
    write(self, values) if self._chunks < 10 else os.kill(os.getpid(), signal.SIGKILL)
writer.TableWriter._write = write_or_die
main()
"""
    command = ["solve", "--rules", "yacht-dice", "-o", str(path)]
    path.write_text("an older table")
    killed = subprocess.run([sys.executable, "-c", program, *command], capture_output=True)
    assert killed.returncode == -signal.SIGKILL
    assert all(word in killed.stderr for word in (b"states, about", b"of memory", b"of disk"))
    assert path.read_text() == "an older table"
    again = yahtzee(command)
    assert "Resuming yacht-dice from" in again.stderr
    assert "191.774369188" in again.stdout
    assert path.read_bytes() == unbroken


@pytest.mark.parametrize("harm", ["header", "value", "digest", "cut", "empty"])
def test_a_damaged_checkpoint_costs_only_time(path, unbroken, harm):
    interrupt(path, 0.7)
    (checkpoint,) = path.parent.iterdir()
    with h5py.File(checkpoint) as file:
        values, digests = (file[name].id.get_offset() for name in ("values", "digests"))
    with checkpoint.open("r+b") as file:
        places = {"header": 0, "digest": digests + 5 * 32, "empty": 0}
        file.seek(places.get(harm, values + 5 * 65536 + 1000))
        file.truncate() if harm in ("cut", "empty") else file.write(b"\xa5" * 16)
    resumed = solve_to_file(PROBLEM, path).resumed
    assert resumed > 8 * 8192 if harm == "header" else resumed == 5 * 8192 * (harm != "empty")
    assert path.read_bytes() == unbroken


def test_other_rules_neither_use_nor_harm_a_checkpoint(path, unbroken):
    interrupt(path, 0.5)
    other = mean_problem(ys.Position.start(ys.load_rules("yacht-dice", upper_bonus=36)))
    assert solve_to_file(other, path).resumed == 0
    assert solve_to_file(PROBLEM, path).resumed > 0
    assert path.read_bytes() == unbroken


@posix
def test_a_running_solve_is_left_alone(yahtzee, empty_cache, path, unbroken):
    messages = []

    def meddle():
        messages.extend(map(yahtzee.error, ["solve --rules yacht-dice", "tables remove --all"]))

    solved = solve_to_file(PROBLEM, None, reporter=At(0.5, meddle))
    assert "Another process is solving yacht-dice" in messages[0]
    assert "yacht-dice is being solved" in messages[1]
    assert solved.table.path.read_bytes() == unbroken


def test_a_checkpoint_is_listed_and_removed(yahtzee, empty_cache, path):
    interrupt(None, 0.5)
    for command in ("tables", "tables verify"):
        (listed,) = yahtzee.json(command)["tables"]
        assert (listed["rules"], listed["status"]) == ("yacht-dice", "unfinished")
    yahtzee.text("tables remove --rules yacht-dice")
    assert not list(empty_cache.iterdir())


def test_advice_reads_only_the_chunks_that_it_needs(path, unbroken, monkeypatch, solver_for):
    path.write_bytes(unbroken)
    position = ys.Position.from_card(RULES, "ones=3 fours=12 chance=22")
    expected = solver_for("yacht-dice").value(position)
    checked, digest = [], reader.spec.digest
    monkeypatch.setattr(table_module, "_READ_WHOLE", 0)
    monkeypatch.setattr(reader.spec, "digest", lambda *of: checked.append(of[1]) or digest(*of))
    assert ys.Solver(RULES, table=path).value(position) == expected
    assert 1 <= len(checked) <= 4 < len(unbroken) / 65536 / 3
