"""Exact figures of any strategy: against every course of play written out, and against sampling."""

import csv
import io
import shlex
import threading
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.plain.play import entry
from tests.support.agreement import close_to
from tests.support.endgames import last_turns, plain_solver, random_game, tiny

ENDGAME = "--open sixes,yahtzee --upper 48 --total 170"


@pytest.fixture(scope="module")
def solver():
    return ys.Solver(tiny())


def stubborn(batch):
    """Its holds depend on the upper sum, even where the bonus is out of reach."""
    wanted = 1 + batch.counters["upper"] % 2
    rolls_on = (batch.rolls_left > 0) & (batch.dice != wanted[:, None]).any(axis=1)
    return np.where(
        rolls_on, batch.hold(batch.dice == wanted[:, None]), batch.points.argmax(axis=1)
    )


def plain_stubborn(exact, card, total, hand, roll):
    wanted = 1 + min(card.get("ones", 0) + card.get("twos", 0), 6) % 2
    if roll < 3 and set(hand) != {wanted}:
        return [tuple(die for die in hand if die == wanted)]
    state = exact.game.state_of(card)
    boxes = [box for box in exact.game.boxes if box in exact.options(state, hand, roll)]
    return [max(boxes, key=lambda box: entry(exact.game, state, hand, roll, box).points)]


def plain_random(exact, card, total, hand, roll):
    return [each for each in exact.options(exact.game.state_of(card), hand, roll) if each != hand]


def advised(solver, **aim):
    def choose(exact, card, total, hand, roll):
        position = replace(ys.Position.from_card(solver.rules, card), total=total)
        best = solver.advise(hand, position, roll=roll, **aim).best
        return [best.box or best.dice]

    return choose


def every_course(exact, choose):
    """The chance of everything that `Stats` counts. `choose` lists some equally likely moves."""
    game, found = exact.game, Counter()

    @cache
    def turn(card, total):
        state, ends, holding, lost = game.state_of(dict(card)), Counter(), {(): 1.0}, Counter()
        for roll in range(1, game.rolls + 1):
            hands = Counter()
            for held, chance in holding.items():
                for hand, ways in (throws := game.dice.throws(held)).items():
                    hands[hand] += chance * ways / throws.total()
            holding = Counter()
            for hand, chance in hands.items():
                options = exact.options(state, hand, roll)
                for move in (moves := choose(exact, dict(card), total, hand, roll)):
                    share, is_box = chance / len(moves), isinstance(move, str)
                    for key in (("roll", roll), ("turn", len(card)), ("box", is_box and move)):
                        lost[key] += share * float(max(options.values()) - options[move])
                    if is_box:
                        ends[entry(game, state, hand, roll, move), len(set(hand)) == 1] += share
                    else:
                        holding[move] += share
        return ends, lost

    courses, examples = {((), 0, 0, frozenset()): 1.0}, {}
    for number in range(len(game.boxes)):
        longer = Counter()
        for (card, total, alike, bonuses), chance in courses.items():
            ends, lost = turn(card, total)
            found.update({key: chance * loss for key, loss in lost.items()})
            for (move, is_alike), share in ends.items():
                found["order", move.box, number] += chance * share
                found["points", move.box] += chance * share * move.points
                paid = {0: [], 5: ["yahtzee"], 7: ["upper"], 12: ["upper", "yahtzee"]}
                earned = bonuses.union(paid[move.payoff - move.points])
                after, new = total + int(move.payoff), dict(card) | {move.box: move.points}
                key = move.after, after, new.get("ones", 0) + new.get("twos", 0)
                same = examples.setdefault(key, tuple(new.items()))
                longer[same, after, alike + is_alike, earned] += chance * share
        courses = longer
    for (_, total, alike, bonuses), chance in courses.items():
        keys = ("score", total), ("alike", alike), bonuses, *(("rate", b) for b in bonuses)
        found.update(dict.fromkeys(keys, chance))
    return found


def as_counted(found):
    loss, scores = found.loss, zip(found.to_come.scores, found.to_come.chances, strict=True)
    return {
        **{("score", score): chance for score, chance in scores},
        **{("alike", count): chance for count, chance in enumerate(found.yahtzees)},
        **{frozenset(names): chance for names, chance in found.bonus_sets.items()},
        **{("rate", name): bonus.rate for name, bonus in found.bonuses.items()},
        **{("points", name): box.points for name, box in found.boxes.items()},
        **{("order", b, t): p for b, turns in found.order.items() for t, p in enumerate(turns)},
        **{("turn", turn): lost for turn, lost in enumerate(loss.by_turn)},
        **{("roll", roll): lost for roll, lost in enumerate(loss.by_roll, start=1)},
        **{("box", box): lost for box, lost in (loss.by_box | {False: loss.holds}).items()},
    }


@pytest.mark.parametrize("strategy", [stubborn, "random", "target=36", "risk=-0.3"])
def test_every_figure_is_that_of_all_the_courses_written_out(strategy, solver):
    choose = {
        stubborn: plain_stubborn,
        "random": plain_random,
        "target=36": advised(solver, target=36),
        "risk=-0.3": advised(solver, risk=-0.3),
    }[strategy]
    found = as_counted(ys.stats(solver, strategy=strategy))
    wanted = every_course(plain_solver(solver.rules), choose)
    keys = list({*found, *wanted})
    assert [found.get(key, 0) for key in keys] == close_to([wanted[key] for key in keys])


def last_legal(batch):
    return batch.action_mask.shape[1] - 1 - batch.action_mask[:, ::-1].argmax(axis=1)


def check_against_sampling(solver, position, strategy):
    found = ys.stats(solver, position, strategy=strategy)
    played = ys.simulate(solver, position, strategy=strategy, games=3000, seed=5)
    assert found.to_come.chances.sum() == close_to(1)
    assert abs(found.mean - played.mean) <= 4.5 * found.sd / 3000**0.5 + 1e-9
    gap = solver.rules.sign * (solver.value(position) - found.to_come.mean)
    assert found.loss.total == pytest.approx(gap, abs=1e-7)
    assert sum(found.shares().values()) == close_to(found.to_come.mean)
    return found


@pytest.mark.parametrize("seed", range(8))
def test_in_a_random_game_the_losses_add_up_and_sampling_agrees(seed):
    solver, _ = random_game(seed)
    for strategy in ("greedy", "random", "risk=0.001", last_legal):
        check_against_sampling(solver, None, strategy)


@pytest.mark.parametrize(
    ("rules", "ahead"),
    [(tiny(spare_rolls=2), 3), (tiny(save_rolls=True), 3), (tiny(wins="lowest"), -2)],
    ids=["spare", "saved", "lowest"],
)
def test_spare_rolls_and_low_scores_are_followed_too(rules, ahead):
    solver = ys.Solver(rules)
    for strategy in ("random", "risk=0.1", stubborn):
        check_against_sampling(solver, None, strategy)
    target = round(solver.value()) + ahead
    found = check_against_sampling(solver, None, f"target={target}")
    assert found.chance_of(target) == close_to(solver.advise(target=target).value)


def test_a_target_has_the_chance_that_advice_gives_on_any_number_of_threads():
    one, two = (ys.Solver("yahtzee", threads=threads) for threads in (1, 2))
    position = last_turns(one.rules, 4)
    target = int(position.total + one.value(position) + 9)
    found = check_against_sampling(one, position, f"target={target}")
    assert found.chance_of(target) == close_to(one.advise(None, position, target=target).value)
    assert ys.stats(two, position, strategy=f"target={target}").to_json() == found.to_json()


def test_a_function_is_called_from_the_callers_thread_about_decisions_that_can_arise():
    solver, seen = ys.Solver(tiny(), threads=2), set()

    def hasty(batch):
        seen.update((threading.get_ident(), roll) for roll in batch.roll.tolist())
        return batch.points.argmax(axis=1)

    assert ys.stats(solver, strategy=hasty).strategy == "hasty"
    assert seen == {(threading.get_ident(), 1)}


@pytest.mark.parametrize("measure", [ys.stats, ys.simulate])
@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda b: b.roll * 0, r"action 0 to \d+ on roll 1, with twos, .*Ones is already filled"),
        (lambda b: b.roll * 0 + 5, r"action 5 to \d+ on roll 3, with ones, .*No roll is left"),
        (lambda b: b.roll - 2, "action -1 to .* The actions are 0 to 12"),
        (lambda b: b.dice, r"shape \(\d+, 3\) to a batch of .* begins with \d+ on roll 1"),
        (lambda b: b.roll / 1, "float64"),
        (lambda b: b.hold(b.dice[:, :2] > 1), r"`hold` got the shape \(\d+, 2\)"),
        (lambda b: None, r"shape \(\)"),
    ],
)
def test_a_wrong_answer_is_reported_with_its_position(measure, function, message, solver):
    with pytest.raises(ys.PositionError, match=message):
        measure(solver, strategy=function)


def test_a_function_of_one_decision_is_told_what_to_use(solver):
    with pytest.raises(ys.YahtzeeError, match="function of one batch"):
        ys.stats(solver, strategy=lambda position, dice, roll: position.open_boxes[0])


def test_the_chances_against_another_strategy_are_those_of_all_pairs_of_scores():
    for sign, solver in ((1, ys.Solver(tiny())), (-1, ys.Solver(tiny(wins="lowest")))):
        ours, theirs = ys.stats(solver), ys.stats(solver, strategy="greedy")
        lead = sign * np.subtract.outer(ours.to_come.scores, theirs.to_come.scores)
        pairs = np.outer(ours.to_come.chances, theirs.to_come.chances)
        wanted = [pairs[lead > 0].sum(), pairs[lead == 0].sum(), pairs[lead < 0].sum()]
        assert list(ours.versus(theirs)) == close_to(wanted)


def test_the_costliest_moves_can_be_looked_up(yahtzee):
    loss = yahtzee.json(f"stats --strategy greedy {ENDGAME}")["loss"]
    costs = [each["chance"] * each["loss"] for each in loss["positions"]]
    assert costs == sorted(costs, reverse=True) and 0 < sum(costs) < loss["total"]
    for each in loss["positions"]:
        options = yahtzee.json(shlex.join(shlex.split(each["command"])[1:]))["options"]
        move = each["played"].get("box"), each["played"].get("dice")
        (played,) = (o for o in options if (o.get("box"), o.get("dice")) == move)
        assert played["loss"] == close_to(each["loss"])
    assert loss["positions"][0]["command"] in yahtzee.text(f"stats --strategy greedy {ENDGAME}")


def test_each_table_of_chances_adds_up(yahtzee):
    def rows(part):
        text = yahtzee.text(f"stats --strategy random {ENDGAME} --csv --part {part}")
        return list(csv.DictReader(io.StringIO(text)))

    for part, key in (("yahtzees", "chance"), ("bonuses", "chance"), ("order", "turn_13")):
        assert sum(float(row[key]) for row in rows(part)) == close_to(1)
    total, holds, boxes, *parts = (float(row["loss"]) for row in rows("loss"))
    assert [holds + boxes, sum(parts)] == close_to([total, 2 * total + boxes])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", "Did you mean 'greedy'"),
        ("target", "Write target=N, with a number"),
        ("risk=nan", "Write risk=T"),
        ("greedy=3", "Write greedy."),
        ("target=250.5", "not a target"),
        ("risk=9", "not a risk"),
    ],
)
@pytest.mark.parametrize("command", ["stats", "simulate", "export positions"])
def test_every_command_reads_a_strategys_name_alike(command, name, message, yahtzee):
    assert message in yahtzee.error(f"{command} {ENDGAME} --strategy {name}")


@pytest.mark.parametrize("format", ["standard", "copycat"])
def test_every_strategy_can_play_a_match(format, solver):
    players = ["optimal", "random", "target=36", "Risk = 0.10"]
    result = ys.match(format, players, games=200, solver=solver)
    assert [each.strategy for each in result.players] == [*players[:3], "risk=0.1"]
    assert 0 < result.players[1].win_rate < result.players[0].win_rate


@pytest.mark.parametrize("share", [1, 0.02])
def test_a_function_that_picks_at_random_has_no_exact_figures(share):
    chance = np.random.default_rng(1)

    def sometimes_random(batch):
        is_random = chance.random((len(batch.action_mask), 1)) < share
        return (
            batch.action_mask * (1 + is_random * chance.random(batch.action_mask.shape))
        ).argmax(axis=1)

    rules = ys.load_rules()
    start = ys.Position.from_open(rules, "fives,chance", upper=0, yahtzee=0)
    with pytest.raises(ys.YahtzeeError, match="Use `simulate`"):
        ys.stats(ys.Solver(rules), start, strategy=sometimes_random)
