"""The page's records, reviews and chances are Python's. These modules need no browser."""

import io
import json
import re
from collections import Counter
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.web.files import STATIC, write_files
from yahtzee_solver.web.site import COMMON_GAMES, site_files

ROOT = Path(__file__).parents[2]
PRELUDE = """
    const { readFile } = await import("node:fs/promises");
    const modules = await Promise.all(given.modules.map((url) => import(url)));
    const js = Object.assign({}, ...modules);
    const [edition] = given.editions;
    const table = await js.Table.read(new Blob([await readFile(given.pack)]));
    const { rules } = table;
    const read = async (text) => {
        const { games, problems } = await js.readRecords(text, given.editions, async () => rules);
        if (problems.length) throw problems[0];
        return games;
    };
    const write = (game) => js.writeRecord(rules, edition.record, game);
"""
CARELESS_GAMES = """
    return Promise.all([1, 2].map(async (seed) => {
        const seats = given.names.map((name) => ({ name, help: "advised" }));
        let game = js.newGame({ rules: edition.key, seats, aim: "mean" });
        for (let now = js.replay(rules, game); !now.isOver; now = js.replay(rules, game)) {
            const { position } = now.cards[now.turn.seat];
            const chance = (n) => js.random(seed, now.index, now.turn.rolls.length, 9, n);
            const alike = !now.turn.rolls.length && chance(0) < 0.25;
            let turn = alike
                ? js.addDice(rules, now.turn, Array(5).fill(1 + Math.floor(6 * chance(1))))
                : js.rollDice(rules, now.turn, seed, now.index);
            const adviser = new js.Adviser(table, position);
            const options = adviser.options(js.lyingDice(turn), turn.rolls.length);
            turn = js.makeMove(turn, options[Math.floor(chance(2) ** 6 * options.length)]);
            if (seed === 2 && turn.box && rules.bank < 0 && chance(3) < 0.4) {
                const { points, payoff } = options.find(({ box }) => box === turn.box);
                turn = { ...turn, rolls: [], holds: [], points, paid: payoff };
            }
            game = js.withTurn(game, now.index, turn);
        }
        const standing = js.replay(rules, game);
        const byMean = (position) => ({ adviser: new js.Adviser(table, position), exact: true });
        const reviews = (await js.review(table, game, standing, byMean)).map((each) => ({
            ...{ score: each.score, expected: each.expected, luck: each.luck },
            mistakes: each.meanLoss,
            steps: each.steps.map(({ luck, meanLoss }) => ({ luck, loss: meanLoss })),
        }));
        return { text: write(game), reviews };
    }));
"""
NAMES = ["Game 1", 'Zoë "#1", Jr.: <b>\u200b']
GAMES = [("yahtzee", {}), ("yacht", {"spare_rolls": 1}), ("generala", {})]
SLOW_GAMES = [
    pytest.param(*game, marks=pytest.mark.slow)
    for game in [*COMMON_GAMES, ("golf", {}), ("exponential", {}), ("russian-roulette", {})]
    if game not in GAMES
]


@pytest.fixture(scope="module")
def run(node, solver_for, tmp_path_factory):
    """`run(code, game, **given)` runs code after `PRELUDE`, on a site of one game."""
    sites = {}
    modules = [path.as_uri() for part in ("engine", "game") for path in STATIC.glob(f"{part}/*.js")]

    def run(code, solver=None, **given):
        solver = solver or solver_for()
        if solver not in sites:
            sites[solver] = tmp_path_factory.mktemp("site")
            write_files(site_files([solver]), sites[solver])
        index = (sites[solver] / "index.html").read_text(encoding="utf-8")
        editions = json.loads(re.search('id="editions">(.*?)</script>', index)[1])
        pack = str(next(sites[solver].glob("games/*")))
        return node(
            PRELUDE + code, given | {"modules": modules, "editions": editions, "pack": pack}
        )

    return run


@pytest.mark.parametrize(("name", "changes"), GAMES + SLOW_GAMES)
def test_its_records_get_the_same_review_from_python(name, changes, run, solver_for):
    for game in run(CARELESS_GAMES, solver_for(name, **changes), names=NAMES):
        reviewed = ys.review(io.StringIO(game["text"]))
        assert not reviewed.problems
        assert [each.player for each in reviewed.games] == NAMES
        for ours, theirs in zip(game["reviews"], reviewed.games, strict=True):
            for key in ("score", "expected", "luck", "mistakes"):
                assert ours[key] == pytest.approx(getattr(theirs, key), abs=1e-4), key
            assert [(step["luck"], step["loss"]) for step in ours["steps"]] == [
                pytest.approx((step.luck, step.loss), abs=1e-5) for step in theirs.steps
            ]


EVENING = (ROOT / "data/records/evening.txt").read_text(encoding="utf-8")
TYPED = """\ufeffRules: Yahtzee\r
joker: forced\r
players: Ann; "Smith, J"\r
date: today\r
seat: Ann=trained\r
target: 250\r
"Smith, J": card Aces=3 yahtzee=50\r
1. ann: 1 1 6 6 6, hold 666 26, K 6666 36666 -> Sixes 24  # good\r
44444 fours 20\r
Ann: 12246 keep none 33345 3 of a kind\r
"Smith, J": full house 25 +100\r
Turn 3: Ann: \u2680\u2681\u2682\u2683\u2684 keep all large straight\r
"Smith, J": 15 in fives\r
Ann: 23446 scratch ones\r
"Smith, J": 12246 keep 22\r
"""


@pytest.mark.parametrize("text", [EVENING, TYPED], ids=["evening", "typed"])
def test_it_reads_records_as_python_does(text, run):
    def turns(record):
        played = [(t.player, t.hands, t.holds, t.box, t.paid) for t in record.turns]
        cards = {seat: position.card for seat, position in record.cards.items()}
        return record.players, record.target, dict(record.seats), cards, played

    records = parse_records(text.replace("\r", ""))
    for source in (text, format_records(records)):
        written = run("return (await read(given.text)).map(write);", text=source)
        assert [turns(*parse_records(each)) for each in written] == list(map(turns, records))


def test_a_bad_record_is_refused_with_its_line(run):
    cases = {
        "": "no game",
        "version: 9\n11111 ones": "not “9”",
        "joker: free\n11111 ones": "does not offer the rules “yahtzee, free”",
        "11111 ones\n11111 ones": "Line 2: You, turn 2: Ones is already filled",
        "11111 yahtzee\n\n11111 chance": "Line 3: You, turn 2: The Joker rule sends",
        "12345 keep 66 66123 ones": "kept dice 6 6 are not among",
        "12345 keep 1 12345 keep 1 12345 keep 1 12345 ones": "only 3 rolls",
        "12345 keep 1 ones": "A roll must follow",
        "12345 sevens": "“sevens” is not one of the boxes",
        "12347 ones": "No die shows “7”",
        "12345 ones 3": "scores 1 in Ones, not 3",
        "twos 7": "No roll gives 7",
        "12345\n12345 ones": "has no box",
        "Ann: scored 99": "No turn on this card scores 99",
        "players: Ann\nBob: 12345 ones": "“Bob” is not one of the players",
        "players: a,b,c,d,e,f,g": "1 to 6 players",
        "1\x002\x003\x00": "UTF-8",
    }
    code = """
        const refusal = (error) => (error instanceof js.YahtzeeError ? error.message : error.stack);
        return Promise.all(given.texts.map((text) => read(text).catch(refusal)));
    """
    for cause, message in zip(cases.values(), run(code, texts=list(cases)), strict=True):
        assert cause in message


def card(solver, boxes, total, upper=45, yahtzee=50):
    known = {} if "yahtzee" in boxes else {"yahtzee": yahtzee}
    return ys.Position.from_open(solver.rules, boxes, upper=upper, total=total, **known)


def as_json(position):
    return {"filled": position.filled, "counters": position.counters, "total": position.total}


def ask_chances(run, solver, ours, target=None, against=()):
    code = """
        const { chances, exact } = new js.Chances(table).worths(given.ours, given.aim);
        const adviser = new js.Adviser(table, given.ours, chances);
        return { exact, options: adviser.options([2, 3, 4, 4, 6], 1) };
    """
    aim = {"opponents": list(map(as_json, against))} if against else {"target": target}
    theirs = solver.advise("23446", ours, target=target, against=against)
    return run(code, solver, ours=as_json(ours), aim=aim), theirs


def test_exact_chances_are_pythons(run, solver_for):
    solver, golf = solver_for(), solver_for("golf")
    five = card(solver, "fours,sixes,full_house,large_straight,chance", 160, upper=33)
    done = ys.Position(solver.rules, solver.rules.full_card, (0, 0), 255)
    last, rival = card(solver, "fours", 200, upper=51), card(solver, "chance", 205)
    strokes = ys.Position.from_open(golf.rules, "ones,full_house,chance", total=-4)
    for answer, advice in [
        ask_chances(run, solver, five, target=270),
        ask_chances(run, solver, five, target=100),
        ask_chances(run, solver, five, against=[done, done]),
        ask_chances(run, solver, last, against=[rival]),
        ask_chances(run, golf, strokes, target=-7),
    ]:
        assert answer["exact"] and advice.exact
        assert answer["options"] == [
            each | {key: pytest.approx(each[key], abs=1e-6) for key in ("value", "loss")}
            for each in json.loads(json.dumps(advice.to_json()["options"]))
        ]


def test_an_estimate_says_so_and_is_near_the_exact_duel(run, solver_for):
    solver = solver_for()
    ours = card(solver, "fours,large_straight,chance", 180, upper=51)
    answer, advice = ask_chances(run, solver, ours, against=[card(solver, "sixes,yahtzee", 215)])
    assert advice.exact and not answer["exact"]
    assert 0.1 < advice.value < 0.9
    assert answer["options"][0]["value"] == pytest.approx(advice.value, abs=0.02)


def test_practice_has_clear_answers_and_brings_back_what_was_missed(run, solver_for):
    code = """
        const missed = js.withAnswer({}, "groups", false);
        const deal = (results) => [...Array(20).keys()].map((n) => js.deal(table, 2 * n, results));
        return [deal({}), deal(missed)];
    """
    usual, after_miss = run(code)
    kinds = [Counter(each["kind"] for each in dealt) for dealt in (usual, after_miss)]
    assert len(kinds[0]) >= 5
    assert kinds[1]["groups"] > 2 * kinds[0]["groups"]
    solver = solver_for()
    for exercise in usual:
        position = exercise["card"]["position"]
        card = ys.Position(solver.rules, position["filled"], tuple(position["counters"]), 0)
        assert solver.advise(exercise["dice"], card, roll=exercise["roll"]).options[1].loss > 1


def test_the_pages_dice_are_fair(run):
    code = """
        const turn = { seat: 0, rolls: [], holds: [] };
        return Array.from({ length: 30000 }, (_, n) =>
            rules.hands.hand(js.rollDice(rules, turn, n % 1000, Math.floor(n / 1000)).rolls[0]));
    """
    seen, chances = Counter(run(code)), ys.load_rules().hands.chances
    misfit = sum((seen[hand] - 30000 * p) ** 2 / (30000 * p) for hand, p in enumerate(chances))
    assert misfit < 326  # Chi-squared, with 251 degrees of freedom, passes this once in 1,000.
