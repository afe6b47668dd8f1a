/** The lines of a record file, sorted into headings and the turns under them, and their quoting. */

export const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
export const NAMED = new RegExp(`^(${QUOTED}|[^:="]+)\\s*:\\s*(.*)$`, "s");
export const START = /^(card|open)(?:\s*:\s*|\s+|$)(.*)$/is;
const REMARKS = ["date", "time", "place", "event", "title", "note", "notes", "comment"];
const HEADINGS = "version rules joker set format setting players player game seed target".split(
  " ",
);
/** A name that begins with one of these is quoted. */
export const RESERVED = [...HEADINGS, ...REMARKS, "card", "open", "aim", "seat", "turn", "round"];

const LONGEST_LINE = 10_000;
const HEADING = new RegExp(
  `^(${[...HEADINGS, ...REMARKS].join("|")})(?:\\s*[:=]\\s*(.*)|\\s+([^:]*|\\d+:.*)|)$`,
  "is",
);
/** A player may be called Aim or Seat, so these two match no turn of theirs. */
const AIM = /^(aim)\s*:\s*([^\p{Nd}=]*)$/iu;
const WHOSE = `(?:${QUOTED}|[^\\p{Nd}=][^=]*)\\s*=`;
const KIND = "[^\\p{Nd}=]*|\\s*average\\s*=\\s*[\\d.]+";
const SEAT = new RegExp(`^(seat)\\s*:\\s*((?:${WHOSE})?(?:${KIND}))$`, "iu");
const BEFORE_COMMENT = new RegExp(`^(?:${QUOTED}|[^#])*`);
const INVISIBLE = /[\ufeff\u200b\u200e\u200f\u2060\u00ad]/g;
/** Controls other than a tab, and line breaks that a text editor would not show as such. */
const UNREADABLE = /(?!\t)[\p{Cc}\u2028\u2029]/u;

/**
 * @typedef {object} Line
 * @property {number} number
 * @property {string} text A heading's value, or all of any other line.
 * @property {"turn" | "remark" | "unreadable"} [kind] Of a line that is no heading.
 * @property {boolean} afterGap Whether a blank line or a remark comes before it.
 *
 * @typedef {object} Block Some headings, and the lines up to the next.
 * @property {number} line
 * @property {Record<string, Line[] | undefined>} headings By key.
 * @property {Line[]} body
 */

/**
 * A remark goes with the line before it, or after a blank line with the one that follows.
 * @param {string} content
 */
export function splitBlocks(content) {
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Line[]} */
  let waitingRemarks = [];
  let afterGap = false;
  let afterBlank = true;
  content.split(/\r\n|\r|\n/).forEach((raw, before) => {
    const { key, kind, text } = classify(raw);
    const line = { number: before + 1, text, kind, afterGap };
    afterGap = !key && (!kind || kind === "remark");
    if (afterGap) {
      if (!kind) afterBlank = true;
      else if (afterBlank) waitingRemarks.push(line);
      else blocks.at(-1)?.body.push(line);
      return;
    }
    if (!blocks.length || (key && beginsGame(blocks[blocks.length - 1], key))) {
      blocks.push({ line: line.number, headings: {}, body: [] });
    }
    const block = blocks[blocks.length - 1];
    if (key) (block.headings[key] ??= []).push(line);
    else block.body.push(line);
    block.body.push(...waitingRemarks);
    waitingRemarks = [];
    afterBlank = false;
  });
  blocks.at(-1)?.body.push(...waitingRemarks);
  return blocks;
}

/**
 * @param {Block} block
 * @param {string} key
 */
function beginsGame({ headings, body }, key) {
  const isRepeated = (key === "game" || key === "version") && key in headings;
  return isRepeated || body.some(({ kind, text }) => kind !== "remark" && !isStart(text));
}

/** @param {string} text */
function isStart(text) {
  return START.test(text) || START.test(NAMED.exec(text)?.[2] ?? "");
}

/**
 * A heading has a key. A line that says nothing has neither a key nor a kind.
 * @param {string} raw
 * @returns {{ key?: string, kind?: Line["kind"], text: string }}
 */
function classify(raw) {
  if (raw.trimStart().startsWith("#")) return { text: "" };
  if (raw.length > LONGEST_LINE || UNREADABLE.test(raw)) return { kind: "unreadable", text: "" };
  let text = raw.replace(INVISIBLE, "").trim();
  if (text.startsWith("|")) return { key: "|", text: text.slice(1).trim() };
  if (!text.includes('"')) text = text.replace(/[“”„]/g, '"').replaceAll("：", ":");
  text = (BEFORE_COMMENT.exec(text)?.[0] ?? "").trimEnd();
  if (/^(?:```.*|[-=_*~ \t]*)$/.test(text)) return { text: "" };
  const heading = HEADING.exec(text) ?? AIM.exec(text) ?? SEAT.exec(text);
  if (!heading) return { kind: "turn", text };
  const key = heading[1].toLowerCase();
  const value = (heading[2] ?? heading[3] ?? "").trim();
  if (REMARKS.includes(key)) return { kind: "remark", text: `${key}: ${value}`.trimEnd() };
  return { key: key === "player" ? "players" : key, text: value };
}

/**
 * Text that may be in double quotes, with the escapes of JSON.
 * @param {string} text
 * @returns {string}
 */
export function unquote(text) {
  if (!new RegExp(`^${QUOTED}$`).test(text)) return text;
  try {
    return JSON.parse(text.replaceAll("\t", "\\t"));
  } catch {
    return text.slice(1, -1);
  }
}

/**
 * Text as it stands if it matches `bare`, and else in quotes, with what cannot be seen escaped.
 * @param {string} text
 * @param {RegExp} bare
 */
export function quoted(text, bare) {
  const unseen = /[\p{C}\p{Zl}\p{Zp}]/gu;
  if (bare.test(text) && !text.match(unseen)) return text;
  const escape = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(unseen, (char) => char.split("").map(escape).join(""));
}
