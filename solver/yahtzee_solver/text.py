"""Text and numbers as terminals and spreadsheets may show them."""

from collections.abc import Sequence


def printable(text: str) -> str:
    """`text` on one line, with anything that a terminal would act on written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def spreadsheet_text(text: str) -> str:
    """`text` for a CSV cell, marked as text where a spreadsheet would take it for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def in_a_row(words: Sequence[str], last: str = "and") -> str:
    """Words as in a sentence: `Ann, Bob and Cy`."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def show_number(number: float) -> str:
    """A payoff without needless decimals: `35`, `-2`, `0.5`."""
    return f"{number + 0.0:.12g}"


def show_size(size: float) -> str:
    """A number of bytes for people: `2.8 MB`."""
    for unit in ("B", "kB", "MB", "GB", "TB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:,.0f} PB"


def show_duration(seconds: float) -> str:
    """A length of time for people: `40 s`, `12 min`, `3.5 h`."""
    for unit, size, below in (("s", 1, 90), ("min", 60, 90), ("h", 3600, 72)):
        if seconds < size * below:
            return f"{seconds / size:.2g} {unit}"
    return f"{seconds / 86400:,.0f} days"


def width(text: str) -> int:
    """How many columns of a terminal some printable text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def padded(text: str, side: str, room: int) -> str:
    """Text that fills `room` columns, on the left for `<` and on the right for `>`."""
    return f"{text:{side}{room + len(text) - width(text)}}"


def columns(rows: Sequence[Sequence[str]], align: str) -> str:
    """Rows of cells as aligned lines. `align` has `<` or `>` for each column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(padded, row, align, widths)).rstrip() for row in rows)
