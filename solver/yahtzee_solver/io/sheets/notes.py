"""What the reader passed over or assumed, so that nothing in a sheet is lost without a word."""

from yahtzee_solver.errors import quote

MOST_NAMED = 40


class SheetNotes:
    """The notes on one file. Each is kept once, however many tables give it."""

    def __init__(self) -> None:
        self._unused: dict[object, str] = {}
        self._assumed: dict[str, None] = {}

    def unused_column(self, column: int, heading: str) -> None:
        self.unused(f"column {column + 1}", heading)

    def unused_line(self, line: int, label: str) -> None:
        self.unused(f"line {line}", label)

    def unused(self, place: str, label: str) -> None:
        kind = place.partition(" ")[0]
        text = f"{place} ({quote(label)})" if label and kind != place else place
        text = f"{place} {quote(label)}" if kind == place else text
        self._unused.setdefault((kind, label) if label else place, text)

    def assume(self, sentence: str) -> None:
        self._assumed[sentence] = None

    def sentences(self) -> list[str]:
        names, more = list(self._unused.values()), len(self._unused) - MOST_NAMED
        unused = ", ".join(names[:MOST_NAMED]) + f" and {more:,} more" * (more > 0)
        return [*[f"Not used: {unused}."] * bool(names), *list(self._assumed)[:MOST_NAMED]]
