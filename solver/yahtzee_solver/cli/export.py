"""`yahtzee export`"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from yahtzee_solver.analysis import export
from yahtzee_solver.analysis.rows import Row, csv_text
from yahtzee_solver.cli import options, results
from yahtzee_solver.cli.advice_text import box_title
from yahtzee_solver.cli.figures_text import footer
from yahtzee_solver.cli.output import REPORTER, columns, say, say_json
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.writer import replacing
from yahtzee_solver.text import printable

_source_options = options.group(
    options.position_options, options.rules_options, options.table_option, options.threads_option
)
_row_options = options.group(
    _source_options,
    click.option(
        "-o", "--output", type=Path, metavar="FILE", help="Write CSV here, or JSON if it is .json."
    ),
    options.json_option,
    results.csv_option,
)


@click.group("export")
def command() -> None:
    """Tables and decisions for other programs.

    \b
      yahtzee export values -o values.csv
      yahtzee export array -o values.bin
      yahtzee export book
      yahtzee export positions --count 100000 --seed 1 -o training.csv
    """


@command.command("values", cls=options.Command)
@_row_options
def values_command(**flags: Any) -> None:
    """The value of every turn start, as CSV."""
    results.check_outputs(flags)
    solver = options.read_solver(flags)
    rows = export.state_values(solver, options.read_position(solver.rules, flags))
    _deliver(solver.rules, rows, flags)


@command.command("array", cls=options.Command)
@_source_options
@click.option("-o", "--output", type=Path, required=True, metavar="FILE.bin", help="Write here.")
@options.json_option
def array_command(**flags: Any) -> None:
    """The values as an array of doubles, with a JSON header."""
    options.check_output(flags, is_table=False)
    solver, path = options.read_solver(flags), flags["output"]
    header = export.export_array(solver, path, options.read_position(solver.rules, flags))
    if flags["as_json"]:
        say_json(header)
        return
    shape = " x ".join(map(str, header["shape"]))
    say(f"Wrote {shape} values of {solver.rules.label} to {printable(str(path))}.")
    say(f"Its header is {printable(str(path.with_suffix('.json')))}.")


@command.command("book", cls=options.Command)
@click.option("--roll", default=1, show_default=True, metavar="N", help="Which roll of the turn.")
@_row_options
def book_command(**flags: Any) -> None:
    """The best move for every roll of the dice."""
    results.check_outputs(flags)
    solver = options.read_solver(flags)
    position = options.read_position(solver.rules, flags)
    rows = export.opening_book(solver, position, roll=flags["roll"])
    if flags["as_json"] or flags["as_csv"] or flags["output"]:
        _deliver(solver.rules, rows, flags)
    else:
        say(_describe_book(position, rows))


@command.command("positions", cls=options.Command)
@click.option("--count", default=10_000, show_default=True, metavar="N", help="How many decisions.")
@options.seed_option
@click.option(
    "--strategy",
    type=click.Choice(export.SAMPLERS, case_sensitive=False),
    default="optimal",
    show_default=True,
    metavar="NAME",
    help="Play the games as optimal or random.",
)
@_row_options
def positions_command(**flags: Any) -> None:
    """Training data: decisions with the value of every move."""
    results.check_outputs(flags)
    solver = options.read_solver(flags)
    rows = export.sample_positions(
        solver,
        options.read_position(solver.rules, flags),
        count=flags["count"],
        seed=flags["seed"],
        strategy=flags["strategy"],
    )
    _deliver(solver.rules, _with_progress(rows, flags["count"]) if flags["output"] else rows, flags)


def _with_progress(rows: Iterable[Row], count: int) -> Iterator[Row]:
    with REPORTER.task("Sampling positions") as progress:
        for done, row in enumerate(rows):
            progress(done, count)
            yield row


def _deliver(rules: Rules, rows: Iterable[Row], flags: options.Flags) -> None:
    path: Path | None = flags["output"]
    options.check_output(flags, is_table=False)
    named_json = path is not None and path.suffix.lower() == ".json" and not flags["as_csv"]
    pieces = _json_text(rules, rows) if flags["as_json"] or named_json else csv_text(rows)
    if rules.note:
        REPORTER.note(rules.note)
    if path is None:
        for piece in pieces:
            click.echo(piece, nl=False)
        return
    with replacing(path) as file:
        file.writelines(piece.encode() for piece in pieces)
    REPORTER.note(f"Wrote {printable(str(path))}, for {rules.label}.")


def _json_text(rules: Rules, rows: Iterable[Row]) -> Iterator[str]:
    """One object, written a row at a time so that it need not fit in memory."""
    yield json.dumps(rules.to_json() | {"boxes": rules.box_ids, "rows": []}).removesuffix("]}")
    for number, row in enumerate(rows):
        cells = {key: value for key, value in row.items() if key != "rules"}
        yield "," * (number > 0) + "\n" + json.dumps(cells)
    yield "\n]}\n"


def _describe_book(position: Position, rows: list[Row]) -> str:
    lines = [("Dice", "Best move", "To come")]
    for row in rows:
        if row["action"] == "score":
            move = box_title(position.rules, row["move"])
        else:
            move = "Reroll all" if row["move"] == "none" else f"Keep {row['move']}"
        lines.append((row["dice"], move, f"{row['value']:.2f}"))
    closing = [f"This is an estimate: {rows[0]['estimate']}"] if "estimate" in rows[0] else []
    closing += [f"Roll {rows[0]['roll']} of {position.rules.rolls}.", *footer(position)]
    return "\n".join([columns(lines, "<<>"), "", *closing])
