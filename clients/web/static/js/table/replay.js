// Steps through a finished game, by asking the service for its past versions.

import { asProblem, get, sleep } from "../api.js";
import { h } from "../dom.js";
import { button, withValue } from "../widgets.js";

const STEP_SECONDS = 0.5;

export class Replay {
  /** The past position on show, or null for the latest. @type {Game | null} */
  game = null;
  /** Where the slider is, which `game` follows. Null is the end. @type {number | null} */
  #wanted = null;
  /** @type {Map<number, Game>} */
  #seen = new Map();
  #fetching = false;
  /** Stands for the run that is playing. @type {symbol | null} */
  #run = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** The version at the start, then after each move. */
  get #versions() {
    const moves = this.session.events.filter((event) => event.type === "action");
    return moves.length ? [moves[0].version - 1, ...moves.map((event) => event.version)] : [];
  }

  get #end() {
    return this.#versions.length - 1;
  }

  get #step() {
    return this.#wanted ?? this.#end;
  }

  /**
   * However fast the slider moves, one request is under way at a time.
   * @param {number} step
   */
  async #show(step) {
    this.#wanted = step >= this.#end ? null : Math.max(step, 0);
    this.session.redraw();
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#wanted !== null && this.game?.version !== this.#versions[this.#wanted]) {
        this.game = await this.#fetch(this.#versions[this.#wanted]);
        this.session.redraw();
      }
      if (this.#wanted === null) this.game = null;
    } catch (error) {
      this.#run = null;
      this.session.tell(asProblem(error).message);
    }
    this.#fetching = false;
    this.session.redraw();
  }

  /** @param {number} version */
  async #fetch(version) {
    const { path, token } = this.session;
    const query = `?version=${version}&legal_actions=false`;
    const game = this.#seen.get(version) ?? (await get(path + query, token));
    this.#seen.set(version, game);
    return game;
  }

  /** @param {number} step */
  #seek(step) {
    this.#run = null;
    this.#show(step);
  }

  async #play() {
    const run = (this.#run = Symbol());
    let step = this.#wanted ?? -1;
    while (this.#run === run && step < this.#end && !this.session.visit.signal.aborted) {
      await Promise.all([this.#show(++step), sleep(STEP_SECONDS)]);
    }
    if (this.#run === run) this.#seek(step);
  }

  controls() {
    const [step, end] = [this.#step, this.#end];
    if (end < 1) return null;
    const position = `Move ${step} of ${end}`;
    const slider = h("input", {
      type: "range",
      min: 0,
      max: end,
      value: step,
      "aria-label": "Replay",
      "aria-valuetext": position,
      oninput: withValue((value) => this.#seek(Number(value))),
    });
    const toggle = () => (this.#run ? this.#seek(step) : this.#play());
    return h(
      "div.replay",
      { key: "replay" },
      button(this.#run ? "Pause" : "Replay", toggle, { key: "toggle" }),
      button("‹", () => this.#seek(step - 1), { "aria-label": "Previous move" }),
      slider,
      button("›", () => this.#seek(step + 1), { "aria-label": "Next move" }),
      h("small", {}, position),
    );
  }
}
