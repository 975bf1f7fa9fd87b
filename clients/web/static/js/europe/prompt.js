// What the status bar says, and the buttons that begin a turn.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { counted } from "../words.js";
import { lastTurn } from "./panels.js";
import { cardsInWords, ending, tally } from "./words.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @type {Record<string, string>} */
const PROMPTS = {
  opening: "Choose the tickets to keep.",
  tickets: "Choose the tickets to keep.",
  second_pick: "Take one more card.",
  tunnel: "Pay for the tunnel, or abandon it.",
};

/** @param {Choices} choices */
export function prompt(choices) {
  const { view, session } = choices;
  const { game, seat, toAct } = session;
  if (game.result) {
    const own = seat !== undefined && `You scored ${game.result.scores[seat].total}.`;
    return [view.ending && `${ending(view.ending)} `, own];
  }
  const live = !session.replay.game;
  const last = live && view.turns_left !== null && h("b", {}, lastRound(choices, view.turns_left));
  const waiting = view.turn ? `Turn ${view.turn}.` : "Tickets are being chosen.";
  const task = toAct ? (PROMPTS[view.phase] ?? whatCanBeDone(choices)) : waiting;
  return [last || (live && drawn(session)), task];
}

/**
 * @param {Choices} choices
 * @param {number} turnsLeft
 */
function lastRound({ session: { seat, toAct, pastEvents } }, turnsLeft) {
  if (toAct) return "This is your last turn. ";
  if (seat === undefined) return `Last round: the game ends in ${counted(turnsLeft, "turn")}. `;
  const start = pastEvents.findLastIndex(({ effects }) =>
    effects.some(({ type }) => type === "last_round_started"),
  );
  const moved = pastEvents.slice(start + 1).some((event) => event.action && event.seat === seat);
  return moved ? "You have had your last turn. " : "Last round: you have one more turn. ";
}

/**
 * Names what the viewer's latest turn drew unseen.
 * @param {Session} session
 */
function drawn(session) {
  const cards = lastTurn(session, session.seat ?? -1)
    .flatMap((move) => move.private_effects ?? [])
    .flatMap(({ type, card }) => (type === "card_drawn" ? card : []));
  return cards.length > 0 && `You drew ${cardsInWords(tally(cards))}. `;
}

const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {Choices} choices */
function whatCanBeDone(choices) {
  const can = (/** @type {string} */ type) => choices.legal(type).length > 0;
  if (can("pass")) return "There is nothing that you can do but pass.";
  const [takes, claims] = [can("draw_card") || can("take_card"), can("claim_route")];
  if (takes && choices.view.turns_left !== null) {
    return claims
      ? "Claim a bright route: cards score nothing."
      : "You can claim no route, and cards score nothing.";
  }
  if (takes)
    return claims
      ? "Take cards, or claim a bright route."
      : "Take cards: you cannot claim a route yet.";
  const deeds = {
    claim_route: "claim a bright route",
    build_station: "build a station",
    draw_tickets: "draw tickets",
  };
  const open = Object.entries(deeds).flatMap(([type, words]) => (can(type) ? words : []));
  return `No cards are left to take. You can ${alternatives.format(open)}.`;
}

/** @param {Choices} choices */
export function controls(choices) {
  const { session, view, moves, atlas } = choices;
  const [pass] = choices.legal("pass");
  if (pass) return button("Pass", () => moves.tap({ button: pass }), { class: "primary" });
  if (!session.toAct || view.phase !== "turn") return null;
  /** @type {(label: string, kind: import("./turn.js").Kind) => Tag} */
  const opener = (label, kind) =>
    button(label, () => choices.select(kind), { "aria-expanded": moves.pick.open?.kind === kind });
  return [
    opener("Claim", "routes"),
    atlas.has.stations && opener("Station", "cities"),
    opener("Tickets", "tickets"),
  ];
}
