"""Where a result goes: text for people, JSON or CSV for programs, and a plot."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import h5py

from yahtzee_solver.cli.output import say, say_json
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.questions.requests import TABLE_ENDINGS
from yahtzee_solver.text import printable


@dataclass(frozen=True)
class Output:
    """The flags that choose a result's form and file. Those that conflict are refused at once."""

    as_json: bool = False
    as_csv: bool = False
    part: str | None = None
    plot: str | None = None
    path: Path | None = None

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise YahtzeeError("--json and --csv both choose the output. Keep one.")
        if self.part and not self.as_csv:
            raise YahtzeeError("--part chooses a table for --csv. Add that, or leave out --part.")
        if self.plot is not None:
            from yahtzee_solver.analysis.plots import check_plot

            check_plot(self.plot)

    def say(
        self,
        json: Callable[[], Mapping[str, Any]],
        text: Callable[[], str],
        draw: Callable[[str], object] | None = None,
        **tables: Callable[[], Iterable[Any]],
    ) -> None:
        """Give the forms that are asked for. The first of `tables` is the usual one for CSV."""
        if draw and self.plot is not None:
            draw(self.plot)
        if self.as_json:
            say_json(json())
        elif self.as_csv:
            from yahtzee_solver.analysis.rows import csv_text

            for piece in csv_text(tables[self.part or next(iter(tables))]()):
                click.echo(piece, nl=False)
        else:
            say(text())

    def check_path(self, *, is_table: bool) -> None:
        """Refuse a path that would put a table in place of another kind of file, or the reverse."""
        if (path := self.path) is None or not path.is_file() or not path.stat().st_size:
            return
        holds_table = h5py.is_hdf5(path) or (is_table and path.suffix.lower() in TABLE_ENDINGS)
        if holds_table != is_table:
            kind = "a table" if holds_table else "not a table"
            raise YahtzeeError(
                f"{printable(str(path))} is {kind}, and -o would replace it. "
                "Choose another name, or remove the file first."
            )
