"""How each kind of question is put to the public API or the command line."""

import csv
import io
import json
import shlex
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from click.testing import CliRunner

import yahtzee_solver as ys
from tests.fingerprint.answers import column, digest, plain, shortened, summary
from yahtzee_solver.cli.main import cli

HERE = Path(__file__).parent
DATA = HERE.parents[1] / "data"

# The names are written out, so that a game or a format that goes missing is noticed.
GAMES = (
    *("yahtzee", "alley-catz", "bowling", "exponential", "golf", "kniffel", "leapfrog"),
    *("leftovers", "leftovers-count", "odds-and-evens", "one-roll", "reverse-sequence"),
    *("russian-roulette", "russian-roulette-sequence", "sequence", "sequence-odds-evens"),
    *("wrestling", "yacht-dice", "yatzy"),
)
BIG_GAMES = ("maxi-yatzy", "painted", "painted-golf", "triple")
JOKERS = ("forced", "free", "original", "none")
RULE_FILES = ("bonus-37", "eight-sided", "five-alike-full-house", "upper-section")
PAINTED_DICE = ("rbgypr", "bgyprg", "gyprbp", "yprbgb", "prbgyy")

# Each format has its number of players, and the flags for what the cards do not show.
FORMATS = {
    "standard": (2, [""]),
    "odds-vs-evens": (4, [""]),
    "tops-vs-bottoms": (4, [""]),
    "fast-n-furious": (2, ["--stage 1", "--stage 3 --carry 480,470"]),
    "over-or-out": (2, ["--stage 1", "--stage 3"]),
    "over-or-out-teams": (4, ["--stage 1", "--stage 2"]),
    "survivor": (6, ["--stage 1", "--stage 3"]),
    "amazing-race": (6, ["--stage 1"]),
    "wrestling": (2, [""]),
    "ylc": (4, [""]),
    "social-triathlon": (3, ["--stage 2 --carry 250,240,260 --setting games=[2,0,0]"]),
    "leader": (2, [""]),
    "lucky-7": (4, [""]),
    "nascar": (4, [""]),
    "volleyball": (4, ["--serve us", "--serve them"]),
    "nfl": (2, ["--previous 0", "--previous 7"]),
    "mega": (3, [""]),
    "russian-roulette": (2, [""]),
    "russian-roulette-sequence": (2, [""]),
    "copycat": (2, ["--call {box}"]),
    "wager": (2, ["--cash 80 --side right --stake 20", "--cash 80 --side left --stake 40"]),
}
OWN_GAMES = ("wrestling", "russian-roulette", "russian-roulette-sequence")
# In these formats, `win` plays whole games without a target table.
WITHOUT_TARGETS = ("leader", "lucky-7", "nascar", "volleyball", "nfl", *OWN_GAMES[1:])
SHORT_SETTINGS = {
    "over-or-out": "thresholds=[110,130,150]",
    "over-or-out-teams": "thresholds=[270,300]",
}


def run(line, input=None, status=0):
    result = CliRunner().invoke(cli, shlex.split(line), input=input, catch_exceptions=False)
    assert result.exit_code == status, f"{line}\n{result.stderr}"
    return result.stdout


def run_json(line, status=0):
    return plain(json.loads(run(f"{line} --json", status=status)))


def command(line, longest=8, status=0):
    return shortened(run_json(line, status), longest)


def cell(text):
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            pass
    return text


def command_csv(line):
    rows = csv.DictReader(io.StringIO(run(f"{line} --csv")))
    return summary({key: cell(text) for key, text in row.items()} for row in rows)


@cache
def rules_of(source, joker=None):
    return ys.load_rules(source, **({"joker": joker} if joker else {}))


def solver_of(source="yahtzee", joker=None):
    """A new solver, because one that is reused remembers what earlier questions solved."""
    return ys.Solver(rules_of(source, joker))


def roll_dice(rules, random, alike=0.3):
    """A roll in which each die copies the first with the chance `alike`."""
    sides = 8 if "eights" in rules.box_ids else 6
    numbers = [random.randint(1, sides) for _ in range(6 if "castle" in rules.box_ids else 5)]
    numbers = [numbers[0] if random.random() < alike else number for number in numbers]
    if "rainbow" in rules.box_ids:
        return " ".join(f"{die[n - 1]}{n}" for die, n in zip(PAINTED_DICE, numbers, strict=True))
    return " ".join(map(str, numbers))


def position_of(rules, left, seed, careful=False):
    """A seeded card with `left` open boxes and no extra Yahtzee. A careful one has no zero."""
    random = Random(f"{left} {seed}")
    careful = careful or "roulette" in rules.name
    position = ys.Position.start(rules)
    while len(position.open_boxes) > left:
        box = random.choice(position.open_boxes)
        found = []
        for _ in range(60 if careful else 12):
            dice = roll_dice(rules, random, random.choice([0, 0.6]))
            if len(set(dice.split())) == 1 and not box.startswith("yahtzee"):
                continue
            try:
                found.append(position.score(box, dice))
            except ys.PositionError:
                break
        best = max(found, key=lambda each: each.card[box], default=None)
        if best is not None and (best.card[box] or not careful):
            position = best
    return position


def card_of(position):
    boxes = " ".join(f"{box}={points}" for box, points in position.card.items())
    return f"'{boxes} total={position.total:g}'"


def ranked(options):
    """The best move in full, and a summary of all the moves in their order."""
    rows = plain(options)
    moves = [[row["action"], row.get("dice"), row.get("box"), row.get("points")] for row in rows]
    numbers = [(0, row.get(key)) for row in rows for key in ("payoff", "value", "loss")]
    best = [each for each in moves[0][1:] if each is not None] if moves else None
    return [best, len(rows), digest(moves), *column(numbers)]


def advice_json(answer):
    """All the keys of an answer, with its moves shortened."""
    if answer.get("options"):
        answer = {**answer, "options": ranked(answer["options"])}
    return shortened(plain(answer), longest=13)


def brief(advice):
    options = advice.to_json()["options"]
    head = [advice.objective, advice.exact, advice.value, advice.expected_total]
    return head + (ranked(options) if options else [])


def each_roll(solver, position, seed, **aim):
    """The advice before the dice, and for seeded dice on each roll."""
    random = Random(seed)
    found = {"start": brief(solver.advise(None, position, **aim))}
    for roll in range(1, solver.rules.rolls + 1):
        dice = roll_dice(solver.rules, random)
        found[f"{dice}/{roll}"] = brief(solver.advise(dice, position, roll=roll, **aim))
    return found


def advise_mean(source, stages, joker=None):
    solver = solver_of(source, joker)
    rules, found = solver.rules, {}
    for left in stages:
        position = position_of(rules, left, source)
        alike = roll_dice(rules, Random(f"{source} {left}"), alike=1)
        found[f"{len(position.open_boxes)} open"] = {
            "value": solver.value(position),
            "total": position.total,
            **each_roll(solver, position, f"{source} {left}"),
            alike: brief(solver.advise(alike, position)),
        }
    return found


def advise_jokers(source, joker=None):
    """Extra Yahtzees with their own box open, with lower boxes open, and with neither."""
    solver, found = solver_of(source, joker), {}
    for boxes in ("fours,full_house,chance", "twos,large_straight,4k", "ones,twos"):
        filled = {"ones": 2, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}
        filled |= {"3k": 20, "4k": 18, "full_house": 25, "ss": 30, "large_straight": 0}
        filled |= {"chance": 22}
        card = {box: points for box, points in filled.items() if box not in boxes.split(",")}
        for held in (0, 50):
            position = ys.Position.from_card(solver.rules, {**card, "yahtzee": held})
            for roll in (1, 3):
                advice = solver.advise("44444", position, roll=roll)
                found[f"{boxes} {held}/{roll}"] = brief(advice)
    return found


def advise_edges(cases):
    solver, found = solver_of(), {}
    for boxes, upper, dice in cases:
        position = ys.Position.from_open(solver.rules, boxes, upper=upper, yahtzee=0, total=150)
        for roll in (1, 2, 3):
            found[f"{boxes} {upper} {dice}/{roll}"] = brief(
                solver.advise(dice, position, roll=roll)
            )
    return found


def advise_target(source, left):
    solver = solver_of(source)
    position = position_of(solver.rules, left, "target")
    mean = round(position.total + solver.value(position))
    targets = (mean - 200, mean - 2, mean + 9, mean + 2000)
    return {each: each_roll(solver, position, each, target=each) for each in targets}


def rivals(solver, position, lefts):
    """For each number of open boxes, the seeded card that is the closest match for `position`."""

    def gap(other):
        return abs(other.total + solver.value(other) - position.total - solver.value(position))

    return [
        min((position_of(solver.rules, left, f"{seat} {n}") for n in range(30)), key=gap)
        for seat, left in enumerate(lefts)
    ]


def advise_win(source, left, lefts):
    solver = solver_of(source)
    position = position_of(solver.rules, left, "win")
    return each_roll(solver, position, "win", against=rivals(solver, position, lefts))


def explain(source, left, aim):
    solver = solver_of(source)
    position = position_of(solver.rules, left, "explain")
    aims = {}
    if aim == "target":
        aims["target"] = round(position.total + solver.value(position)) + 5
    if aim == "win":
        aims["against"] = rivals(solver, position, [left])
    dice = roll_dice(solver.rules, Random(source))
    answer = solver.explain(dice, position, roll=2, **aims).to_json()
    del answer["why"]  # Its wording is free to change, and its facts have tests of their own.
    return advice_json(answer)


def advise_format(name):
    players, states = FORMATS[name]
    rules = rules_of(name if name in OWN_GAMES else "yahtzee")
    if name == "copycat":
        rules = rules_of("yahtzee", "free")
    ours, *others = (position_of(rules, 3, seat, name == "mega") for seat in range(players))
    if name == "copycat":
        others = []
    cards = f"--card {card_of(ours)} " + " ".join(f"--against {card_of(each)}" for each in others)
    random, found = Random(name), {}
    for state in states:
        flags = f"--format {name} {cards} {state.format(box=ours.open_boxes[0])}"
        for roll in (1, 2, 3):
            answer = run_json(f"advise '{roll_dice(rules, random)}' --roll {roll} {flags}")
            found[f"{state}/{roll}"] = advice_json(answer)
    undeclared = {"copycat": [""], "wager": ["--cash 80"]}
    for state in undeclared.get(name, []):
        found[state] = advice_json(run_json(f"advise --format {name} {cards} {state}"))
    return found


def advise_batch():
    late = {"open": ["chance", "sixes"], "upper": 50, "yahtzee": 0, "total": 200}
    lines = [
        {"id": 1, "dice": "11666"},
        {"dice": [2, 3, 4, 4, 6], "rerolls_left": 1, "card": {"ones": 3, "fours": 12}},
        {"dice": "44456", "roll": 2, "open": ["chance"], "set": {"yahtzee_bonus": 0}},
        {"id": "bad", "dice": "1167"},
        {"dice": "33356", "rules": "golf"},
        {"dice": "33566", **late, "target": 260},
        late,
    ]
    text = run("advise --batch", "".join(json.dumps(line) + "\n" for line in lines))
    return [advice_json(json.loads(line)) for line in text.splitlines()]


def option_values():
    solver, random = solver_of(), Random(1)
    positions = [position_of(solver.rules, 1 + seed % 13, seed) for seed in range(52)]
    upper = [sum(each.card.get(box, 0) for box in solver.rules.box_ids[:6]) for each in positions]
    made = [each.card.get("yahtzee", 0) for each in positions]
    dice = [list(map(int, roll_dice(solver.rules, random, 0.5).split())) for _ in positions]
    filled, found = [each.filled for each in positions], {}
    for roll in (1, 2, 3):
        values = solver.option_values(filled, dice, roll, upper=upper, yahtzee=made)
        found[roll] = {"boxes": summary(values.boxes), "holds": summary(values.holds)}
    return found


def stats(source, left):
    solver = solver_of(source)
    return shortened(plain(ys.stats(solver, position_of(solver.rules, left, "stats")).to_json()), 4)


def target_chances(source, **dice):
    solver = solver_of(source)
    found = ys.target_chances(solver, position_of(solver.rules, 4, "chances"), **dice)
    return {key: summary(getattr(found, key)) for key in ("scores", "best", "for_mean")}


def late(rules):
    return position_of(rules, 3, "late")


def compare(variants):
    return shortened(plain(ys.compare(variants, late, positions=1).to_json()), 1)


def most_alike(position, dice, roll):
    """Chases the commonest number, and then takes the box that pays most."""
    if roll < 3:
        face = max(dice, key=lambda die: (dice.count(die), die))
        return [die for die in dice if die == face]
    totals = {}
    for box in position.open_boxes:
        try:
            totals[box] = position.score(box, dice).total
        except ys.PositionError:
            continue
    return max(totals, key=totals.get)


def simulate(source, strategy, games=200, left=99):
    solver = solver_of(source)
    position = position_of(solver.rules, left, "simulate")
    played = ys.simulate(solver, position, strategy=strategy, games=games, seed=3)
    scores = [repr(float(score)) for score in played.scores]
    return {"scores": summary(scores, 5), "json": shortened(plain(played.to_json()))}


def export_rows(function, source, left, **options):
    solver = solver_of(source)
    return summary(function(solver, position_of(solver.rules, left, "export"), **options))


def export_array():
    solver = solver_of()
    header = dict(ys.export_array(solver, "values.bin", position_of(solver.rules, 5, "export")))
    # The digest depends on the floats' last bits, and the rule file on its layout.
    del header["sha256"], header["rule_file"]
    header.pop("counters", None)  # The release has no such key.
    return {"header": header, "values": summary(np.fromfile("values.bin", "<f8"))}


def match(name, strategy):
    """`optimal` meets `greedy` in the format's own game, and `win` meets `optimal`."""
    other = "optimal" if strategy == "win" else "greedy"
    players = ",".join([strategy, other, *["optimal"] * (FORMATS[name][0] - 2)])
    line = f"match {name} --players {players} --games 24"
    if name == "social-triathlon":
        line += " --setting games=[2,0,0]"
    if strategy == "win" and name not in WITHOUT_TARGETS:
        line += " --rules short.toml"
        if name in SHORT_SETTINGS:
            line += f" --setting {SHORT_SETTINGS[name]}"
    # A rate says little about the moves, so a second seed makes a chance agreement unlikely.
    first, second = (run_json(f"{line} --seed {seed}") for seed in (1, 2))
    return {**first, "second seed": [each["win_rate"] for each in second["players"]]}


def play(flags):
    """The record of a game that follows the advice, without comments or embedded rules."""
    run(f"play game.txt {flags}", "\n" * 600)
    lines = Path("game.txt").read_text(encoding="utf-8").splitlines()
    lines = (" ".join(line.partition("#")[0].split()) for line in lines)
    return [line for line in lines if line and not line.startswith("|")]
