/** Building elements, and bringing the page into line with them. Strings only ever become text. */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "path", "circle", "line", "text", "rect"]);
const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit", "ontoggle"]);

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 * @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Attribute
 */

/**
 * An element. `tag` may carry classes, as in "p.hint". Children that are false are left out.
 * @param {string} tag
 * @param {Record<string, Attribute> | null} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name)
    ? document.createElementNS(SVG, name)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || (value === false && !key.startsWith("aria-"))) continue;
    if (typeof value === "function") Object.assign(element, { [key]: value });
    else if (key === "class") classes.push(String(value));
    else element.setAttribute(key, String(value));
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const child of children.flat(3)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * Give `parent` these children, changing as little as possible, so that focus, scrolling and typing
 * carry on. An element whose `data-key` changes is replaced, which also restarts its animation.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  children.forEach((wanted, place) => {
    const present = parent.childNodes[place];
    if (!present) parent.append(wanted);
    else if (present.nodeName !== wanted.nodeName || keyOf(present) !== keyOf(wanted)) {
      present.replaceWith(wanted);
    } else if (present instanceof Element && wanted instanceof Element) update(present, wanted);
    else if (present.nodeValue !== wanted.nodeValue) present.nodeValue = wanted.nodeValue;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @type {Map<string, () => Node[]>} By id: how to fill each element that waits for a paint. */
const unfilled = new Map();

/**
 * An element that keeps its content until the rest of the view is on the screen, and is then filled.
 * @param {string} tag
 * @param {Record<string, Attribute> & { id: string }} attributes
 * @param {() => Child[]} content
 */
export function afterPaint(tag, attributes, content) {
  if (!unfilled.size) requestAnimationFrame(() => setTimeout(fill));
  unfilled.set(attributes.id, () => [...h("div", null, ...content()).childNodes]);
  return h(tag, { ...attributes, "data-key": attributes.id, "aria-busy": true });
}

function fill() {
  const waiting = [...unfilled];
  unfilled.clear();
  for (const [id, content] of waiting) {
    const element = document.getElementById(id);
    element?.removeAttribute("aria-busy");
    if (element) patch(element, content());
  }
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/**
 * @param {Element} present
 * @param {Element} wanted
 */
function update(present, wanted) {
  // Drawings have no handlers, so an equal one needs no closer look.
  if (present instanceof SVGElement && present.isEqualNode(wanted)) return;
  for (const name of present.getAttributeNames()) {
    // Whether a <details> is open is the user's choice.
    if (!wanted.hasAttribute(name) && name !== "open") present.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  const [from, to] = /** @type {HTMLInputElement[]} */ ([wanted, present]);
  for (const handler of HANDLERS)
    if (to[handler] !== from[handler]) Object.assign(to, { [handler]: from[handler] });
  const { value, checked } = from;
  if (!wanted.hasAttribute("aria-busy")) patch(present, [...wanted.childNodes]);
  if (present instanceof HTMLInputElement) present.checked = checked;
  const isField = present instanceof HTMLInputElement || present instanceof HTMLSelectElement;
  if (isField && present !== document.activeElement && present.value !== value)
    present.value = value;
}

/**
 * The element of the page's frame that a selector names.
 * @param {string} selector
 */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Hand some text to the user as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  /** @type {HTMLElement} */ (h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
