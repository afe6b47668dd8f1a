"""`yahtzee export`"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from yahtzee_solver.analysis import export
from yahtzee_solver.analysis.rows import Row, csv_text
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import box_title
from yahtzee_solver.cli.command import Command
from yahtzee_solver.cli.figures_text import footer
from yahtzee_solver.cli.output import REPORTER, columns, say, say_json
from yahtzee_solver.cli.results import Output, check_output
from yahtzee_solver.io.files import replacing
from yahtzee_solver.position import Position
from yahtzee_solver.questions.requests import GameRequest, PositionRequest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

_row_options = options.group(
    options.start_options,
    click.option(
        "-o",
        "--output",
        "path",
        type=Path,
        metavar="FILE",
        help="Write CSV here, or JSON to .json.",
    ),
    options.json_option,
    options.csv_option,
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


@command.command("values", cls=Command)
@_row_options
def values_command(
    game: GameRequest, start: PositionRequest, output: Output, path: Path | None
) -> None:
    """The value of every turn start, as CSV."""
    solver = game.solver()
    rows = export.state_values(solver, start.position(solver.rules))
    _deliver(solver.rules, rows, output, path)


@command.command("array", cls=Command)
@options.start_options
@click.option(
    "-o", "--output", "path", type=Path, required=True, metavar="FILE.bin", help="Write here."
)
@options.json_option
def array_command(game: GameRequest, start: PositionRequest, path: Path, as_json: bool) -> None:
    """The values as an array of doubles, with a JSON header."""
    check_output(path, is_table=False)
    solver = game.solver()
    header = export.export_array(solver, path, start.position(solver.rules))
    if as_json:
        say_json(header)
        return
    shape = " x ".join(map(str, header["shape"]))
    say(f"Wrote {shape} values of {solver.rules.label} to {printable(str(path))}.")
    say(f"Its header is {printable(str(path.with_suffix('.json')))}.")


@command.command("book", cls=Command)
@click.option("--roll", default=1, show_default=True, metavar="N", help="Which roll of the turn.")
@_row_options
def book_command(
    game: GameRequest, start: PositionRequest, output: Output, path: Path | None, roll: int
) -> None:
    """The best move for every roll of the dice."""
    solver = game.solver()
    position = start.position(solver.rules)
    rows = export.opening_book(solver, position, roll=roll)
    if output.as_json or output.as_csv or path:
        _deliver(solver.rules, rows, output, path)
    else:
        say(_describe_book(position, rows))


@command.command("positions", cls=Command)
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
def positions_command(
    game: GameRequest,
    start: PositionRequest,
    output: Output,
    path: Path | None,
    count: int,
    seed: int,
    strategy: str,
) -> None:
    """Training data: decisions with the value of every move."""
    solver = game.solver()
    position = start.position(solver.rules)
    rows = export.sample_positions(solver, position, count=count, seed=seed, strategy=strategy)
    _deliver(solver.rules, _with_progress(rows, count) if path else rows, output, path)


def _with_progress(rows: Iterable[Row], count: int) -> Iterator[Row]:
    with REPORTER.task("Sampling positions") as progress:
        for done, row in enumerate(rows):
            progress(done, count)
            yield row


def _deliver(rules: Rules, rows: Iterable[Row], output: Output, path: Path | None) -> None:
    check_output(path, is_table=False)
    named_json = path is not None and path.suffix.lower() == ".json" and not output.as_csv
    pieces = _json_text(rules, rows) if output.as_json or named_json else csv_text(rows)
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
