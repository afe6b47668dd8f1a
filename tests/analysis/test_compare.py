"""Comparisons and sweeps, against one plain solver playing in another's game."""

import csv
import io
import re
import shlex
from dataclasses import replace
from itertools import permutations, product

import pytest

import yahtzee_solver as ys
from tests import plain
from tests.fingerprint.answers import differences
from tests.fingerprint.answers import plain as plain_json
from tests.plain.play import crossed
from tests.support.agreement import close_to
from tests.support.endgames import card_without, plain_solver, tiny
from yahtzee_solver.analysis.compare.groups import group_pairs
from yahtzee_solver.engine import compiled
from yahtzee_solver.rules.loader import parse_rules

JOKERS = ("forced", "free", "original", "none")
ENDGAME = "--open fours,large_straight,chance --upper 51 --yahtzee 50"


def check_against_plain(found, exact, card):
    for (strategy, under), crossover in found.crossovers.items():
        actual = exact[under]
        payoffs, differing, illegal = crossed(exact[strategy], actual, card)
        best, _, _ = crossed(actual, actual, card)
        mean = sum(payoff * chance for payoff, chance in payoffs.items())
        cost = abs(actual.value(actual.game.state_of(card)) - mean)
        odds = {1: 0, 0: 0, -1: 0}
        sign = -1 if found.variants[under].position.rules.lowest_wins else 1
        for (ours, one), (theirs, other) in product(payoffs.items(), best.items()):
            odds[sign * ((ours > theirs) - (ours < theirs))] += float(one * other)
        assert (crossover.wins, crossover.ties, crossover.losses) == close_to(tuple(odds.values()))
        assert crossover[:3] == close_to(tuple(map(float, (cost, differing, illegal))))
        assert sum(each.chance * each.played.loss for each in crossover.positions) <= cost + 1e-9


def test_each_joker_under_each_other():
    games = {joker: tiny(joker=joker, rolls=2) for joker in JOKERS}
    found = ys.compare(games)
    assert len(found.crossovers) == 12
    assert found.crossovers["forced", "original"].illegal > 0
    check_against_plain(found, {name: plain_solver(rules) for name, rules in games.items()}, {})


@pytest.mark.parametrize(
    "changes",
    [
        {"upper_bonus": 0, "yahtzee_bonus": 0},
        {"upper_threshold": 4},
        {"wins": "lowest", "times": "turn number"},
        {"lives": 1},
    ],
)
def test_games_with_other_counters_and_payoffs(changes):
    games = {"plain": tiny(rolls=2), "other": tiny(rolls=2, **changes)}
    found = ys.compare(games)
    assert list(found.not_playable) == [("other", "plain")] * ("lives" in changes)
    check_against_plain(found, {name: plain_solver(rules) for name, rules in games.items()}, {})


MIXED = [
    {},
    {"upper_threshold": 4},
    {"joker": "original"},
    {"lives": 1},
    {"yahtzee_bonus": 0},
    {"boxes.full_house.score": "sum of all dice"},
    {"joker": "none", "upper_threshold": 7},
    {"upper_bonus": 2},
    {"joker": "free", "yahtzee_bonus": 3},
    {"boxes.chance.score": 4},
]


@pytest.fixture(scope="module")
def mixed():
    """More games than one pass takes, with counters and payoffs of many kinds."""
    games = {f"game {n}": tiny(rolls=2, **changes) for n, changes in enumerate(MIXED)}
    return games, ys.compare(games)


def test_many_games_at_once(mixed):
    games, found = mixed
    assert len(found.crossovers) == 81
    some = dict(list(found.crossovers.items())[::5])
    exact = {name: plain_solver(rules) for name, rules in games.items()}
    check_against_plain(replace(found, crossovers=some), exact, {})


def test_games_that_count_other_things_share_a_pass_only_in_pairs():
    names = ["wrestling", "yahtzee", "golf", "kniffel"]
    starts = {name: ys.Position.start(ys.load_rules(name)) for name in names}
    pairs = list(permutations(names, 2))
    groups = [set(group.games) for group in group_pairs(starts, pairs, pairs, 8)]
    assert any({"yahtzee", "kniffel", "golf"} <= group for group in groups)
    assert [group for group in groups if {"wrestling", "yahtzee"} <= group] == [set(names[:2])]


def test_no_figure_depends_on_the_other_games(mixed):
    games, found = mixed
    for pair in list(found.crossovers)[::7]:
        alone = ys.compare({name: games[name] for name in pair}).crossovers[pair]
        among = found.crossovers[pair]
        assert among[:3] + among[4:] == close_to(alone[:3] + alone[4:])
        costs = [[p.chance * p.played.loss for p in each.positions] for each in (among, alone)]
        assert costs[0] == close_to(costs[1])
    for name, rules in games.items():
        alone = ys.stats(ys.Solver.solve(rules)).to_json()
        assert not list(differences(plain_json(alone), plain_json(found.variants[name].to_json())))


def test_a_second_question_follows_no_game_again(empty_cache, monkeypatch):
    games = {joker: tiny(joker=joker) for joker in JOKERS}
    first = ys.compare(games)
    swept = ys.sweep("yahtzee", "upper_bonus", [37])
    monkeypatch.setattr(compiled, "ScoreChances", None)
    monkeypatch.setattr(compiled, "forward_pass", None)
    assert ys.compare(games).to_json() == first.to_json()
    fewer = ys.compare({name: games[name] for name in ("none", "free")}, positions=1)
    assert fewer.crossovers["none", "free"].cost == first.crossovers["none", "free"].cost
    assert ys.sweep("yahtzee", "upper_bonus", [37]) == swept
    with pytest.raises(TypeError):
        ys.compare(games, positions=50)


def test_it_matters_most_in_distinct_positions_with_one_for_each_pair(yahtzee):
    line = f"compare {' '.join(JOKERS)} --open ones,fours,4k,large_straight,chance"
    line += " --upper 48 --yahtzee 50"
    sections = yahtzee.text(line).split("Where it matters most under ")[1:]
    shown = re.findall(r"advise (\d+ --roll \d --open \S+)", "".join(sections))
    assert len(shown) == len(set(shown)) >= 12
    by_rules = {section.split()[0]: section for section in sections}
    for each in yahtzee.json(line)["crossovers"]:
        players = re.findall(r"\. ([^.]+): .*which loses", by_rules[each["under"]])
        assert not each["positions"] or each["strategy"] in " ".join(players)


def test_the_chance_to_reach_a_score(yahtzee):
    cards = f"{ENDGAME} --total 220 --reach 300"
    wanted = yahtzee.json(f"stats --joker none {cards}")["reach"]
    assert 0 < wanted["300"] < 1
    assert yahtzee.json(f"compare free none {cards}")["variants"][1]["reach"] == close_to(wanted)
    assert f"{wanted['300']:.2%}" in yahtzee.text(f"compare free none {cards}")
    assert "reach_300" in yahtzee.text(f"compare free none {cards} --csv")


@pytest.mark.parametrize("bank", [{"spare_rolls": 1}, {"save_rolls": True}])
def test_games_with_spare_rolls(bank):
    games = {joker: tiny(rolls=2, joker=joker, **bank) for joker in ("forced", "none")}
    for (strategy, under), crossover in ys.compare(games).crossovers.items():
        solver = ys.Solver(games[under])
        played = ys.stats(solver, strategy=ys.Solver(games[strategy]))
        assert crossover.cost == close_to(solver.value() - played.mean)
        assert crossover[4:] == close_to(played.versus(ys.stats(solver)))
        assert crossover.positions
        for each in crossover.positions:
            assert solver.advise(each.dice, each.position, roll=each.roll).best == each.best


def test_an_endgame_of_the_standard_card():
    card = card_without("large_straight")
    found = ys.compare(["forced", "none"], ys.Position.from_card(ys.load_rules(), card))
    exact = {name: plain.Solver(plain.GAMES["yahtzee"](joker=name)) for name in found.variants}
    check_against_plain(found, exact, card)


def test_a_tie_is_no_difference():
    """One game is content with either box first and takes `early`. The other needs `late` first."""
    boxes = """
    [boxes]
    early = { pattern = "anything", score = 2 }
    late = { pattern = "anything", score = 1 }
    """
    weighted = parse_rules(boxes, "two.toml", times="turn number")
    found = ys.compare({"tied": parse_rules(boxes, "two.toml"), "weighted": weighted})
    assert found.crossovers["tied", "weighted"] == (close_to(1), 0, 0, (), 0, 0, close_to(1))


@pytest.mark.parametrize(
    "line",
    [
        f"forced original none {ENDGAME}",
        "yahtzee wrestling golf --card "
        + shlex.quote(
            " ".join(f"{b}={n}" for b, n in card_without("twos", "sixes", "chance").items())
        ),
    ],
)
def test_each_position_is_a_command_that_shows_the_difference(line, yahtzee):
    found = [p for each in yahtzee.json(f"compare {line}")["crossovers"] for p in each["positions"]]
    assert len(found) > 8

    def move(option):
        return option.get("box"), option.get("dice")

    for position in found[::4]:
        actual = yahtzee.json(position["command"].removeprefix("yahtzee "))["options"]
        own = yahtzee.json(position["strategy_command"].removeprefix("yahtzee "))["options"]
        assert move(actual[0]) == move(position["best"]) != move(own[0])
        played = next(each for each in actual if move(each) == move(position["played"]))
        assert played["loss"] == close_to(position["loss"])
        assert played["value"] == close_to(position["played"]["value"])


def test_cards_that_do_not_allow_a_crossover_say_why():
    games = {
        "plain": tiny(),
        "short": tiny(**{"boxes.twos": False}),
        "quick": tiny(rolls=2),
        "double": tiny(**{"boxes.ones.score": "2 per used die"}),
    }
    reasons = ys.compare(games).not_playable
    assert "different boxes" in reasons["plain", "short"]
    assert "rolls" in reasons["quick", "plain"]
    assert "entries" in reasons["plain", "double"]


def test_text_json_and_csv_agree(yahtzee, tmp_path):
    line = f"compare forced none {ENDGAME}"
    answer, text = yahtzee.json(line), yahtzee.text(f"{line} --plot {tmp_path}/jokers.png")
    forced, none = answer["variants"]
    assert (none["rules"], none["overrides"]) == ("yahtzee", {"joker": "none"})
    assert none["mean"] == close_to(yahtzee.json(f"advise --joker none {ENDGAME}")["value"])
    shift = none["boxes"]["chance"]["mean"] - forced["boxes"]["chance"]["mean"]
    assert none["box_shifts"]["chance"] == close_to(shift)
    first = answer["crossovers"][0]
    for shown in (f"{none['sd']:.4f}", f"{shift:+.4f}", f"{first['cost']:.5f}", "forbid"):
        assert shown in text
    firsts = [each["positions"][0] for each in answer["crossovers"]]
    assert max(firsts, key=lambda each: each["chance"] * each["loss"])["command"] in text
    assert (tmp_path / "jokers.png").read_bytes().startswith(b"\x89PNG")

    def table(part):
        return list(csv.DictReader(io.StringIO(yahtzee.text(f"{line} --csv --part {part}"))))

    assert [float(row["sd"]) for row in table("variants")] == [forced["sd"], none["sd"]]
    assert float(table("crossovers")[0]["cost"]) == first["cost"]
    assert table("positions")[0]["command"] == first["positions"][0]["command"]
    assert len(table("distribution")) == len(forced["distribution"]) + len(none["distribution"])
    assert yahtzee.json(f"{line} --no-crossovers")["crossovers"] == []


def test_a_joker_applies_to_the_game_of_rules(yahtzee, tiny_file):
    answer = yahtzee.json(
        f"compare free none --rules {tiny_file} --set upper_bonus=1 --no-crossovers"
    )
    wanted = [ys.Solver.solve(tiny(joker=j, upper_bonus=1)).value() for j in ("free", "none")]
    assert [each["mean"] for each in answer["variants"]] == close_to(wanted)


def test_a_sweep_has_the_statistics_of_each_setting():
    found = ys.sweep(tiny(), "yahtzee_bonus", [0, 5, 40])
    assert [point.value for point in found.points] == [0, 5, 40]
    for point in found.points:
        whole = ys.stats(ys.Solver.solve(tiny(yahtzee_bonus=point.value)))
        assert (point.mean, point.sd) == close_to((whole.mean, whole.sd))
        assert point.bonuses == whole.bonuses


@pytest.mark.parametrize(
    ("spread", "values"),
    [
        ("0:20:10", [0, 10, 20]),
        ("0:25:10", [0, 10, 20, 25]),
        ("3..0", [3, 2, 1, 0]),
        ("0:200", list(range(0, 201, 20))),
        ("7, 1", [7, 1]),
        ("5:5", [5]),
    ],
)
def test_the_ways_to_write_a_sweep(spread, values, yahtzee, tiny_file):
    answer = yahtzee.json(f"compare {tiny_file} --sweep 'upper-bonus={spread}'")
    assert [each["overrides"]["upper_bonus"] for each in answer["variants"]] == values


def test_a_setting_that_changes_nothing_keeps_its_own_label(yahtzee):
    card = "--open chance --yahtzee 0 --total 200"
    assert yahtzee.json(f"advise 11666 {card}")["overrides"] == {}
    changed = yahtzee.json(f"stats {card} --set upper_bonus=35")
    assert changed["overrides"] == {"upper_bonus": 35}
    swept = yahtzee.json(f"compare {card} --sweep yahtzee_bonus=100")
    assert [each["overrides"] for each in swept["variants"]] == [{"yahtzee_bonus": 100}]


def test_a_sweep_as_text_csv_and_a_plot(yahtzee, tiny_file, tmp_path):
    line = f"compare forced none --rules {tiny_file} --sweep bonuses.upper.pays=0:0.3:0.1"
    rows = list(csv.DictReader(io.StringIO(yahtzee.text(f"{line} --csv"))))
    assert [row["bonuses.upper.pays"] for row in rows] == ["0", "0.1", "0.2", "0.3"] * 2
    assert rows[0]["upper_bonus_rate"] == "" != rows[1]["upper_bonus_rate"]
    assert f"{float(rows[-1]['mean']):.4f}" in yahtzee.text(f"{line} --plot {tmp_path}/sweep.pdf")
    assert (tmp_path / "sweep.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("forced", "Name 2 to"),
        ("free FREE", "twice"),
        ("free golff", "Did you mean 'golf'"),
        ("free triple", "later position"),
        ("golf bowling --rules yatzy", "List it"),
        ("free none --joker forced", "Leave out --joker"),
        ("free none --positions -1", "Choose 0 to"),
        ("free none --no-crossovers --csv --part crossovers", "Leave out --no-crossovers"),
        (f"free none {ENDGAME} --reach 300", "Add --total"),
        ("--sweep upper_bonus=1,2 --reach 300", "Keep one"),
        ("--sweep yahtzee_bonus", "as in"),
        ("--sweep yahtzee_bonus=0:nan", "as in"),
        ("--sweep yahtzee_bonus=0:1e999", "as in"),
        ("--sweep yahtzee_bonus=0:200:0", "larger step"),
        ("--sweep yahtzee_bonus=0:99999:1", "larger step"),
        ("--sweep yahtzee_bonsu=0:200", "Did you mean 'yahtzee_bonus'"),
        ("--sweep upper_bonus=0:9 --set upper_bonus=3", "Keep one"),
    ],
)
def test_refusals_name_a_remedy(line, remedy, yahtzee):
    assert remedy in yahtzee.error(f"compare {line}")


def test_a_sweep_of_words_and_numbers_has_every_pair(yahtzee, tiny_file, tmp_path):
    line = f"compare {tiny_file} --sweep joker=Forced,none --sweep upper_bonus=0:20:10"
    answer = yahtzee.json(line)
    pairs = [(each["value"], each["second_value"]) for each in answer["variants"]]
    assert pairs == [(joker, bonus) for joker in ("forced", "none") for bonus in (0, 10, 20)]
    for (joker, bonus), each in zip(pairs, answer["variants"], strict=True):
        assert each["mean"] == close_to(ys.Solver(tiny(joker=joker, upper_bonus=bonus)).value())
    assert f"{each['mean']:.4f}" in yahtzee.text(line)
    assert ",none,20," in yahtzee.text(f"{line} --csv")
    found = ys.sweep(tiny(), "joker", ["forced", "none"], second=("upper_bonus", [0, 10, 20]))
    assert found.plot().axes[0].images[0].get_array()[2, 1] == close_to(each["mean"])
    assert "once or twice" in yahtzee.error(f"{line} --sweep rolls=1,2")
    assert "swept twice" in yahtzee.error("compare --sweep rolls=1,2 --sweep rolls=3")
    assert "Keep one" in yahtzee.error("compare free --sweep joker=none")
    assert "'free'" in yahtzee.error("compare --sweep joker=forced,fre")


def test_a_sweep_of_the_risk_draws_the_frontier():
    found, solver = ys.sweep(tiny(), "risk", [0.2, -0.2, 0]), ys.Solver(tiny())
    wanted = [ys.stats(solver, strategy=f"risk={risk}") for risk in (-0.2, 0, 0.2)]
    drawn = found.plot().axes[0].lines[0].get_xydata().ravel().tolist()
    assert drawn == close_to([figure for each in wanted for figure in (each.sd, each.mean)])
    assert wanted[0].sd < wanted[1].sd < wanted[2].sd
