"""A cache of the tests' own, and the fixtures that most tests share."""

import functools
import json
import os
import shlex
import signal

import pytest
from click.testing import CliRunner

import yahtzee_solver as ys
from yahtzee_solver.cli.main import cli

pytest.register_assert_rewrite("tests.support.agreement", "tests.support.shown_cards")

SLOW_TEST_SECONDS = 7200


def pytest_configure():
    """Let the programs that tests start hear Ctrl-C, even in a background job.

    A shell makes such a job ignore SIGINT. Its children would inherit that, but not a handler.
    """
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda number, frame: None)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(SLOW_TEST_SECONDS))


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for the whole run, shared by its worker processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAHTZEE_SOLVER_CACHE", str(folder))
        yield folder


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def solver_for(shared_cache):
    """`solver_for("golf", joker="free")`: one solver for each game."""

    @functools.cache
    def make(name="yahtzee", **changes):
        return ys.Solver(ys.load_rules(name, **changes))

    return make


class Command:
    """The command line, run in this process."""

    def __call__(self, line, input=None):
        if isinstance(line, str) and os.name == "nt":
            line = line.replace("\\", "/")  # `shlex` would take a path's backslashes for escapes.
        words = shlex.split(line) if isinstance(line, str) else list(map(str, line))
        return CliRunner().invoke(cli, words, input=input, catch_exceptions=False)

    def text(self, line, input=None):
        result = self(line, input)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, line):
        return json.loads(self.text(f"{line} --json"))

    def error(self, line, input=None):
        result = self(line, input)
        assert result.exit_code == 2, result.output
        return result.stderr


@pytest.fixture(scope="session")
def yahtzee(shared_cache):
    """`yahtzee.text("advise 11666")`, `yahtzee.json(...)` and `yahtzee.error(...)`."""
    return Command()
