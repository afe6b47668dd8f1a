"""Where a result goes: text for people, JSON or CSV for programs, and a plot."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yahtzee_solver.cli.output import say, say_data, say_json
from yahtzee_solver.errors import YahtzeeError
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

            say_data(csv_text(tables[self.part or next(iter(tables))]()))
        else:
            say(text())

    def check_path(self, *, is_table: bool) -> None:
        """Refuse a path that would put the result in place of a file that is not an earlier one."""
        if (path := self.path) is None or not os.path.isfile(path):  # noqa: PTH113
            return
        from yahtzee_solver.questions.overwrite import reason_to_keep

        if reason := reason_to_keep(path, for_table=is_table):
            raise YahtzeeError(
                f"{printable(str(path))} {reason}, and -o would replace it. "
                "Choose another name, or remove the file first."
            )
