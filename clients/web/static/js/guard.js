// Nothing happens by accident, and no press is ignored without a sign. These rules cover every
// control, so none needs its own:
// 1. The spot of a tap takes no second tap for a moment: a longer one if what lies there changes.
// 2. A control that appears, moves or changes its `data-meaning` unasked takes no tap yet.
// 3. Enter and Space act once, held or doubled.

const DOUBLE_MS = 330;
const CHANGED_MS = 500;
const SETTLE_MS = 400;
const SIGN_MS = 1500;
const CONTROLS = "button, a, [role=button], [data-meaning]";
/** Pressing these twice does no harm, and is often meant. */
const REPEATABLE = "input:not([type=submit]), select, label, summary, [data-repeatable]";

const DOUBLED = "A double press counts once.";
const UNSETTLED = "That had just changed. Press again.";

/** @param {string} className */
const overlay = (className) =>
  Object.assign(document.createElement("div"), { className, hidden: true });

/** It lies over the spot of the last tap, and takes the next one. */
const shield = overlay("shield");
const sign = overlay("ignored");
sign.setAttribute("role", "status");
let pressedAt = -Infinity;
/** What the last press of a key was on, until another key shows that the next one is meant. */
let keyedOn = /** @type {string | null} */ (null);

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Runs `undo` after a while. A second call for the same element starts the wait again.
 * @param {Element} element
 * @param {number} milliseconds
 * @param {() => void} undo
 */
function later(element, milliseconds, undo) {
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(undo, milliseconds));
}

/**
 * An open dialog lies above all that is outside it.
 * @param {HTMLElement} element
 */
function raise(element) {
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (element.parentNode !== parent) parent.append(element);
  element.hidden = false;
}

/** @param {string} why A press did nothing. */
export function showIgnored(why) {
  raise(sign);
  sign.textContent = why;
  later(sign, SIGN_MS, () => (sign.hidden = true));
}

/**
 * @param {Event} event
 * @param {string} [why]
 */
function swallow(event, why) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (why) showIgnored(why);
}

/**
 * What a tap would hit if nothing were guarded.
 * @param {MouseEvent} event
 */
function beneath({ clientX, clientY }) {
  document.body.toggleAttribute("data-probing", true);
  const element = document.elementFromPoint(clientX, clientY);
  document.body.removeAttribute("data-probing");
  return element;
}

/** @param {Element | null} element */
function label(element) {
  const control = element?.closest("button, a, [role=button]");
  return control?.getAttribute("aria-label") ?? control?.textContent ?? "";
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const byKeyboard = event.detail === 0;
  if (byKeyboard || target.closest(REPEATABLE)) return;
  if (target === shield) return swallow(event, DOUBLED);
  if (beneath(event)?.closest("[data-settling]")) return swallow(event, UNSETTLED);
  pressedAt = performance.now();
  Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  raise(shield);
  const pressed = label(target);
  const lower = () => (shield.hidden = true);
  later(shield, DOUBLE_MS, () => {
    if (pressed && label(beneath(event)) === pressed) lower();
    else later(shield, CHANGED_MS - DOUBLE_MS, lower);
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const presses = event.key === "Enter" || (event.key === " " && !target.matches("input"));
  if (!presses) keyedOn = null;
  if (!presses || target.closest("[data-repeatable]")) return;
  const rest = keyedOn === null ? 0 : keyedOn === label(target) ? DOUBLE_MS : CHANGED_MS;
  if (event.repeat || performance.now() < pressedAt + rest) return swallow(event, DOUBLED);
  if (target.closest("[data-settling]")) return swallow(event, UNSETTLED);
  [pressedAt, keyedOn] = [performance.now(), label(target)];
}

export function guardInput() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  // A press on the shield must not take the focus from where the first tap put it.
  shield.addEventListener("mousedown", (event) => swallow(event));
}

/** Where each control is, and what pressing it would mean. */
function survey() {
  const controls = [...document.querySelectorAll(CONTROLS)];
  return new Map(
    controls.map((control) => {
      const { x, y } = control.getBoundingClientRect();
      return [control, { x, y, meaning: control.getAttribute("data-meaning") }];
    }),
  );
}

/**
 * Changes the page, and lets the controls that this puts under a finger settle. What comes
 * straight after a press is its answer, which the player expects.
 * @param {() => void} change
 */
export function settleAfter(change) {
  const before = performance.now() - pressedAt < CHANGED_MS ? null : survey();
  change();
  for (const [control, { x, y, meaning }] of before ? survey() : []) {
    const was = before?.get(control);
    const same = was && was.meaning === meaning && Math.hypot(was.x - x, was.y - y) < 8;
    if (same || control.matches("[data-repeatable]")) continue;
    control.toggleAttribute("data-settling", true);
    later(control, SETTLE_MS, () => control.removeAttribute("data-settling"));
  }
  if (!shield.hidden) raise(shield);
}
