"""The page's records, turns, verdicts and practice, case by case. They need no browser."""

import io
from collections import Counter
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.writer import format_records
from yahtzee_solver.web.site import COMMON_GAMES

ROOT = Path(__file__).parents[2]
PRELUDE = """
    const { js, table, write } = twin;
    const { rules } = table;
    const [edition] = given.editions;
    const read = async (text) => {
        const { games, problems } = await twin.read(text);
        if (problems.length) throw problems[0];
        return games;
    };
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


@pytest.fixture
def run(twin, solver_for):
    """`run(code, game, **given)` runs code after `PRELUDE`, on a site of one game."""
    return lambda code, solver=None, **given: twin(PRELUDE + code, solver or solver_for(), **given)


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


def test_the_bad_games_of_a_file_are_named_and_the_others_open(run):
    code = """
        const { games, problems } = await twin.read(given.text);
        return [games.map(({ title }) => title), problems.map(({ message }) => message)];
    """
    titles, problems = run(code, text=(ROOT / "data/records/agent.txt").read_text())
    assert titles == ["legal"]
    assert [each.partition(":")[0] for each in problems] == ["Game 1, line 5", "Game 2, line 8"]


@pytest.mark.parametrize(
    ("lines", "mover"),
    [
        (["Ann: card ones=3 twos=6", "Bob: 33345 threes"], 1),
        (["Ann: 11123 ones", "Ann: 22234 twos", "Bob: 33345 threes"], 1),
        (["Bob: 33345 threes", "Bob: 12246 keep 22"], 1),
        (["Ann: open none total=245"], 1),
    ],
)
def test_whoever_has_the_most_boxes_open_moves(lines, mover, run):
    text = "\n".join(["players: Ann, Bob", *lines])
    assert run("return twin.facts((await read(given.text))[0]).mover;", text=text) == mover


def test_a_record_keeps_its_remarks_and_a_half_typed_roll(run):
    lines = ["game: Friday", "seed: 7", "date: 2027-01-31", "place: the kitchen"]
    text = "\n".join([*lines, "stake=10 12345 chance", "12246 keep 22"])
    code = """
        const [game] = await read(given.text);
        game.turns[1].typed = [5];
        const [again] = await read(write(game));
        return [write(again), again.turns[1].typed, new Date(again.began).getDate()];
    """
    written, typed, day = run(code, text=text)
    assert set(written.splitlines()) >= {*lines, "You: stake=10 12345 chance 15"}
    assert (typed, day) == ([5], 31)
    assert len(parse_records(written)[0].turns) == 2


ONLY_CHANCE_OPEN = (
    "card ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 three_of_a_kind=20 four_of_a_kind=0 "
    "full_house=25 small_straight=30 large_straight=40 yahtzee=0"
)


def test_a_move_that_throws_the_game_away_is_a_mistake_though_it_suits_the_mean(run):
    text = f"""
        players: Bob, Mia
        Bob: {ONLY_CHANCE_OPEN}
        Mia: {ONLY_CHANCE_OPEN}
        Bob: 12555 keep 555 45555 chance 24
        Mia: 12555 keep 555 44555 chance 23
    """
    _, mia = run("return twin.reviews((await read(given.text))[0]);", text=text)
    last = mia["verdicts"][-1]
    assert last["is_chance"] and last["loss"] == last["best"] == pytest.approx(0.25)


def test_the_players_chances_add_up_from_the_first_roll(run, solver_for):
    lines = ["players: Ann, Bob, Cy", "Ann: 66666 yahtzee", "Bob: 11234 ones", "Cy: 12356"]
    texts = ["\n".join(lines[:count]) for count in range(1, 5)]
    code = "return Promise.all(given.texts.map(async (t) => twin.outlook((await read(t))[0])));"
    outlooks = run(code, chances=True, texts=texts)
    for outlook in outlooks:
        assert sum(outlook["shares"]) == pytest.approx(1) and not outlook["exact"]
    assert outlooks[0]["shares"] == pytest.approx([1 / 3] * 3, abs=0.02)
    ann, bob, cy = outlooks[-1]["shares"]
    rules = solver_for().rules
    against = [ys.Position.from_card(rules, card) for card in ("yahtzee=50", "ones=2")]
    assert cy == pytest.approx(solver_for().advise("12356", against=against).value, abs=1e-6)
    assert ann > 0.5 > bob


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
