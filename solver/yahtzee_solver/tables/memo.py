"""Small results that the cache keeps beside the tables, such as statistics and fitted estimates.

A memo is two lines of JSON: a header, whose `sha256` covers the rest of the file, and the content.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from yahtzee_solver.errors import TableError
from yahtzee_solver.files import replacing
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.bound import make_room
from yahtzee_solver.tables.cache import MEMO_ENDING, cache_folder, cache_key
from yahtzee_solver.tables.format import REVISION
from yahtzee_solver.text import printable

FORMAT = "yahtzee-solver memo"


class Memo:
    """The place of one kind of result for one game."""

    def __init__(self, kind: str, version: int, rules: Rules, detail: object) -> None:
        """`detail` is what the result depends on beside the rules' meaning, as JSON."""
        key = hashlib.sha256(json.dumps([rules.outcomes.fingerprint, detail]).encode()).hexdigest()
        self._identity = {"format": FORMAT, "kind": kind, "version": version, "key": key}
        self._name = rules.label
        name = f"{kind}-{cache_key(rules)}-v{version}r{REVISION}.{key[:8]}{MEMO_ENDING}"
        self.path = cache_folder() / name

    def load(self, reporter: Reporter) -> dict[str, Any] | None:
        """The content, or None if there is none that can be trusted."""
        try:
            header, content = read_memo(self.path)
            if self._identity.items() <= header.items():
                return content
        except OSError:
            return None
        except ValueError:
            pass
        reporter.note(f"The cached {printable(str(self.path))} is damaged, so it will be rebuilt.")
        return None

    def save(self, content: dict[str, Any], reporter: Reporter) -> None:
        """Keep the content, or say why that is not possible."""
        header = self._identity | {"name": self._name}
        body = json.dumps(content).encode()
        seal = json.dumps(header | {"sha256": _digest(header, body)}).encode()
        try:
            make_room(len(seal) + len(body) + 2, self.path)
            with replacing(self.path) as file:
                file.write(seal + b"\n" + body + b"\n")
        except TableError as error:
            reporter.note(f"The {header['kind']} cannot be kept. {error}")


def read_memo(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The header and the content. Raises `OSError`, or `ValueError` if the file is not whole."""
    seal, body = path.read_bytes().splitlines()
    try:
        header = json.loads(seal)
    except RecursionError:
        header = None
    if not isinstance(header, dict) or header.pop("sha256", None) != _digest(header, body):
        raise ValueError("it does not match its digest")
    return header, json.loads(body)


def _digest(header: dict[str, Any], body: bytes) -> str:
    return hashlib.sha256(json.dumps(header).encode() + body).hexdigest()
