"""The page as a set of files, which work from any folder of any host."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import RulesError
from yahtzee_solver.objectives.fallible import strength
from yahtzee_solver.records.writer import rules_headings
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.format import REVISION
from yahtzee_solver.web import pack
from yahtzee_solver.web.files import STATIC, Files, static_files
from yahtzee_solver.web.pack_chances import model_bytes
from yahtzee_solver.web.pack_levels import levels_bytes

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
_IMPORT = re.compile(r'^import [^;]*"(.+)";$', re.MULTILINE)
_HEAD_SLOT = "<!-- The site's modules and games -->"
_WORKER_SLOT = '{ version: "", files: [""], languages: [""] }'


def site_files(solvers: Sequence[Solver]) -> Files:
    """The files of a site for some games. The first is the one that it opens with.

    The service worker comes last, so that browsers learn of a new version only once it is whole.
    """
    by_key = {_key(solver.rules): solver for solver in solvers}
    for solver in solvers:
        _check(solver.rules, by_key[_key(solver.rules)].rules)
    page = static_files(*_PAGE_FILES)
    editions = json.dumps([_edition(key, solver.rules) for key, solver in by_key.items()])
    index = _index(editions)
    page["index.html"] = lambda: index
    packs: Files = {}
    for key, solver in by_key.items():
        packs[f"games/{key}.bin"] = partial(pack.pack_bytes, solver)
        packs[f"games/{key}.chances.bin"] = partial(model_bytes, solver)
        packs[f"games/{key}.levels.json"] = partial(levels_bytes, solver)
    # No browser keeps the list of games, so a page can ask it whether its own is out of date.
    return {
        **packs,
        **page,
        "games.json": editions.encode,
        "service-worker.js": partial(_service_worker, page),
    }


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
    makers = version("yahtzee-solver"), pack.VERSION, strength.VERSION, REVISION
    digest = _digest([repr((makers, rules.to_toml(), rules.outcomes.fingerprint)).encode()])
    joker = rules.document.get("joker", "none")
    return {
        "key": key,
        "title": rules.title,
        "changes": dict(rules.typed_changes),
        "summary": rules.summary,
        "joker": joker if isinstance(joker, str) else "own",
        "boxes": list(rules.box_ids),
        "record": list(rules_headings(rules)),
        "pack": f"games/{key}.bin?{digest}",
        "model": f"games/{key}.chances.bin?{digest}",
        "levels": None if rules.lowest_wins else f"games/{key}.levels.json?{digest}",
    }


def _index(editions: str) -> bytes:
    """Modules are named up front, so that a browser need not find them one import at a time."""
    modules = _imported_by("main.js", "screens/start.js")
    data = editions.replace("<", "\\u003c")
    head = [
        *(f'<link rel="modulepreload" href="{name}" />' for name in modules),
        f'<script type="application/json" id="editions">{data}</script>',
    ]
    return _filled_in("index.html", _HEAD_SLOT, "\n    ".join(head))


def _imported_by(*roots: str) -> list[str]:
    """Some modules and all that they import at once. Other screens and languages come later."""
    modules = list(roots)
    for name in modules:
        for path in _IMPORT.findall((STATIC / name).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            if imported not in modules:
                modules.append(imported)
    return modules


def _service_worker(page: Files) -> bytes:
    """Of the words, only English is part of every copy. A language is kept once it is used."""
    needed = _imported_by("main.js")
    languages = [name for name in page if name.startswith("words/") and name not in needed]
    site = {
        "version": _digest(make() for make in page.values()),
        "files": [name for name in page if name not in languages],
        "languages": languages,
    }
    return _filled_in("service-worker.js", _WORKER_SLOT, json.dumps(site))


def _filled_in(name: str, slot: str, text: str) -> bytes:
    return (STATIC / name).read_bytes().replace(slot.encode(), text.encode())


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]
