"""Plots need no file, and show users' names whatever they are and however matplotlib is set up."""

import io
import warnings
from pathlib import Path

import matplotlib
import pytest
from matplotlib.figure import Figure

import yahtzee_solver as ys
from tests.support.endgames import TINY, tiny
from yahtzee_solver.analysis import figure


def legend_of(drawn):
    return [text.get_text().strip() for text in drawn.axes[0].get_legend().get_texts()]


def test_each_result_returns_a_figure_that_a_notebook_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solver = ys.Solver(tiny())
    for result in (ys.stats(solver), ys.simulate(solver, games=50), ys.target_chances(solver)):
        assert isinstance(drawn := result.plot(), Figure)
    assert drawn._repr_png_().startswith(b"\x89PNG")
    assert not list(tmp_path.iterdir())


def test_a_name_that_begins_with_an_underscore_is_in_the_legend(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_x.toml").write_text(TINY)
    games = ["_x.toml", tiny(joker="free")]
    for result in (ys.compare(games, crossovers=False), ys.sweep(games, "upper_bonus", [1, 2])):
        assert legend_of(result.plot()) == ["_x.toml", "tiny.toml (joker=free)"]


@pytest.mark.parametrize("has_fonts", [True, False])
def test_chinese_names_stay_distinct_and_raise_no_warning(has_fonts, monkeypatch, tmp_path):
    if not has_fonts:
        monkeypatch.setattr(figure, "_EAST_ASIAN_FONTS", ())
    found = ys.compare({"李明": tiny(), "王芳": tiny(joker="free")}, crossovers=False)
    with warnings.catch_warnings(action="error"):
        names = legend_of(found.plot(tmp_path / "names.png"))
    escaped = [r"\u674e\u660e", r"\u738b\u82b3"]
    assert names == (escaped if figure.missing_glyphs("李") else ["李明", "王芳"])
    assert has_fonts or names == escaped


def test_a_matplotlibrc_that_asks_for_tex_changes_nothing():
    found, pictures = ys.stats(ys.Solver(tiny())), [io.BytesIO(), io.BytesIO()]
    for picture, usetex in zip(pictures, (False, True), strict=True):
        with matplotlib.rc_context({"text.usetex": usetex}):
            found.plot().savefig(picture, dpi=40)
    assert pictures[0].getvalue() == pictures[1].getvalue()


def test_results_print_as_tables_and_names_stay_text():
    solver = ys.Solver(tiny())
    compared = ys.compare({"<b>\x1b": tiny(), "free": tiny(joker="free")})
    results = [
        *(compared, ys.stats(solver), solver.advise(), ys.sweep(tiny(), "joker", ["forced"])),
        *(solver.advise("112"), ys.simulate(solver, games=1), ys.target_chances(solver)),
        ys.match("standard", ["optimal", "greedy"], games=2, solver=solver),
    ]
    for number, result in enumerate(results):
        assert len(repr(result).splitlines()) < 30 and "array(" not in repr(result)
        for text in (repr(result), result._repr_html_()) if number < 4 else ():
            assert f"{solver.value():.4f}" in text
    assert "<td>&lt;b&gt;\\x1b</td>" in compared._repr_html_() and "\x1b" not in repr(compared)


def results():
    solver = ys.Solver(tiny())
    return [
        ys.stats(solver),
        ys.simulate(solver, games=50),
        ys.target_chances(solver),
        ys.compare([tiny(), tiny(joker="free")], crossovers=False),
        ys.sweep(tiny(), "upper_bonus", [1, 2]),
        ys.sweep(tiny(), "risk", [0, 0.1]),
        ys.sweep(tiny(), "upper_bonus", [1, 2], second=("yahtzee_bonus", [0, 5])),
        ys.review(io.StringIO("rules: yahtzee\n12345 small_straight")),
        ys.review_cards(ys.Solver(), Path(__file__).parents[2] / "data/cards/family.csv"),
    ]


def test_each_result_draws_into_the_axes_that_it_is_given():
    for result in results():
        own = Figure()
        left, right = own.subplots(1, 2)
        assert result.plot(ax=right) is own
        assert right.has_data() and right.get_xlabel() and not left.has_data()
    with pytest.raises(ys.YahtzeeError, match="one matplotlib Axes"):
        result.plot(ax=own)


def test_a_pdf_is_as_wide_as_a_page_and_has_truetype_fonts(tmp_path):
    for result in results()[::3]:
        result.plot(tmp_path / "plot.pdf")
        pdf = (tmp_path / "plot.pdf").read_bytes()
        assert b"/FontFile2" in pdf and b"/Type3" not in pdf
        assert b"/MediaBox [ 0 0 468 " in pdf


def test_games_go_by_their_titles_and_differ_by_more_than_colour(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.toml").write_text(f'title = "House {name.upper()}"\n{TINY}')
    games = [tmp_path / "a.toml", tmp_path / "b.toml"]
    for result in (ys.compare(games, crossovers=False), ys.sweep(games, "upper_bonus", [1, 2])):
        drawn = result.plot()
        assert legend_of(drawn) == ["House A", "House B"]
        under, over = drawn.axes[0].lines
        assert under.get_linestyle() != over.get_linestyle()
        assert under.get_marker() != over.get_marker()
