"""`yahtzee advise`"""

from __future__ import annotations

from typing import Any

import click

from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.cli import format_options, options
from yahtzee_solver.cli.advice_text import describe_advice
from yahtzee_solver.cli.output import say, say_json
from yahtzee_solver.errors import Field, PositionError, YahtzeeError, quote
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules

SHOWN_MOVES = 6


@click.command("advise", cls=options.Command)
@click.argument("dice", nargs=-1)
@click.option("--roll", type=int, metavar="N", help="Which roll the dice are.  [default: 1]")
@click.option("--rerolls-left", type=int, metavar="N", help="In place of --roll.")
@options.position_options
@click.option("--target", type=int, metavar="N", help="Play for a final score of N or better.")
@click.option(
    "--against",
    metavar="CARD",
    multiple=True,
    help="Play to beat this opponent's card. Repeats, from the next to move.",
)
@format_options.choice_options
@format_options.state_options
@options.rules_options
@options.table_option
@options.threads_option
@click.option("--all", "show_all", is_flag=True, help="List every legal move.")
@click.option("--explain", is_flag=True, help="Show what each of the top moves leads to.")
@click.option("--plot", metavar="FILE", help="Also draw the chance of every final score.")
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print every legal move as CSV.")
@click.option("--batch", is_flag=True, help="Answer JSON lines from standard input.")
@click.pass_context
def command(context: click.Context, /, **flags: Any) -> None:
    """The best move for a roll, and what the others lose.

    Without DICE, the value of the position before the roll.

    \b
      yahtzee advise 11666
      yahtzee advise 2 3 4 4 6 --roll 2 --card "ones=3 fours=12 yahtzee=50"
      yahtzee advise 11456 --roll 3 --open fives,4k,yahtzee,chance --upper 51
      yahtzee advise 44456 --open chance --yahtzee 0 --total 224 --target 250
      yahtzee advise 12346 --card "ones=3" --against "yahtzee=50"
      yahtzee advise 12346 --format leader --card "ones=3" --against "twos=6"
    """
    if flags["as_csv"] and (flags["as_json"] or flags["batch"]):
        raise YahtzeeError("--json and --batch print JSON. Leave out --csv.")
    if flags["plot"] is not None:
        from yahtzee_solver.analysis.plots import check_plot

        if flags["batch"] or format_options.wants_format(flags):
            raise YahtzeeError("--plot goes with neither --batch nor --format. Leave it out.")
        check_plot(flags["plot"])
    if flags["batch"]:
        from yahtzee_solver.cli.advise.batch import answer_lines

        answer_lines(context, answer)
        return
    solver = options.read_solver(flags)
    advice = answer(solver, flags)
    if flags["plot"] is not None:
        from yahtzee_solver.analysis.targets import target_chances

        found = target_chances(solver, advice.position, dice=advice.dice, roll=advice.roll)
        found.plot(flags["plot"], flags["target"])
    _say_advice(advice, flags)


def _say_advice(advice: Advice, flags: options.Flags) -> None:
    if flags["as_json"]:
        say_json(advice.to_json())
    elif flags["as_csv"]:
        from yahtzee_solver.cli.advise.reasons import option_rows
        from yahtzee_solver.cli.results import say_csv

        say_csv(option_rows(advice))
    else:
        most = None if flags["show_all"] else SHOWN_MOVES
        if "declarations" in advice.details and not advice.dice:
            from yahtzee_solver.cli.advise.formats import describe_declarations

            say(describe_declarations(advice, most))
        say(describe_advice(advice, most))
        if "explain" in advice.details:
            from yahtzee_solver.cli.advise.reasons import describe_reasons

            say("\n" + describe_reasons(advice))


def answer(solver: Solver, flags: options.Flags) -> Advice:
    """The advice that a set of flags asks for."""
    _check_quoting(flags)
    if format_options.wants_format(flags):
        if flags["explain"]:
            raise YahtzeeError("--explain does not cover a competition's format. Leave out one.")
        from yahtzee_solver.cli.advise.formats import answer_format

        return answer_format(solver, flags, _read_roll, read_opponents)
    position = options.read_position(solver.rules, flags)
    dice = " ".join(flags["dice"]) if flags["dice"] else None
    roll, against = _read_roll(solver.rules, flags), read_opponents(solver.rules, flags)
    ask = solver.explain if flags["explain"] else solver.advise
    return ask(dice, position, roll=roll, target=flags["target"], against=against)


def read_opponents(rules: Rules, flags: options.Flags) -> list[Position]:
    opponents = []
    for seat, card in enumerate(flags["against"], start=1):
        try:
            opponents.append(Position.from_card(rules, card))
        except PositionError as error:
            raise PositionError(f"Opponent {seat} (", Field("against"), "): ", error) from None
    return opponents


def _check_quoting(flags: options.Flags) -> None:
    """The shell hands the rest of an unquoted card or list over as dice."""
    is_cut = (flags["open"] or "").endswith(",")
    for word in flags["dice"]:
        if "=" in word or (is_cut and word.isalpha()):
            raise PositionError(
                f"{quote(word)} is not dice. Put a card or a list that has spaces in quotes, "
                'as in --card "ones=3 twos=4".'
            )


def _read_roll(rules: Rules, flags: options.Flags) -> int:
    roll: int | None = flags["roll"]
    left: int | None = flags["rerolls_left"]
    if not flags["dice"] and (roll, left) != (None, None):
        raise PositionError("--roll and --rerolls-left describe dice. Give the dice too.")
    if left is None:
        return 1 if roll is None else roll
    if not 0 <= left < rules.rolls:
        raise PositionError(
            f"--rerolls-left is 0 to {rules.rolls - 1} in {rules.name}, not {left}."
        )
    if roll not in (None, rules.rolls - left):
        raise PositionError(f"--roll {roll} and --rerolls-left {left} disagree. Keep one.")
    return rules.rolls - left
