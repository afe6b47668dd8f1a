"""The page in other languages: which one is spoken, what is fetched, and what stays the same."""

import pytest

from tests.support.browsing import wait_for

CODES = ["de", "es", "fr", "sv"]
KEPT = "file => caches.match(file).then(Boolean)"


def language_of(tab):
    return tab.page.locator("html").get_attribute("lang")


def switch(tab, code):
    tab.tap("language", f"language-{code}")
    tab.page.locator(f'html[lang="{code}"]').wait_for()
    return tab


def wait_until_kept(tab, file):
    wait_for(lambda: tab.page.evaluate(KEPT, file), f"a copy of {file}")


@pytest.mark.parametrize(
    ("locale", "code", "advice", "box"),
    [
        ("de-AT", "de", "6 6 6 behalten", "Große Straße"),
        ("sv-FI", "sv", "Spara 6 6 6", "Kåk"),
        ("es-419", "es", "Guardar 6 6 6", "Póker"),
        ("fr-CA", "fr", "Garder 6 6 6", "Brelan"),
        ("ja-JP", "en", "Keep 6 6 6", "Large Straight"),
    ],
)
def test_the_browsers_language_decides(locale, code, advice, box, phone):
    tab = phone("#/advise?dice=11666", locale=locale).prompts(advice).sees(box, ".card")
    assert language_of(tab) == code


def test_a_persons_choice_is_remembered(phone):
    tab = phone("#/practise", locale="de-DE")
    switch(tab, "fr").prompts("Lancer")
    assert tab.page.title() == "S\u2019exercer · Conseiller de Yams"
    assert language_of(tab.reload()) == "fr"
    assert language_of(switch(tab, "en").reload()) == "en"


def test_a_record_and_a_link_are_the_same_in_every_language(phone):
    tab = phone().start({"Ann": "advised", "Bo": "scored"}, target=250)
    tab.roll("23456").tap("box-large_straight").write("full_house", 25).roll("11666")

    def written():
        link = tab.position_link()
        download = tab.tap("menu").download()
        tab.tap("close")
        return link, download.suggested_filename, download.path().read_bytes()

    english = written()
    assert b"large_straight" in english[2]
    for code in CODES:
        switch(tab, code)
        assert written() == english


def test_a_browser_that_is_too_old_is_told_so_in_its_language(phone):
    tab = phone(locale="sv-SE")
    tab.page.add_init_script("delete window.DecompressionStream")
    tab.page.reload()
    assert language_of(tab.sees("Den här webbläsaren är för gammal")) == "sv"


def test_only_a_language_that_is_used_is_fetched_and_it_stays_for_offline_use(phone, server):
    fetched = set()

    def send(code):
        fetched.add(code)
        return server.content[f"words/{code}.js"]

    for code in CODES:
        server.files[f"/family/dice/words/{code}.js"] = lambda code=code: send(code)
    tab = phone(locale="de-DE", service_workers="allow")
    wait_until_kept(tab, "words/de.js")
    wait_until_kept(switch(tab, "sv"), "words/sv.js")

    # A new version of the page brings its own copy of each language that was kept.
    for name, old, new in [
        ("words/de.js", b'"Neues Spiel"', b'"Neue Partie"'),
        ("service-worker.js", b'"version": "', b'"version": "new'),
    ]:
        server.content[name] = server.content[name].replace(old, new)
    tab.reload().tap("reload").sees("Nytt spel")
    assert fetched == {"de", "sv"}

    server.files.clear()
    tab.page.context.set_offline(True)
    switch(tab.reload().sees("Nytt spel"), "de").sees("Neue Partie")
    tab.tap("language", "language-fr").sees("Français ist noch nicht auf diesem Gerät", "#notice")
    assert language_of(tab.reload()) == "de"
