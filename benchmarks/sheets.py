"""The time that `yahtzee review --json` takes for many finished cards, in each layout of a sheet.

.venv/bin/python -m benchmarks.sheets [CARDS...]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.review import review
from tests.support import sheet_files as files

FILES = {
    "a row a card.csv": lambda cards: files.as_csv(files.wide(cards)),
    "a column a card.csv": lambda cards: files.as_csv(files.TABLES["the printed pad"](cards)),
    "a pad a game.csv": lambda cards: files.as_csv(files.TABLES["a pad a game"](cards)),
    "a row an entry.csv": lambda cards: files.as_csv(files.long(cards)),
    "a row a card.md": lambda cards: files.as_markdown(files.wide(cards)),
    "lines of text.txt": lambda cards: files.TEXTS["lines under a name"](cards).encode(),
    "objects.json": lambda cards: files.TEXTS["objects"](cards).encode(),
    "a row a card.xlsx": lambda cards: files.as_xlsx(files.wide(cards)),
    "a row a card.ods": lambda cards: files.as_ods(files.wide(cards)),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in [int(count) for count in sys.argv[1:]] or [3, 10_000, 30_000]:
            cards = files.play(-(-count // len(files.PLAYERS)))
            for name, write in FILES.items():
                (path := Path(folder, name)).write_bytes(write(cards))
                figures = "{:,} cards: {:.2f} s, {:.2f} s of CPU, {:.0f} MB".format(*review(path))
                print(f"{name:20} {figures}", flush=True)


if __name__ == "__main__":
    main()
