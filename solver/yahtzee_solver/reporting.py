"""How long work tells its caller what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Called now and then with the work done and the work in all."""


class Reporter:
    """Receives notes and progress, and drops them. Subclass it to show them."""

    def note(self, text: str) -> None:
        """Something that the user should know, such as that a table is being rebuilt."""

    @contextmanager
    def task(self, title: str) -> Iterator[Progress]:
        """A piece of long work. Yields the function that receives its progress."""
        yield lambda done, total: None


SILENT = Reporter()
