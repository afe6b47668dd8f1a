"""Text files as people save them: in any common encoding, with any kind of newline."""

import codecs
import os
from typing import IO, TypeAlias

from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.io.files import note_input
from yahtzee_solver.text import printable

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes]"

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
"""These write each digit and space with a zero byte, which other text never has."""
_NARROW_ENCODINGS = ["utf_8", "cp1252", "latin_1"]


def read_text(path: str | os.PathLike[str], *, most_bytes: int, error: type[YahtzeeError]) -> str:
    """The text of a file in any common encoding, with plain newlines. Raises `error`."""
    name = printable(os.fspath(path))
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot read {name}: {reason}. Check the path.") from None
    note_input(path)
    if len(data) > most_bytes:
        raise error(f"{name} is over the limit of {most_bytes:,} bytes. Is it the right file?")
    return _decode(data, name, error)


def read_source(source: Source, *, most_bytes: int, error: type[YahtzeeError]) -> tuple[str, str]:
    """The name and the text of a file, given by its path or open."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source), read_text(source, most_bytes=most_bytes, error=error)
    if not hasattr(source, "read"):
        raise error(f"Cannot read {quote(source)}. Give paths or open files, one by one.")
    name, data = str(getattr(source, "name", "")), source.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise error(f"The input is over the limit of {most_bytes:,} bytes. Split it.")
    return name, _decode(data, "The input", error)


def _decode(data: bytes | str, name: str, error: type[YahtzeeError]) -> str:
    from charset_normalizer import from_bytes

    if isinstance(data, str):
        data = data.encode("utf-8-sig", errors="replace")
    is_wide = 0 in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = _WIDE_ENCODINGS if is_wide else _NARROW_ENCODINGS
    match = from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise error(f"{name} is not a text file. Save it as plain text or CSV.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
