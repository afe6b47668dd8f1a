"""Exact statistics: against published figures, and against every course of play written out."""

import csv
import io
import json
import shutil
import sys
import tomllib
from collections import Counter
from functools import reduce
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from tests import plain
from tests.plain.play import BestPlay
from tests.support.agreement import close_to
from tests.support.endgames import (
    CARD,
    TINY,
    card_without,
    last_turns,
    plain_solver,
    random_game,
    tiny,
)
from yahtzee_solver.analysis.kept_stats import stats_memo
from yahtzee_solver.analysis.stats import follow
from yahtzee_solver.cli.figures_text import percent
from yahtzee_solver.engine import compiled
from yahtzee_solver.objectives import best_play
from yahtzee_solver.objectives.mean import Mean

ROOT = Path(__file__).parents[2]
ENDGAME = "--open sixes,yahtzee --upper 48 --total 170"


def check_against_plain(found, exact, state):
    play, wanted = BestPlay(exact), Counter()
    for (score, _), chance in play.scores(state).items():
        wanted[float(score)] += chance
    assert found.to_come.scores.tolist() == close_to(sorted(wanted))
    chances = [float(wanted[score]) for score in sorted(wanted)]
    assert found.to_come.chances.tolist() == pytest.approx(chances, rel=1e-9, abs=0)
    entries = play.entries(state)
    for box, figures in found.boxes.items():
        assert figures.zero_rate == close_to(float(entries[box, 0]))
        points = sum(n * chance for (name, n), chance in entries.items() if name == box)
        assert figures.points == close_to(float(points))
    assert sum(found.shares().values()) == close_to(float(exact.value(state)))


def test_the_standard_game_has_the_published_figures(yahtzee):
    answer = yahtzee.json("stats --joker free --reach 200 --reach 300")
    published = tomllib.loads((ROOT / "data/published_statistics.toml").read_text())
    for source in published["sources"]:
        for key, figure in source["figures"].items():
            ours = reduce(dict.get, key.split("."), answer)
            assert f"{ours:.{len(figure.partition('.')[2])}f}" == figure, key
    chances = {int(score): chance for score, chance in answer["distribution"].items()}
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    value = yahtzee.json("advise --joker free")["value"]
    assert sum(score * chance for score, chance in chances.items()) == close_to(value)
    assert max(chances) == 1575
    assert f"{answer['yahtzees'][0]:.4f}" == "0.6327"  # a pin: see the next test


def test_verhoeffs_games_with_no_yahtzee_lie_between_two_ways_to_break_ties(solver_for):
    solver = solver_for(joker="free")
    start = ys.Position.start(solver.rules)

    def no_yahtzee(liking):
        class Leaning(Mean):
            def tie_break(self, positions):
                return np.tile(liking * self.rules.outcomes.all_alike, (len(positions), 1))

        player = best_play.BestPlay(Leaning(solver.store.means_in_memory(start)))
        found = follow(solver.store, "leaning", player, start)
        assert found.mean == close_to(solver.value())
        return found.yahtzees[0]

    assert round(no_yahtzee(1.0), 4) == 0.6318 < 0.6324 < round(no_yahtzee(-1.0), 4) == 0.6329


def test_best_play_against_itself_has_the_published_odds(yahtzee):
    odds = yahtzee.json("stats --joker free --versus optimal")["versus"]["optimal"]
    assert (f"{odds['wins']:.2%}", f"{odds['ties']:.2%}") == ("49.66%", "0.68%")  # arclabs561/games


@pytest.mark.parametrize("seed", range(10))
def test_a_random_game_has_the_distribution_of_all_its_courses(seed):
    solver, exact = random_game(seed)
    check_against_plain(ys.stats(solver), exact, exact.game.start)


@pytest.mark.parametrize(
    ("game", "boxes"),
    [
        ("yahtzee", ("yahtzee",)),
        ("golf", ("twos",)),
        ("exponential", ("full_house",)),
        ("russian-roulette", ("large_straight",)),
    ],
)
def test_an_endgame_has_the_distribution_of_all_its_courses(game, boxes, solver_for):
    solver, exact = solver_for(game), plain.Solver(plain.GAMES[game]())
    found = ys.stats(solver, ys.Position.from_card(solver.rules, card_without(*boxes)))
    check_against_plain(found, exact, exact.game.state_of(card_without(*boxes)))


@pytest.mark.parametrize("game", ys.game_names())
def test_every_built_in_game_sums_to_one_and_has_its_tables_mean(game, solver_for):
    solver = solver_for(game)
    position = last_turns(solver.rules, 3)
    found = ys.stats(solver, position)
    assert found.to_come.chances.sum() == pytest.approx(1, abs=1e-12)
    assert found.to_come.mean == close_to(solver.value(position))
    assert found.mean == close_to(position.total + solver.value(position))


def test_bonus_rates_match_what_the_scores_reveal():
    """With these amounts, a score's digits say which bonuses it holds."""
    rules = tiny(upper_bonus=100, yahtzee_bonus=1000)
    exact = plain_solver(rules)
    scores = BestPlay(exact).scores(exact.game.start)

    def mean(function):
        return close_to(
            float(sum(function(score) * chance for (score, _), chance in scores.items()))
        )

    bonuses = ys.stats(ys.Solver.solve(rules)).bonuses
    assert bonuses["upper"].rate == mean(lambda score: score // 100 % 10)
    assert bonuses["yahtzee"].rate == mean(lambda score: score >= 1000)
    assert bonuses["yahtzee"].times == mean(lambda score: score // 1000)
    assert bonuses["yahtzee"].mean == mean(lambda score: score // 1000 * 1000)


def test_the_threads_do_not_change_a_bit():
    rules = ys.load_rules()
    position = ys.Position.from_card(rules, "ones=3 3k=20 4k=20 ss=30 fh=25")
    one, three = (ys.stats(ys.Solver(rules, threads=n), position).to_json() for n in (1, 3))
    assert one == three


def test_a_finished_game_has_one_score(solver_for):
    solver = solver_for()
    found = ys.stats(solver, ys.Position.from_card(solver.rules, CARD | {"yahtzee_bonus": 0}))
    assert found.distribution.to_json() == {str(sum(CARD.values()) + 35): 1}
    assert (found.sd, found.upper_bonus_rate, found.boxes) == (0, 1, {})


def test_quantiles_and_tails_of_a_die():
    die = ys.Distribution(np.arange(1.0, 7), np.full(6, 1 / 6))
    assert [die.quantile(share) for share in (0, 1 / 6, 0.17, 0.5, 5 / 6, 1)] == [1, 1, 2, 3, 5, 6]
    assert (die.at_least(5), die.at_most(1.5), die.at_least(7)) == close_to((1 / 3, 1 / 6, 0))
    assert die.sd == close_to((35 / 12) ** 0.5)
    with pytest.raises(ys.YahtzeeError, match="0 to 1"):
        die.quantile(50)


@pytest.mark.parametrize(("step", "start"), [(1, -40), (0.1, 0), (5, 2), (0.5, -3.25)])
def test_bins_hold_the_scores_between_their_labels(step, start):
    chances = np.random.default_rng(0).dirichlet(np.ones(200))
    whole = ys.Distribution(start + step * np.arange(200.0), chances)
    firsts, lasts, shares = whole.bins(20)
    assert 8 <= len(shares) <= 21
    assert shares.sum() == close_to(1)
    for first, last, share in zip(firsts, lasts, shares, strict=True):
        assert share == close_to(whole.at_least(first) + whole.at_most(last) - 1)


def test_a_chance_looks_certain_only_if_it_is():
    shown = [percent(chance) for chance in (0, 1e-9, 0.5, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.01%", "50.00%", ">99.99%", "100%"]


def test_text_json_and_csv_agree(yahtzee):
    answer = yahtzee.json(f"stats {ENDGAME} --reach 230")
    text = yahtzee.text(f"stats {ENDGAME} --reach 230")
    assert f"Final score (points): mean {answer['mean']:.4f}, sd {answer['sd']:.4f}" in text
    assert f"Chance of 230 or more: {answer['reach']['230']:.2%}" in text
    assert "card order" in text
    assert "Rules: yahtzee." in text

    def table(flags):
        return list(csv.DictReader(io.StringIO(yahtzee.text(f"stats {ENDGAME} --csv {flags}"))))

    assert {row["score"]: float(row["chance"]) for row in table("")} == answer["distribution"]
    reach = next(row for row in table("") if int(row["score"]) >= 230)
    assert float(reach["at_least"]) == close_to(answer["reach"]["230"])
    assert [row["box"] for row in table("--part boxes")] == ["sixes", "yahtzee"]
    assert float(table("--part summary")[0]["upper_bonus_rate"]) == answer["upper_bonus_rate"]


def test_reach_means_or_less_where_lowest_wins(yahtzee):
    line = "stats --rules golf --open chance --total -3 --reach -5 --reach -7"
    assert yahtzee.json(line)["reach"] == close_to({"-5": 1, "-7": 1 / 6**4})
    assert "Chance of -5 or less" in yahtzee.text(line)


def test_a_finished_upper_section_has_a_rate_only_if_its_sum_is_given(yahtzee):
    rates = [
        yahtzee.json(f"stats --open yahtzee {upper}")["upper_bonus_rate"]
        for upper in ("", "--upper 62", "--upper 63")
    ]
    assert rates == [None, 0, 1]


def test_without_a_total_the_answer_is_what_is_to_come(yahtzee):
    assert yahtzee.text("stats --open yahtzee").startswith("Still to come (points): mean 2.3014")
    assert "--total" in yahtzee.error("stats --open yahtzee --reach 200")


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ("--rules maxi-yatzy", "later position"),
        ("--rules triple", "simulate"),
        ("--json --csv", "Keep one"),
        ("--part boxes", "--csv"),
        ("--reach nan", "takes a score"),
        ("--plot scores.bmp", ".png"),
        ("--plot nowhere/scores.png", "folder"),
    ],
)
def test_refusals_name_a_remedy(flags, remedy, yahtzee):
    assert remedy in yahtzee.error(f"stats {flags}")


def test_payoffs_that_need_too_many_steps_are_refused(monkeypatch):
    with pytest.raises(ys.TooLargeError, match="too fine"):
        ys.stats(ys.Solver.solve(tiny(**{"bonuses.upper.pays": 3.14159265})))
    monkeypatch.setattr("yahtzee_solver.engine.forward.distribution.MOST_BYTES", 1_000_000)
    with pytest.raises(ys.TooLargeError, match="rounder payoffs"):
        ys.stats(ys.Solver.solve(tiny(yahtzee_bonus=9999)))


def test_a_plot_is_drawn(yahtzee, tmp_path):
    yahtzee.text(f"stats {ENDGAME} --plot {tmp_path}/scores.svg")
    assert "Sixes" in (tmp_path / "scores.svg").read_text()


def test_a_plot_without_matplotlib_names_the_extra(yahtzee, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "-m pip install matplotlib" in yahtzee.error("stats --plot scores.png")


def test_a_new_game_is_kept_with_its_table(yahtzee, empty_cache, tiny_file, monkeypatch):
    first = yahtzee.json(f"stats --rules {tiny_file}")
    with monkeypatch.context() as patch:
        patch.setitem(vars(compiled), "forward_pass", None)
        assert yahtzee.json(f"stats --rules {tiny_file}") == first
    yahtzee.text("tables verify")
    yahtzee.text("tables remove --all")
    assert not list(empty_cache.iterdir())


@pytest.mark.parametrize("damage", ["cut", "changed", "foreign"])
def test_damaged_statistics_are_worked_out_again(damage, yahtzee, empty_cache, tiny_file):
    first = yahtzee.json(f"stats --rules {tiny_file}")
    (path,) = empty_cache.glob("*.jsonl")
    text = path.read_text()
    path.write_text(
        {"cut": text[:99], "changed": text.replace("0.0", "0.1"), "foreign": "[]"}[damage]
    )
    again = yahtzee(f"stats --rules {tiny_file} --json")
    assert json.loads(again.stdout) == first
    assert "rebuilt" in again.stderr
    assert path.read_text() == text


def test_games_that_share_a_table_keep_their_own_names(yahtzee, empty_cache, tiny_file):
    yahtzee.json(f"stats --rules {tiny_file}")
    tiny_file.write_text(TINY.replace("full_house", "house"))
    assert "house" in yahtzee.json(f"stats --rules {tiny_file}")["boxes"]


def test_format_1_lacks_figures_and_is_rebuilt(empty_cache):
    empty_cache.mkdir()
    shutil.copy(ROOT / "tests/samples/statistics-format-1.jsonl", stats_memo(tiny()).path)
    assert sum(ys.stats(ys.Solver(tiny())).yahtzees) == close_to(1)


def test_format_2_is_still_read(empty_cache, monkeypatch):
    empty_cache.mkdir()
    shutil.copy(ROOT / "tests/samples/statistics-format-2.jsonl", stats_memo(tiny()).path)
    exact = plain_solver(tiny())
    monkeypatch.delattr("yahtzee_solver.analysis.stats.Evaluation")
    stored = ys.stats(ys.Solver(tiny()))
    assert stored.to_come.mean == close_to(float(exact.value(exact.game.start)))
