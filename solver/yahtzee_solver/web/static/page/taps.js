/**
 * One tap is one action. A tap changes what lies under the finger, so the second half of a double
 * tap would make a move that nobody meant. It is dropped here, before any control hears of it.
 */

/** A tap is an echo if it begins within this many milliseconds of the answer to the last one. */
const ECHO_TIME = 400;
/** It must also be on the same control, or within this many pixels. Controls lie 44 apart. */
const ECHO_DISTANCE = 36;
const CONTROLS = "button, a, input, select, label, summary";

/**
 * @typedef {object} Tap
 * @property {number} time
 * @property {number} x
 * @property {number} y
 * @property {Element | null} control
 * @property {string | null} run Taps on controls with the same `data-repeats` may follow at once.
 */

export function dropEchoes() {
  /** @type {Tap | undefined} */
  let last;
  let isDropped = false;

  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    isDropped = last !== undefined && isEcho(tapOf(event), last);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) return;
    const tap = tapOf(event);
    // A finger that keeps drumming does nothing until it rests.
    last = isDropped ? { ...tap, run: null } : tap;
    if (isDropped) drop(event);
  };

  addEventListener("pointerdown", onPress, true);
  // Lists open, and fields take the focus, before the click.
  addEventListener("mousedown", (event) => isDropped && drop(event), true);
  addEventListener("click", onClick, true);
  // On a slow phone the time counts from when the page has answered, since nobody saw that sooner.
  addEventListener("click", () => last && (last.time = performance.now()));
  addEventListener("keydown", (event) => event.repeat && isPress(event) && drop(event), true);
}

/**
 * @param {MouseEvent} event
 * @returns {Tap}
 */
function tapOf({ timeStamp, clientX, clientY, target }) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  const run = control?.getAttribute("data-repeats") ?? null;
  return { time: timeStamp, x: clientX, y: clientY, control, run };
}

/**
 * @param {Tap} tap
 * @param {Tap} last
 */
function isEcho(tap, last) {
  if (tap.time - last.time > ECHO_TIME) return false;
  if (tap.run !== null && tap.run === last.run) return false;
  const isSameControl = tap.control !== null && tap.control === last.control;
  // A double tap in a field selects a word.
  if (isSameControl && isField(tap.control)) return false;
  return isSameControl || Math.hypot(tap.x - last.x, tap.y - last.y) < ECHO_DISTANCE;
}

/**
 * Whether a key presses a control, which it must not do again for being held down.
 * @param {KeyboardEvent} event
 */
function isPress({ key, target }) {
  return key === "Enter" || (/^(\d|Backspace)$/.test(key) && !isField(target));
}

/**
 * Whether something takes typed text.
 * @param {EventTarget | null} target
 */
export function isField(target) {
  const field = "input:not([type=radio], [type=checkbox], [type=file])";
  return target instanceof Element && target.matches(field);
}
