"""The review of recorded games, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from yahtzee_solver.advice.wording import box_title, describe_move, show_chance, show_loss
from yahtzee_solver.cli.advice_text import near_tie
from yahtzee_solver.cli.output import bold, columns, counted, lines, more, wrapped
from yahtzee_solver.cli.remedies import split_remedy
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.reviews.games import Review
from yahtzee_solver.reviews.habits import PlayerReview
from yahtzee_solver.reviews.ledger import DecisionCounts, GameReview, ReviewedRoll
from yahtzee_solver.text import in_a_row, printable, show_number

GAMES_IN_FULL = 4
GAMES_LISTED = 20
SHOWN_MISTAKES = 5
SHOWN_HABITS = 6
_FIGURES = ("score", "expected", "luck", "mistakes", "ungraded")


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
    if any(not game.aim.is_for_mean and game.mistakes for game in games):
        notes.append(
            "Playing for a target or to win gives up some of the mean on purpose, so there a loss "
            "in the mean is no mistake in itself."
        )
    if any(game.aim.estimate for game in games):
        notes.append(_estimated_chances(max(game.aim.error for game in games)))
    for obstacle in dict.fromkeys(game.aim.obstacle for game in games):
        cause, command = split_remedy(obstacle)
        notes += filter(None, [cause, command and f"  {command}"])
    notes += [game.rules.note for game in games if game.rules.note]
    notes.append(f"Rules: {'; '.join(dict.fromkeys(game.rules.label for game in games))}.")
    return "\n\n".join([*parts, "\n".join(map(wrapped, dict.fromkeys(notes)))])


def _estimated_chances(error: float) -> str:
    if not error:
        return "Some chances are estimates, whose error has not been measured."
    within = f"within their error, up to {show_chance(error)},"
    return f"Some chances are estimates. A loss {within} is no mistake."


def _as_sum(games: Sequence[GameReview]) -> str:
    """The score of a game, or the mean score of several, as the sum of its parts."""

    def term(amount: float, name: str) -> str:
        amount = round(amount, 2)
        return f"{'-' if amount < 0 else '+'} {abs(amount):.2f} {name}"

    sign = games[0].rules.sign
    means = (fmean(getattr(game, figure) for game in games) for figure in _FIGURES)
    score, expected, luck, mistakes, ungraded = means
    total = show_number(score) if score == round(score) else f"{score:.2f}"
    loss_name = "mistakes" if _are_for_mean(games) else "loss in the mean"
    lost = term(-sign * mistakes, loss_name)
    if sign > 0 and not round(mistakes, 2):
        lost = f"- 0.00 {loss_name}"
    fortune = term(sign * luck, "bad luck" if round(luck, 2) < 0 else "luck")
    terms = [f"{expected:.2f} expected", fortune, lost]
    if any(game.gaps for game in games):
        terms.append(term(sign * ungraded, "ungraded"))
    return f"{total} = {' '.join(terms)}"


def _are_for_mean(games: Sequence[GameReview]) -> bool:
    return all(game.aim.is_for_mean for game in games)


def _turns(numbers: Sequence[int]) -> str:
    """`turn 3`, or `turns 1 to 4 and 7`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    noun = "turns" if len(numbers) > 1 else "turn"
    return f"{noun} {in_a_row(parts)}"


def _by_aim(game: GameReview) -> str:
    """What a game that was played for a target or to win has lost by that."""
    aim = game.aim
    if aim.is_for_mean or not game.steps:
        return ""
    purpose = "to win" if aim.target is None else f"for a target of {aim.target}"
    if aim.lost is None or not aim.moves:
        return f"Played {purpose}, but judged only by the mean."
    lost = show_chance(aim.lost) if aim.lost else "none"
    if aim.lost and aim.estimate:
        lost = f"about {lost}"
    text = f"Played {purpose}: the moves gave up {lost} of that chance."
    if aim.unjudged:
        text += f" That leaves out {_turns(aim.unjudged)}, judged only by the mean."
    return text


def _game(game: GameReview, in_full: bool) -> Iterator[str]:
    rules = game.rules
    title = printable(game.game)
    title = f"Game {title}" if title.isdigit() else title
    name = ", ".join(filter(None, [title, printable(game.player)]))
    as_sum = _as_sum([game])
    about = [_by_aim(game), f"{as_sum} (estimate)" if game.estimate else as_sum]
    if turns := game.ungraded_turns:
        are = "are" if turns[1:] else "is"
        about.append(f"{_turns(turns).capitalize()} {are} not graded, for lack of dice or boxes.")
    if not game.finished:
        about.append(f"The game is unfinished, so its score includes {game.to_come:.2f} to come.")
    if game.percentile is not None:
        about.append(f"Percentile under best play: {game.percentile:.1f}.")
    unit = "" if abs(game.points) == 1 else f" {rules.unit}"  # Units are plurals.
    head = f"{name}: {show_number(game.points)}{unit}"
    if not game.finished:
        head += " so far"
    yield lines(bold(head), *map(wrapped, about), *_penalties([game]))
    if not game.steps:
        return
    mistakes = _mistakes(game)
    most = None if in_full else SHOWN_MISTAKES
    heads = ("Loses", "Of the mean") if game.aim.moves else ("Loses", "")
    table = [("Turn", "Roll", "Dice", "Played", "Better", *heads), *mistakes[:most]]
    align = ">><<<>>" if game.aim.moves else ">><<<><"
    yield columns(table, align) + more(mistakes, most) if mistakes else "No mistakes."
    if not game.aim.moves:
        yield _decisions(game.decisions)
    rows: list[tuple[str, ...]] = [("", "Turn", "Roll", "Kept", "Dice", "Luck")]
    for label, steps in (("Luckiest", game.luckiest), ("Unluckiest", game.unluckiest)):
        for place, step in enumerate(steps):
            dice = (show_dice(rules, each) for each in (step.kept, step.dice))
            rows.append(("" if place else label, *_when(step), *dice, f"{step.luck:+.2f}"))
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


def _mistakes(game: GameReview) -> list[tuple[str, ...]]:
    """A row for each move that lost by the game's aim, or by the mean if only that is known."""
    rules = game.rules
    rows = []
    for step, verdict in zip(game.steps, game.verdicts, strict=True):
        if step.move is None or verdict is None or verdict.loss <= 0:
            continue
        chance = verdict.loss if verdict.is_chance else 0.0
        if game.aim.moves:
            losses = show_chance(chance) if chance else "", f"{step.loss:.2f}"
        else:
            losses = show_loss(step.loss), "near tie" if step.loss < near_tie(rules) else ""
        moves = describe_move(rules, step.move), describe_move(rules, verdict.best)
        cells = (*_when(step), show_dice(rules, step.dice), *moves, *losses)
        rows.append(((-chance, -step.loss), cells))
    return [cells for _, cells in sorted(rows, key=lambda row: row[0])]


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
        title = printable(game.game)
        rank = "" if game.percentile is None else f"{game.percentile:.1f}"
        rows.append(
            [
                f"{game.source} {title}" if has_files else title,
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
    align = "<<>>>>>"[-len(rows[0]) :]
    if not _are_for_mean(shown):
        rows[0][-2:] = "Mean lost", "Percentile", "Aim lost"
        for row, game in zip(rows[1:], shown, strict=True):
            row.append(show_chance(game.aim.lost or 0) if game.aim.moves else "")
        align += ">"
    text = columns(rows, align)
    return text + more(games, GAMES_LISTED, "--csv, --json or --all")


def _player(player: PlayerReview, in_full: bool) -> Iterator[str]:
    count = len(player.games)
    title = f"{printable(player.name) or 'All'}: {count:,} games of {player.rules.label}"
    yield (
        f"{bold(title)}\nOn average, {_as_sum(player.games)}\n"
        f"The standard error of that luck is {player.standard_error('luck'):.2f}."
    )
    if aimed := [game.aim.lost or 0.0 for game in player.games if game.aim.moves]:
        lost = show_chance(fmean(aimed)) if any(aimed) else "none"
        yield wrapped(
            f"In {counted(len(aimed), 'game')} played for a target or to win, the moves gave up "
            f"{lost} of that chance on average. What follows is by the mean."
        )
    yield _decisions(player.decisions)
    rows = [("Costliest habits", "Times", "Per game", "Worst at")]
    for habit in player.habits if in_full else player.habits[:SHOWN_HABITS]:
        has_files = player.games[0].source != player.games[-1].source
        where = f"line {habit.worst.line}"
        if has_files:
            where = f"{habit.source}, {where}"
        rows.append((habit.name, f"{habit.times:,}", show_loss(habit.loss / count), where))
    if rows[1:]:
        yield columns(rows, "<>><")
