// Steps through a finished game by asking the service for its past versions. At the viewer's own
// moves it can show what a hint would have been.

import { h } from "../dom.js";
import { adviser } from "../rulesets.js";
import { asRefusal, client, pause } from "../service.js";
import { button, checkbox, withValue } from "../widgets.js";
import { verdict } from "./review.js";
import { standing } from "./story.js";

const STEP_SECONDS = 0.5;

export class Replay {
  /** The past position on show, or null for the latest. @type {Game | null} */
  game = null;
  /** Where the slider is, which `game` follows. Null is the end. @type {number | null} */
  #wanted = null;
  /** @type {Map<number, Game>} */
  #seen = new Map();
  /** The legal actions, best first, by version. @type {Map<number, {action: any, value: number}[]>} */
  #advice = new Map();
  #reviewing = false;
  #fetching = false;
  /** Stands for the run that is playing. @type {symbol | null} */
  #run = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Step n shows the position just before `moves[n]`. */
  get #moves() {
    return standing(this.session.events).filter((event) => event.type === "action");
  }

  get #end() {
    return this.#moves.length;
  }

  get #step() {
    return this.#wanted ?? this.#end;
  }

  /** The step whose position is on the board, which lags behind the slider. */
  get #shown() {
    const version = this.game?.version ?? Infinity;
    return this.#moves.filter((move) => move.version <= version).length;
  }

  /** The steps at which the viewer chose a move. */
  get #ownSteps() {
    const { seat } = this.session;
    return this.#moves.flatMap((move, step) =>
      move.seat === seat && move.by !== "bot" ? step : [],
    );
  }

  get #ranked() {
    return this.#reviewing && this.game ? this.#advice.get(this.game.version) : undefined;
  }

  /** The move to mark on the viewer's board. */
  get expertChoice() {
    return this.#ranked?.[0].action ?? null;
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
      while (this.#shown !== this.#step || this.#needsAdvice) {
        if (this.#shown === this.#step) await this.#askExpert();
        else this.game = this.#wanted === null ? null : await this.#fetch(this.#wanted);
        this.session.redraw();
      }
    } catch (error) {
      [this.#run, this.#wanted] = [null, this.game && this.#shown];
      this.session.notice = asRefusal(error).message;
    }
    this.#fetching = false;
    this.session.redraw();
  }

  /** @param {number} step */
  async #fetch(step) {
    const { id, asSeat } = this.session;
    const version = this.#moves[step].version - 1;
    const options = { ...asSeat, version, legal_actions: false, progress: true };
    if (!this.#seen.has(step))
      this.#seen.set(step, /** @type {any} */ (await client.getGame(id, options)));
    this.session.notice = "";
    return this.#seen.get(step) ?? null;
  }

  get #needsAdvice() {
    return this.#reviewing && this.#ownSteps.includes(this.#shown) && !this.expertChoice;
  }

  async #askExpert() {
    const { id, asSeat, ruleset } = this.session;
    const { version } = /** @type {Game} */ (this.game);
    const bot = ruleset && adviser(ruleset);
    this.#advice.set(version, await client.hint(id, { ...asSeat, version, bot }));
  }

  /** @param {number} step */
  #seek(step) {
    this.#run = null;
    this.#show(step);
  }

  /**
   * In a review, only the viewer's own moves are stops.
   * @param {1 | -1} direction
   */
  #next(direction, from = this.#step) {
    if (!this.#reviewing) return from + direction;
    const beyond = this.#ownSteps.filter((step) => Math.sign(step - from) === direction);
    return direction > 0 ? (beyond.at(0) ?? this.#end) : (beyond.at(-1) ?? from);
  }

  async #play() {
    const { signal } = this.session.visit;
    const run = (this.#run = Symbol());
    let step = this.#wanted ?? -1;
    while (this.#run === run && step < this.#end && !signal.aborted) {
      step = this.#next(1, step);
      await Promise.all([
        this.#show(step),
        pause(STEP_SECONDS * (this.#reviewing ? 6 : 1), signal),
      ]);
    }
    if (this.#run === run) this.#seek(step);
  }

  #toggleReview() {
    this.#reviewing = !this.#reviewing;
    this.#seek(this.#reviewing ? this.#next(1, (this.#wanted ?? 0) - 1) : this.#step);
  }

  /** @param {Table} table */
  #review(table) {
    if (!this.#ownSteps.includes(this.#shown)) return "Use the arrows to reach your moves.";
    const [move, ranked] = [this.#moves[this.#shown], this.#ranked];
    const played = `${move.by === "timeout" ? "The timer's bot" : "You"} ${table.deed(move)}. `;
    if (!ranked) return `${played}The expert is thinking…`;
    return [played, h("b", {}, verdict(table, move, ranked))];
  }

  /** @param {Table} table */
  controls(table) {
    const [step, shown, end] = [this.#step, this.#shown, this.#end];
    if (end < 1) return null;
    const position = shown === step ? `Move ${step} of ${end}` : `Loading move ${step}…`;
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
    /** @type {(face: string, label: string, direction: 1 | -1) => Tag} */
    const arrow = (face, label, direction) =>
      button(face, () => this.#seek(this.#next(direction)), {
        "aria-label": label,
        "data-repeatable": true,
      });
    return h(
      "section.replay",
      { key: "replay", "aria-label": "Replay" },
      button(this.#run ? "Pause" : "Replay", toggle, { key: "toggle" }),
      arrow("‹", "Previous move", -1),
      slider,
      arrow("›", "Next move", 1),
      h(
        "div.below",
        {},
        this.#ownSteps.length > 0 &&
          checkbox("Show the expert's choice", this.#reviewing, () => this.#toggleReview()),
        h("small", {}, position),
      ),
      this.#reviewing && h("p.review", { role: "status" }, this.#review(table)),
    );
  }
}
