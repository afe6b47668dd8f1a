"""What commands share: their flags reach them as typed requests, and their help has headings."""

from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, TypeAlias, get_type_hints

import click

from yahtzee_solver.cli.output import REPORTER
from yahtzee_solver.errors import nearest, quote
from yahtzee_solver.files import own_inputs
from yahtzee_solver.questions.requests import fill
from yahtzee_solver.rules.loader import built_in_name

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]
_HEADINGS = {
    "Position": "roll rerolls-left card card-file open upper yahtzee total",
    "Aim": "target risk against format setting",
    "The match so far": "record stage carry scored serve previous call cash side stake",
    "Rules": "rules joker set",
    "Output": "output all explain move json csv part plot batch",
    "Solving": "table threads scheduler",
}
_LISTS = ("--card", "--card-file", "--open", "--players", "--carry", "--scored")
"""Flags that may not repeat, since the second would silently replace the first."""
_A_HOLD = {
    "--move": "To ask about a hold, use --move 'keep 66'.",
    "--rerolls-left": "To see what each hold loses, add --all. For the next dice, use --roll 2.",
}
_A_GAME = {"--rules": "To choose the game, use --rules."}
_AN_OPPONENT = {"--against": "For an opponent, use --against."}
_MEANT = {
    **dict.fromkeys(("keep", "hold", "held"), _A_HOLD),
    "game": {"--games": "Did you mean '--games'? To choose the game, use --rules.", **_A_GAME},
    "variant": _A_GAME,
    **dict.fromkeys(("opponent", "vs", "rival"), _AN_OPPONENT),
    "scorecard": {"--card": "For the filled boxes, use --card."},
    "score": {"--total": "For the score so far, use --total."},
    "dice": {"dice": "Give the dice without a flag, as in: yahtzee advise 11666"},
}
"""For flags that people guess: what to say, under the first of these that the command has."""


class Command(click.Command):
    """A command whose function takes each flag by its name, alone or as a field of a request.

    An argument annotated with a dataclass, such as `game: GameRequest`, is filled from the flags
    that are named as its fields. So a new flag needs only its option and its field.
    """

    def invoke(self, ctx: click.Context) -> Any:
        assert self.callback
        values = ctx.params | {"reporter": REPORTER}
        kinds: dict[str, Any] = get_type_hints(self.callback)
        arguments = {
            name: fill(kinds[name](), values) if is_dataclass(kind) else values[name]
            for name, kind in kinds.items()
            if name != "return"
        }
        with own_inputs():
            return ctx.invoke(self.callback, **arguments)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names = [word.partition("=")[0] for word in args]
        for name in _LISTS:
            if names.count(name) > 1:
                raise click.UsageError(f"{name} is given more than once. Give just one.", ctx)
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            message = (
                f"There is no flag {quote(error.option_name)}. {self._hint(error.option_name)}"
            )
            raise click.UsageError(message.rstrip(), ctx) from None
        if extra and not ctx.resilient_parsing:
            raise click.UsageError(self._stray(extra[0]), ctx)
        return extra

    def _hint(self, typed: str) -> str:
        """What to use in place of an unknown flag, or nothing if that is not clear."""
        offered = [spelling for each in self.params for spelling in each.opts]
        for meant, remedy in _MEANT.get(typed.lstrip("-").lower(), {}).items():
            if meant in offered:
                return remedy
        flags = [each.removeprefix("--") for each in offered if each.startswith("--")]
        close = nearest(typed.lstrip("-").lower(), flags)
        return f"Did you mean '--{close}'?" if close else ""

    def _stray(self, word: str) -> str:
        """Why a word is refused. A game or a file has usually lost its flag."""
        is_game = word.endswith(".toml") or built_in_name(word)
        wanted = "--rules" if is_game else "--record" if "." in word else ""
        is_offered = any(wanted in each.opts for each in self.params)
        remedy = f"Put {wanted} before it." if is_offered else "Put words with spaces in quotes."
        return f"{quote(word)} belongs to no flag. {remedy}"

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.params if isinstance(each, click.Option)]
        left = {each.opts[-1].removeprefix("--"): each for each in options}
        sections: dict[str, list[click.Option]] = {}
        for heading, names in _HEADINGS.items():
            if len(found := [name for name in names.split() if name in left]) > 1:
                sections[heading] = [left.pop(name) for name in found]
        for heading, listed in {"Options": list(left.values()), **sections}.items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(list(map(_help_line, listed)), col_max=20)


def _help_line(option: click.Option) -> tuple[str, str]:
    """A flag's line of help. Unlike click's own, it leaves out the range of a number."""
    default = f"  [default: {option.default}]" if option.show_default else ""
    return f"{', '.join(option.opts)} {option.metavar or ''}".strip(), f"{option.help}{default}"


def flag(usage: str, help: str, kind: Any = None, name: str = "", **settings: Any) -> Decorator:
    """An option, written as help shows it: `--roll N`, or `--json` for a switch.

    `kind` is the type of its value, and `name` the argument or field that takes it.
    """
    spellings = [word for word in usage.split() if word.startswith("-")]
    value = usage.removeprefix(" ".join(spellings)).strip() or None
    settings |= {"show_default": "default" in settings} if value else {"is_flag": True}
    return click.option(*spellings, *name.split(), metavar=value, help=help, type=kind, **settings)


def group(*options: Decorator) -> Decorator:
    """Several options as one decorator."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate
