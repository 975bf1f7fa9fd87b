// London's move in hand: what each tap on the sheet means. What is legal, what it is worth and why
// it is refused all come from the service. It needs no browser.

import { circleCost, powerName } from "./words.js";

/**
 * @typedef {{from: string, to: string}} Section
 *
 * @typedef {object} Pick
 * @property {string} start The station that the next section must start at, if one is chosen.
 * @property {boolean} armed Whether the power's button is down.
 * @property {string} [tried] The station that was last asked for from `start`.
 *
 * @typedef {{stations: readonly string[], away: number}} Way A dotted way near a tap.
 * @typedef {{station: string} | {ways: Way[]} | {button: "power" | "pass"}} Tap
 *
 * @typedef {object} Position
 * @property {{state: London["view"]}} game
 * @property {number | undefined} seat
 * @property {any[]} legalActions
 * @property {London["progress"] | undefined} progress
 * @property {(action: any) => London["preview"] | undefined} preview
 */

/** A way this much further from a tap than the nearest one may still be meant. */
const DOUBT = 7;

/** @implements {Machine<Pick, Tap>} */
export class Pencil {
  /** @type {Pick} */
  empty = { start: "", armed: false };

  /**
   * @param {Position} position
   * @param {London["board"]} board
   */
  constructor(position, board) {
    this.position = position;
    this.board = board;
  }

  get sheet() {
    return this.position.game.state.sheets[this.position.seat ?? 0];
  }

  get line() {
    return this.sheet.lines[this.sheet.lines.length - 1];
  }

  /** @returns {London["draw"][]} */
  get draws() {
    return this.position.legalActions.filter(({ type }) => type === "draw");
  }

  /**
   * The power that the next move will use.
   * @param {Pick} pick
   */
  power({ armed }) {
    return armed ? this.line.power : null;
  }

  /**
   * One move for each section, as the power's button stands.
   * @param {Pick} pick
   */
  lit(pick) {
    if (this.power(pick) === "circle") return [];
    const open = this.draws.filter(
      ({ from, power }) => (pick.armed || !power) && (!pick.start || from === pick.start),
    );
    // Those with the power are listed last, and so replace the plain ones.
    return [...new Map(open.map((move) => [`${move.from} ${move.to}`, move])).values()];
  }

  /**
   * @param {Pick} pick
   * @param {Tap} tap
   * @returns {Step<Pick>}
   */
  step({ start, armed, tried }, tap) {
    const pick = { start, armed };
    if (this.position.legalActions.length === 0)
      return { pick: this.empty, say: "It is not your turn." };
    if ("button" in tap) {
      if (tap.button === "pass") return { pick, play: { type: "pass" } };
      return { pick: { start: this.line.power === "circle" ? "" : start, armed: !armed } };
    }
    if (this.power(pick) === "circle") {
      if ("station" in tap) return { pick, play: { type: "circle", station: tap.station } };
      return { pick, say: "Choose a station to circle, or press the power's button again." };
    }
    if ("ways" in tap) return this.#draw(pick, this.#sectionsAt(pick, tap.ways));
    return start ? this.#second(pick, tap.station, tried) : this.#first(pick, tap.station);
  }

  /**
   * A tap on a station, with no start chosen.
   * @param {Pick} pick
   * @param {string} id
   * @returns {Step<Pick>}
   */
  #first(pick, id) {
    const { ends, stations } = this.line;
    const byNearness = this.#byNearness(id);
    const neighbours = byNearness.filter((other) => this.#isFree(id, other));
    if (this.#isStart(pick, id)) return this.#startAt(pick, id);
    if (stations.includes(id)) {
      // With the card's symbol and an end beside it, it was meant as the goal.
      const from = this.#hasSymbol(id) && neighbours.find((other) => ends.includes(other));
      if (from) return this.#draw(pick, [{ from, to: id }]);
      return this.#startAt(pick, id);
    }
    const there = (/** @type {Section} */ { to }) => to === id;
    const ways = [this.lit(pick), this.draws].map((moves) => moves.filter(there));
    const [legal] = ways.filter((moves) => moves.length);
    if (legal) return this.#draw(pick, legal);
    const from =
      neighbours.find((other) => this.#isStart(pick, other)) ??
      neighbours.find((other) => stations.includes(other)) ??
      /** @type {string} */ (byNearness.find((other) => ends.includes(other)));
    return this.#draw(pick, [{ from, to: id }]);
  }

  /**
   * A tap on a station, with a start chosen. Only a tap on the line changes the start.
   * @param {Pick} pick
   * @param {string} id
   * @param {string} [tried]
   * @returns {Step<Pick>}
   */
  #second(pick, id, tried) {
    const { start } = pick;
    if (id === start) return { pick: { ...pick, start: "" } };
    const onLine = this.line.stations.includes(id) || this.line.ends.includes(id);
    const closesLoop = this.#isStart(pick, start) && this.#isFree(start, id) && id !== tried;
    if (onLine && !closesLoop) return this.#startAt(pick, id);
    return this.#draw({ ...pick, tried: id }, [{ from: start, to: id }]);
  }

  /**
   * @param {Pick} before
   * @param {string} start
   * @returns {Step<Pick>}
   */
  #startAt(before, start) {
    const pick = { ...before, start };
    if (this.lit(pick).length) return { pick };
    if (this.draws.some(({ from }) => from === start)) {
      return {
        pick,
        say: `Only your ${powerName(this.line.power)} power finds a section from ${start}.`,
      };
    }
    if (this.#isStart(pick, start))
      return { pick, say: `No section from ${start} fits this card.` };
    // The service says why no section starts here, whichever one it is asked about.
    return this.#draw(pick, [{ from: start, to: this.#byNearness(start)[0] }]);
  }

  /**
   * @param {Pick} pick
   * @param {Section[]} sections Those that the tap may have meant.
   * @returns {Step<Pick>}
   */
  #draw(pick, sections) {
    const moves = sections.map(({ from, to }) => {
      const same = (/** @type {Section} */ move) => move.from === from && move.to === to;
      const legal = this.lit({ ...pick, start: "" }).find(same) ?? this.draws.find(same);
      return legal ?? { type: "draw", from, to, power: this.power(pick) };
    });
    if (moves.length > 1) return { pick, choose: moves };
    // While the power's button is down, the prompt says what it costs.
    return pick.armed ? { pick, send: moves[0] } : { pick, play: moves[0] };
  }

  /**
   * The sections that a tap between stations may have meant, lit or not.
   * @param {Pick} pick
   * @param {Way[]} ways
   * @returns {Section[]}
   */
  #sectionsAt(pick, ways) {
    const { stations } = this.line;
    /** How likely a section is to start there. @param {string} id */
    const rank = (id) =>
      id === pick.start ? 3 : this.#isStart(pick, id) ? 2 : Number(stations.includes(id));
    const sections = ways.map(({ stations: [one, other], away }) => {
      const [from, to] = rank(other) > rank(one) ? [other, one] : [one, other];
      return { from, to, away };
    });
    sections.sort((a, b) => a.away - b.away);
    const likely = sections.filter(({ from, to }) => rank(from) > 0 && this.#isFree(from, to));
    if (likely.length === 0) return sections.slice(0, 1);
    return likely.filter(({ away }) => away <= likely[0].away + DOUBT);
  }

  /**
   * Whether the player would expect a section to start there.
   * @param {Pick} pick
   * @param {string} id
   */
  #isStart(pick, id) {
    const { ends, stations } = this.line;
    const branches = this.position.game.state.ask?.switch || this.power(pick) === "switch";
    return ends.includes(id) || (Boolean(branches) && stations.includes(id));
  }

  /** @param {string} id */
  #hasSymbol(id) {
    const asked = this.sheet.second_section ?? this.position.game.state.ask?.symbol;
    return this.board.stations.some((station) => station.id === id && station.symbol === asked);
  }

  /**
   * Whether a dotted way joins two stations, and this line has not taken it.
   * @param {string} one
   * @param {string} other
   */
  #isFree(one, other) {
    const joins = (/** @type {readonly string[]} */ pair) =>
      pair.includes(one) && pair.includes(other);
    return (
      this.board.sections.some(({ stations }) => joins(stations)) &&
      !this.line.sections.some(({ from, to }) => joins([from, to]))
    );
  }

  /**
   * The other stations, the nearest first.
   * @param {string} id
   */
  #byNearness(id) {
    const { stations } = this.board;
    const { x, y } = stations.find((station) => station.id === id) ?? stations[0];
    const away = (/** @type {{x: number, y: number}} */ other) =>
      Math.hypot(other.x - x, other.y - y);
    const sorted = stations.toSorted((a, b) => away(a) - away(b));
    return sorted.slice(1).map((station) => station.id);
  }

  /** @param {London["action"]} action */
  cost(action) {
    const { position } = this;
    if (action.type === "circle") return circleCost(position.preview(action), position.progress);
    if (action.type === "pass" || !action.power) return "";
    return `This uses up the ${powerName(action.power)} power for the round.`;
  }

  /**
   * @param {Tap} tap
   * @param {any} hint
   */
  marks(tap, hint) {
    if ("button" in tap) return tap.button === hint.type;
    if ("station" in tap) return tap.station === (hint.to ?? hint.station);
    const [meant, other] = this.#sectionsAt({ ...this.empty, start: hint.from }, tap.ways);
    return !other && meant.from === hint.from && meant.to === hint.to;
  }

  /** @param {any} hint */
  continues(hint) {
    return hint.power === "double_section";
  }
}
