// The move in hand: the one way from a tap or a hint to a move. It needs no browser.
//
// A game's `Machine` turns each tap into a step. This class holds what the step leads to, and
// keeps one promise: it sends only a move that the last tap named, or that is on show.

/**
 * @template Pick
 * @typedef {object} Held
 * @property {Pick} pick What the player has chosen on the way to a move.
 * @property {"picking" | "thinking" | "hint" | "confirming" | "choosing" | "sending"} stage
 * @property {any[]} shown The whole moves on show: one, or several while choosing.
 * @property {Refusal | null} refusal
 * @property {any} [next] The second half of a hint's plan.
 */

/**
 * @template [Pick=any]
 * @template [Tap=any]
 */
export class Moves {
  /** @type {Held<Pick>} */
  #held;
  #decision = "";

  /**
   * @param {Machine<Pick, Tap>} machine
   * @param {Referee} referee
   */
  constructor(machine, referee) {
    this.machine = machine;
    this.referee = referee;
    this.#held = this.#fresh();
  }

  /** @returns {Held<Pick>} */
  #fresh() {
    return { pick: this.machine.empty, stage: "picking", shown: [], refusal: null };
  }

  /** Nothing outlasts its decision. */
  get #current() {
    const { decision, unanswered } = this.referee;
    if (decision !== this.#decision) [this.#decision, this.#held] = [decision, this.#fresh()];
    // The player has left the page and come back, while their move waited for the service.
    if (unanswered && this.#held.stage !== "sending") {
      this.#held = { ...this.#fresh(), stage: "sending", shown: [unanswered] };
    }
    if (!unanswered && this.#held.stage === "sending") this.#held = this.#fresh();
    return this.#held;
  }

  get pick() {
    return this.#current.pick;
  }

  get stage() {
    return this.#current.stage;
  }

  get shown() {
    return this.#current.shown;
  }

  get refusal() {
    return this.#current.refusal;
  }

  /** The move on show, if a hint put it there. */
  get hint() {
    return this.stage === "hint" ? this.shown[0] : null;
  }

  /** What will be hinted after it, where the two are one plan. */
  get nextHint() {
    return this.#current.next ?? null;
  }

  /**
   * Each change makes a new object, so that a late answer can tell that it is not wanted.
   * @param {Pick} pick
   * @param {Partial<Held<Pick>>} [more]
   */
  #hold(pick, more) {
    this.#held = { ...this.#fresh(), pick, ...more };
    this.referee.redraw();
    return this.#held;
  }

  /** Whether a press must wait. If so, the player is shown why. */
  busy() {
    if (this.stage === "sending") this.referee.ignore("Your move is still on its way.");
    return this.stage === "sending";
  }

  /** @param {Tap} tap */
  tap(tap) {
    if (this.busy()) return;
    const { pick, hint, machine } = this;
    // A hint's cost is on show with it.
    if (hint && machine.marks?.(tap, hint)) return this.#send(pick, hint, true);
    const step = machine.step(pick, tap);
    const action = step.play ?? step.send;
    if (action) {
      const asks =
        this.isLegal(action) && (this.referee.confirms || (step.play && machine.cost(action)));
      if (!asks) return this.#send(step.pick, action);
      return void this.#hold(step.pick, { stage: "confirming", shown: [action] });
    }
    if (step.choose) return void this.#hold(step.pick, { stage: "choosing", shown: step.choose });
    this.#hold(step.pick, { refusal: step.say ? plainRefusal(step.say) : null });
  }

  /**
   * Plays one of the moves on show.
   * @param {any} action
   */
  confirm(action) {
    const { pick, shown, stage } = this;
    if (this.busy() || !shown.includes(action)) return;
    return this.#send(pick, action, stage === "hint");
  }

  /** Takes one step back: first from a move or a refusal on show, and then from the pick. */
  cancel() {
    const { pick, stage, refusal } = this;
    if (stage === "sending") return;
    const keepsPick = stage === "confirming" || stage === "choosing" || refusal;
    this.#hold(keepsPick ? pick : this.machine.empty);
  }

  /** Starts the decision again. */
  drop() {
    if (this.stage !== "sending") this.#hold(this.machine.empty);
  }

  async askForHint() {
    if (this.busy()) return;
    const asked = this.#hold(this.pick, { stage: "thinking" });
    const { action, next, refusal } = await this.referee.hint();
    if (this.#current !== asked) return;
    if (refusal) return void this.#hold(asked.pick, { refusal });
    const pick = this.machine.fill?.(action) ?? this.machine.empty;
    const plan = this.machine.continues?.(action) ? { next } : {};
    this.#hold(pick, { stage: "hint", shown: [action], ...plan });
  }

  /** @param {any} action */
  isLegal(action) {
    return this.referee.legalActions.some((legal) => sameAction(legal, action));
  }

  /**
   * @param {Pick} pick
   * @param {any} action
   */
  async #send(pick, action, hinted = false) {
    if (!this.isLegal(action)) return this.#explain(pick, action);
    const { decision } = this.referee;
    const answer = this.referee.act(action);
    this.#hold(pick, { stage: "sending", shown: [action] });
    const refusal = await answer;
    // If the game has moved on, the news says what happened instead.
    if (refusal && decision === this.referee.decision) this.#hold(pick, { refusal });
    const goesOn = hinted && this.machine.continues?.(action);
    if (!refusal && goesOn && this.stage === "picking") await this.askForHint();
  }

  /**
   * A move that is not legal is never sent. Its preview says what is wrong with it.
   * @param {Pick} pick
   * @param {any} action
   */
  async #explain(pick, action) {
    const asked = this.#hold(pick);
    const refusal = await this.referee.whyNot(action);
    if (this.#current === asked) this.#hold(pick, { refusal });
  }
}

/**
 * @param {string} message
 * @returns {Refusal}
 */
export function plainRefusal(message) {
  return { message, code: "", params: {} };
}

/**
 * @param {any} one
 * @param {any} other
 */
export function sameAction(one, other) {
  return actionKey(one) === actionKey(other);
}

/**
 * Text that does not depend on order, or on fields that are null.
 * @param {any} value
 * @returns {string}
 */
export function actionKey(value) {
  if (typeof value !== "object" || value === null) return String(value);
  const parts = Array.isArray(value)
    ? value.map(actionKey)
    : Object.entries(value).flatMap(([key, part]) =>
        part === null ? [] : `${key}:${actionKey(part)}`,
      );
  return `(${parts.sort()})`;
}
