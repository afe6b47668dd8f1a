"""What is said before a long solve, and what is refused."""

import shutil
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine.backward import timing as sample
from yahtzee_solver.engine.backward.induction import solve_levels
from yahtzee_solver.engine.backward.mean import MeanRecurrence
from yahtzee_solver.engine.run import machine
from yahtzee_solver.engine.run.executor import open_executor
from yahtzee_solver.tables.build import warm_up
from yahtzee_solver.tables.problem import mean_problem


@pytest.mark.parametrize("name", ["maxi-yatzy", "painted-golf"])
def test_advice_names_the_long_solve_and_does_not_start_it(empty_cache, name):
    with pytest.raises(ys.TooLargeError) as refusal:
        ys.Solver(name, threads=1).value()
    message = str(refusal.value)
    assert f"yahtzee solve --rules {name}" in message
    assert all(word in message for word in ("states", "roughly", "of memory", "of disk"))
    assert not empty_cache.exists()


def test_threads_beyond_the_cores_do_not_shorten_the_forecast():
    problem = mean_problem(ys.Position.start(ys.load_rules("maxi-yatzy")))
    assert problem.forecast(threads=1024) == problem.forecast(threads=None)


def test_the_forecast_of_disk_is_the_size_of_the_table(yahtzee, tmp_path):
    forecast = yahtzee.json("solve --rules yacht-dice --dry-run")["forecast"]
    yahtzee.text(["solve", "--rules", "yacht-dice", "-o", tmp_path / "t.h5"])
    assert forecast["disk"] == pytest.approx((tmp_path / "t.h5").stat().st_size, rel=0.05)


def test_a_dry_run_scales_up_what_it_measures(yahtzee, empty_cache, monkeypatch):
    """On a clock that takes a millisecond for each row of states, whichever cards are sampled."""
    clock = SimpleNamespace(seconds=0.0)

    def tick(recurrence, level, cards, later, out):
        clock.seconds += 0.001 * (-(-recurrence.space.sizes[cards] // sample.LANES)).sum()

    monkeypatch.setattr(MeanRecurrence, "solve_cards", tick)
    monkeypatch.setattr(sample, "time", SimpleNamespace(perf_counter=lambda: clock.seconds))
    forecast = yahtzee.json("solve --rules painted --dry-run --threads 1")["forecast"]
    assert [level["open"] for level in forecast["levels"]] == list(range(21))
    assert sum(level["states"] for level in forecast["levels"]) == forecast["states"]
    assert forecast["seconds"] == pytest.approx(0.001 * forecast["states"] / sample.LANES, rel=0.03)
    assert clock.seconds < forecast["seconds"] / 1000
    assert not empty_cache.exists()


def test_memory_holds_two_levels():
    problem = mean_problem(ys.Position.start(ys.load_rules("yatzy", rolls=1)))
    warm_up(problem)
    recurrence = MeanRecurrence(problem.root)
    space = recurrence.space
    largest = max(8 * len(space.states(level)) for level in range(space.levels))
    tracemalloc.start()
    try:
        with open_executor(1) as executor:
            pieces = solve_levels(recurrence, executor, lambda done, total: None)
            assert sum(len(piece.solved) for piece in pieces) == space.count
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert largest < peak < 2.6 * largest < 8 * space.count


def test_too_little_memory_is_refused_with_the_size(yahtzee, monkeypatch):
    monkeypatch.setattr(machine, "memory", lambda: 1e9)
    message = yahtzee.error("solve --rules painted")
    assert "724,999,680 states" in message
    assert "there are 1 GB" in message


def test_too_little_disk_is_refused_with_the_size(yahtzee, monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**8))
    message = yahtzee.error(["solve", "--rules", "maxi-yatzy", "-o", tmp_path / "t.h5"])
    assert "needs 305 MB and the disk has 100 MB free" in message
    assert not list(tmp_path.iterdir())


def test_too_much_time_is_refused_with_the_size(yahtzee, monkeypatch):
    monkeypatch.setattr(machine, "memory", lambda: 1e15)
    changes = "--set rolls=10 --set colour_threshold=50 --set bonuses.low.reach=100"
    changes += " --set bonuses.low.points=5 --set bonuses.low.boxes=lower"
    assert "the limit is 7 days" in yahtzee.error(f"solve --rules painted --threads 1 {changes}")


def test_a_refusal_loads_neither_the_compiler_nor_dask():
    program = """
import sys
from yahtzee_solver.cli.main import main
try:
    main()
finally:
    print({"numba", "distributed"} & set(sys.modules))
"""
    command = [sys.executable, "-c", program, "solve", "--rules", "triple"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "set()\n")
    assert "too large" in result.stderr
