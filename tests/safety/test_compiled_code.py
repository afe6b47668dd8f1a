"""Cached code is used only if it is whole and current, and Numba's private parts are optional."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
CALLEE = """
from yahtzee_solver.engine.kernel.jit import routine
@routine
def grow(x):
    return x + {}
"""
CALLER = """
from yahtzee_solver.engine.kernel.jit import kernel
from callee import grow
from constants import FACTOR
@kernel
def answer(x):
    return FACTOR * grow(x)
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def python(program, *words, folder):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(folder / "code")}
    command = [sys.executable, "-B", "-c", program, *map(str, words)]
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)


@posix
def test_a_kernel_is_compiled_again_after_damage_or_any_edit(tmp_path):
    def run(before=""):
        program = f"{before}\nfrom caller import answer as a\nprint(a(1), len(a.stats.cache_hits))"
        result = python(program, folder=tmp_path)
        assert not result.stderr
        value, hits = map(int, result.stdout.split())
        return value, "loaded" if hits else "compiled"

    for name, text in {
        "callee": CALLEE.format(1),
        "caller": CALLER,
        "constants": "FACTOR = 1",
    }.items():
        (tmp_path / f"{name}.py").write_text(text)
    assert run() == (2, "compiled")
    (code,) = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:1000] + bytes(512) + code.read_bytes()[1512:])
    assert [run(), run()] == [(2, "compiled"), (2, "loaded")]

    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    assert [run(full_disk), run()] == [(3, "compiled"), (3, "compiled")]
    (tmp_path / "constants.py").write_text("FACTOR = 10")
    assert run() == (30, "compiled")


WITHOUT_PRIVATE_PARTS = """
import builtins
real = builtins.__import__
def hide(name, globals=None, locals=None, fromlist=(), level=0):
    is_private = name.startswith("numba.core") and fromlist != ("cgutils",)  # It is in the manual.
    if is_private and (globals or {}).get("__name__", "").startswith("yahtzee"):
        raise ImportError(name)
    return real(name, globals, locals, fromlist, level)
builtins.__import__ = hide
"""
"""Numba itself still needs those parts, so they are hidden from this package alone."""


def test_a_numba_without_its_private_parts_gives_the_same_table(tmp_path, solver_for):
    program = WITHOUT_PRIVATE_PARTS + "from yahtzee_solver.cli.main import main\nmain()"
    result = python(program, "solve", "--rules", SMALL, "-o", "plain.h5", folder=tmp_path)
    assert result.returncode == 0, result.stderr
    solver_for(SMALL).save(tmp_path / "usual.h5")
    assert (tmp_path / "plain.h5").read_bytes() == (tmp_path / "usual.h5").read_bytes()
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.slow
def test_a_numba_without_its_private_parts_gives_the_same_advice(tmp_path, solver_for):
    questions = f"""
import yahtzee_solver as ys
solver = ys.Solver({str(SMALL)!r})
print([solver.advise("11666") for _ in range(100)][-1].options)
"""
    result = python(WITHOUT_PRIVATE_PARTS + questions, folder=tmp_path)
    assert result.stdout.strip() == str(solver_for(SMALL).advise("11666").options), result.stderr


@posix
@pytest.mark.parametrize(
    "press",
    [
        "ctypes.CFUNCTYPE(None)(press)()",
        "type('Dying', (), {'__del__': lambda self: press()})()",
        "try: press()\n    except BaseException: raise ImportError",
        "os.kill(os.getpid(), signal.SIGINT)",
    ],
    ids=["callback", "finalizer", "import", "thread"],
)
def test_ctrl_c_while_compiling_ends_the_command(tmp_path, press):
    command = "advise" if "kill" in press else "solve"  # The first compiles on other threads.
    program = f"""
import ctypes, os, signal, time, numba.core.compiler
def press():
    signal.raise_signal(signal.SIGINT)
def compile_for_long(*arguments, **more):
    {press}
    time.sleep(60)
    os._exit(1)
numba.core.compiler.compile_extra = compile_for_long
os.environ["YAHTZEE_SOLVER_CACHE"] = "cache"
from yahtzee_solver.__main__ import main
main()
"""
    result = python(program, command, "--rules", SMALL, "--threads", 2, folder=tmp_path)
    assert (result.returncode, result.stderr.split()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in result.stderr
