// What moves are worth, or why they are not allowed. All that one drawing of the page asks for
// goes to the service in one request.

import { asRefusal, client } from "../service.js";
import { actionKey } from "./moves.js";

const MOST_IN_A_REQUEST = 500;

export class Previews {
  /** By action. @type {Map<string, {version: number, preview: any}>} */
  #known = new Map();
  /** The version for which each action has been asked about. @type {Map<string, number>} */
  #asked = new Map();
  /** @type {any[]} */
  #wanted = [];
  #decision = -1;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * Undefined until it has come. After a rival's move, the last one stands in until then.
   * @param {any} action
   */
  of(action) {
    const { latest } = this.session;
    if (!latest?.you || latest.status !== "playing") return undefined;
    if (latest.you.decision !== this.#decision) {
      [this.#decision, this.#known, this.#asked] = [latest.you.decision, new Map(), new Map()];
    }
    const key = actionKey(action);
    if (this.#asked.get(key) !== latest.version) {
      this.#asked.set(key, latest.version);
      if (this.#wanted.push(action) === 1) queueMicrotask(() => this.#fetch(latest.version));
    }
    return this.#known.get(key)?.preview;
  }

  /** @param {number} version */
  async #fetch(version) {
    const { id, asSeat, redraw } = this.session;
    const [wanted, known] = [this.#wanted.splice(0), this.#known];
    try {
      while (wanted.length) {
        const actions = wanted.splice(0, MOST_IN_A_REQUEST);
        const previews = await client.preview(id, actions, asSeat);
        actions.map(actionKey).forEach((key, index) => {
          const newer = (known.get(key)?.version ?? -1) > version;
          if (!newer) known.set(key, { version, preview: previews[index] });
        });
      }
    } catch (error) {
      asRefusal(error); // The game is gone or the seat is lost, and the stream will say so.
    }
    redraw();
  }
}
