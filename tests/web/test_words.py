"""The page's words: every key has a sentence, and every sentence is used."""

import re

from yahtzee_solver.web.files import STATIC

ASKED = re.compile(r'\b(?:t|rich|YahtzeeError|GameError)\(\s*"([\w.]+)"')
DEFINED = re.compile(r'^  "[\w.]+":', re.MULTILINE)
FAMILY = re.compile(r"`(\w+\.[\w.]*)\$\{")
"""A key whose end is filled in, such as that of each kind of help."""


def test_the_keys_of_the_code_are_those_of_the_english_words(node):
    words = (STATIC / "words/en.js").as_uri()
    keys = set(node("return Object.keys((await import(given)).WORDS);", words))
    modules = [path for path in STATIC.rglob("*.*js") if path.parent.name != "words"]
    code = "".join(path.read_text("utf-8") for path in modules)
    code = DEFINED.sub("", code)
    assert set(ASKED.findall(code)) - keys == set()
    families = tuple(FAMILY.findall(code))
    assert {key for key in keys if f'"{key}"' not in code and not key.startswith(families)} == set()
