"""A real scheduler and worker processes, all on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine.backward import timing as sample
from yahtzee_solver.engine.run import dask as cluster_module
from yahtzee_solver.engine.run.executor import open_executor
from yahtzee_solver.tables import build
from yahtzee_solver.tables.problem import mean_problem

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
PROBLEM = mean_problem(ys.Position.start(ys.load_rules("yacht-dice")))


class Processes:
    """`dask scheduler`, and any number of `dask worker`."""

    def __init__(self, folder):
        self.folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        self.address = wait_for(lambda: json.loads(file.read_text())["address"])

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        return subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)

    def staff(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            self.workers.append(self.start("worker", self.address, "--nthreads", "1", "--no-nanny"))
        with distributed.Client(self.address, set_as_default=False) as client:
            wait_for(lambda: len(client.nthreads()) == count)

    def stop(self):
        for process in [*self.workers, self.scheduler]:
            kill(process)


def kill(process):
    process.kill()
    process.wait()


def wait_for(answer):
    for _ in range(1200):
        try:
            if found := answer():
                return found
        except (OSError, ValueError):
            pass
        time.sleep(0.1)
    pytest.fail("The cluster did not start.")


class Killer(ys.Reporter):
    """Kills some processes a third of the way through a solve, or harms them otherwise."""

    def __init__(self, processes, harm=kill):
        self.processes, self.harm, self.notes = list(processes), harm, []

    def note(self, text):
        self.notes.append(text)

    @contextmanager
    def task(self, title):
        def progress(done, total):
            while title.startswith("Solving") and 3 * done > total and self.processes:
                self.harm(self.processes.pop())

        yield progress


@pytest.fixture(scope="module")
def processes(tmp_path_factory):
    started = Processes(tmp_path_factory.mktemp("dask"))
    yield started
    started.stop()


@pytest.fixture
def cluster(processes, local):
    processes.staff(2)
    return processes


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    """The bytes of the table solved on this machine, which also compiles for the workers."""
    path = tmp_path_factory.mktemp("local") / "t.h5"
    return build.solve_to_file(PROBLEM, path).table.path.read_bytes()


def test_a_cluster_gives_the_identical_table(yahtzee, cluster, local, tmp_path):
    flags = f"--rules yacht-dice --scheduler {cluster.address}"
    yahtzee.text([*f"solve {flags} -o".split(), tmp_path / "t.h5"])
    assert (tmp_path / "t.h5").read_bytes() == local
    assert yahtzee.json(f"solve {flags} --dry-run")["forecast"]["cores"] == 2


def test_a_cluster_gives_the_identical_targets(yahtzee, cluster, tmp_path):
    line = ["solve", "--rules", SMALL, "--targets", "-o"]
    yahtzee.text([*line, tmp_path / "here.h5"])
    yahtzee.text([*line, tmp_path / "there.h5", "--scheduler", cluster.address])
    assert (tmp_path / "there.h5").read_bytes() == (tmp_path / "here.h5").read_bytes()


def test_a_cluster_gives_the_identical_sweep(yahtzee, cluster):
    command = "compare --sweep upper_bonus=0:50:25 --open fives,chance --upper 50 --yahtzee 0"
    here = yahtzee.json(command)
    assert len({variant["mean"] for variant in here["variants"]}) == 3
    assert yahtzee.json(f"{command} --scheduler {cluster.address}") == here


def test_a_task_that_fails_is_one_message(cluster, monkeypatch):
    def run(tasks):
        with open_executor(None, cluster.address) as executor:
            return list(executor.run(int, tasks))

    assert run(["2", "1"]) == [2, 1]
    with pytest.raises(ys.YahtzeeError, match=r"could not run a task \(ValueError"):
        run(["1", "one"])
    monkeypatch.setattr(cluster_module, "SOURCES", "another commit's")
    with pytest.raises(ys.YahtzeeError, match="has other sources"):
        run(["1"])


def test_any_edit_changes_the_digest_of_the_sources(tmp_path, monkeypatch):
    copy = shutil.copytree(
        Path(ys.__file__).parent, tmp_path / "copy", ignore=lambda *_: ["__pycache__"]
    )
    monkeypatch.setattr(cluster_module, "__file__", str(copy / "engine/run/dask.py"))
    scoring = copy / "rules/scoring.py"
    scoring.write_text(scoring.read_text("utf-8"), "utf-8", newline="\r\n")
    assert cluster_module._digest_sources() == cluster_module.SOURCES
    scoring.write_bytes(scoring.read_bytes() + b"EDITED = True")
    assert cluster_module._digest_sources() != cluster_module.SOURCES


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
@pytest.mark.parametrize(
    ("who", "reason"), [("scheduler", "stopped answering"), ("worker", "has been silent")]
)
def test_a_frozen_process_ends_the_wait(cluster, tmp_path, monkeypatch, who, reason):
    for name, seconds in {"SILENT": 3, "NOTE": 1, "CONNECT": 2}.items():
        monkeypatch.setattr(cluster_module, f"{name}_SECONDS", seconds)
    frozen = cluster.scheduler if who == "scheduler" else cluster.workers[0]
    freezer = Killer([frozen], lambda process: process.send_signal(signal.SIGSTOP))
    try:
        with pytest.raises(ys.YahtzeeError, match=reason):
            build.solve_to_file(PROBLEM, tmp_path / "t.h5", None, freezer, cluster.address)
    finally:
        frozen.send_signal(signal.SIGCONT)
    assert freezer.notes[-1].startswith("Waiting for the")


def test_a_task_that_never_ends_ends_the_wait(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "TASK_SECONDS", 0)
    with (
        open_executor(None, cluster.address) as executor,
        pytest.raises(ys.YahtzeeError, match="has not finished a task"),
    ):
        list(executor.run(time.sleep, [2]))


def test_a_mistake_in_tls_is_given_in_the_words_of_dask(yahtzee, processes):
    message = yahtzee.error(f"solve --scheduler {processes.address.replace('tcp', 'tls')}")
    assert "Dask cannot connect" in message
    assert "ssl_context" in message


def test_a_solve_survives_a_killed_worker(cluster, local, tmp_path):
    killer = Killer(cluster.workers[:1])
    build.solve_to_file(PROBLEM, tmp_path / "t.h5", reporter=killer, scheduler=cluster.address)
    assert cluster.workers[0].poll() is not None
    assert (tmp_path / "t.h5").read_bytes() == local


def test_a_solve_that_loses_its_cluster_resumes_here(processes, local, tmp_path, monkeypatch):
    """First all the workers go, and then the scheduler, so no later test can use them."""
    monkeypatch.setattr(build, "LONG_SOLVE", 0)
    monkeypatch.setattr(sample, "_SECONDS_A_LEVEL", 0)
    monkeypatch.setattr(cluster_module, "WORKERLESS_SECONDS", 0)
    path, address = tmp_path / "t.h5", processes.address
    processes.staff(max(1, sum(worker.poll() is None for worker in processes.workers)))
    with open_executor(None, address) as executor:
        with pytest.raises(ys.YahtzeeError, match="has no workers"):
            build.solve_to_file(
                PROBLEM, path, reporter=Killer(processes.workers), scheduler=address
            )
        kill(processes.scheduler)
        with pytest.raises(ys.YahtzeeError, match="stopped answering"):
            list(executor.run(int, ["1"]))
    assert build.solve_to_file(PROBLEM, path).resumed > 0
    assert path.read_bytes() == local


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler_is_a_clear_error(yahtzee, monkeypatch, empty_cache, listens):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        message = yahtzee.error(f"solve --scheduler {address}")
    assert message.startswith(f"Error: No Dask scheduler answers at '{address}'")
    assert not empty_cache.exists()


def test_flags_and_installs_that_cannot_use_a_scheduler(yahtzee, monkeypatch):
    assert "No Dask scheduler" in yahtzee.error("solve --scheduler ''")
    assert "--nthreads" in yahtzee.error("solve --scheduler '' --threads 2")
    assert "Only a --sweep" in yahtzee.error("compare free none --scheduler ''")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "-m pip install distributed" in yahtzee.error("solve --scheduler ''")


def test_nothing_listens_or_connects_by_default(yahtzee, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "LONG_SOLVE", 0)
    monkeypatch.setattr(socket, "socket", None)
    assert "191.77" in yahtzee.text(["solve", "--rules", "yacht-dice", "-o", tmp_path / "t.h5"])
