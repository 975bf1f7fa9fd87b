// What the move in hand asks of the service, for one session.

import { showIgnored } from "../guard.js";
import { adviser } from "../rulesets.js";
import { asRefusal, client } from "../service.js";
import { confirmsMoves } from "../storage.js";
import { plainRefusal } from "./moves.js";

/**
 * The moves that wait for an answer, by game. They are still sent after their page is left.
 * @type {Map<string, {action: any, seat?: number, decision?: number}>}
 */
export const unansweredMoves = new Map();

addEventListener("beforeunload", (event) => unansweredMoves.size && event.preventDefault());

/**
 * @param {unknown} error
 * @param {any} [action]
 * @returns {Refusal}
 */
function refusalOf(error, action) {
  const { message, code, params } = asRefusal(error);
  return { message, code, params, action };
}

/**
 * @param {Session} session
 * @returns {Referee}
 */
export function refereeOf(session) {
  const { id } = session;
  return {
    redraw: session.redraw,
    ignore: showIgnored,

    get decision() {
      return `${session.latest?.you?.decision} ${session.toAct}`;
    },

    get legalActions() {
      return session.legalActions;
    },

    get confirms() {
      return confirmsMoves();
    },

    get unanswered() {
      const move = unansweredMoves.get(id);
      const you = session.latest?.you;
      return move?.seat === you?.seat && move?.decision === you?.decision ? move?.action : null;
    },

    async act(action) {
      const { seat, decision } = /** @type {NonNullable<Game["you"]>} */ (session.latest?.you);
      const move = { action, seat, decision };
      unansweredMoves.set(id, move);
      try {
        const options = { token: session.asSeat.token, decision, progress: true };
        session.accept(/** @type {any} */ (await client.act(id, action, options)));
        return null;
      } catch (error) {
        return refusalOf(error, action);
      } finally {
        if (unansweredMoves.get(id) === move) unansweredMoves.delete(id);
        session.visit.redrawCurrent();
      }
    },

    async whyNot(action) {
      if (session.seat === undefined) return plainRefusal("You are watching, and have no seat.");
      try {
        const [{ refused }] = /** @type {any[]} */ (
          await client.preview(id, [action], session.asSeat)
        );
        if (!refused) return plainRefusal("That move has to wait for your turn.");
        return { message: refused.detail, code: refused.code, params: refused.params, action };
      } catch (error) {
        return refusalOf(error, action);
      }
    },

    async hint() {
      try {
        const bot = adviser(/** @type {Ruleset} */ (session.ruleset));
        const [{ action, next }] = await client.hint(id, { ...session.asSeat, bot });
        return { action, next };
      } catch (error) {
        return { refusal: refusalOf(error) };
      }
    },
  };
}
