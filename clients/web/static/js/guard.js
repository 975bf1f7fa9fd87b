// Nothing happens by accident. These three rules cover every control, so none needs its own:
// 1. After a tap, that spot takes no second tap for a moment.
// 2. A control that has just appeared, moved or changed its `data-meaning` takes no tap yet.
// 3. Enter and Space act once, however long they are held or quickly they are repeated.

const DOUBLE_MS = 500;
const SETTLE_MS = 400;
const CONTROLS = "button, a, [data-meaning]";
/** Pressing these twice does no harm, and is often meant. */
const REPEATABLE = "input:not([type=submit]), select, label, summary, [data-repeatable]";

/** It lies over the spot of the last tap, and takes the next one. */
const shield = Object.assign(document.createElement("div"), { className: "shield", hidden: true });
let keysRestUntil = 0;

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

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** An open dialog lies above all that is outside it. */
function raiseShield() {
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (shield.parentNode !== parent) parent.append(shield);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const byKeyboard = event.detail === 0;
  if (byKeyboard || target.closest(REPEATABLE)) return;
  if (target === shield || event.detail > 1) swallow(event);
  raiseShield();
  Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  shield.hidden = false;
  later(shield, DOUBLE_MS, () => (shield.hidden = true));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const presses = event.key === "Enter" || (event.key === " " && !target.matches("input"));
  if (!presses) keysRestUntil = 0;
  if (!presses || target.closest("[data-repeatable]")) return;
  const early = performance.now() < keysRestUntil || target.closest("[data-settling]");
  if (event.repeat || early) swallow(event);
  keysRestUntil = performance.now() + DOUBLE_MS;
}

export function guardInput() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  // A press on the shield must not take the focus from where the first tap put it.
  shield.addEventListener("mousedown", swallow);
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
 * Changes the page, and lets the controls that this puts under a finger settle.
 * @param {() => void} change
 */
export function settleAfter(change) {
  const before = survey();
  change();
  for (const [control, { x, y, meaning }] of survey()) {
    const was = before.get(control);
    const same = was && was.meaning === meaning && Math.hypot(was.x - x, was.y - y) < 8;
    if (same || control.matches("[data-repeatable]")) continue;
    control.toggleAttribute("data-settling", true);
    later(control, SETTLE_MS, () => control.removeAttribute("data-settling"));
  }
  if (!shield.hidden) raiseShield();
}
