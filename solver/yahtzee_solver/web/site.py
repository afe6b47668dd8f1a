"""The page as a set of files, which work from any folder of any host."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import RulesError
from yahtzee_solver.measured import measured
from yahtzee_solver.records.writer import rules_headings
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.format import REVISION
from yahtzee_solver.web import pack
from yahtzee_solver.web.files import STATIC, Files, static_files

COMMON_GAMES: tuple[tuple[str, dict[str, object]], ...] = (
    ("yahtzee", {}),
    ("yahtzee", {"joker": "free"}),
    ("yahtzee", {"joker": "original"}),
    ("yahtzee", {"joker": "none"}),
    ("yahtzee", {"spare_rolls": 1}),
    ("yatzy", {}),
    ("forced-yatzy", {}),
    ("kniffel", {}),
    ("kniffel-championship", {}),
    ("yacht", {}),
    ("yacht-dice", {}),
    ("generala", {}),
    ("kismet", {}),
)
"""What a site offers by default: built-in games, each with its changes."""

_PAGE_FILES = ("main.js", "manifest.json", "*/*.js", "styles/*.css", "icons/*")
_HEAD_SLOT = "<!-- The site's modules and games -->"
_WORKER_SLOT = '{ version: "", files: [""] }'


def site_files(solvers: Sequence[Solver]) -> Files:
    """The files of a site for some games. The first is the one that it opens with.

    The service worker comes last, so that browsers learn of a new version only once it is whole.
    """
    by_key = {_key(solver.rules): solver for solver in solvers}
    for solver in solvers:
        _check(solver.rules, by_key[_key(solver.rules)].rules)
    page = static_files(*_PAGE_FILES)
    index = _index(page, [_edition(key, solver.rules) for key, solver in by_key.items()])
    page["index.html"] = lambda: index
    packs = {f"games/{key}.bin": partial(pack.pack_bytes, each) for key, each in by_key.items()}
    return {**packs, **page, "service-worker.js": partial(_service_worker, page)}


def _check(rules: Rules, namesake: Rules) -> None:
    pack.check_fits(rules)
    if rules.dice.colours:
        raise RulesError(f"The page has no painted dice, so it cannot offer {rules.label}.")
    if rules != namesake:
        raise RulesError(f"Two games of the site are both called {_key(rules)}. Rename one.")


def _key(rules: Rules) -> str:
    """What links and saved games call a game. It stays when its rule file is moved or edited."""
    name = re.split(r"[/\\]", rules.name)[-1].removesuffix(".toml")
    words = " ".join([name, *(f"{key} {text}" for key, text in rules.typed_changes.items())])
    key = "-".join(re.findall("[a-z0-9]+", words.lower()))
    return key if words.isascii() and 0 < len(key) < 60 else f"game-{_digest([words.encode()])}"


def _edition(key: str, rules: Rules) -> dict[str, Any]:
    makers = version("yahtzee-solver"), pack.VERSION, REVISION
    digest = _digest([repr((makers, rules.to_toml(), rules.outcomes.fingerprint)).encode()])
    return {
        "key": key,
        "title": ", ".join([rules.title, *_changes(rules)]),
        "summary": rules.summary,
        "joker": rules.document.get("joker", "none"),
        "record": list(rules_headings(rules)),
        "pack": f"games/{key}.bin?{digest}",
    }


def _changes(rules: Rules) -> Iterator[str]:
    for key, text in rules.typed_changes.items():
        if key == "joker":
            yield "no Joker" if text == "none" else f"{text} Joker"
        elif key == "spare_rolls":
            yield f"{text} spare roll" + "s" * (text != "1")
        else:
            yield f"{key.replace('_', ' ')} {text}"


def _index(page: Files, editions: list[dict[str, Any]]) -> bytes:
    """Modules are named up front, so that a browser need not find them one import at a time."""
    modules = filter(_is_needed_at_once, page)
    data = json.dumps(editions).replace("<", "\\u003c")
    error = json.dumps(measured("duels")["page"])
    head = [
        *(f'<link rel="modulepreload" href="{name}" />' for name in modules),
        f'<script type="application/json" id="editions">{data}</script>',
        f'<script type="application/json" id="estimate-error">{error}</script>',
    ]
    return _filled_in("index.html", _HEAD_SLOT, "\n    ".join(head))


def _is_needed_at_once(name: str) -> bool:
    """Whether a file is a module that every visit runs. Other languages are fetched if spoken."""
    if name.startswith("words/"):
        return name in ("words/en.js", "words/languages.js")
    return name.endswith(".js") and "worker" not in name


def _service_worker(page: Files) -> bytes:
    site = {"version": _digest(make() for make in page.values()), "files": list(page)}
    return _filled_in("service-worker.js", _WORKER_SLOT, json.dumps(site))


def _filled_in(name: str, slot: str, text: str) -> bytes:
    return (STATIC / name).read_bytes().replace(slot.encode(), text.encode())


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]
