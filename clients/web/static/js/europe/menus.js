// The lists of routes and cities, for those who would rather read or type than search the map.

import { h } from "../dom.js";
import { button, question, withValue } from "../widgets.js";
import { carColors, chips } from "./pieces.js";
import { routeFacts } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {{id: string, name: string, legal: boolean, face: Content, props?: Props}} Entry */

// Compares as people type: without accents, capitals or punctuation.
const loosely = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/**
 * Whether each typed word begins a word of the name.
 * @param {string} name
 * @param {string} typed
 */
function matches(name, typed) {
  const words = (/** @type {string} */ text) => text.split(/[\s–-]+/).filter(Boolean);
  return words(typed).every((part) =>
    words(name).some((word) => loosely.compare(word.slice(0, part.length), part) === 0),
  );
}

/**
 * Lists what is legal. Typing finds the rest too, so that the player can ask why not.
 * @param {Choices} choices
 * @param {string} title
 * @param {"route" | "city"} kind
 * @param {Entry[]} entries
 */
function menu(choices, title, kind, entries) {
  const typed = choices.search.trim();
  const found = entries
    .filter(({ name, legal }) => (typed ? matches(name, typed) : legal))
    .sort((a, b) => Number(b.legal) - Number(a.legal));
  const search = h("input", {
    type: "search",
    placeholder: `Find a ${kind}`,
    "aria-label": `Find a ${kind}`,
    // On a phone, the focus would bring up a keyboard over the list.
    "data-first": !matchMedia("(pointer: coarse)").matches || null,
    oninput: withValue((search) => choices.change({ search })),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && typed && found.length) choices.select(kind, found[0].id);
    },
  });
  const buttons = found.map(({ id, legal, face, props }) =>
    button(face, () => choices.select(kind, id), { key: id, class: !legal && "barred", ...props }),
  );
  const nothing = typed
    ? `No ${kind} has that name.`
    : "There is none for you now. Find one to see why.";
  const list = h("div.options.long", { class: kind === "city" && "pairs" }, buttons);
  return question(title, () => choices.close(), search, found.length ? list : h("p", {}, nothing));
}

/** @param {Choices} choices */
export function routeMenu(choices) {
  const { atlas } = choices;
  const legal = new Set(choices.legal("claim_route").map((action) => action.route));
  const entries = atlas.board.routes.map((route) => {
    const { id, tunnel } = route;
    const name = atlas.name(route);
    const face = [
      h("span", {}, name, tunnel && h("span.tag", {}, "tunnel")),
      chips(atlas, carColors(route)),
    ];
    const props = {
      "aria-label": `${name}: ${routeFacts(route)}`,
      ...choices.pointing({ route: id }),
    };
    return { id, name, legal: legal.has(id), face, props };
  });
  return menu(choices, "Claim a route", "route", entries);
}

/** @param {Choices} choices */
export function cityMenu(choices) {
  const legal = new Set(choices.legal("build_station").map((action) => action.city));
  const { cities } = choices.atlas.board;
  const entries = cities.map(({ id, name }) => ({ id, name, legal: legal.has(id), face: name }));
  return menu(choices, "Build a station", "city", entries);
}
