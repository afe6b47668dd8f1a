"""The page reads, replays and judges generated records as Python does, or refuses them by name."""

import re
from pathlib import Path
from random import Random

import pytest

import yahtzee_solver as ys
from tests.support.made_records import damaged, respelled, written_record
from tests.support.sample_games import sample_rules
from yahtzee_solver.game.replay import first_record, read_records, replay
from yahtzee_solver.play.session import Session
from yahtzee_solver.records.record import Aim, Record
from yahtzee_solver.records.turn_text import TurnReader
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.reviews.games import review_records

ROOT = Path(__file__).parents[2]
FORMATS = ("", "standard")
NOT_OFFERED = re.compile("does not offer|keeps single games")
READ = """
    const results = [];
    for (const text of given.texts) {
        const { games, problems } = await twin.read(text);
        const refusals = problems.map(({ message }) => message);
        results.push({ facts: games.map(twin.facts), written: games.map(twin.write), refusals });
    }
    return results;
"""
REVIEW = """
    const results = [];
    for (const text of given.texts) {
        const { games, problems } = await twin.read(text);
        if (problems.length) throw problems[0];
        for (const game of games) results.push(await twin.reviews(game));
    }
    return results;
"""


def cases(quick, slow):
    """`(name, changes, count)` for each of some games, and many more under the mark `slow`."""
    return [*quick, *(pytest.param(*case, marks=pytest.mark.slow) for case in slow)]


def facts_of(record):
    game = replay([record])
    rules = record.rules
    show = rules.hands.show
    turns = [
        [
            turn.player,
            [list(show(hand)) for hand in turn.hands],
            [list(show(hold)) for hold in turn.holds],
            None if turn.box is None else rules.box_ids[turn.box],
        ]
        for turn in record.turns
    ]
    cards = [
        {
            "filled": card.filled,
            "counters": list(card.counters),
            "total": None if card.total is None else round(card.total * 1e4),
        }
        for card in game.cards
    ]
    return {
        "players": [name or "You" for name in record.players],
        "helps": [record.help_for(seat) for seat in range(len(record.players))],
        "aim": [record.objective.value, record.target, record.endgame_only],
        "title": record.title,
        "seed": None if record.seed is None else str(record.seed),
        "turns": turns,
        "cards": cards,
        "mover": game.mover,
    }


def pythons_facts(text):
    """Of each game that Python takes."""
    found = []
    for record in read_records(text, report=lambda problem: None):
        try:
            found.append(facts_of(record))
        except ys.YahtzeeError:
            continue
    return found


def count_alike(texts, results):
    """How many games of its site the page opens, and Python. Fails if they read one otherwise."""
    opened = taken = 0
    for text, result in zip(texts, results, strict=True):
        expected = pythons_facts(text)
        assert result["facts"] or result["refusals"], text
        assert all(re.match(r"(Game \d+, l|L)ine \d+: ", each) for each in result["refusals"]), text
        if not result["refusals"]:
            assert result["facts"] == expected, text
        for facts, written in zip(result["facts"], result["written"], strict=True):
            assert facts in expected, text
            assert pythons_facts(written) == [facts], written
        if not any(NOT_OFFERED.search(each) for each in result["refusals"]):
            opened += len(result["facts"])
            taken += len(expected)
    return opened, taken


READINGS = cases(
    quick=[
        ("yahtzee", {}, 30),
        ("yacht", {"spare_rolls": 1}, 12),
        ("golf", {}, 8),
        ("odds-and-evens", {}, 12),
    ],
    slow=[
        ("yahtzee", {}, 700),
        ("yahtzee", {"joker": "free", "yahtzee_bonus_limit": 1}, 100),
        ("yahtzee", {"joker": "original"}, 100),
        ("yacht", {"save_rolls": True}, 100),
        ("odds-and-evens", {}, 80),
        *((name, {}, 80) for name in ("yatzy", "forced-yatzy", "kniffel", "generala", "kismet")),
        *((name, {}, 60) for name in ("kniffel-championship", "golf", "russian-roulette")),
    ],
)


@pytest.mark.parametrize(("name", "changes", "count"), READINGS)
def test_it_reads_as_python_does_or_refuses_by_name(name, changes, count, twin, solver_for):
    solver = solver_for(name, **changes)
    random = Random(f"{name} {changes} {count}")
    written = [written_record(solver, random, format=FORMATS[n % 2]) for n in range(count)]
    typed = [respelled(text, solver.rules, random) for text in written]
    joined = [
        text + re.sub(r"(?m)^(version|game).*", "", random.choice(written)) for text in typed[::5]
    ]
    slips = [damaged(text, random) for text in [*written, *written, *typed, *joined]]

    results = twin(READ, solver, texts=written)
    assert [each["refusals"] for each in results] == [[]] * count
    assert count_alike(written, results) == (count, count)
    for texts, least_share in [(typed + joined, 0.95), (slips, 0.85)]:
        opened, taken = count_alike(texts, twin(READ, solver, texts=texts))
        assert opened >= least_share * taken > 0


def assert_same_reviews(texts, results, solver):
    """Returns how many moves were judged, and how many of them by a chance."""
    records = [record for text in texts for record in read_records(text)]
    judged = []
    for record, seats in zip(records, results, strict=True):
        review = review_records([record], [], lambda rules: solver, aims_all=True)
        assert not review.problems
        for theirs in review.games:
            ours = seats[record.players.index(theirs.player)]
            ledger = [theirs.score, theirs.expected, theirs.luck, theirs.mistakes, theirs.ungraded]
            assert ours["ledger"] == pytest.approx(ledger, abs=1e-4)
            assert ours["verdicts"] == [
                verdict
                and {
                    "is_chance": verdict.is_chance,
                    "best": pytest.approx(verdict.best.value, abs=2e-6),
                    "loss": pytest.approx(verdict.loss, abs=2e-6) if verdict.loss else 0,
                }
                for verdict in theirs.verdicts
            ]
            judged += filter(None, theirs.verdicts)
    return len(judged), sum(verdict.is_chance for verdict in judged)


MEANS = cases(
    quick=[("yahtzee", {}, 12), ("golf", {}, 4), ("odds-and-evens", {}, 6)],
    slow=[
        ("yahtzee", {}, 700),
        ("yacht", {"spare_rolls": 1}, 100),
        *((name, {}, 60) for name in ("yatzy", "kniffel", "generala", "golf", "russian-roulette")),
    ],
)


@pytest.mark.parametrize(("name", "changes", "count"), MEANS)
def test_it_gives_pythons_verdicts_for_the_mean(name, changes, count, twin, solver_for):
    solver = solver_for(name, **changes)
    random = Random(f"{name} {changes} {count}")
    texts = [written_record(solver, random, aims=[Aim.MEAN]) for _ in range(count)]
    moves, _ = assert_same_reviews(texts, twin(REVIEW, solver, texts=texts), solver)
    assert moves > 5 * count


CHANCES = cases(
    quick=[("yahtzee", {}, 5)],
    slow=[
        ("yacht", {"spare_rolls": 1}, 6),
        ("yahtzee", {}, 40),
        ("generala", {}, 40),
        ("golf", {}, 10),
        ("odds-and-evens", {}, 6),
        ("yatzy", {}, 6),
    ],
)


@pytest.mark.parametrize(("name", "changes", "count"), CHANCES)
def test_it_gives_pythons_verdicts_for_a_target_and_a_win(name, changes, count, twin, solver_for):
    solver = solver_for(name, **changes)
    random = Random(f"{name} {changes} {count}")
    aims = [Aim.TARGET, Aim.WIN, Aim.WIN]
    texts = [written_record(solver, random, aims=aims, format=FORMATS[n % 2]) for n in range(count)]
    results = twin(REVIEW, solver, chances=True, texts=texts)
    _, by_chance = assert_same_reviews(texts, results, solver)
    assert by_chance > 5 * count


def test_it_opens_what_play_writes_for_the_format_standard_and_for_a_penalty(twin, solver_for):
    solver = solver_for("odds-and-evens")
    entry = Record(solver.rules, ("Ann", "Bob"), format="standard")
    session = Session([first_record(entry)], lambda rules: solver)
    reader = TurnReader(solver.rules)
    for line in ("ones 2", "threes 9"):
        session.finish(reader.read(line))
    session.correct({0: reader.read("12666 sixes")})
    texts = [format_records(session.records)]
    [result] = twin(READ, solver, texts=texts)
    assert "format: standard" in texts[0]
    assert count_alike(texts, [result]) == (1, 1)
    assert [card["total"] for card in result["facts"][0]["cards"]] == [0, 9e4]


def test_the_sample_records_are_read_and_judged_alike(twin, solver_for):
    paths = [*ROOT.glob("data/records/*.txt"), *ROOT.glob("tests/samples/record-version-*.txt")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    opened, taken = count_alike(texts, twin(READ, solver_for(), texts=texts))
    assert opened == taken >= 6
    evening = [(ROOT / "data/records/evening.txt").read_text(encoding="utf-8")]
    results = twin(REVIEW, solver_for(), chances=True, texts=evening)
    moves, by_chance = assert_same_reviews(evening, results, solver_for())
    assert moves == by_chance > 100


@pytest.mark.parametrize("seed", [0, 2, 5, 7, 11, 26, 33, 38])
def test_it_opens_and_judges_what_is_written_under_random_rule_files(seed, twin):
    solver = ys.Solver(sample_rules(seed))
    random = Random(seed)
    texts = [written_record(solver, random, aims=[Aim.MEAN]) for _ in range(10)]
    assert count_alike(texts, twin(READ, solver, texts=texts)) == (len(texts), len(texts))
    assert_same_reviews(texts, twin(REVIEW, solver, texts=texts), solver)
