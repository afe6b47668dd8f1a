"""A message whose remedy is a command, which is shown on a line of its own to be copied."""

from collections.abc import Iterator

from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, Part, Remedy, YahtzeeError, worded


def split_remedy(message: Part) -> tuple[str, str]:
    """A message's sentences, and the command that it ends with, if it ends with one."""
    parts = list(_plain_parts(message))
    command = str(parts.pop()) if parts and isinstance(parts[-1], Remedy) else ""
    return "".join(worded(part, spell_flag) for part in parts).rstrip(), command


def _plain_parts(part: Part) -> Iterator[Part]:
    if isinstance(part, YahtzeeError):
        part = part.args[0]
    if isinstance(part, Message):
        for each in part.parts:
            yield from _plain_parts(each)
    else:
        yield part
