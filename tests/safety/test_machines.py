"""Other machines, imitated: containers, Slurm, NFS, Windows, and environments that uv made."""

import errno
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from types import SimpleNamespace

import h5py
import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

import yahtzee_solver as ys
from yahtzee_solver import commands, files
from yahtzee_solver.cli.main import cli
from yahtzee_solver.engine.run import machine
from yahtzee_solver.tables import table as table_module
from yahtzee_solver.tables.cache import cache_path

ROOT = Path(__file__).parents[2]
SMALL = ROOT / "data/rules/upper-section.toml"
WINDOWS = SimpleNamespace(platform="win32", executable=r"C:\Program Files\Python\python.exe")
MB = 1 << 20
linux = pytest.mark.skipif(sys.platform != "linux", reason="imitates another system on Linux")


@pytest.fixture
def limit(tmp_path, monkeypatch):
    """Put this process on a machine of 64 cores, in some control groups."""

    def put(own_groups, texts):
        (tmp_path / "own").write_text(own_groups)
        for name, text in texts.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_ALL_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "cores", machine.cores.__wrapped__)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(64), raising=False)
    for name in [name for name in os.environ if name.startswith("SLURM_")]:
        monkeypatch.delenv(name)
    return put


GROUPS = {
    "container": ("0::/", {"cpu.max": "250000 100000", "memory.max": 90 * MB}),
    "systemd": (
        "0::/user.slice/job.scope",
        {"user.slice/cpu.max": "300000 100000", "user.slice/job.scope/cpu.max": "max 100000"}
        | {"user.slice/memory.max": "max", "user.slice/job.scope/memory.high": 90 * MB},
    ),
    "version 1": (
        "5:memory:/slurm/job/step\n3:cpu,cpuacct:/docker/hidden\n1:name=systemd:/\n0::/",
        {"cpu,cpuacct/cpu.cfs_quota_us": 300000, "cpu,cpuacct/cpu.cfs_period_us": 100000}
        | {"memory/slurm/job/memory.limit_in_bytes": 90 * MB}
        | {"memory/slurm/job/step/memory.limit_in_bytes": 2**63 - 4096},
    ),
}


@pytest.mark.parametrize("name", GROUPS)
def test_the_limits_of_control_groups_count(yahtzee, limit, name):
    limit(*GROUPS[name])
    assert (machine.cores(), machine.memory()) == (3, 90 * MB)
    assert "there are 94.4 MB" in yahtzee.error("solve --rules maxi-yatzy")


def test_a_group_without_a_quota_has_every_core(limit):
    limit("1:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000})
    assert machine.cores() == 64


def test_what_slurm_grants_counts(limit, monkeypatch):
    for name, value in {"CPUS_PER_TASK": "3", "MEM_PER_CPU": "30", "MEM_PER_NODE": "0"}.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    assert (machine.cores(), machine.memory()) == (3, 90 * MB)


def test_windows_has_a_limit_on_memory(limit, monkeypatch):
    monkeypatch.setattr(machine, "sys", WINDOWS)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=90 * MB))
    assert machine.memory() == 90 * MB


@linux
def test_a_running_solve_keeps_its_checkpoint_on_nfs(yahtzee, empty_cache, monkeypatch):
    import fcntl

    def lock_as_nfs(descriptor, how, flock=fcntl.flock):
        if how & fcntl.LOCK_EX and fcntl.fcntl(descriptor, fcntl.F_GETFL) & 3 == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")
        flock(descriptor, how)

    monkeypatch.setattr(fcntl, "flock", lock_as_nfs)
    empty_cache.mkdir()
    checkpoint = Path(f"{cache_path(ys.load_rules())}.0123abcd.unfinished")
    with checkpoint.open("wb") as file:
        assert files.try_lock(file)
        assert "is being solved" in yahtzee.error("tables remove --all")
    assert checkpoint.exists()


@linux
@pytest.mark.parametrize(("harm", "read_whole"), [("values", 0), ("values", MB), ("version", MB)])
def test_windows_can_replace_a_damaged_table(yahtzee, empty_cache, monkeypatch, harm, read_whole):
    def replace_if_closed(source, target, replace=Path.replace):
        open_files = {os.path.realpath(each) for each in Path("/proc/self/fd").iterdir()}
        if {str(source), str(target)} & open_files:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_if_closed)
    monkeypatch.setattr(files, "sys", WINDOWS)
    yahtzee.text(["solve", "--rules", SMALL])
    with h5py.File(cache_path(ys.load_rules(SMALL)), "r+") as file:
        if harm == "values":
            file["values"][-50:] = 0
        else:
            file.attrs["version"] = 99
    monkeypatch.setattr(table_module, "_READ_WHOLE", read_whole)
    notes = yahtzee(["advise", "--rules", SMALL]).stderr
    assert ("rebuilt" in notes, "not kept" in notes) == (True, False)
    yahtzee.text("tables verify")


def test_a_table_may_be_open_in_h5py_before_or_after(tmp_path, solver_for, monkeypatch):
    monkeypatch.setattr(table_module, "_READ_WHOLE", 0)
    solver_for(SMALL).save(path := tmp_path / "t.h5")
    for settings in ({}, {"locking": False}):
        with h5py.File(path, **settings) as file:
            assert ys.Solver(SMALL, table=path).table.load()[-1] == file["values"][-1]
    solver = ys.Solver(SMALL, table=path)
    with h5py.File(path) as file:
        assert solver.value() == pytest.approx(file["values"][-1], abs=1e-9)
        assert file.attrs.get_id("rules").get_type().get_cset() == h5py.h5t.CSET_UTF8


def test_commands_are_quoted_for_windows(monkeypatch):
    monkeypatch.setattr(commands, "sys", WINDOWS)
    fields = {"rules": r"C:\games\ours.toml", "card": "ones=3 twos=6", "carry": [1, 2]}
    pasted = r'yahtzee advise --rules C:\games\ours.toml --card "ones=3 twos=6" --carry "1,2"'
    assert commands.spell_command("advise", fields) == pasted


def test_the_hint_for_an_extra_works_without_pip(monkeypatch):
    monkeypatch.setattr(commands, "sys", WINDOWS)
    monkeypatch.setitem(sys.modules, "pip", None)
    assert commands.spell_install("x") == f'uv pip install --python "{WINDOWS.executable}" x'


@pytest.mark.parametrize("line", ["export values", "stats --csv"])
def test_redirected_csv_is_utf8_in_any_locale(tmp_path, line):
    rules = shutil.copy(SMALL, tmp_path / "Würfel骰.toml")
    result = CliRunner(charset="cp1252").invoke(cli, [*line.split(), "--rules", str(rules)])
    assert "Würfel骰".encode() in result.stdout_bytes


@pytest.mark.parametrize(("processor", "allowed"), [("x86_64", False), ("arm64", True)])
def test_intel_macs_get_a_numba_that_has_wheels(processor, allowed):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    mac = {"sys_platform": "darwin", "platform_machine": processor}
    numbas = [each for each in map(Requirement, listed) if each.name == "numba"]
    bounds = [each.specifier for each in numbas if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in each for each in bounds)
    assert all("0.63.0" in each for each in bounds) == allowed


@pytest.mark.parametrize(
    ("processor", "version", "is_refused"),
    [("x86_64", (3, 14), True), ("x86_64", (3, 13), False), ("arm64", (3, 14), False)],
)
def test_an_intel_mac_is_told_which_python_it_needs(processor, version, is_refused, capsys):
    script = runpy.run_path(str(ROOT / "scripts/environment.py"))["recent_python"].__globals__
    mac = (
        f"import platform, sys; platform.machine = lambda: {processor!r}; "
        f"sys.platform = 'darwin'; sys.version_info = {version}\n"
    )
    works = script["works"]
    script["works"] = lambda python, flag, code: works(sys.executable, flag, mac + code)
    if is_refused:
        with pytest.raises(SystemExit):
            script["recent_python"]()
        assert "needs Python 3.11 to 3.13" in capsys.readouterr().err
    else:
        assert script["recent_python"]()


@pytest.mark.parametrize("works", [True, False])
def test_the_scripts_delete_nothing_in_a_venv_without_pip(tmp_path, monkeypatch, works):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").write_text("")
    (tmp_path / "solver").mkdir()
    venv.create(folder := tmp_path / ".venv", symlinks=os.name == "posix")
    (site,) = folder.rglob("site-packages")
    # These stand in for the real ones, so that nothing is fetched.
    (tmp_path / "ensurepip.py").write_text(f"open({str(site / 'pip.py')!r}, 'w').close()")
    (site / "yahtzee_solver.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    if not works:
        (folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")).unlink()
    before = set(folder.rglob("*"))
    command = [sys.executable, "scripts/run.py", "advise", "1 1"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    expected = (3, "['advise', '1 1']\n") if works else (2, "")
    assert (result.returncode, result.stdout) == expected, result.stderr
    assert before <= set(folder.rglob("*"))
