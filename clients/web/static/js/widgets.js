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
 * @param {string} label
 * @param {Tag} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  const caption = h("label", {}, h("span", {}, label), control);
  return h("div.field", { key: label }, caption, help && h("small", {}, help));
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
 * @param {() => unknown} submit
 * @param {...Content} children
 */
export function form(selector, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h(selector, { onsubmit }, children);
}

/**
 * @param {string} title
 * @param {...Content} children
 */
export function panel(title, ...children) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", {}, title), children);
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
 * @param {() => unknown} press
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
  document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
}
