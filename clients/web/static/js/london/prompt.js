// What the status says on a London turn, and its buttons.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { destination, placedCircle, powerName } from "./words.js";

/** @typedef {import("./pencil.js").Pencil} Pencil */
/** @typedef {import("../table/moves.js").Moves<import("./pencil.js").Pick, import("./pencil.js").Tap>} Moves */

const PASS = { type: "pass" };

/**
 * @param {Session} session
 * @param {Pencil} pencil
 * @param {Moves} moves
 */
export function prompt(session, pencil, moves) {
  const { game, toAct, replay } = session;
  /** @type {London["view"]} */
  const view = game.state;
  if (game.result) {
    return `You scored ${pencil.sheet.score.total}. ${placedCircle(session, pencil.line)}`;
  }
  if (replay.game) return "";
  if (!toAct) return "The next card comes when everyone has answered this one.";
  const what = view.round === pencil.sheet.pencils.length ? "game" : "round";
  return [view.last_turn && h("b", {}, `Last turn of the ${what}. `), task(session, pencil, moves)];
}

/**
 * @param {Session} session
 * @param {Pencil} pencil
 * @param {Moves} moves
 */
function task(session, pencil, { pick }) {
  /** @type {London["view"]} */
  const { ask, round, turn } = session.game.state;
  const { second_section: second, pencil: color } = pencil.sheet;
  const power = pencil.power(pick);
  const fits = pencil.draws.length > 0;
  if (power === "circle") return "Choose a station on your line to circle.";
  if (second) {
    const keeps = session.preview(PASS)?.power === "kept";
    if (!fits) return `No second section fits, so pass.${keeps ? " You keep the power." : ""}`;
    return `Draw a second section, to ${destination(second)}, or pass${keeps ? " and keep the power" : ""}.`;
  }
  if (!fits || !ask) return "No section fits this card, so pass.";
  const spending = power ? ` ${pencil.cost({ type: "draw", from: "", to: "", power })}` : "";
  if (pick.start)
    return `From ${pick.start}: choose where to, or ${pick.start} again to let go.${spending}`;
  if (pencil.lit(pick).length === 0) {
    return `Only your ${powerName(pencil.line.power)} power finds a section. Use it, or pass.`;
  }
  const draw = `${color} to ${destination(power === "joker" ? "any" : ask.symbol)}.`;
  if (power) return `Draw ${draw}${spending}`;
  if (ask.switch) return `Draw ${draw} You may branch from any station on the line.`;
  if (ask.cards.includes("switch")) return `Draw ${draw} A switch gives no branch on turn ${turn}.`;
  const how =
    round === 1 && turn === 1 ? " Choose a lit station: its number is what it scores." : "";
  return (ask.symbol === "any" ? `A joker: draw ${draw}` : `Draw ${draw}`) + how;
}

/**
 * @param {Session} session
 * @param {Pencil} pencil
 * @param {Moves} moves
 */
export function controls({ legalActions, toAct }, pencil, moves) {
  if (!toAct) return null;
  const { pick, hint } = moves;
  const usable = legalActions.some(({ type, power }) => power || type === "circle");
  const power = pencil.board.powers.find(({ id }) => id === pencil.line.power);
  const fits = pencil.draws.length > 0;
  const needed = fits && !pick.armed && pencil.lit(pencil.empty).length === 0;
  const hinted = hint?.power || hint?.type === "circle";
  return [
    usable &&
      button(`${power?.name} power`, () => moves.tap({ button: "power" }), {
        "aria-pressed": pick.armed,
        class: hinted ? "hinted" : needed && "primary",
      }),
    button("Pass", () => moves.tap({ button: "pass" }), {
      class: hint?.type === "pass" ? "hinted" : !fits && "primary",
    }),
  ];
}
