"""Corrections and Undo, on many seeded games. These modules need no browser."""

import pytest

from yahtzee_solver.web.files import STATIC

PRELUDE = """
    const { readFileSync } = await import("node:fs");
    const modules = ["dice-rows", "edits", "game", "replay", "saved", "steps", "turns"];
    const loading = modules.map((name) => import(`${given.static}/game/${name}.js`));
    const js = Object.assign({}, ...(await Promise.all(loading)));
    const { Table } = await import(`${given.static}/engine/table.js`);
    const { rules } = await Table.read(new Blob([readFileSync(given.pack)]));
    let draws = 0;
    const below = (count) => Math.floor(js.random(draws++) * count);
    const someTurn = () => {
        let turn = { seat: 0, rolls: [], holds: [] };
        for (let steps = 1 + below(12); steps; steps--) {
            const dice = js.lyingDice(turn);
            if (dice && turn.rolls.length === rules.rolls) break;
            const kept = dice?.slice(1).filter(() => below(2));
            if (dice) turn = js.makeMove(turn, { dice: kept });
            else turn = js.addDice(rules, turn, [1 + below(6)]);
        }
        return turn;
    };
"""


@pytest.fixture
def run(node, files, tmp_path):
    (pack := tmp_path / "pack.bin").write_bytes(files["games/yahtzee.bin"])
    return lambda code: node(PRELUDE + code, {"static": STATIC.as_uri(), "pack": str(pack)})


def test_the_editors_rows_give_back_the_turn_and_stay_legal_whatever_is_changed(run):
    pairs = run("""
        return Array.from({ length: 500 }, () => {
            const turn = someTurn();
            let rows = js.rowsOf(rules, turn);
            const unchanged = js.diceOf(rows);
            for (let edits = 0; edits < 4; edits++) {
                const spot = { roll: below(rows.length), place: below(5) };
                rows = js.withNumber(rows, spot, 1 + below(6));
                if (spot.roll < rows.length - 1) rows = js.withKept(rows, spot, below(2) > 0);
            }
            const seats = [{ name: "Ann", help: "advised" }];
            js.replay(rules, { seats, turns: [{ seat: 0, ...js.diceOf(rows) }] });
            return [turn, unchanged];
        });
    """)
    assert {len(turn["rolls"]) for turn, _ in pairs} == {0, 1, 2, 3}
    for turn, again in pairs:
        assert (again["rolls"], again["holds"]) == (turn["rolls"], turn["holds"])
        assert again.get("typed", []) == turn.get("typed", [])


def test_undo_leads_back_through_every_version_of_a_saved_game(run):
    versions, undone = run("""
        const seats = ["Ann", "Bob", "Cy"].map((name) => ({ name, help: "advised" }));
        let game = js.newGame({ rules: "yahtzee", seats });
        const edits = [
            () => js.withTurn(game, game.turns.length, { ...someTurn(), seat: below(3) }),
            () => js.withTurn(game, below(game.turns.length), someTurn()),
            () => js.withoutTurn(game, below(3 * game.turns.length)),
            () => js.reseated(game, [1, 2, 0]),
            () => ({ ...game, aim: "target", target: below(400) }),
        ];
        const [versions, undone] = [[], []];
        for (let step = 0; step < 200; step++) {
            versions.unshift({ ...game, undo: [] });
            game = js.withStep(game, edits[below(edits.length)](), { kind: "move" });
        }
        while (game.undo.length) {
            game = js.undone(js.parseGame(JSON.stringify(game)));
            undone.push({ ...game, undo: [] });
        }
        return [versions, undone];
    """)
    assert undone == versions
    assert len(undone) == 200
