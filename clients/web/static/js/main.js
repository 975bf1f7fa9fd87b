// Opens the page that the address names, and draws it whenever it asks.

import { h, render } from "./dom.js";
import { gamePage } from "./pages/game.js";
import { joinPage } from "./pages/join.js";
import { startPage } from "./pages/start.js";
import { deadEnd } from "./widgets.js";

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();
let visits = 0;

/**
 * @param {Visit} visit
 * @returns {Page}
 */
function route(visit) {
  const [, kind, id, invite] = location.hash.split("/");
  if (!kind) return startPage(visit);
  if (kind === "game" && id) return gamePage(visit, id, { watching: false });
  if (kind === "watch" && id) return gamePage(visit, id, { watching: true });
  if (kind === "join" && id && invite) return joinPage(visit, id, invite);
  return () => deadEnd("No such page", "The link may have been cut short. Ask for it again.");
}

function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const key = ++visits;
  let due = false;
  const redraw = () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      if (!signal.aborted) draw(h("div.visit", { key }, page()));
    });
  };
  document.title = "Signalbox";
  const page = route({ signal, redraw, reopen: open });
  redraw();
  scrollTo(0, 0);
}

/** @param {Tag} content */
function draw(content) {
  const focused = document.activeElement;
  render(main, content);
  // A control that has done its job disappears. The keyboard carries on from the prompt.
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    const prompts = /** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll("[data-prompt]"));
    [...prompts].at(-1)?.focus({ preventScroll: true });
  }
}

addEventListener("hashchange", open);
open();
