"""Results as readable tables, for a Python prompt and for a notebook."""

from collections.abc import Mapping, Sequence
from typing import Any

from yahtzee_solver.text import columns, printable

_MOST_ROWS = 30


class Tabular:
    """A result that shows itself as tables. A dataclass must say `repr=False`."""

    def tables(self) -> Mapping[str, Sequence[Mapping[str, Any]]]:
        """The rows of each table, by its title."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(
            printable(title) + (f"\n{columns(rows, '<' + '>' * len(rows[0][1:]))}" if rows else "")
            for title, rows in self._cells().items()
        )

    def _repr_html_(self) -> str:
        from html import escape

        def row(cells: list[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        return "".join(
            f"<p><b>{escape(title)}</b></p><table>"
            + "".join(row(cells, "td" if number else "th") for number, cells in enumerate(rows))
            + "</table>"
            for title, rows in self._cells().items()
        )

    def _cells(self) -> dict[str, list[list[str]]]:
        tables = {}
        for title, rows in self.tables().items():
            keys = list(dict.fromkeys(key for row in rows[:_MOST_ROWS] for key in row))
            cells = [[_cell(row.get(key)) for key in keys] for row in rows[:_MOST_ROWS]]
            more = f" (the first {_MOST_ROWS} rows of {len(rows):,})" * (len(rows) > _MOST_ROWS)
            tables[title + more] = [list(map(_cell, keys)), *cells] if rows else []
        return tables


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 5e-5 else f"{value:.4f}"
    return "-" if value is None else printable(str(value))
