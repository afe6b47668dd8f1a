"""Seeded trials that damage, fill and kill, each in a forked child of this process.

    python tests/safety/trials.py FOLDER kernels=1000 kills=200 disks=100 tables=500 checkpoints=200

It prints how the trials of each kind ended, as JSON. A trial that goes wrong ends the run.
"""

import json
import os
import random
import resource
import shutil
import signal
import sys
import traceback
from collections import Counter
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path

import numba
from click.testing import CliRunner

from yahtzee_solver.cli.main import cli
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward import timing
from yahtzee_solver.engine.kernel.code_cache import CodeCache
from yahtzee_solver.tables import build, checkpoint, format

GAME = """
[boxes]
fives = { pattern = "5s", score = "sum of used dice" }
sixes = { pattern = "6s", score = "sum of used dice" }
chance = { pattern = "anything", score = "sum of all dice" }
[bonuses]
upper = { boxes = "upper", reach = 33, points = 35 }
"""
WRITERS = {
    "solve -o out.h5": ["out.h5"],
    "solve -o long.h5": ["long.h5"],
    "solve --targets -o out.h5": ["out.h5"],
    "export values -o out.csv": ["out.csv"],
    "export array -o out.bin": ["out.bin", "out.json"],
    "export pack -o pack": [],
    "stats --plot out.svg": ["out.svg"],
    "play out.txt --overwrite": ["out.txt"],
    "advise 11666": [],
}
"""Commands and the files that they replace. `advise` fills the cache, and `long.h5` checkpoints."""
OLD = b'{"format": "yahtzee-solver array", "from": "an earlier run"}'
TURNS = "66666 sixes\n55555 fives\n"
WRITING_CODE = ("files.py", "writer.py", "checkpoint.py", "bound.py", "file.py")
COMPILES_EVERY = 100


def yahtzee(line):
    build.LONG_SOLVE = 0 if "long.h5" in line else 3
    words = [*line.split(), "--rules", "../game.toml", "--threads", "1"]
    return CliRunner().invoke(cli, words, input=TURNS, catch_exceptions=False)


def succeed(line):
    result = yahtzee(line)
    assert result.exit_code == 0, result.output
    return result


def in_child(work):
    """The JSON that `work` returns in a forked child, or None if that was killed outright."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, json.dumps(work()).encode())
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        text = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), f"The child ended with {status}."
    return json.loads(text) if status == 0 else None


def damaged(data, chance):
    """The bytes with a bit flipped, a block zeroed or scrambled, or the end cut off."""
    while True:
        place, size = chance.randrange(len(data)), chance.choice([16, 512, 4096])
        old = data[place : place + size]
        flipped = bytes([old[0] ^ 1 << chance.randrange(8)]) + old[1:]
        new = chance.choice([flipped, flipped, bytes(len(old)), chance.randbytes(len(old)), None])
        if new != old:
            return data[:place] if new is None else data[:place] + new + data[place + size :]


def start_afresh(old_files=()):
    for path in Path().iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name in old_files:
        Path(name).write_bytes(OLD)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def kernels(chance):
    """Damaged code must be refused, and the table must come out the same to the byte.

    Compiling takes seconds, so most trials put the sound file back where the compiler would run.
    """
    line, load, find = "solve --targets -o out.h5", CodeCache.load_overload, CodeCache._path

    def list_code():
        used = set()
        CodeCache._path = lambda *of: used.add(str(path := find(*of))) or path
        succeed(line)
        return sorted(used)

    used, own = map(Path, in_child(list_code)), Path("../code/yahtzee-solver").resolve()
    own.mkdir(parents=True)
    sound = {own / path.name: path.read_bytes() for path in used}
    right = Path("out.h5").read_bytes()

    def solve(path, compiles):
        refused = []

        def load_or_stand_in(*of):
            if (found := load(*of)) is None:
                refused.append(path)
                if not compiles:
                    path.write_bytes(sound[path])
                    return load(*of)
            return found

        os.environ["NUMBA_CACHE_DIR"] = numba.config.CACHE_DIR = str(own.parent)
        CodeCache.load_overload = load_or_stand_in
        succeed(line)
        return len(refused)

    for number in count(1):
        start_afresh()
        for path, data in sound.items():
            path.write_bytes(data)
        path, compiles = chance.choice(list(sound)), number % COMPILES_EVERY == 0
        path.write_bytes(damaged(sound[path], chance))
        assert in_child(partial(solve, path, compiles)) == 1, f"{path.name} was not refused."
        assert Path("out.h5").read_bytes() == right
        if compiles:
            assert in_child(partial(solve, path, compiles)) == 0, "The new code was not kept."
        yield "refused and compiled again" if compiles else "refused"


def run_until(line, last_step=None):
    """Count the calls that a command makes in the code that writes, and die on one of them."""
    steps = 0

    def step(frame, event, argument):
        nonlocal steps
        if event == "c_call" and Path(frame.f_code.co_filename).name in WRITING_CODE:
            if steps == last_step:
                os.kill(os.getpid(), signal.SIGKILL)
            steps += 1

    sys.setprofile(step)
    succeed(line)
    sys.setprofile(None)
    return steps


def mishaps(chance, befall):
    """After a mishap each file is whole, old or new, and the same command leaves just the new."""
    right, steps = {}, {}
    for line, names in WRITERS.items():
        start_afresh(names)
        succeed(line)
        right[line] = files()
        start_afresh(names)
        steps[line] = in_child(partial(run_until, line))
    while True:
        line = chance.choice(list(WRITERS))
        start_afresh(WRITERS[line])
        ending = befall(line, steps[line], max(map(len, right[line].values())))
        found = files()
        assert {*map(Path, WRITERS[line])} <= found.keys()
        for path in found.keys() & right[line].keys():
            is_game_so_far = path.suffix == ".txt" and found[path].endswith(b"\n")
            is_game_so_far &= right[line][path].startswith(found[path])
            assert found[path] in (OLD, right[line][path]) or is_game_so_far, (line, path)
        for draft in (drafts := found.keys() - right[line].keys()):
            os.utime(draft, (0, 0))  # An empty draft is spared for its first minute.
        succeed(line)
        assert files() == right[line], line
        yield ending + (", draft cleared" if drafts else "")


def kills(chance):
    def kill(line, steps, size):
        assert in_child(partial(run_until, line, chance.randrange(steps))) is None
        return "killed"

    return mishaps(chance, kill)


def disks(chance):
    def fill(line, most):
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
        result = yahtzee(line)
        assert "Cannot write" in result.output, result.output
        return {0: "answered with a note", 2: "refused"}[result.exit_code]

    return mishaps(
        chance, lambda line, _, size: in_child(partial(fill, line, chance.randrange(size)))
    )


def tables(chance):
    """A damaged table gives the same answer as a sound one, or is refused."""
    succeed("solve -o out.h5")
    sound, line = Path("out.h5").read_bytes(), "export values --table out.h5"
    right = succeed(line).stdout

    def read():
        result = yahtzee(line)
        assert result.stdout == right if result.exit_code == 0 else "out.h5" in result.stderr
        return {0: "harmless", 2: "refused"}[result.exit_code]

    while True:
        Path("out.h5").write_bytes(damaged(sound, chance))
        yield in_child(read)


def checkpoints(chance):
    """A damaged checkpoint costs only time."""
    line, publish = "solve -o long.h5", checkpoint.publish
    succeed(line)
    right = Path("long.h5").read_bytes()
    start_afresh()
    checkpoint.publish = lambda *_: sys.exit(1)
    yahtzee(line)
    checkpoint.publish = publish
    ((path, sound),) = files().items()
    while True:
        start_afresh()
        path.write_bytes(damaged(sound, chance))
        notes = succeed(line).stderr
        assert files() == {Path("long.h5"): right}
        yield "resumed" if "Resuming" in notes else "begun again"


def main(folder, *wanted):
    """`kernels` must come first, before this process has loaded any code."""
    Path(folder, "work").mkdir(parents=True)
    Path(folder, "game.toml").write_text(GAME)
    os.chdir(Path(folder, "work"))
    os.environ["YAHTZEE_SOLVER_CACHE"] = "cache"
    timing._SECONDS_A_LEVEL, format.CHUNK_BYTES = 0, 32  # Even this game then has many chunks.
    for name in ("filelock", "yahtzee_solver.cli.solve"):
        import_module(name)  # Each child would otherwise import it again.
    for name in compiled.__all__:
        getattr(compiled, name)
    kinds = {each.__name__: each for each in (kernels, kills, disks, tables, checkpoints)}
    endings = {}
    for kind, number in (each.split("=") for each in wanted):
        start_afresh()
        trials = kinds[kind](random.Random(kind))
        endings[kind] = Counter(next(trials) for _ in range(int(number)))
        print(kind, dict(endings[kind]), file=sys.stderr)
    print(json.dumps(endings))


if __name__ == "__main__":
    main(*sys.argv[1:])
