// This turn's card, and the cards that the round has left.

import { h } from "../dom.js";
import { counted, sentenceCase } from "../words.js";
import { swatch, symbol } from "./symbols.js";
import { cardName } from "./words.js";

/**
 * @param {London["view"]} view
 * @param {number} shown
 */
export function cardPanel(view, shown) {
  const cards = view.ask?.cards ?? view.flipped.slice(-1);
  const { pencil, pencils } = view.sheets[shown];
  const underground = view.remaining.filter((id) => id.startsWith("underground"));
  const others = view.remaining.filter((id) => !underground.includes(id));
  const left = view.last_turn
    ? "That was the round's last dark card"
    : `The round ends in ${counted(underground.length, "more dark card")}`;
  return h(
    "section.deal",
    { key: "deal", "aria-label": "Cards" },
    h("div.flipped", { key: `${view.round} ${view.turn}` }, cards.map(card)),
    h(
      "div.round",
      {},
      h("b", {}, `Round ${view.round} of ${pencils.length}`),
      h("small", {}, swatch(pencil), `${sentenceCase(pencil)}, turn ${view.turn}`),
    ),
    h(
      "div.remaining",
      { role: "group", "aria-label": "Cards left" },
      h("div", {}, [...underground, ...others].map(card)),
      h("small", {}, left),
    ),
  );
}

/** @param {string} id */
export function card(id) {
  const [kind, face = kind] = id.split("_");
  return h(
    "svg.station-card",
    { key: id, class: kind, viewBox: "-15 -20 30 40", role: "img" },
    h("title", {}, cardName(id)),
    h("rect", { x: -14.5, y: -19.5, width: 29, height: 39, rx: 4 }),
    symbol(face),
  );
}
