"""`yahtzee rules`"""

import click

from yahtzee_solver.cli import options
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import columns, say, say_json
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.rules.loader import GAMES, game_names


@click.group("rules", invoke_without_command=True)
@options.json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List the games, or print one as a rule file."""
    if context.invoked_subcommand:
        return
    games = [load_rules(name) for name in sorted(game_names(), key=lambda name: name != "yahtzee")]
    if as_json:
        listed = [{"rules": g.name, "title": g.title, "summary": g.summary} for g in games]
        say_json({"games": listed})
    else:
        say(columns([(game.name, game.summary) for game in games], "<<"))


@command.command("show", cls=Command)
@click.argument("rules", metavar="NAME")
@options.change_options
@flag("--full", "Spell out what the file takes from those it extends.")
@options.json_option
def show(game: GameRequest, full: bool, as_json: bool) -> None:
    """Print a game as a rule file to copy and edit. NAME may also be a rule file or a table."""
    rules = game.load()
    if as_json:
        say_json(rules.to_json() | {"document": rules.document})
    elif rules.name in game_names() and not rules.overrides and not full:
        say((GAMES / f"{rules.name}.toml").read_text(encoding="utf-8").rstrip())
    else:
        click.echo(rules.to_toml().encode(), nl=False)
