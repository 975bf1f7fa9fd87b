// Opens the page that the address names, and draws it whenever it asks.

import { showDialog } from "./dialogs.js";
import { h, render } from "./dom.js";
import { guardInput, settleAfter } from "./guard.js";
import { finishSignOuts } from "./keyring.js";
import { gamePage } from "./pages/game.js";
import { joinPage } from "./pages/join.js";
import { seatPage } from "./pages/seat.js";
import { startPage } from "./pages/start.js";
import { connection } from "./service.js";
import { deadEnd } from "./widgets.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();
let visits = 0;

/**
 * @param {Visit} visit
 * @returns {Page}
 */
function route(visit) {
  const [, kind, id, secret, ...more] = location.hash.split("/");
  if (!kind) return startPage(visit);
  if (/^[\w-]+$/.test(id ?? "")) {
    if (kind === "game") return gamePage(visit, id, { watching: false });
    if (kind === "watch") return gamePage(visit, id, { watching: true });
    if (kind === "join" && secret) return joinPage(visit, id, secret, more[0]);
    if (kind === "seat" && secret) return seatPage(visit, id, secret, more);
  }
  return () => ({
    body: deadEnd("No such page", "The link may have been cut short. Ask for it again."),
  });
}

function open() {
  leaving.abort();
  leaving = new AbortController();
  const key = ++visits;
  let due = false;
  /** @type {Visit} */
  const visit = {
    signal: leaving.signal,
    dialog: null,
    reopen: () => (visit.signal.aborted ? undefined : open()),
    redrawCurrent: () => connection.onchange(),
    redraw() {
      if (due) return;
      due = true;
      queueMicrotask(() => {
        due = false;
        if (!visit.signal.aborted) draw(visit, key, page());
      });
    },
  };
  document.title = "Signalbox";
  Object.assign(connection, { lost: false, onchange: visit.redraw });
  const page = route(visit);
  visit.redraw();
  scrollTo(0, 0);
}

/** @param {ReturnType<Page>} page */
function masthead({ tools, bar }) {
  return h(
    "header.masthead",
    {},
    h(
      "a.brand",
      { href: "#/", "aria-label": "Signalbox: your games, and a new one" },
      h("img", { src: "static/icon.svg", alt: "" }),
      !bar && "Signalbox",
    ),
    bar,
    h("nav", { "aria-label": "Site" }, tools ?? h("a", { href: "docs" }, "API docs")),
    h("p.offline", { role: "status" }, connection.lost && "Connection lost. Reconnecting…"),
  );
}

/**
 * @param {Visit} visit
 * @param {number} key
 * @param {ReturnType<Page>} page
 */
function draw(visit, key, page) {
  const focused = document.activeElement;
  settleAfter(() => {
    render(root, [masthead(page), h("main", { key }, page.body)]);
    showDialog(visit);
  });
  // A control that has done its job goes. The keyboard carries on from the prompt.
  const lost = !focused?.isConnected || !focused.matches(":enabled, a, summary, [tabindex], body");
  if (lost && !visit.dialog) {
    const prompts = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-prompt]"));
    [...prompts].at(-1)?.focus({ preventScroll: true });
  }
}

// Leaving a page ends its requests, which is no fault.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
});
addEventListener("hashchange", open);
guardInput();
finishSignOuts();
open();
