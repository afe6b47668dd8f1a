/**
 * The one editor of turns, seats and settings. It works on a draft, says all that would change or
 * why that cannot be, and changes nothing until Apply.
 */

/** @import { Game } from "../game/game.js" */
/** @import { Deed } from "../game/steps.js" */
/** @import { App } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Loaded } from "../page/library.js" */
/** @import { Session } from "../page/session.js" */

import { YahtzeeError } from "../engine/errors.js";
import { checked } from "../game/game.js";
import { replay } from "../game/replay.js";
import { h } from "../page/dom.js";
import { errorWords, t } from "../page/language.js";
import { actions, button } from "../parts/controls.js";
import { changeWords } from "./changes.js";

/**
 * @typedef {object} Proposal
 * @property {Game} game
 * @property {Loaded} [loaded] Its rules, if they may be others.
 * @property {number[]} [order] By seat: the one that its player has now. By default, the same.
 * @property {string[]} [notes] What changes that neither the cards nor the settings show.
 *
 * @typedef {object} Draft
 * @property {string} name What kind it is, in any language.
 * @property {string} title
 * @property {Deed} deed
 * @property {() => Child} fields
 * @property {() => Proposal} propose It may refuse.
 */

/**
 * @param {App} app
 * @param {Session} session
 * @param {Draft} draft
 */
export function openEditor(app, session, draft) {
  // Nobody must take an editor that was closed for one that was applied.
  const onDismiss = () => {
    const { changes, problem } = preview(session, draft);
    if (problem || changes.length) app.notify(t("editor.notApplied"));
  };
  const view = () => [h("div.stack.draft", null, draft.fields()), footer(app, session, draft)];
  app.sheets.open({ name: draft.name, title: draft.title, view, onDismiss });
}

/**
 * @param {App} app
 * @param {Session} session
 * @param {Draft} draft
 */
function footer(app, session, draft) {
  const { proposal, changes, problem } = preview(session, draft);
  const apply = () => {
    app.sheets.close();
    app.attempt(() => proposal && session.change(proposal.game, draft.deed, proposal.loaded));
  };
  let outcome = h("p.hint", null, t("editor.noChange"));
  if (problem) outcome = h("p.problem", { "data-problem": problem.key }, errorWords(problem));
  else if (changes.length)
    outcome = h(
      "ul",
      null,
      changes.map((words) => h("li", null, words)),
    );
  const label = t("editor.changes");
  return h(
    "footer",
    null,
    h("div.changes", { role: "status", "aria-label": label, tabindex: 0 }, outcome),
    actions(
      button("cancel", t("editor.cancel"), () => app.sheets.close()),
      h(
        "button.primary",
        { "data-do": "apply", disabled: !changes.length, onclick: apply },
        t("editor.apply"),
      ),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Draft} draft
 * @returns {{ proposal?: Proposal, changes: string[], problem?: YahtzeeError }}
 */
function preview(session, draft) {
  try {
    const proposal = draft.propose();
    const { loaded = session.loaded, order, notes = [] } = proposal;
    const game = checked(proposal.game);
    const standing = replay(loaded.table.rules, game);
    const changes = changeWords(session, { game, loaded, standing }, order);
    return { proposal: { ...proposal, game }, changes: [...notes, ...changes] };
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    return { changes: [], problem: error };
  }
}
