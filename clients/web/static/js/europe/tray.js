// The cards under the map: the deck and the face-up five, and the player's hand.

import { classes, h } from "../dom.js";
import { sameAction } from "../table/moves.js";
import { button } from "../widgets.js";
import { counted } from "../words.js";
import { trainCard } from "./pieces.js";
import { ticketStrip } from "./tickets.js";
import { cardsInWords } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {Choices} choices */
export function tray(choices) {
  const { view } = choices;
  const piles = `Deck\xa0${view.deck_size} · discards\xa0${view.discard_size} · tickets\xa0${view.ticket_pile_size}`;
  return h(
    "div.tray",
    { key: "tray" },
    ticketStrip(choices),
    h(
      "section",
      { class: "take", "aria-label": "Cards to take" },
      h("h2", {}, "Take", h("small", {}, piles)),
      h("div.cards.supply", {}, supply(choices)),
    ),
    view.hand &&
      h(
        "section",
        { "aria-label": "Your hand" },
        h("h2", {}, "Your hand", h("small", {}, pieces(choices))),
        h(
          "ul.cards.hand",
          { class: choices.obstacle.short > 0 && "cause" },
          hand(choices, view.hand),
        ),
      ),
  );
}

/**
 * The viewer's, and the fewest trains that a rival has: the game ends by those too.
 * @param {Choices} choices
 */
function pieces({ view, atlas }) {
  const { trains, stations } = view.seats[view.seat ?? 0];
  const rivals = view.seats.filter((_, seat) => seat !== view.seat).map((rival) => rival.trains);
  const parts = [
    `${counted(trains, "train")} (${rivals.length > 1 ? "a " : ""}rival ${Math.min(...rivals)})`,
    atlas.has.stations && counted(stations, "station"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Choices} choices */
function supply({ view, atlas, session, moves, hint }) {
  /** @type {(face: Content, label: string, action: {type: string, slot?: number}) => Tag} */
  const pick = (face, label, action) => {
    const same = (/** @type {any} */ other) => sameAction(other, action);
    const legal = session.legalActions.some(same);
    // A card that may not be taken can still be pressed, to learn why.
    return button(face, () => moves.tap({ card: action }), {
      class: classes({
        card: true,
        barred: session.toAct && !legal && !view.offered_tickets?.length,
        hinted: same(hint) || moves.shown.some(same),
        cause: same(moves.refusal?.action),
      }),
      "aria-label": label,
      "aria-disabled": !session.toAct,
      title: label,
    });
  };
  const faceUp = view.face_up.map((color, slot) => {
    const face = color ? trainCard(atlas, color) : h("span.empty-slot");
    return pick(face, `Take slot ${slot + 1}: ${color ?? "empty"}`, { type: "take_card", slot });
  });
  return [pick(h("span.deck", {}, "?"), "Draw from the deck", { type: "draw_card" }), faceUp];
}

/**
 * @param {Choices} choices
 * @param {CardCounts} cards
 */
function hand({ atlas }, cards) {
  const items = atlas.board.colors.flatMap(({ id }) => {
    const count = cards[id];
    if (!count) return [];
    const label = cardsInWords({ [id]: count });
    const badge = h("b.count", { key: count, "aria-hidden": true }, count);
    return h(
      "li.card",
      { key: id, title: label, "aria-label": label },
      trainCard(atlas, id),
      badge,
    );
  });
  return items.length ? items : h("li.no-cards", {}, "No cards");
}
