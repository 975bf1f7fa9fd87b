// The one way from a control to a move: asking, confirming, sending, and hearing a refusal.

import { asRefusal, client } from "../service.js";
import { confirmsMoves } from "../storage.js";

/** @typedef {{message: string, code: string, params: any, action?: any}} Refusal */

/** All of this lasts for one decision. */
const undecided = () => ({
  /** The actions that wait for the player's word: one to confirm, or several to choose from. */
  asking: /** @type {any[]} */ ([]),
  sending: /** @type {any} */ (null),
  hint: /** @type {any} */ (null),
  refusal: /** @type {Refusal | null} */ (null),
});

export class Moves {
  #state = undecided();
  #decision = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Changes whenever a press would answer something else than it did before. */
  get decision() {
    return `${this.session.latest?.you?.decision} ${this.session.toAct}`;
  }

  get #current() {
    if (this.#decision !== this.decision) {
      [this.#decision, this.#state] = [this.decision, undecided()];
    }
    return this.#state;
  }

  get asking() {
    return this.#current.asking;
  }

  get sending() {
    return this.#current.sending;
  }

  get hint() {
    return this.#current.hint;
  }

  get refusal() {
    return this.#current.refusal;
  }

  /** @param {Partial<ReturnType<typeof undecided>>} changes */
  change(changes) {
    Object.assign(this.#current, changes);
    this.session.redraw();
  }

  /**
   * Makes a legal move, once it is confirmed if the player wants that.
   * @param {any} action
   */
  play(action) {
    if (confirmsMoves()) this.ask([action]);
    else this.send(action);
  }

  /**
   * Asks which of these legal moves was meant, whatever the setting.
   * @param {any[]} actions
   */
  ask(actions) {
    if (!this.sending) this.change({ asking: actions, refusal: null });
  }

  /**
   * Sends a move that is not legal, so that the referee says why.
   * @param {any} action
   */
  whyNot(action) {
    const legal = this.session.legalActions.find((other) => sameAction(other, action));
    if (legal) this.ask([legal]);
    else this.send(action);
  }

  /**
   * Says why a press leads to no move, where there is no move to ask the referee about.
   * @param {string} message
   */
  explain(message) {
    this.change({ asking: [], refusal: { message, code: "", params: {} } });
  }

  /** @param {any} action */
  async send(action) {
    const { session } = this;
    const state = this.#current;
    if (state.sending || !session.toAct) return;
    this.change({ sending: action, asking: [], refusal: null });
    const options = { ...session.asSeat, decision: session.latest?.you?.decision ?? null };
    try {
      session.accept(/** @type {any} */ (await client.act(session.id, action, options)));
    } catch (error) {
      const { message, code, params } = asRefusal(error);
      // If the game has moved on, the news says what happened instead.
      state.refusal = { message, code, params, action };
    }
    state.sending = null;
    session.redraw();
  }

  askForHint() {
    const { session } = this;
    const state = this.#current;
    session.run("Finding a hint…", async () => {
      const [best] = await client.hint(session.id, session.asSeat);
      Object.assign(state, { hint: best?.action ?? null, asking: [], refusal: null });
    });
  }
}

/**
 * @param {any} one
 * @param {any} other
 */
export function sameAction(one, other) {
  return canonical(one) === canonical(other);
}

/**
 * Text that does not depend on order, or on fields that are null.
 * @param {any} value
 * @returns {string}
 */
function canonical(value) {
  if (typeof value !== "object" || value === null) return String(value);
  const parts = Array.isArray(value)
    ? value.map(canonical)
    : Object.entries(value).flatMap(([key, part]) =>
        part === null ? [] : `${key}:${canonical(part)}`,
      );
  return `(${parts.sort()})`;
}
