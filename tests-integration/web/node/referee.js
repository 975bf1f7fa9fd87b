// A referee for a move in hand, whose answers come only when a test lets them.

import { sameAction } from "../../../clients/web/static/js/table/moves.js";

/** Numbers from 0 to 1 that follow from the seed. */
export function seeded(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return Object.assign(next, { of: (items) => items[Math.floor(next() * items.length)] });
}

export class FakeReferee {
  confirms = false;
  unanswered = null;
  /** The action that the next hint gives. */
  advice = null;
  /** Whether the next move is refused. */
  refuses = false;
  sent = [];
  explained = [];
  ignored = [];
  #turn = 0;
  #answers = [];

  constructor(legalActions) {
    this.legalActions = legalActions;
  }

  get decision() {
    return String(this.#turn);
  }

  redraw() {}

  ignore(why) {
    this.ignored.push(why);
  }

  #later(answer) {
    return new Promise((resolve) => this.#answers.push(() => resolve(answer())));
  }

  /** Answers the request at that place in the queue, and lets the page hear it. */
  async answer(place = 0) {
    this.#answers.splice(place, 1)[0]?.();
    await new Promise(setImmediate);
  }

  get waiting() {
    return this.#answers.length;
  }

  /** The game moves on, as when the timer plays. */
  moveOn() {
    this.#turn += 1;
    this.unanswered = null;
  }

  act(action) {
    const turn = this.#turn;
    this.sent.push((this.unanswered = action));
    return this.#later(() => {
      const refusal = { message: "No.", code: "refused", params: {}, action };
      if (turn !== this.#turn) return refusal;
      this.unanswered = null;
      if (this.refuses) return refusal;
      this.moveOn();
      return null;
    });
  }

  whyNot(action) {
    if (this.legalActions.some((legal) => sameAction(legal, action))) throw Error("It is legal.");
    this.explained.push(action);
    return this.#later(() => ({ message: "Not so.", code: "illegal", params: {}, action }));
  }

  hint() {
    const action = this.advice;
    return this.#later(() => ({ action }));
  }
}
