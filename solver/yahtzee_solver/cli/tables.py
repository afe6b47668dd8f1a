"""`yahtzee tables`"""

from pathlib import Path

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import columns, say, say_json
from yahtzee_solver.errors import TableError
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.questions.tables import verify
from yahtzee_solver.tables.cache import cache_folder
from yahtzee_solver.tables.inventory import Stored, choose, inspect, list_cache, remove
from yahtzee_solver.text import printable, show_size


@click.group("tables", invoke_without_command=True)
@options.json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List, verify and remove stored tables."""
    if not context.invoked_subcommand:
        context.invoke(list_command, as_json=as_json)


@command.command("list")
@options.json_option
def list_command(as_json: bool) -> None:
    """List the files in the cache."""
    _report([inspect(path) for path in list_cache()], as_json, "")


@command.command("verify")
@click.argument("files", nargs=-1, type=Path)
@options.json_option
def verify_command(files: tuple[Path, ...], as_json: bool) -> None:
    """Check some FILES, or the whole cache, for damage and wrong values."""
    tables = [verify(path) for path in files or list_cache()]
    _report(tables, as_json, "ok")
    if problems := [table.problem for table in tables if table.problem]:
        raise TableError("\n".join(problems))


@command.command("remove", cls=Command)
@click.argument("files", nargs=-1, type=Path)
@options.rules_options
@flag("--all", "Empty the cache.", name="everything")
@options.json_option
def remove_command(
    files: tuple[Path, ...], game: GameRequest, everything: bool, as_json: bool
) -> None:
    """Remove listed FILES, one game's files, or --all."""
    rules = game.load() if game.rules or game.joker or game.set else None
    if not (files or rules or everything):
        raise TableError("Say which tables to remove: their files, --rules NAME, or --all.")
    chosen = choose(files, rules)
    tables = [inspect(path) for path in (list_cache() if everything else chosen)]
    remove(tables)
    _report([table._replace(problem="", unfinished=False) for table in tables], as_json, "removed")


def _status(table: Stored, otherwise: str) -> str:
    return "UNUSABLE" if table.problem else "unfinished" if table.unfinished else otherwise


def _report(tables: list[Stored], as_json: bool, status: str) -> None:
    if as_json:
        listed = [
            {"path": str(each.path), "rules": each.name, "kind": each.kind, "bytes": each.size}
            | {"status": _status(each, status).lower() or "listed"}
            | ({"problem": each.problem} if each.problem else {})
            for each in tables
        ]
        say_json({"cache": str(cache_folder()), "tables": listed})
        return
    rows = [("Rules", "Kind", "Size", "File", "")]
    for each in tables:
        file = each.path.name if each.path.parent == cache_folder() else str(each.path)
        state = _status(each, status)
        rows.append((each.name, each.kind, show_size(each.size), printable(file), state))
    say(columns(rows, "<<><<") if tables else "No tables.")
    say(f"\nCache: {printable(str(cache_folder()))}")
