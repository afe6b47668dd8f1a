"""What `yahtzee play` says about the steps of a game."""

import click

from yahtzee_solver.advice.wording import spaced
from yahtzee_solver.cli.output import counted, say, wrapped
from yahtzee_solver.cli.remedies import split_remedy
from yahtzee_solver.errors import Part
from yahtzee_solver.game.game import Game
from yahtzee_solver.play.moments import Action
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Record, TurnLog, is_computer
from yahtzee_solver.records.turn_text import format_turn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import in_a_row, printable, show_number

HELP = """\
Dice     11666, in any order; after a hold, all of them or only the new ones
Enter    take the advice
Hold     keep 666, 666 or keep the sixes; keep none; reroll 11
Box      its name, such as sixes or fh; scratch yahtzee; Tab completes
Result   a turn without its dice: sixes 24, or scored 30; a game: total=231
why      the reasons for the advice; why keep 66 sets that move beside it
hint     the best moves with their values; moves lists all
undo     take back a step; undo 3 takes back three; redo takes one again
fix      correct any turn and keep the later ones: fix Bob 3 sixes 24
turns    list the turns with their numbers; turns Bob lists only Bob's
card     show the cards again
save     save FILE goes on in a new file
quit     stop; so do Ctrl-C and Ctrl-D. Every step is saved already"""


def _paragraph(text: Part) -> str:
    """Indented text, with a command to run on a line of its own so that it can be copied."""
    sentences, command = split_remedy(text)
    paragraph = wrapped(sentences, "  ")
    return f"{paragraph}\n      {command}" if command else paragraph


def tell(text: Part) -> None:
    say(_paragraph(text))


def warn(text: Part) -> None:
    click.echo(_paragraph(text), err=True)


def _dice(rules: Rules, hold: int) -> str:
    return spaced(rules.hands.show(hold)) or "no dice"


def _result(rules: Rules, turn: TurnLog) -> str:
    if turn.box is not None:
        return f"{turn.points} in {rules.boxes[turn.box].title}"
    if turn.resigns:
        return "resignation"
    if turn.total is not None:
        return f"final total of {show_number(turn.total)}"
    return show_number(turn.paid or 0)


def _scored(rules: Rules, turn: TurnLog) -> str:
    result = _result(rules, turn)
    if turn.box is not None:
        return f"scored {result}"
    return f"scored {result} in this turn" if turn.total is None else f"scored a {result}"


def describe_score(step: Action, after: Position) -> str:
    """How a turn ended. The computer's is told from its first roll."""
    record = step.game.record
    rules = step.game.rules
    turn = step.turn
    before = step.game.cards[turn.player]
    name = printable(record.players[turn.player])
    deeds = []
    if turn.resigns:
        return f"{name or 'You'} resigned."
    if is_computer(record.help_for(turn.player)):
        for roll, hand in enumerate(turn.hands):
            deeds.append(f"rolled {_dice(rules, hand)}")
            deeds += [f"kept {_dice(rules, hold)}" for hold in turn.holds[roll : roll + 1]]
        name = name or "The computer"
    text = f"{name or 'You'} {in_a_row([*deeds, _scored(rules, turn)])}."
    if turn.box is None or before.total is None or after.total is None:
        return text
    paid = after.total - before.total
    return text if paid == turn.points else f"{text} The turn pays {show_number(paid)}."


def describe_steps(verb: str, steps: list[Action]) -> str:
    """What was undone or redone: `Undid Ann's roll of 1 1 6 6 6.`"""
    kind, game, turn, *_ = steps[-1]
    rules = game.record.rules
    name = printable(game.record.players[turn.player])
    whose = f"{name}'s" if name else "your"
    if kind == "roll":
        what = f"{whose} roll of {_dice(rules, turn.hands[-1])}"
    elif kind == "hold":
        what = f"{whose} hold of {_dice(rules, turn.holds[-1])}"
    elif kind == "score":
        what = f"{whose} {_result(rules, turn)}"
    elif kind == "declare":
        key, text = [*turn.notes.items()][-1]
        what = f"{whose} answer {key}={printable(text)}"
    else:
        what = f"the correction of {whose} turn"
    return f"{verb} {counted(len(steps), 'step') + ', as far as ' if steps[1:] else ''}{what}."


def describe_turns(record: Record, seat: int | None) -> str:
    """The completed turns with their numbers, of one seat or of all."""
    lines = [
        f"  {printable(record.players[turn.player])} {record.turn_number(place):2}  "
        + printable(format_turn(record.rules, turn))
        for place, turn in enumerate(record.turns)
        if seat in (None, turn.player)
    ]
    return "\n".join(lines) or "  No turn is finished yet."


def describe_title(game: Game, seat: int | None) -> str:
    record = game.record
    title = "The game is over"
    if seat is not None:
        title = f"Turn {game.cards[seat].filled.bit_count() + 1} of {len(record.rules.boxes)}"
        if name := record.players[seat]:
            title += f": {printable(name)}"
    about = [game.rules.label, printable(record.format), printable(record.title)]
    if record.target is not None:
        about.append(f"target {show_number(record.target)}")
    return wrapped(f"{title}  [{', '.join(filter(None, about))}]")
