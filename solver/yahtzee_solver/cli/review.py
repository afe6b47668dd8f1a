"""`yahtzee review`"""

import gc
import sys
from collections.abc import Iterator, Sequence

import click

from yahtzee_solver.analysis.review.cards import CardReview, PlayerCards
from yahtzee_solver.analysis.review.games import Review
from yahtzee_solver.analysis.review.habits import PlayerReview
from yahtzee_solver.analysis.review.ledger import DecisionCounts, GameReview, ReviewedRoll
from yahtzee_solver.cli import options
from yahtzee_solver.cli.advice_text import box_title, describe_move, near_tie, show_loss
from yahtzee_solver.cli.command import Command, flag
from yahtzee_solver.cli.output import bold, columns, more, say_json, wrapped
from yahtzee_solver.cli.results import Output
from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import RecordError, worded
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.io.sheets.pages import read_content
from yahtzee_solver.io.text_files import named_source
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.questions.review import review_texts
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import Problem
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_number

SHOWN_PROBLEMS = 20
GAMES_IN_FULL = 4
GAMES_LISTED = 20
SHOWN_MISTAKES = 5
SHOWN_HABITS = 6
PLAYERS_ABREAST = 3


@click.command("review", cls=Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.game_options
@flag("--all", "Every game, mistake and problem in full.", name="show_all")
@options.json_option
@options.csv_option
@options.plot_option
def command(files: tuple[str, ...], game: GameRequest, output: Output, show_all: bool) -> None:
    """Luck and mistakes of recorded games.

    FILE has game records, or finished cards to set beside best play: CSV, text, Markdown, JSON,
    xlsx or ods. - is standard input. An illegal move or an impossible entry is reported, the
    other games are reviewed, and the exit status is 2.

    \b
      yahtzee review data/records/game.txt --plot game.png
      yahtzee review data/cards/family.csv
    """
    # A review makes many small objects and no cycles, so collecting would only slow it down.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    sources = map(named_source, files)
    contents = [read_content(each, most_bytes=LARGEST_FILE, error=RecordError) for each in sources]
    found = review_texts(contents, game)
    for note in found.notes if isinstance(found, CardReview) and not output.as_json else ():
        game.reporter.note(note)
    reviewed = found.games if isinstance(found, Review) else found.cards
    if not reviewed and not found.problems:
        raise RecordError(
            "There is no turn to review. Write one a line, like: 12345 large_straight"
        )
    if reviewed:
        output.say(found.to_json, lambda: _describe(found, show_all), found.plot, games=found.rows)
    elif output.as_json:
        say_json(found.to_json())
    if found.problems:
        sys.stdout.flush()
        raise RecordError(_describe_problems(found.problems, bool(reviewed), show_all))


def _describe(found: Review | CardReview, in_full: bool) -> str:
    if isinstance(found, Review):
        return describe_review(found, in_full=in_full)
    return describe_cards(found)


def _describe_problems(problems: Sequence[Problem], has_others: bool, in_full: bool) -> str:
    most = None if in_full else SHOWN_PROBLEMS
    lines = [worded(problem.in_full, spell_flag) for problem in problems[:most]]
    if len(problems) > 1 or has_others:
        count = "a problem" if len(problems) == 1 else f"{len(problems):,} problems"
        lines.insert(0, f"Found {count}." + " The other games are reviewed." * has_others)
    return "\n".join(lines) + more(problems, most)


def describe_review(review: Review, *, in_full: bool) -> str:
    """A few games in full, or more as a list; then each player's averages and habits."""
    games = review.games
    if in_full or len(games) <= GAMES_IN_FULL:
        parts = [part for game in games for part in _game(game, in_full)]
    else:
        parts = [_list(games), *filter(None, ["\n".join(_penalties(games))])]
    for player in review.players:
        parts += _player(player, in_full) if len(player.games) > 1 else ()
    notes = [f"Values are estimates: {game.estimate}" for game in games if game.estimate]
    if any(game.costliest for game in games):
        notes.append("Moves are judged by the mean, also in a game played for a target or to win.")
    notes += [game.rules.note for game in games if game.rules.note]
    notes.append(f"Rules: {'; '.join(dict.fromkeys(game.rules.label for game in games))}.")
    return "\n\n".join([*parts, "\n".join(map(wrapped, dict.fromkeys(notes)))])


def _as_sum(rules: Rules, score: float, expected: float, luck: float, mistakes: float) -> str:
    def term(amount: float, name: str) -> str:
        amount = round(amount, 2)
        return f"{'-' if amount < 0 else '+'} {abs(amount):.2f} {name}"

    total = show_number(score) if score == round(score) else f"{score:.2f}"
    lost = term(-rules.sign * mistakes, "mistakes")
    lost = lost.replace("+ 0.00", "- 0.00") if rules.sign > 0 else lost
    fortune = term(rules.sign * luck, "bad luck" if round(luck, 2) < 0 else "luck")
    return f"{total} = {expected:.2f} expected {fortune} {lost}"


def _game(game: GameReview, in_full: bool) -> Iterator[str]:
    rules, title = game.rules, printable(game.game)
    title = f"Game {title}" if title.isdigit() else title
    name = ", ".join(filter(None, [title, printable(game.player)]))
    lines = [
        bold(f"{name}: {show_number(game.points)} {rules.unit}" + " so far" * (not game.finished)),
        _as_sum(rules, game.score, game.expected, game.luck, game.mistakes)
        + " (estimate)" * bool(game.estimate),
    ]
    if not game.finished:
        lines.append(f"The game is unfinished, so its score includes {game.to_come:.2f} to come.")
    if game.percentile is not None:
        lines.append(f"Percentile under best play: {game.percentile:.1f}.")
    yield "\n".join([*lines, *_penalties([game])])
    mistakes, most = game.costliest, None if in_full else SHOWN_MISTAKES
    yield _mistakes(rules, mistakes[:most]) + more(mistakes, most) if mistakes else "No mistakes."
    yield _decisions(game.decisions)
    rows: list[tuple[str, ...]] = [("", "Turn", "Roll", "Kept", "Dice", "Luck")]
    for label, steps in (("Luckiest", game.luckiest), ("Unluckiest", game.unluckiest)):
        for place, step in enumerate(steps):
            dice = (show_dice(rules, each) for each in (step.kept, step.dice))
            rows.append((label * (not place), *_when(step), *dice, f"{step.luck:+.2f}"))
    if rows[1:]:
        yield columns(rows, "<>><<>")


def _when(step: ReviewedRoll) -> tuple[str, str]:
    return str(step.turn), str(step.roll)


def _penalties(games: Sequence[GameReview]) -> Iterator[str]:
    for game in games:
        for line, box, deducted in game.penalties:
            yield wrapped(
                f"{game.source}, line {line}: {box_title(game.rules, box)} is in the wrong group. "
                f"Penalty: its {show_number(deducted)} {game.rules.unit} are deducted."
            )


def _mistakes(rules: Rules, steps: Sequence[ReviewedRoll]) -> str:
    near = near_tie(rules)
    rows: list[tuple[str, ...]] = [("Turn", "Roll", "Dice", "Played", "Better", "Loses", "")]
    for step in steps:
        moves = (describe_move(rules, move) for move in (step.move, step.best) if move)
        mark = "near tie" * (step.loss < near)
        rows.append((*_when(step), show_dice(rules, step.dice), *moves, show_loss(step.loss), mark))
    return columns(rows, ">><<<><")


def _decisions(decisions: dict[str, DecisionCounts]) -> str:
    rows = [("Unforced", "Decisions", "Not best", "Loss", "Per decision")]
    for kind, each in decisions.items():
        rate = "" if each.loss_per_decision is None else f"{each.loss_per_decision:.3f}"
        counts = (f"{each.made:,}", f"{each.mistakes:,}")
        rows.append((kind.capitalize(), *counts, f"{each.loss:,.2f}", rate))
    return columns(rows, "<>>>>")


def _list(games: Sequence[GameReview]) -> str:
    shown = games[:GAMES_LISTED]
    has_files = len({game.source for game in games}) > 1
    rows = [["Game", "Player", "Score", "Expected", "Luck", "Mistakes", "Percentile"]]
    for game in shown:
        rank = "" if game.percentile is None else f"{game.percentile:.1f}"
        rows.append(
            [
                f"{game.source} " * has_files + printable(game.game),
                printable(game.player),
                show_number(game.points) if game.finished else f"{game.score:.2f}",
                f"{game.expected:.2f}",
                f"{game.luck:+.2f}",
                f"{game.mistakes:.2f}",
                rank if game.finished else "unfinished",
            ]
        )
    if not any(game.player for game in shown):
        rows = [[row[0], *row[2:]] for row in rows]
    text = columns(rows, "<<>>>>>"[-len(rows[0]) :])
    return text + more(games, GAMES_LISTED, "--csv, --json or --all")


def _player(player: PlayerReview, in_full: bool) -> Iterator[str]:
    count = len(player.games)
    means = (player.mean(key) for key in ("score", "expected", "luck", "mistakes"))
    title = f"{printable(player.name) or 'All'}: {count:,} games of {player.rules.label}"
    yield (
        f"{bold(title)}\nOn average, {_as_sum(player.rules, *means)}\n"
        f"The standard error of that luck is {player.standard_error('luck'):.2f}."
    )
    yield _decisions(player.decisions)
    rows = [("Costliest habits", "Times", "Per game", "Worst at")]
    for habit in player.habits if in_full else player.habits[:SHOWN_HABITS]:
        has_files = player.games[0].source != player.games[-1].source
        where = f"{habit.source}, " * has_files + f"line {habit.worst.line}"
        rows.append((habit.name, f"{habit.times:,}", show_loss(habit.loss / count), where))
    if rows[1:]:
        yield columns(rows, "<>><")


def describe_cards(review: CardReview) -> str:
    """Each player's averages, with how far they are from those of best play."""
    players = review.players
    parts = [
        _averages(review, players[start : start + PLAYERS_ABREAST])
        for start in range(0, len(players), PLAYERS_ABREAST)
    ]
    notes = ["A card does not show the dice, so it cannot tell luck from skill."]
    if review.best is None:
        notes.append("This game is too large to work out the averages of best play.")
    notes += [review.rules.note, f"Rules: {review.rules.label}."]
    return "\n\n".join([*parts, "\n".join(map(wrapped, filter(None, notes)))])


def _averages(review: CardReview, players: Sequence[PlayerCards]) -> str:
    best = review.best_figures() or {"mean": None, "boxes": {}, "bonus_rates": {}}

    def row(label: str, values: list[float | None], ideal: float | None, form: str) -> list[str]:
        cells = [label, "" if ideal is None else f"{ideal:{form}}"]
        for value in values:
            gap = "" if ideal is None or value is None else f"{value - ideal:+{form}}"
            cells += ["" if value is None else f"{value:{form}}", gap]
        return cells

    names = (printable(player.name)[:16] or "Cards" for player in players)
    best_play, gap = ("Best play", "Gap") if review.best else ("", "")
    rows = [["", best_play, *(cell for name in names for cell in (name, gap))]]
    rows.append(row("Games", [len(player.cards) for player in players], None, ","))
    for box in review.rules.boxes:
        means: list[float | None] = [player.boxes[box.id] for player in players]
        rows.append(row(box.title, means, best["boxes"].get(box.id), ".1f"))
    for name in players[0].bonus_rates:
        rates: list[float | None] = [player.bonus_rates[name] for player in players]
        rows.append(row(f"{name.capitalize()} bonus", rates, best["bonus_rates"].get(name), ".0%"))
    rows.append(row("Score", [player.mean for player in players], best["mean"], ".1f"))
    rows.append(row("Standard error", [player.standard_error for player in players], None, ".1f"))
    head, _, body = columns(rows, "<" + ">" * (len(rows[0]) - 1)).partition("\n")
    return f"{bold(head)}\n{body}"
