"""`yahtzee advise`"""

from collections.abc import Iterable, Mapping

import click

from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import (
    SHOWN_MOVES,
    describe_advice,
    describe_declarations,
    word_notes,
)
from yahtzee_solver.cli.command import Command, flag, group
from yahtzee_solver.cli.output import wrapped
from yahtzee_solver.cli.results import Output
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import PositionError, YahtzeeError, quote
from yahtzee_solver.questions.advice import AdviceRequest

_match_options = group(
    flag("--record FILE", "Its record, in place of the cards and these flags."),
    flag("--stage N", "Which game of a series.  [default: 1]", int),
    flag("--carry A,B,...", "Each player's score from earlier games."),
    flag("--scored A,B,...", "lucky-7, volleyball: this round's turns."),
    flag("--serve WHO", "volleyball: us, them or nobody.", click.Choice(("us", "them", "nobody"))),
    flag("--previous 0|3|7", "nfl: your last turn's score.", int),
    flag("--call BOX", "copycat: the box that you must fill."),
    flag("--cash N", "wager: your cash.", int),
    flag("--side left|right", "wager: the side of your bet."),
    flag("--stake N", "wager: your stake."),
)


@click.command("advise", cls=Command)
@click.argument("dice", nargs=-1, callback=lambda _, __, words: " ".join(words) if words else None)
@flag("--roll N", "Which roll the dice are.  [default: 1]", int)
@flag("--rerolls-left N", "In place of --roll.", int)
@options.position_options
@flag("--target N", "Play for a final score of N or better.", int)
@flag("--risk T", "Play boldly (T above 0, such as 0.02) or cautiously.", float)
@flag("--against CARD", "A card, or total=245, to beat. Repeats, in turn.", multiple=True)
@options.format_options
@_match_options
@options.game_options
@flag("--strategy NAME", "Also give the move of a strategy, such as greedy.")
@flag("--move MOVE", 'Say what a move loses and why: "keep 66", sixes.')
@flag("--all", "List every legal move.", name="show_all")
@flag("--explain", "Say why. Without dice, what each box is worth.")
@flag("--plot FILE", "Also draw the chance of every final score.")
@options.json_option
@flag("--csv", "Print every legal move as CSV.", name="as_csv")
@flag("--batch", "Answer JSON lines from standard input.")
def command(request: AdviceRequest, output: Output, show_all: bool, batch: bool) -> None:
    """The best move for a roll, and what the others lose.

    Without DICE, the value of the position before the roll.

    \b
      yahtzee advise 11666
      yahtzee advise 11666 --move "full house"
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
    _check_quoting(request.turn.dice or "", request.turn.card.open or "")
    _check_move_quoting(request.turn.dice or "", request.move)
    solver = request.game.solver()
    says_why = request.move is not None and not (output.as_json or output.as_csv)
    advice = word_notes(request.answer(solver, says_why=says_why), spell_flag)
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
    if "why" in advice.details:
        parts += map(wrapped, advice.details["why"]["text"])
    return "\n\n".join(parts)


def _rows(advice: Advice) -> Iterable[Mapping[str, object]]:
    from yahtzee_solver.cli.advise.rows import option_rows

    return option_rows(advice)


def _check_quoting(dice: str, open_boxes: str) -> None:
    """Refuse a card or a list without quotes, whose later words the shell hands over as dice."""
    for word in dice.split():
        if "=" in word or (open_boxes.endswith(",") and word.isalpha()):
            raise PositionError(
                f"{quote(word)} is not dice. Put a card or a list that has spaces in quotes, "
                'as in --card "ones=3 twos=4".'
            )


def _check_move_quoting(dice: str, move: str | None) -> None:
    """Refuse a hold without quotes, whose dice the shell hands over as part of the roll."""
    if " " in dice and move in ("keep", "hold", "reroll"):
        raise PositionError(f'Put a move that has spaces in quotes, as in --move "{move} 66".')
