// What the status bar says, and the buttons that begin a turn.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { counted } from "../words.js";
import { ending } from "./words.js";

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
  if (!toAct) return [last, view.turn ? `Turn ${view.turn}.` : "Tickets are being chosen."];
  return [last, PROMPTS[view.phase] ?? whatCanBeDone(choices)];
}

/**
 * @param {Choices} choices
 * @param {number} turnsLeft
 */
function lastRound({ view, session: { seat, toAct } }, turnsLeft) {
  if (toAct) return "This is your last turn. ";
  if (seat === undefined) return `Last round: the game ends in ${counted(turnsLeft, "turn")}. `;
  const away = (seat - (view.turn_seat ?? 0) + view.seats.length) % view.seats.length;
  return away < turnsLeft
    ? "Last round: you have one more turn. "
    : "You have had your last turn. ";
}

const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {Choices} choices */
function whatCanBeDone(choices) {
  const can = (/** @type {string} */ type) => choices.legal(type).length > 0;
  if (can("pass")) return "There is nothing that you can do but pass.";
  if (can("draw_card") || can("take_card")) {
    return can("claim_route")
      ? "Take cards, or claim a glowing route."
      : "Take cards: you cannot claim a route yet.";
  }
  const deeds = {
    claim_route: "claim a glowing route",
    build_station: "build a station",
    draw_tickets: "draw tickets",
  };
  const open = Object.entries(deeds).flatMap(([type, words]) => (can(type) ? words : []));
  return `No cards are left to take. You can ${alternatives.format(open)}.`;
}

/** @param {Choices} choices */
export function controls(choices) {
  const { session, view, selection } = choices;
  const [pass] = choices.legal("pass");
  if (pass) return button("Pass", () => choices.moves.tap({ send: pass }), { class: "primary" });
  if (!session.toAct || view.phase !== "turn") return null;
  /** @type {(label: string, kind: import("./choices.js").Kind) => Tag} */
  const opener = (label, kind) =>
    button(label, () => choices.select(kind), {
      "aria-expanded": selection?.kind === kind,
      class: choices.hinted(kind, "") && "hinted",
    });
  return [opener("Claim", "routes"), opener("Station", "cities"), opener("Tickets", "tickets")];
}
