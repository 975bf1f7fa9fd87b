// What opens over a page: the rules, the menu, and a question before a step with no way back.

import { h, render } from "./dom.js";
import { button, closeButton } from "./widgets.js";

const dialog = document.body.appendChild(document.createElement("dialog"));
const sheet = dialog.appendChild(document.createElement("div"));

/**
 * @param {Visit} visit
 * @param {Visit["dialog"]} content Null closes the one that is open.
 */
export function setDialog(visit, content) {
  visit.dialog = content;
  visit.redraw();
}

/**
 * Brings the dialog element into line with the visit.
 * @param {Visit} visit
 */
export function showDialog(visit) {
  if (!visit.dialog) {
    dialog.close();
    return render(sheet, null);
  }
  const { title, content } = visit.dialog;
  const close = () => setDialog(visit, null);
  const mount = (/** @type {HTMLElement} */ body) => body.focus();
  render(sheet, [
    h("header", {}, h("h2", {}, title), closeButton(close)),
    h("div.body", { key: title, tabindex: -1, mount }, content()),
  ]);
  dialog.setAttribute("aria-label", title);
  dialog.oncancel = close;
  dialog.onclick = ({ target }) => (target === dialog ? close() : undefined);
  if (!dialog.open) dialog.showModal();
}

/**
 * A button that opens a dialog.
 * @param {Visit} visit
 * @param {string} label
 * @param {string} title
 * @param {() => Content} content
 */
export function dialogButton(visit, label, title, content) {
  return button(label, () => setDialog(visit, { title, content }), { "aria-haspopup": "dialog" });
}

/**
 * A button that says what will follow, and asks, before it acts.
 * @param {Visit} visit
 * @param {string} label
 * @param {string} consequence
 * @param {() => unknown} act
 */
export function carefulButton(visit, label, consequence, act) {
  const close = () => setDialog(visit, null);
  const yes = () => (close(), act());
  const content = () => [
    h("p", {}, consequence),
    h("div.buttons", {}, button("No, go back", close), button("Yes", yes, { class: "danger" })),
  ];
  const ask = () => setDialog(visit, { title: `${label}?`, content, asks: true });
  return button(label, ask, { "aria-haspopup": "dialog" });
}

/**
 * One topic of a game's rules.
 * @param {string} title
 * @param {...Content} paragraphs Text becomes a paragraph, and anything else stays as it is.
 */
export function topic(title, ...paragraphs) {
  const body = paragraphs.map((part) => (typeof part === "string" ? h("p", {}, part) : part));
  return h("section.topic", {}, h("h3", {}, title), body);
}

/**
 * A small table of values, such as points by length.
 * @param {[string, (string | number)[]][]} rows Each with its heading.
 * @param {number} [marked] The column that applies.
 */
export function scale(rows, marked) {
  const lines = rows.map(([heading, cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, heading),
      cells.map((cell, column) => h("td", { class: column === marked && "marked" }, cell)),
    ),
  );
  return h("table.scale", {}, h("tbody", {}, lines));
}
