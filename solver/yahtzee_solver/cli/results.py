"""Where a result goes: text for people, JSON or CSV for programs, and a plot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import click
import h5py

from yahtzee_solver.cli.output import say, say_json
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.questions.requests import TABLE_ENDINGS
from yahtzee_solver.text import printable


class Plottable(Protocol):
    def plot(self, path: str) -> object: ...


@dataclass(frozen=True)
class Output:
    """The flags that choose the form of a result. Those that cannot be met are refused at once."""

    as_json: bool = False
    as_csv: bool = False
    part: str | None = None
    plot: str | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise YahtzeeError("--json and --csv both choose the output. Keep one.")
        if self.part and not self.as_csv:
            raise YahtzeeError("--part chooses a table for --csv. Add that, or leave out --part.")
        if self.plot is not None:
            from yahtzee_solver.analysis.plots import check_plot

            check_plot(self.plot)

    def draw(self, result: Plottable) -> None:
        if self.plot is not None:
            result.plot(self.plot)

    def say(
        self,
        json: Callable[[], Mapping[str, Any]],
        text: Callable[[], str],
        **tables: Callable[[], Iterable[Any]],
    ) -> None:
        """Print the form that is asked for. The first of `tables` is the usual one for CSV."""
        if self.as_json:
            say_json(json())
        elif self.as_csv:
            from yahtzee_solver.analysis.rows import csv_text

            for piece in csv_text(tables[self.part or next(iter(tables))]()):
                click.echo(piece, nl=False)
        else:
            say(text())


def check_output(path: Path | None, *, is_table: bool) -> None:
    """Refuse an `-o` that puts a table in place of another kind of file, or the other way round."""
    if path is None or not path.is_file() or not path.stat().st_size:
        return
    holds_table = h5py.is_hdf5(path) or (is_table and path.suffix.lower() in TABLE_ENDINGS)
    if holds_table != is_table:
        kind = "a table" if holds_table else "not a table"
        raise YahtzeeError(
            f"{printable(str(path))} is {kind}, and -o would replace it. "
            "Choose another name, or remove the file first."
        )
