"""The public surface is kept for good: what is pinned here may grow, but never change."""

import inspect
import io
import pickle
import re
from pathlib import Path

import click
import pytest

import yahtzee_solver as ys
from yahtzee_solver.cli.main import cli

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SURFACE = ROOT / "tests/samples/public-surface.txt"
SMALL = """
dice = 2
sides = 3
bonuses.upper = { boxes = "upper", reach = 4, points = 5 }
boxes.twos = { pattern = "2s", score = "sum of used dice" }
boxes.yahtzee = { pattern = "all alike", score = 9 }
boxes.chance = { pattern = "anything", score = "sum of all dice" }
"""
MEMBERS = {
    "Rules": "name title summary note unit overrides label box_ids rolls lowest_wins to_toml",
    "Position": "start from_card from_open from_file score rules open_boxes is_over filled card "
    "total spare",
    "Solver": "solve rules save value advise explain option_values",
    "Advice": "position best to_json dice roll objective value expected_total exact estimate "
    "notes options details",
    "Option": "action dice box points payoff value loss",
    "OptionValues": "boxes holds",
    "Reporter": "note task",
    "Stats": "position mean sd median distribution chance_of upper_bonus_rate boxes bonuses "
    "bonus_sets yahtzees order strategy loss versus to_json plot",
    "Stats.loss": "total holds boxes by_turn by_roll by_box positions",
    "Stats.loss.positions": "position dice roll chance played best",
    "DecisionBatch": "rules dice roll rolls_left filled open counters points action_mask "
    "observation hold",
    "Stats.boxes": "mean points zero_rate",
    "Stats.bonuses": "rate times mean",
    "Distribution": "scores chances mean sd quantile at_least at_most",
    "TargetChances": "scores best for_mean position plot",
    "Simulation": "position strategy games seed scores mean standard_error sd distribution "
    "estimate loss to_json plot",
    "Simulation.loss": "total holds boxes implied_score by_box",
    "Simulation.loss.by_box": "mean standard_error",
    "Comparison": "variants shifts not_playable crossovers to_json plot",
    "Comparison.crossovers": "cost differences illegal positions",
    "Comparison.crossovers.positions": "position dice roll chance played best",
    "Sweep": "key second_key points to_json plot",
    "Sweep.points": "name value second_value position mean sd boxes bonuses",
    "MatchResult": "format rules settings games seed no_winner_rate players to_json",
    "MatchResult.players": "strategy team win_rate standard_error",
    "Review": "games players problems to_json plot",
    "Review.problems": "source line message",
    "Review.games": "rules game player finished score expected luck mistakes percentile estimate "
    "steps costliest",
    "Review.games.steps": "line turn roll dice luck loss move best",
    "Review.players": "name games habits",
    "Review.players.habits": "name times loss worst",
    "CardReview": "rules problems best cards players to_json plot",
    "CardReview.cards": "game player position",
    "CardReview.players": "name cards mean standard_error boxes bonus_rates",
}
"""By type, or by the path from a type to one of its parts."""


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """An object of each public type, by the type's name."""
    (file := tmp_path_factory.mktemp("api") / "small.toml").write_text(SMALL)
    solver = ys.Solver(file)
    advice, batches = solver.explain("12", target=15), []
    stats = ys.stats(solver, strategy=lambda each: batches.append(each) or each.points.argmax(1))
    record = f"rules: {file}\n33 twos\ngame:\n12 keep 3"
    made = [
        *(solver, solver.rules, advice, advice.position, advice.best, ys.Reporter(), batches[0]),
        *(stats, stats.distribution, solver.option_values(0, [[1, 2]]), ys.target_chances(solver)),
        ys.simulate(solver, strategy=lambda position, *_: position.open_boxes[0], games=3),
        ys.compare([file, ys.load_rules(file, upper_bonus=50)]),
        ys.sweep(file, "upper_bonus", [1]),
        ys.match("standard", ["optimal", "greedy"], games=2, solver=solver),
        ys.review(io.StringIO(record)),
        ys.review_cards(solver, io.StringIO("twos,yahtzee,chance\n2,9,5\n4,0,3")),
    ]
    return {type(each).__name__: each for each in made}


def example(examples, path):
    name, *parts = path.split(".")
    found = examples[name]
    for part in parts:
        found = getattr(found, part)
        if type(found) in (dict, list, tuple):
            found = next(iter(found.values() if isinstance(found, dict) else found))
    return found


def signature(name, function):
    """Without annotations, and without the value of a default that has no plain one."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
    ]
    return name + re.sub("<.*?>", "...", str(inspect.Signature(parameters)))


def library_lines(examples):
    for name in sorted(ys.__all__):
        item = getattr(ys, name)
        if inspect.isfunction(item) or item is ys.Solver:
            yield signature(name, item)
        else:
            yield name + f" < {item.__base__.__name__}" * issubclass(item, Exception)
    for path, members in MEMBERS.items():
        for member in members.split():
            if inspect.ismethod(item := getattr(example(examples, path), member)):
                yield signature(f"{path}.{member}", item)


def command_lines(name, command):
    words = []
    for each in command.params:
        choices = "|".join(getattr(each.type, "choices", ()))
        if isinstance(each, click.Option):
            words.append("/".join(each.opts) + f"={choices}" * (not each.is_flag))
    yield " ".join([name, *sorted(words)])
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in sorted(command.list_commands(context)):
            yield from command_lines(f"{name} {inner}", command.get_command(context, inner))


def test_names_signatures_and_flags_are_as_pinned(examples):
    lines = [*library_lines(examples), *command_lines("yahtzee", cli)]
    assert lines == SURFACE.read_text().splitlines()


def test_the_page_lists_every_name_member_and_parameter():
    documented = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", PAGE))))
    library = SURFACE.read_text().partition("\nyahtzee ")[0]
    pinned = re.findall(r"\w+", re.sub(r"=[^,)]*| < \w+", "", library))
    assert {*pinned, *" ".join(MEMBERS.values()).split()} <= documented


@pytest.mark.parametrize("name", [path for path in MEMBERS if "." not in path])
def test_every_type_can_be_pickled(examples, name):
    first = examples[name]
    copy = pickle.loads(pickle.dumps(first))
    assert type(copy) is getattr(ys, name)
    if name == "Solver":
        assert copy.advise("12", target=15) == first.advise("12", target=15)
    elif name in ("Rules", "Position", "Advice", "Option"):
        assert copy == first
    elif hasattr(first, "to_json"):
        assert copy.to_json() == first.to_json()
