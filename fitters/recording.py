"""How the other scripts write their figures into the package's `measured.json`."""

import json

from yahtzee_solver.files import replacing
from yahtzee_solver.measured import FILE, measured


def record(section: str, name: str, figures: object) -> None:
    """Store an entry, to five digits and on one line. This process uses it from then on."""
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: float(f"{float(text):.5g}"))
    sections = json.loads(FILE.read_bytes())
    sections.setdefault(section, {})[name] = measured(section)[name] = rounded
    blocks = (
        f' "{title}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(each)}' for key, each in sorted(entries.items()))
        + "\n }"
        for title, entries in sorted(sections.items())
    )
    with replacing(FILE) as file:
        file.write(("{\n" + ",\n".join(blocks) + "\n}\n").encode())
