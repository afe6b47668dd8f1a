"""The page's words: every key has a sentence in every language, and every sentence is used."""

import re

import pytest

import yahtzee_solver as ys
from yahtzee_solver.web.files import STATIC
from yahtzee_solver.web.site import site_files

ASKED = re.compile(r'\b(?:t|rich|YahtzeeError|GameError)\(\s*"([\w.]+)"')
DEFINED = re.compile(r'^  "([\w.]+)":', re.MULTILINE)
FAMILY = re.compile(r"`(\w+\.[\w.]*)\$\{")
"""A key whose end is filled in, such as that of each kind of help."""
GAP = re.compile(r"{(\w+)}")
TRANSLATIONS = sorted({path.stem for path in STATIC.glob("words/*.js")} - {"en", "languages"})


@pytest.fixture(scope="module")
def words(node):
    """What each file in `words` exports, by its name."""
    paths = {path.stem: path.as_uri() for path in STATIC.glob("words/*.js")}
    code = """const files = Object.entries(given);
        return Promise.all(files.map(async ([name, path]) => [name, await import(path)]));"""
    return dict(node(code, paths))


@pytest.fixture(scope="module")
def games_texts():
    """All that the page shows of the rules of the built-in games that a site can offer."""
    texts = {"Upper sum"}
    for name in ys.game_names():
        rules = ys.load_rules(name)
        try:
            site_files([ys.Solver(rules)])
        except (ys.RulesError, ys.TooLargeError):
            continue
        texts |= {rules.title, rules.summary, rules.note, rules.unit}
        texts |= {box.title for box in rules.boxes}
        names = {each.name for each in (*rules.counters, *rules.bonuses)} - set(rules.box_ids)
        names |= {counter.tally for counter in rules.counters if counter.role == "bonus"}
        texts |= {name.capitalize() for name in names - {"card points"}}
    return texts - {"", "points"}


def forms(sentence):
    return sentence if isinstance(sentence, dict) else {"other": sentence}


def test_the_keys_of_the_code_are_those_of_the_english_words(words):
    keys = set(words["en"]["WORDS"])
    modules = [path for path in STATIC.rglob("*.*js") if path.parent.name != "words"]
    code = "".join(path.read_text("utf-8") for path in modules)
    code = DEFINED.sub("", code)
    assert set(ASKED.findall(code)) - keys == set()
    families = tuple(FAMILY.findall(code))
    assert {key for key in keys if f'"{key}"' not in code and not key.startswith(families)} == set()


def test_no_english_sentence_hides_another_with_the_same_key():
    files = ["words/en.js", "engine/refusals.js", "game/refusals.js"]
    keys = DEFINED.findall("".join((STATIC / name).read_text("utf-8") for name in files))
    assert [key for key in keys if keys.count(key) > 1] == []


def test_every_language_is_offered(words):
    assert set(words["languages"]["LANGUAGES"]) == {"en", *TRANSLATIONS}


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_has_the_keys_and_the_gaps_of_the_english(code, words):
    english = words["en"]["WORDS"]
    translated = words[code]["WORDS"]
    assert set(translated) == set(english)
    for key, sentence in translated.items():
        gaps = set(GAP.findall(forms(english[key])["other"]))
        assert set(GAP.findall(forms(sentence)["other"])) == gaps, key
        if isinstance(sentence, dict):
            assert "count" in gaps or isinstance(english[key], dict), f"{key} is given no count"
        for form in forms(sentence).values():
            # A singular may spell its number out.
            assert set(GAP.findall(form)) | {"count"} == gaps | {"count"}, key


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_has_the_texts_of_the_built_in_games(code, words, games_texts):
    assert set(words[code]["NAMES"]) == games_texts


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_translation_keeps_the_boxes_of_a_card_apart(code, words):
    names = words[code]["NAMES"]
    for game in ys.game_names():
        titles = {box.title for box in ys.load_rules(game).boxes}
        assert len({names.get(title, title) for title in titles}) == len(titles), game


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        (["en-US"], "en | 1.5 points | 12.5% | 1 more move | A, B, and C"),
        (["de-AT", "en"], "de | 1,5 Punkte | 12,5 % | 1 weiterer Zug | A, B und C"),
        (["fi", "sv-FI", "en"], "sv | 1,5 poäng | 12,5 % | 1 drag till | A, B och C"),
        (["es-ES"], "es | 1,5 puntos | 12,5 % | 1 jugada más | A, B y C"),
        (["es", "es-MX"], "es | 1.5 puntos | 12.5% | 1 jugada más | A, B y C"),
        (["FR-ca"], "fr | 1,5 point | 12,5 % | 1 autre coup | A, B et C"),
        (["ja", "", "constructor"], "en | 1.5 points | 12.5% | 1 more move | A, B, and C"),
        (["en-US@posix"], "en | 1.5 points | 12.5% | 1 more move | A, B, and C"),
    ],
)
def test_the_first_known_language_is_spoken_with_its_regions_numbers(wanted, said, node):
    code = """
        const { list, speak, spoken, t } = await import(`${given.static}/page/language.js`);
        const { amountWords, percent } = await import(`${given.static}/parts/words.js`);
        await speak(given.wanted);
        const amount = amountWords({ unit: "points" }, 1.5, false);
        const more = t("reasons.more", { count: 1 });
        return [spoken(), amount, percent(0.125), more, list(["A", "B", "C"])].join(" | ");"""
    answer = node(code, {"static": STATIC.as_uri(), "wanted": wanted})
    assert answer.split() == said.split()
