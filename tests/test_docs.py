"""The manual's examples give the output that it shows, and its links lead somewhere.

Every `console` block is run, and a line of `...` in it stands for any lines. Every `python` block
is run, and a comment after an expression is its value. Commands that are slow, interactive or
differ by machine go in `sh` or `text` blocks, which are not run.
"""

import ast
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
TABLE_READER = "docs/reference/tables.md"
"""Its program needs a table, and is run by the tests of that format."""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.S)


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_the_commands_give_the_shown_output(page, yahtzee, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    transcript = "".join(blocks(page, "console")).replace("\\\n", "")
    for example in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
        line, _, shown = example.partition("\n")
        echo, _, command = line.rpartition(" | ")
        output = yahtzee.text(shlex.split(command)[1:], " ".join(shlex.split(echo)[1:]))
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, output, re.S), f"{line}\n{output}"


@pytest.mark.parametrize("page", [page for page in pages_with("python") if page != TABLE_READER])
def test_the_programs_give_the_shown_values(page):
    program, names = "".join(blocks(page, "python")), {}
    for statement in ast.parse(program).body:
        code = ast.unparse(statement)
        shown = program.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
        if shown and isinstance(statement, ast.Expr):
            assert repr(eval(code, names)) == shown, code
        else:
            exec(code, names)


def test_the_batch_requests_are_answered(yahtzee):
    (requests,) = blocks("docs/reference/advice.md", "json")
    assert yahtzee.text("advise --batch", requests).count('"options"') == requests.count("\n")


def prose(text):
    return re.sub("```.*?```", "", text, flags=re.S)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page])):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]
