/** What the page's modules make of some records, in the terms in which tests compare it with Python. */

import { readFile } from "node:fs/promises";

/** `given` has the address of the `static` folder, the paths of a pack and its model, and editions. */
export async function openTwin(given) {
  const names = [
    ...[
      "engine/adviser",
      "engine/chances",
      "engine/errors",
      "engine/method",
      "engine/table",
      "game/outlook",
    ],
    ...["game/record-reader", "game/record-writer", "game/replay", "game/review"],
    ...["game/edits", "game/game", "game/practice", "game/turns"],
  ];
  const modules = await Promise.all(names.map((name) => import(`${given.static}/${name}.js`)));
  const js = Object.assign({}, ...modules);
  const table = await js.Table.read(new Blob([await readFile(given.pack)]));
  const { rules } = table;
  const chances = new js.Chances(table);
  if (given.model) await chances.readModel(new Blob([await readFile(given.model)]));

  /** What the page's `Counsellor` gives, without its worker. */
  function counselFor(position, aim) {
    try {
      if (aim && !aim.obstacle) {
        const method = js.methodFor(rules, position, aim);
        const adviser = new js.Adviser(table, position, chances.worths(position, aim));
        const opponentsShares = aim.opponents && chances.opponentsShares(position, aim.opponents);
        return { adviser, aim, ...method, opponentsShares };
      }
    } catch (error) {
      if (!(error instanceof js.YahtzeeError)) throw error;
    }
    return { adviser: new js.Adviser(table, position), exact: true };
  }

  function facts(game) {
    const { cards, played, turn, isOver } = js.replay(rules, game);
    return {
      players: game.seats.map(({ name }) => name),
      helps: game.seats.map(({ help }) => help),
      aim: [game.aim, game.target ?? null, Boolean(game.endgameOnly)],
      title: game.title ?? "",
      seed: game.recordSeed?.replace(/^0+(?=\d)/, "") ?? null,
      turns: played.map(({ turn: { seat, rolls, holds, box } }) => [
        seat,
        rolls,
        holds,
        box ?? null,
      ]),
      cards: cards.map(({ position, hasTotal }) => ({
        filled: position.filled,
        counters: position.counters,
        total: hasTotal ? Math.round(position.total * 1e4) : null,
      })),
      mover: isOver ? null : turn.seat,
    };
  }

  async function reviews(game) {
    const seats = await js.review(table, game, js.replay(rules, game), counselFor);
    return seats.map(({ score, expected, luck, meanLoss, unseen, steps }) => ({
      ledger: [score, expected, luck, meanLoss, unseen],
      verdicts: steps.map(
        ({ move, counsel, best, verdict }) =>
          move && { is_chance: Boolean(counsel.aim), best: best.value, loss: verdict.loss },
      ),
    }));
  }

  const read = (text) => js.readRecords(text, given.editions, async () => rules);
  const write = (game) => js.writeRecord(rules, given.editions[0].record, game);
  const outlook = (game) => js.chancesOf(rules, game, js.replay(rules, game), counselFor);
  return { js, table, read, write, facts, reviews, outlook };
}
