"""What the reader passed over or assumed, so that nothing in a sheet is lost without a word."""

from yahtzee_solver.errors import quote

MOST_NAMED = 40


class SheetNotes:
    """The notes on one file. Each is kept once, however many tables give it."""

    def __init__(self) -> None:
        self._unused: dict[tuple[str, object], str] = {}
        self._assumed: dict[str, None] = {}

    def unused(self, kind: str, label: str, number: int | None = None) -> None:
        """Name a line, a column or a tab. Of those with one label, only the first is named."""
        if (kind, label or number) in self._unused:
            return
        if number is None:
            text = f"{kind} {quote(label)}"
        else:
            text = f"{kind} {number} ({quote(label)})" if label else f"{kind} {number}"
        self._unused[kind, label or number] = text

    def assume(self, sentence: str) -> None:
        self._assumed[sentence] = None

    def sentences(self, source: str) -> list[str]:
        sentences = list(self._assumed)[:MOST_NAMED]
        if names := list(self._unused.values()):
            more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
            sentences.insert(0, f"Not used: {', '.join(names[:MOST_NAMED])}{more}.")
        return [f"{source}: {sentence}" for sentence in sentences]
