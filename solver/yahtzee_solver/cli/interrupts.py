"""Ctrl-C ends a command at once with the status 130, wherever it lands.

Python raises `KeyboardInterrupt` in whatever code is running. An import may turn that into another
error, and a finalizer or a callback from the compiler can only drop it.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

STATUS = 130


@contextmanager
def ending_on_ctrl_c() -> Iterator[None]:
    """For the whole of a process, whose handlers it replaces."""
    was_pressed = False
    report = sys.unraisablehook

    def on_signal(number: int, frame: object) -> None:
        nonlocal was_pressed
        was_pressed = True
        raise KeyboardInterrupt

    def on_dropped(dropped: Any) -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            _leave("\nInterrupted.\n")
        report(dropped)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # `nohup` may ignore it.
        signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_dropped
    try:
        yield
    except BaseException as error:
        if was_pressed:
            _leave("" if isinstance(error, SystemExit) else "\nInterrupted.\n")
        raise


def _leave(last_words: str) -> NoReturn:
    """Exit without waiting for threads that are still compiling. Files are whole or unchanged."""
    try:
        with suppress(OSError):
            sys.stderr.write(last_words)
            sys.stderr.flush()
            sys.stdout.flush()
    finally:
        os._exit(STATUS)
