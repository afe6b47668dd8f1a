/** Small drawings, for the eye alone. */

import { h } from "../page/dom.js";

/** Each is a path in a square of 24. */
const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3q7 9 0 18-7-9 0-18",
  menu: "M4 7h16M4 12h16M4 17h16",
  barred: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M6.5 17.5l11-11",
  tick: "M5 13l5 5L19 7",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const drawing = { class: `icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", drawing, h("path", { d: PATHS[name] }));
}
