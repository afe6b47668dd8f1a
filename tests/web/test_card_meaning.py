"""The pack reads a card as Python does, under any rules, and so gives the truth or a question."""

import random

import pytest

import yahtzee_solver as ys
from tests.support.sample_games import sample_rules
from tests.support.typed_cards import played_cards
from yahtzee_solver.web.files import STATIC
from yahtzee_solver.web.pack import export_pack, pack_bytes

READ = """
    const { Table } = await import(given.engine + "/table.js");
    const { understandCard } = await import(given.engine + "/cards.js");
    const { YahtzeeError } = await import(given.engine + "/errors.js");
    const { readFile } = await import("node:fs/promises");
    const answers = [];
    for (const { pack, cards } of given.games) {
        const { rules } = await Table.read(new Blob([await readFile(pack)]));
        answers.push(cards.map((card) => {
            try {
                const { position, question } = understandCard(rules, card);
                return question ? "refused" : [position.counters, position.total];
            } catch (error) {
                if (error instanceof YahtzeeError) return "refused";
                throw error;
            }
        }));
    }
    return answers;
"""


def typed_cards(rules, chance):
    """Each card of some games: bare, with its entries, with its total, and with a wrong total."""
    for _ in range(3):
        for played, boxes, bonuses in played_cards(rules, chance):
            yield boxes
            yield boxes | bonuses
            yield boxes | {"total": played.total}
            yield boxes | bonuses | {"total": played.total + 1}


def in_python(rules, card):
    try:
        position = ys.Position.from_card(rules, card)
    except ys.PositionError:
        return "refused"
    return [
        list(position.counters),
        None if position.total is None else pytest.approx(position.total),
    ]


@pytest.mark.parametrize(
    "sources",
    [
        ["yahtzee", "golf", *range(60)],
        pytest.param(["kniffel", "wrestling", "sequence", *range(60, 700)], marks=pytest.mark.slow),
    ],
)
def test_it_reads_cards_as_python_does(sources, node, tmp_path):
    games = []
    for source in sources:
        rules = sample_rules(source)
        solver = ys.Solver(rules) if isinstance(source, str) else ys.Solver.solve(rules, threads=1)
        pack = tmp_path / f"{source}.bin"
        pack.write_bytes(pack_bytes(solver))
        games.append({"pack": str(pack), "cards": list(typed_cards(rules, random.Random(1)))})
    answers = node(READ, {"engine": (STATIC / "engine").as_uri(), "games": games})
    for source, game, own in zip(sources, games, answers, strict=True):
        rules = sample_rules(source)
        for card, answer in zip(game["cards"], own, strict=True):
            assert answer == in_python(rules, card), (source, card)


def test_a_map_is_a_card_and_other_collections_are_refused(node, solver_for, tmp_path):
    solver = solver_for("yacht")
    export_pack(solver, tmp_path)
    code = """
        const solver = await (await import(given)).load();
        const cards = [new Map([["ones", 3]]), new Set(["ones"]), Promise.resolve({ ones: 3 })];
        const ask = (card) => solver.advise(null, { card }).then(({ value }) => value, String);
        return Promise.all(cards.map(ask));
    """
    value, *refusals = node(code, (tmp_path / "solver.mjs").as_uri())
    assert value == pytest.approx(solver.value(ys.Position.from_card(solver.rules, "ones=3")))
    assert all("is not a card" in each for each in refusals)
