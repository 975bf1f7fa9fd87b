// Small parts that several pages share.

import { h } from "./dom.js";

/**
 * @param {Content} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props} [props]
 */
export function button(label, onclick, props = {}) {
  const key = typeof label === "string" ? label : undefined;
  return h("button", { type: "button", key, onclick, ...props }, label);
}

/**
 * @param {() => unknown} close
 * @param {string} [label]
 */
export function closeButton(close, label = "Close") {
  return button("×", close, { class: "dismiss", "aria-label": label });
}

/**
 * @param {string} label
 * @param {Tag} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  const caption = h("label", {}, h("span", {}, label), control);
  return h("div.field", { key: label }, caption, help ? h("small", {}, help) : null);
}

/**
 * @param {[string, string][]} choices Values and their labels.
 * @param {string} value
 * @param {(value: string) => void} choose
 * @param {Props} [props]
 */
export function menu(choices, value, choose, props = {}) {
  const options = choices.map(([key, label]) => h("option", { key, value: key }, label));
  return h("select", { value, onchange: withValue(choose), ...props }, options);
}

/**
 * An event handler that passes on its control's value.
 * @param {(value: string) => void} handle
 */
export function withValue(handle) {
  return (/** @type {Event} */ event) =>
    handle(/** @type {HTMLInputElement} */ (event.target).value);
}

/**
 * @param {Content} label
 * @param {boolean} checked
 * @param {() => void} onchange
 */
export function checkbox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label.check", {}, box, h("span", {}, label));
}

/**
 * @param {string} name
 * @param {(name: string) => void} change
 */
export function nameField(name, change) {
  const props = { name: "name", autocomplete: "nickname", maxlength: 64, placeholder: "Player" };
  return field("Your name", h("input", { ...props, value: name, oninput: withValue(change) }));
}

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement) => unknown} submit
 * @param {...Content} children
 */
export function form(selector, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.target));
  };
  return h(selector, { onsubmit, novalidate: true }, children);
}

/**
 * @param {string} title
 * @param {...Content} children
 */
export function panel(title, ...children) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", {}, title), children);
}

/**
 * A question for the player, beside the board. It takes the focus when it opens.
 * @param {string} title
 * @param {(() => unknown) | null} close
 * @param {...Content} children
 */
export function question(title, close, ...children) {
  const mount = (/** @type {HTMLElement} */ panel) => {
    const first = /** @type {HTMLElement | null} */ (panel.querySelector("[data-first]"));
    (first ?? panel).focus({ preventScroll: true });
    panel.parentElement?.scrollTo(0, 0);
    panel.scrollIntoView({ block: "nearest" });
  };
  const props = { key: title, "aria-label": title, mount, tabindex: -1, "data-prompt": true };
  return h(
    "section.panel.question",
    props,
    h("h2", {}, title),
    children,
    close && closeButton(close),
  );
}

/**
 * A row of a score, which opens to show how it is made.
 * @param {Content} label
 * @param {Content} summary
 * @param {number | string} points
 * @param {...Content} working
 */
export function scoreRow(label, summary, points, ...working) {
  const figure = h("b.figure", {}, String(points).replace("-", "−"));
  return h(
    "details.score-row",
    {},
    h("summary", {}, h("span.label", {}, label), h("small", {}, summary), figure),
    h("div.working", {}, working),
  );
}

/** @param {number} total */
export function scoreTotal(total) {
  return h(
    "p.score-total",
    {},
    h("span", {}, "Total"),
    h("b", {}, String(total).replace("-", "−")),
  );
}

/** @param {Content} message */
export function warning(message) {
  return message ? h("p.warning", { role: "alert" }, message) : null;
}

/** @param {string} [words] */
export function loading(words = "Loading…") {
  return h("p.loading", { role: "status" }, words);
}

/**
 * @param {string} title
 * @param {string} explanation
 * @param {Content} [otherWay]
 */
export function deadEnd(title, explanation, otherWay) {
  return h(
    "section.sheet-of-paper",
    {},
    h("h1", {}, title),
    h("p", {}, explanation),
    h("div.buttons", {}, otherWay, h("a.button", { href: "#/" }, "Start a new game")),
  );
}

/**
 * A link to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} hash
 */
export function shareLink(label, hash) {
  const value = location.origin + location.pathname + hash;
  const onclick = (/** @type {Event} */ event) => copy(/** @type {HTMLElement} */ (event.target));
  const input = h("input", { readonly: true, value });
  const props = { type: "button", "aria-label": `Copy the ${label.toLowerCase()}`, onclick };
  return h("div.share", { key: label }, field(label, input), h("button", props, "Copy"));
}

/** @param {HTMLElement} control */
async function copy(control) {
  const input = /** @type {HTMLInputElement} */ (control.parentElement?.querySelector("input"));
  input.select();
  // The clipboard API is missing on plain-HTTP addresses, and may be refused elsewhere.
  const written = navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if ((await written) || document.execCommand("copy")) {
    control.classList.add("copied");
    setTimeout(() => control.classList.remove("copied"), 1500);
  }
}

/**
 * Attributes that make part of a drawing act as a button.
 * @param {string} label
 * @param {() => unknown} press By keyboard, and by pointer unless `onclick` is replaced.
 * @returns {Props}
 */
export function pressable(label, press) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick: press, onkeydown };
}

/** On a phone, the control that changes the board may be a screen below it. */
export function scrollToBoard() {
  scrollTo(0, 0);
}
