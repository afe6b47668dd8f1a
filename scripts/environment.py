"""Make .venv hold the project, with the extras named as the argument, such as "test,lint".

This does nothing if it already does, and never deletes anything. The other scripts call it
themselves. Python 3.8 can run it, and it looks for a later one if it has to.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))"
HAS_NUMBA = (
    "import platform, sys\n"
    "is_intel_mac = (sys.platform, platform.machine()) == ('darwin', 'x86_64')\n"
    "sys.exit(is_intel_mac and sys.version_info >= (3, 14))"
)
NO_NUMBA = (
    "On an Intel Mac, yahtzee-solver needs Python 3.11 to 3.13, because Numba has no wheels for "
    "later ones there. Install Python 3.13, and install with that one."
)


def prepare(extras=""):
    # scripts/setup reads these stamps too.
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamps = [VENV / f"installed-{name or 'base'}" for name in (extras, "", *extras.split(","))]
    if PYTHON.exists() and stamps[0].exists() and stamps[0].read_bytes() == wanted:
        return
    if not (os.path.lexists(PYTHON) or (VENV / "pyvenv.cfg").exists()):
        do(recent_python(), "-m", "venv", "--without-pip", VENV)
    if not works(PYTHON, "-c", IS_RECENT):
        stop(f"{VENV} has no working Python of 3.11 or later. Move it away, and run this again.")
    if not works(PYTHON, "-c", HAS_NUMBA):
        stop(f"{NO_NUMBA} First move {VENV} away.")
    chosen = f"[{extras}]" if extras else ""
    say(f"Installing yahtzee-solver{chosen} into .venv, once. This takes a minute.")
    do(*installer(), "--quiet", "--editable", f"{ROOT}{chosen}")
    do(PYTHON, "-m", "compileall", "-q", ROOT / "solver")
    for stamp in stamps:
        stamp.write_bytes(wanted)


def recent_python():
    names = [os.environ.get("PYTHON"), sys.executable, *(f"python3.{n}" for n in range(11, 16))]
    reason = "This needs Python 3.11 or later. Install it, or set PYTHON to its path."
    for name in names:
        if name and works(name, "-c", IS_RECENT):
            if works(name, "-c", HAS_NUMBA):
                return name
            reason = NO_NUMBA
    return stop(reason)


def installer():
    """The command that installs into .venv, which has no pip if it is new or if uv made it."""
    if works(PYTHON, "-m", "pip", "--version") or works(PYTHON, "-m", "ensurepip"):
        return PYTHON, "-m", "pip", "install", "--disable-pip-version-check"
    if shutil.which("uv"):
        return "uv", "pip", "install", "--python", PYTHON
    return stop("This Python cannot install pip. On Debian or Ubuntu, install python3-venv.")


def works(*command):
    try:
        return not subprocess.run(command, input=b"", capture_output=True).returncode
    except OSError:
        return False


def do(*command):
    if status := subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(status)


def say(text):
    print(text, file=sys.stderr, flush=True)


def stop(reason):
    say(reason)
    sys.exit(2)


def hand_over(*arguments):
    """Run the Python of .venv in place of this one."""
    command = [str(PYTHON), *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which decides.
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    prepare(*sys.argv[1:2])
