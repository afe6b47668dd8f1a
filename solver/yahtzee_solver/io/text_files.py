"""Text files as people save them: in any common encoding, with any kind of newline."""

import os
import sys
from typing import IO, TypeAlias

from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.files import note_input
from yahtzee_solver.text import printable

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes]"

ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "latin-1",
)
"""Those that editors and spreadsheets save. More would make short files ambiguous."""
_CONTROLS = b"\a\b\x1a\x1b"
_AS_LETTERS = bytes.maketrans(_CONTROLS, b"N" * len(_CONTROLS))
"""One control character would make a short file look binary, such as the Ctrl-Z that may end it."""


def read_text(path: str | os.PathLike[str], *, most_bytes: int, error: type[YahtzeeError]) -> str:
    """The text of a file in any common encoding, with plain newlines. Raises `error`."""
    return read_source(path, most_bytes=most_bytes, error=error)[1]


def read_source(source: Source, *, most_bytes: int, error: type[YahtzeeError]) -> tuple[str, str]:
    """The name and the text of a file, given by its path or open."""
    name, data = read_data(source, most_bytes=most_bytes, error=error)
    return name, decode(data, name, error)


def read_data(source: Source, *, most_bytes: int, error: type[YahtzeeError]) -> tuple[str, bytes]:
    """The name and the bytes of a file."""
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        try:
            with open(source, "rb") as file:  # noqa: PTH123
                data: str | bytes = file.read(most_bytes + 1)
        except (OSError, ValueError) as problem:
            reason = getattr(problem, "strerror", None) or problem
            raise error(f"Cannot read {printable(name)}: {reason}. Check the path.") from None
        note_input(source)
    elif hasattr(source, "read"):
        name = str(getattr(source, "name", ""))
        data = source.read(most_bytes + 1)
        name = "standard input" if source is getattr(sys.stdin, "buffer", None) else name
    else:
        raise error(f"Cannot read {quote(source)}. Give paths or open files, one by one.")
    if len(data) > most_bytes:
        limit = f"is over the limit of {most_bytes:,} bytes"
        raise error(f"{printable(name) or 'The input'} {limit}. Is it the right file?")
    return name, data.encode("utf-8-sig", errors="replace") if isinstance(data, str) else data


def named_source(path: str) -> Source:
    """The file that a user means by a path: `-` is standard input."""
    return sys.stdin.buffer if path == "-" else path


def decode(data: bytes, name: str, error: type[YahtzeeError]) -> str:
    """The text in some bytes, with plain newlines. Raises `error` if they are not text."""
    import chardet

    sample = data.translate(_AS_LETTERS)
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    try:
        text = data.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:  # It is cut off inside a character.
        text = None
    if text is None or "\0" in text:
        name = printable(name) or "The input"
        raise error(f"{name} is not a text file. Save it as plain text or CSV.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
