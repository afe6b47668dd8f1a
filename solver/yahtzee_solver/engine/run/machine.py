"""The cores and the memory that this process may really use.

A container, a Slurm job or a systemd unit puts a process in a Linux control group, and a limit may
stand on that group or on any above it. The libraries that count cores read only the topmost.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")
_MEBIBYTE = 1 << 20


@cache
def cores() -> int:
    """How many threads can run at once."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [count or 1, _slurm_cores()]
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                quota, period = map(int, " ".join((group / f).read_text() for f in files).split())
                limits.append(quota / period if quota > 0 else math.inf)
    return math.ceil(min(limits))


def memory() -> float:
    """How many bytes there are."""
    limits = [
        _slurm("MEM_PER_NODE") * _MEBIBYTE,
        _slurm("MEM_PER_CPU") * _slurm_cores() * _MEBIBYTE,
    ]
    if sys.platform == "win32":
        from psutil import virtual_memory

        limits.append(virtual_memory().total)
    else:
        import resource

        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            limits.append(cap)
    for group in _groups("memory"):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):
                limits.append(int((group / name).read_text()))
    return min(limits)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group and of those above it, in versions 1 and 2."""
    with suppress(OSError, ValueError):
        for line in _OWN_GROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = PurePosixPath(name.lstrip("/"))
                yield from (_ALL_GROUPS / controllers / each for each in (own, *own.parents))


def _slurm_cores() -> float:
    return min(_slurm("CPUS_PER_TASK"), _slurm("CPUS_ON_NODE"))


def _slurm(name: str) -> float:
    """What a Slurm job was granted, which not every cluster enforces with control groups."""
    text = os.environ.get(f"SLURM_{name}", "")
    return int(text) if text.isdecimal() and int(text) else math.inf


def keep_freed_memory() -> None:
    """Spare a loop over arrays of a few megabytes from having their pages mapped again and again.

    glibc hands freed memory back to the system at once, unless it has seen a larger block freed.
    Elsewhere this does nothing, and the block is never touched.
    """
    bytes(30 * _MEBIBYTE)
