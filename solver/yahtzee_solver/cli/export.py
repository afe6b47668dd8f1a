"""`yahtzee export`"""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from yahtzee_solver.advice.wording import box_title
from yahtzee_solver.analysis import export
from yahtzee_solver.analysis.rows import ResultRow, csv_text
from yahtzee_solver.analysis.training import Sample, sample_blocks, samples_as_csv
from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag, group
from yahtzee_solver.cli.figures_text import footer
from yahtzee_solver.cli.output import REPORTER, columns, lines, say, say_data
from yahtzee_solver.cli.results import Output
from yahtzee_solver.files import replacing
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.objectives.catalogue import STRATEGIES
from yahtzee_solver.objectives.simple.page import StrategyPage
from yahtzee_solver.objectives.simple.printed import page_html
from yahtzee_solver.position import Position
from yahtzee_solver.questions.requests import GameRequest, StartRequest
from yahtzee_solver.questions.site import SiteRequest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_size
from yahtzee_solver.web.files import write_files
from yahtzee_solver.web.pack import export_pack

_row_options = group(
    options.start_options,
    flag("-o --output FILE", "Write CSV here, or JSON to .json.", Path, name="path"),
    options.json_option,
    options.csv_option,
)
_folder_option = flag("-o --output DIR", "Write here.", Path, name="folder", required=True)


@click.group("export")
def command() -> None:
    """Tables and decisions for other programs.

    \b
      yahtzee export values -o values.csv
      yahtzee export array -o values.bin
      yahtzee export book
      yahtzee export positions --count 100000 --seed 1 -o training.csv
      yahtzee export simple -o one-page.html
      yahtzee export pack -o pack
      yahtzee export site -o site
    """


@command.command("values", cls=Command)
@_row_options
def values_command(start: StartRequest, output: Output) -> None:
    """The value of every turn start, as CSV."""
    solver, position = start.solver_and_position()
    _deliver(solver.rules, export.state_values(solver, position), output)


@command.command("array", cls=Command)
@options.start_options
@flag("-o --output FILE.bin", "Write here.", Path, name="path", required=True)
@options.json_option
def array_command(start: StartRequest, output: Output, path: Path) -> None:
    """The values as an array of doubles, with a JSON header."""
    output.check_path(is_table=False)
    solver, position = start.solver_and_position()
    header = export.export_array(solver, path, position)
    shape = " x ".join(map(str, header["shape"]))
    wrote = f"Wrote {shape} values of {solver.rules.label} to {printable(str(path))}."
    beside = f"Its header is {printable(str(path.with_suffix('.json')))}."
    output.say(lambda: header, lambda: lines(wrote, beside))


@command.command("book", cls=Command)
@flag("--roll N", "Which roll of the turn.", default=1)
@_row_options
def book_command(start: StartRequest, output: Output, roll: int) -> None:
    """The best move for every roll of the dice."""
    solver, position = start.solver_and_position()
    rows = export.opening_book(solver, position, roll=roll)
    if output.as_json or output.as_csv or output.path:
        _deliver(solver.rules, rows, output)
    else:
        say(_describe_book(position, rows))


@command.command("positions", cls=Command)
@flag("--count N", "How many decisions.", default=10_000)
@options.seed_option
@options.strategy_option(STRATEGIES)
@flag("--explore SHARE", "Make this share of the moves at random.", default=0.0)
@_row_options
def positions_command(
    start: StartRequest, output: Output, count: int, seed: int, strategy: str, explore: float
) -> None:
    """Training data: decisions with the value of every move."""
    solver, position = start.solver_and_position()
    samples = sample_blocks(
        solver, position, count=count, seed=seed, strategy=strategy, explore=explore
    )
    if output.path:
        samples = _with_progress(samples, count)
    rows = chain.from_iterable(sample.rows() for sample in samples)
    _deliver(solver.rules, rows, output, as_csv=samples_as_csv(samples))


@command.command("pack", cls=Command)
@options.game_options
@_folder_option
def pack_command(game: GameRequest, folder: Path) -> None:
    """One game's data and solver.mjs, for JavaScript."""
    solver = game.solver()
    size = show_size(sum(export_pack(solver, folder).values()))
    say(f"Wrote the pack of {solver.rules.label} to {printable(str(folder))}: {size}.")


@command.command("site", cls=Command)
@options.site_options
@_folder_option
def site_command(site: SiteRequest, folder: Path) -> None:
    """The page of `yahtzee web` as static files."""
    size = show_size(sum(write_files(site.files(), folder).values()))
    say(f"Wrote the site to {printable(str(folder))}: {size}. Put the folder on any web host.")


@command.command("simple", cls=Command)
@flag("-o --output FILE.html", "Write here.", Path, name="path", required=True)
def simple_command(output: Output, path: Path) -> None:
    """The strategy `simple`, as one page to print."""
    output.check_path(is_table=False)
    with replacing(path) as file:
        file.write(page_html(load_rules(), StrategyPage.load()).encode())
    say(f"Wrote {printable(str(path))}. Open it in a browser to print it.")


def _with_progress(samples: Iterable[Sample], count: int) -> Iterator[Sample]:
    done = 0
    with REPORTER.task("Sampling positions") as progress:
        for sample in samples:
            yield sample
            done += len(sample)
            progress(done, count)


def _deliver(
    rules: Rules, rows: Iterable[ResultRow], output: Output, as_csv: Iterator[str] | None = None
) -> None:
    """`as_csv` is a quicker way to the CSV of the same rows."""
    output.check_path(is_table=False)
    path = output.path
    named_json = path is not None and path.suffix.lower() == ".json" and not output.as_csv
    pieces = _json_text(rules, rows) if output.as_json or named_json else as_csv or csv_text(rows)
    if rules.note:
        REPORTER.note(rules.note)
    if path is None:
        say_data(pieces)
        return
    with replacing(path) as file:
        file.writelines(piece.encode() for piece in pieces)
    REPORTER.note(f"Wrote {printable(str(path))}, for {rules.label}.")


def _json_text(rules: Rules, rows: Iterable[ResultRow]) -> Iterator[str]:
    """One object, written a row at a time so that it need not fit in memory."""
    yield json.dumps(rules.to_json() | {"boxes": rules.box_ids, "rows": []}).removesuffix("]}")
    for number, row in enumerate(rows):
        cells = {key: value for key, value in row.items() if key != "rules"}
        separator = ",\n" if number else "\n"
        yield separator + json.dumps(cells)
    yield "\n]}\n"


def _describe_book(position: Position, rows: list[ResultRow]) -> str:
    table = [("Dice", "Best move", "To come")]
    for row in rows:
        if row["action"] == "score":
            move = box_title(position.rules, row["move"])
        else:
            move = "Reroll all" if row["move"] == "none" else f"Keep {row['move']}"
        table.append((row["dice"], move, f"{row['value']:.2f}"))
    estimate = f"This is an estimate: {rows[0]['estimate']}" if "estimate" in rows[0] else ""
    roll = f"Roll {rows[0]['roll']} of {position.rolls}."
    return f"{columns(table, '<<>')}\n\n{lines(estimate, roll, footer(position))}"
