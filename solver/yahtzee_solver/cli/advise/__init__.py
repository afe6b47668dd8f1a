"""`yahtzee advise`"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import click

from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import describe_advice, describe_declarations, word_notes
from yahtzee_solver.cli.command import Command
from yahtzee_solver.cli.results import Output
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.questions.advice import AdviceRequest

SHOWN_MOVES = 6

_match_options = options.group(
    click.option(
        "--record", metavar="FILE", help="Its record, in place of the cards and these flags."
    ),
    click.option("--stage", type=int, metavar="N", help="Which game of a series.  [default: 1]"),
    click.option("--carry", metavar="A,B,...", help="Each player's score from earlier games."),
    click.option("--scored", metavar="A,B,...", help="lucky-7, volleyball: this round's turns."),
    click.option(
        "--serve",
        type=click.Choice(("us", "them", "nobody")),
        metavar="WHO",
        help="volleyball: who serves; us, them or nobody.",
    ),
    click.option("--previous", type=int, metavar="0|3|7", help="nfl: your last turn's score."),
    click.option("--call", metavar="BOX", help="copycat: the box that you must fill."),
    click.option("--cash", type=int, metavar="N", help="wager: your cash."),
    click.option("--side", metavar="left|right", help="wager: the side of your bet."),
    click.option("--stake", metavar="N", help="wager: your stake."),
)


@click.command("advise", cls=Command)
@click.argument("dice", nargs=-1, callback=lambda _, __, words: " ".join(words) if words else None)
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
@options.format_options
@_match_options
@options.rules_options
@options.table_option
@options.threads_option
@click.option("--all", "show_all", is_flag=True, help="List every legal move.")
@click.option("--explain", is_flag=True, help="Show what each of the top moves leads to.")
@click.option("--plot", metavar="FILE", help="Also draw the chance of every final score.")
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print every legal move as CSV.")
@click.option("--batch", is_flag=True, help="Answer JSON lines from standard input.")
def command(request: AdviceRequest, output: Output, show_all: bool, batch: bool) -> None:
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
    if output.as_csv and batch:
        raise YahtzeeError("--batch prints JSON. Leave out --csv.")
    if output.plot is not None and (batch or request.is_for_format()):
        raise YahtzeeError("--plot goes with neither --batch nor --format. Leave it out.")
    if batch:
        from yahtzee_solver.cli.advise.batch import answer_lines

        answer_lines(request)
        return
    _check_quoting(request.turn.dice or "", request.turn.start.open or "")
    solver = request.game.solver()
    advice = word_notes(request.answer(solver), spell_flag)
    if output.plot is not None:
        from yahtzee_solver.analysis.targets import target_chances

        found = target_chances(solver, advice.position, dice=advice.dice, roll=advice.roll)
        found.plot(output.plot, request.target)
    most = None if show_all else SHOWN_MOVES
    output.say(advice.to_json, lambda: _describe(advice, most), moves=lambda: _rows(advice))


def _describe(advice: Advice, most: int | None) -> str:
    parts = [describe_advice(advice, most)]
    if "declarations" in advice.details and not advice.dice:
        parts.insert(0, describe_declarations(advice, most))
    if "explain" in advice.details:
        from yahtzee_solver.cli.advise.reasons import describe_reasons

        parts.append(describe_reasons(advice))
    return "\n\n".join(parts)


def _rows(advice: Advice) -> Iterable[Mapping[str, object]]:
    from yahtzee_solver.cli.advise.reasons import option_rows

    return option_rows(advice)


def _check_quoting(dice: str, open_boxes: str) -> None:
    """Refuse a card or a list without quotes, whose later words the shell hands over as dice."""
    for word in dice.split():
        if "=" in word or (open_boxes.endswith(",") and word.isalpha()):
            raise PositionError(
                f"{quote(word)} is not dice. Put a card or a list that has spaces in quotes, "
                'as in --card "ones=3 twos=4".'
            )
