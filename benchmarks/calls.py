"""The rows that time Python's calls, and the worker that times them for one checkout.

A row draws its inputs and returns the `Work` to time. It uses public names alone, so that it runs
on a release too. A worker reads a row's name and a seed on each line, and answers with a timing.
"""

import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

import yahtzee_solver as ys
from benchmarks import inputs, peers
from benchmarks.draws import Draw
from benchmarks.processes import YAHTZEE, Timing

ENVIRONMENT = "yahtzee_solver.gym:Yahtzee-v0"
TWO_GAMES = ("yahtzee", "yatzy")
MANY_GAMES = (*TWO_GAMES, "golf", "alley-catz", "generala")


class Work(NamedTuple):
    run: Callable[[], object]
    """If it returns a `Timing`, that stands in place of the worker's own."""
    count: int = 1
    """How many calls it makes."""


class Call(NamedTuple):
    game: str
    prepare: Callable[[Draw], Work]
    peer: Callable[[Draw], Work] | None


CALLS: dict[str, Call] = {}


def row(name: str, games: tuple[str, ...] = TWO_GAMES, peer: Callable[[Draw], Work] | None = None):
    """Make a function a row in each of some games. `peer` does the same work with a peer."""

    def register(prepare: Callable[[Draw], Work]) -> Callable[[Draw], Work]:
        for game in games:
            has_peer = game == "yahtzee"
            CALLS[f"{name}/{game}"] = Call(game, prepare, peer if has_peer else None)
        return prepare

    return register


def each(function: Callable[..., object], arguments: list[tuple[Any, ...]]) -> Work:
    def run() -> None:
        for some in arguments:
            function(*some)

    return Work(run, len(arguments))


def best_moves(draw: Draw, order: Callable[[Draw], list[Any]]) -> Work:
    solver = draw.solver
    decisions = order(draw)

    def run() -> None:
        for dice, position, roll in decisions:
            solver.advise(dice, position, roll=roll).best  # noqa: B018

    return Work(run, len(decisions))


def peers_best_moves(draw: Draw, order: Callable[[Draw], list[Any]]) -> Work:
    peer = peers.yatzy_solver()
    situations = [peers.situation(*decision) for decision in order(draw)]

    def run() -> None:
        for situation in situations:
            peer.best_action(situation)

    return Work(run, len(situations))


for name, order in (("whole-games", Draw.best_play), ("new-states", Draw.shuffled)):
    peer = partial(peers_best_moves, order=order)
    row(f"Solver.advise/{name}", MANY_GAMES, peer)(partial(best_moves, order=order))


@row("Advice.to_json")
def whole_answers(draw: Draw) -> Work:
    def answer(dice: list[int], position: ys.Position, roll: int) -> None:
        draw.solver.advise(dice, position, roll=roll).to_json()

    return each(answer, draw.best_play())


@row("Solver.value")
def values(draw: Draw) -> Work:
    return each(draw.solver.value, [(position,) for _, position, _ in draw.shuffled()])


@row("Position.score")
def scores(draw: Draw) -> Work:
    moves = [
        (position, draw.solver.advise(dice, position, roll=3).best.box, dice)
        for dice, position, _ in draw.shuffled()
    ]
    return each(ys.Position.score, moves)


@row("Position.from_card", MANY_GAMES)
def typed_cards(draw: Draw) -> Work:
    cards = [inputs.card_with(draw.game, draw.random, 1 + n % 9) for n in range(200)]
    return each(ys.Position.from_card, [(draw.solver.rules, card) for card in cards])


@row("Position.from_open")
def short_forms(draw: Draw) -> Work:
    rules = draw.solver.rules
    lower = [box for box in rules.box_ids[6:] if box != "yahtzee"]
    lists = [(rules, ["yahtzee", *draw.random.sample(lower, 1 + n % 5)]) for n in range(100)]
    return each(ys.Position.from_open, lists)


@row("Position.from_file")
def card_files(draw: Draw) -> Work:
    cards = [inputs.card_with(draw.game, draw.random, 1 + n % 9) for n in range(50)]
    texts = [card.replace(" ", "\n").replace("=", ",") for card in cards]
    return each(ys.Position.from_file, [(draw.solver.rules, io.StringIO(text)) for text in texts])


@row("load_rules", MANY_GAMES)
def loads(draw: Draw) -> Work:
    return Work(lambda: ys.Position.start(ys.load_rules(draw.game)).is_over)


def aims(draw: Draw, open_boxes: int, aim: Callable[[Draw, ys.Position], dict]) -> Work:
    """Every roll of every turn, from so many open boxes to the end of a game."""
    solver = ys.Solver(draw.solver.rules)
    position = draw.position(open_boxes)
    keywords = aim(draw, position)
    decisions = []
    while not position.is_over:
        dice = draw.dice()
        decisions += [(draw.dice(), position, roll) for roll in (1, 2, 3)]
        position = position.score(draw.solver.advise(dice, position, roll=3).best.box, dice)
    return each(lambda dice, at, roll: solver.advise(dice, at, roll=roll, **keywords), decisions)


def _even_chance(draw: Draw, position: ys.Position) -> int:
    return round(position.total + draw.solver.value(position))


AIMS = {
    "target": lambda draw, position: {"target": _even_chance(draw, position)},
    "risk": lambda draw, position: {"risk": draw.random.uniform(-0.03, 0.03)},
    "finished-rival": lambda draw, at: {"against": [f"total={_even_chance(draw, at)}"]},
}
for name, aim in AIMS.items():
    for open_boxes in (3, 6):
        row(f"Solver.advise/{name}/{open_boxes}-open")(
            partial(aims, open_boxes=open_boxes, aim=aim)
        )


@row("Solver.advise/duel")
def duels(draw: Draw) -> Work:
    questions = [(draw.dice(), draw.position(2), draw.position(2)) for _ in range(10)]
    advise = draw.solver.advise
    return each(lambda dice, ours, theirs: advise(dice, ours, against=[theirs]), questions)


def option_values(draw: Draw, count: int, by_peer: bool = False) -> Work:
    random = np.random.default_rng(draw.random.getrandbits(32))
    filled = random.integers((1 << 13) - 1, size=count)
    faces = np.arange(1, 7)
    is_filled = filled[:, np.newaxis] >> faces - 1 & 1
    upper = np.minimum((is_filled * faces * random.integers(5, size=(count, 6))).sum(axis=1), 63)
    made = (filled >> 11 & 1) * random.integers(2, size=count)
    dice = np.sort(random.integers(1, 7, (count, 5)))
    roll = random.integers(1, 4, count)
    if by_peer:
        return Work(peers.option_values(filled, upper, made, dice, roll), count)
    ask = partial(draw.solver.option_values, filled, dice, roll, upper=upper, yahtzee=50 * made)
    return Work(ask, count)


for count in (10, 100_000):
    peer = partial(option_values, count=count, by_peer=True)
    row(f"Solver.option_values/{count}", ("yahtzee",), peer)(partial(option_values, count=count))


def single_steps(draw: Draw, regret: bool) -> Work:
    import gymnasium

    env = gymnasium.make(ENVIRONMENT, rules=draw.game, regret=regret).unwrapped
    seed = draw.random.getrandbits(32)
    actions = []
    _, info = env.reset(seed=seed)
    for _ in range(min(draw.calls, 500) if regret else draw.calls):
        actions.append(draw.random.choice(np.flatnonzero(info["action_mask"]).tolist()))
        _, _, is_over, _, info = env.step(actions[-1])
        if is_over:
            _, info = env.reset()

    def run() -> None:
        env.reset(seed=seed)
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return Work(run, len(actions))


def peers_steps(draw: Draw) -> Work:
    return Work(*peers.pyhtzee_games(draw.random, draw.calls))


row("env.step/single", MANY_GAMES, peers_steps)(partial(single_steps, regret=False))
row("env.step/single-with-regret")(partial(single_steps, regret=True))


def vector_steps(draw: Draw, games: int, regret: bool) -> Work:
    """The time is that of one game's step."""
    import gymnasium

    env = gymnasium.make_vec(ENVIRONMENT, games, rules=draw.game, regret=regret)
    random = np.random.default_rng(draw.random.getrandbits(32))
    env.reset(seed=draw.random.getrandbits(32))
    actions = random.integers(env.single_action_space.n, size=(40, games))
    return Work(each(env.step, [(some,) for some in actions]).run, actions.size)


for games, regret in ((16, False), (4096, False), (4096, True)):
    name = f"env.step/{games}-games" + ("-with-regret" if regret else "")
    row(name, ("yahtzee",))(partial(vector_steps, games=games, regret=regret))


@row("Solver.solve", peer=lambda draw: Work(peers.solve))
def solves(draw: Draw) -> Work:
    return Work(partial(ys.Solver.solve, draw.solver.rules))


@row("Solver.save")
def saves(draw: Draw) -> Work:
    draw.solver.value()
    return Work(partial(draw.solver.save, "saved.h5"))


def _chases_the_middle_die(batch: ys.DecisionBatch) -> np.ndarray:
    holds = batch.hold(batch.dice == batch.dice[:, 2:3])
    return np.where(batch.rolls_left > 0, holds, batch.points.argmax(axis=1))


FROM_A_POSITION: dict[str, Callable[[ys.Solver, ys.Position], object]] = {
    "Solver.explain": lambda solver, at: solver.explain("11666", at),
    "stats": ys.stats,
    "stats/greedy": partial(ys.stats, strategy="greedy"),
    "stats/function": partial(ys.stats, strategy=_chases_the_middle_die),
    "target_chances": ys.target_chances,
    "simulate": ys.simulate,
    "simulate/function": partial(ys.simulate, strategy=_chases_the_middle_die, games=1000),
    "compare": lambda solver, at: ys.compare(_two_bonuses(solver), at),
    "sweep": lambda solver, at: ys.sweep([solver.rules], "upper_bonus", [20, 40, 60], at),
    "state_values": lambda solver, at: list(ys.state_values(solver, at)),
    "export_array": lambda solver, at: ys.export_array(solver, "values.bin", at),
    "opening_book": ys.opening_book,
    "sample_positions": lambda solver, at: list(ys.sample_positions(solver, at, count=2000)),
}


def _two_bonuses(solver: ys.Solver) -> dict[str, ys.Rules]:
    return {"usual": solver.rules, "more": ys.load_rules(solver.rules.name, upper_bonus=70)}


def from_a_position(draw: Draw, call: Callable[..., object], open_boxes: int) -> Work:
    return Work(partial(call, draw.solver, draw.position(open_boxes)))


for name, call in FROM_A_POSITION.items():
    for open_boxes, game in ((2, "yatzy"), (7, "yahtzee")):
        prepare = partial(from_a_position, call=call, open_boxes=open_boxes)
        row(f"{name}/{open_boxes}-open", (game,))(prepare)


@row("match", ("yahtzee",))
def matches(draw: Draw) -> Work:
    seed = draw.random.getrandbits(30)
    return Work(partial(ys.match, "standard", ["optimal", "greedy"], games=200, seed=seed))


@row("review")
def reviews(draw: Draw) -> Work:
    return Work(partial(ys.review, io.StringIO(inputs.record(draw.game, draw.random, 20))))


@row("review_cards", ("yahtzee",))
def card_reviews(draw: Draw) -> Work:
    sheet = io.StringIO(inputs.sheet("rows.csv", draw.random, 300).decode())
    return Work(partial(ys.review_cards, draw.solver, sheet))


_NODE_CALLS = 6000
"""A release makes as many, since Node compiles a function fully only once it has run often."""
_NODE_PROGRAM = """
import { readFileSync } from "node:fs";
import { load } from "./solver.mjs";
const solver = await load();
const [warming, timed] = JSON.parse(readFileSync(0, "utf8"));
for (const [card, dice, roll] of warming) await solver.advise(dice, { card, roll });
const [started, used] = [performance.now(), process.cpuUsage()];
for (const [card, dice, roll] of timed) (await solver.advise(dice, { card, roll })).options[0];
const { user, system } = process.cpuUsage(used);
console.log(JSON.stringify([(performance.now() - started) / 1e3, (user + system) / 1e6]));
"""


@row("pack.advise")
def pack_advice(draw: Draw) -> Work:
    folder = Path(f"pack-{draw.game}")
    if not folder.exists():
        export = [*YAHTZEE, "export", "pack", "--rules", draw.game, "-o", folder]
        subprocess.run(export, check=True, capture_output=True)
        (folder / "timed.mjs").write_text(_NODE_PROGRAM)
    asked = inputs.questions(draw.game, draw.random)
    parts = json.dumps([list(islice(asked, _NODE_CALLS)) for _ in range(2)]).encode()

    def run() -> Timing:
        printed = subprocess.check_output(["node", folder / "timed.mjs"], input=parts)
        return Timing(*json.loads(printed))

    return Work(run, _NODE_CALLS)


@row("web/start", ("yahtzee",))
def server_starts(draw: Draw) -> Work:
    """From the command `yahtzee web` to the line with its address."""

    def run() -> Timing:
        command = [*YAHTZEE, "web", "--no-open", "--port", "0"]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
            next(line for line in server.stdout if b"http://" in line)
            seconds = time.perf_counter() - started
            server.kill()
            _, server.returncode, usage = os.wait4(server.pid, 0)
        return Timing(seconds, usage.ru_utime + usage.ru_stime)

    return Work(run)


def measure(name: str, seed: int, calls: int, by_peer: bool) -> Timing:
    """The time of one call of a row."""
    call = CALLS[name]
    prepare = call.peer if by_peer else call.prepare
    run, count = prepare(Draw(call.game, Random(seed), calls))
    started = time.perf_counter()
    used = time.process_time()
    result = run()
    timing = Timing(time.perf_counter() - started, time.process_time() - used)
    if isinstance(result, Timing):
        timing = result
    return Timing(timing.seconds / count, timing.processor_seconds / count)


def main() -> None:
    for line in sys.stdin:
        try:
            answer = {"timing": measure(*json.loads(line))}
        except Exception as error:  # One row that fails must not end the run.
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
