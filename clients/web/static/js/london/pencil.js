// Turns taps on the sheet into actions. What is legal comes from the service alone.

import { sameAction } from "../table/moves.js";
import { button } from "../widgets.js";
import { seatName } from "../words.js";
import { destination, powerName } from "./words.js";

/** @typedef {{from: string, to: string}} Section */

export class Pencil {
  /** What the player has chosen so far. It lasts for one decision. */
  #choice = { decision: "", station: "", armed: false };

  /**
   * @param {Session} session
   * @param {London["board"]} board
   */
  constructor(session, board) {
    this.session = session;
    this.board = board;
  }

  get #chosen() {
    const { decision } = this.session.moves;
    if (decision !== this.#choice.decision) this.#choice = { decision, station: "", armed: false };
    return this.#choice;
  }

  /** @param {{station: string, armed?: boolean}} changes */
  choose(changes) {
    Object.assign(this.#chosen, changes);
    this.session.moves.change({ asking: [], refusal: null });
  }

  /** @returns {London["view"]} */
  get #view() {
    return this.session.game.state;
  }

  get #sheet() {
    return this.#view.sheets[this.session.seat ?? 0];
  }

  get #line() {
    return this.#sheet.lines[this.#sheet.lines.length - 1];
  }

  /** The power that the next move will use. */
  get #power() {
    return this.#chosen.armed ? this.#line.power : null;
  }

  /** @returns {London["draw"][]} */
  get #draws() {
    return this.session.legalActions.filter(({ type }) => type === "draw");
  }

  /** One move for each section: the hint's, or else as the power's button stands. */
  get #moves() {
    const { hint } = this.session;
    const powered = this.#power ? this.#draws.filter(({ power }) => power) : [];
    const plain = this.#power === "circle" ? [] : this.#draws.filter(({ power }) => !power);
    /** @type {London["draw"][]} */
    const moves = [...plain, ...powered, ...(hint?.type === "draw" ? [hint] : [])];
    return [...new Map(moves.map((move) => [move.from + move.to, move])).values()];
  }

  /** @returns {London["draw"][]} */
  get litMoves() {
    const { asking, sending } = this.session.moves;
    const meant = sending ? [sending] : asking;
    if (meant.length) return this.#draws.filter((move) => meant.some((m) => sameAction(m, move)));
    const { station } = this.#chosen;
    return this.#moves.filter(({ from }) => !station || from === station);
  }

  /** What a refusal blames, and the section that was tried. */
  get cause() {
    const { code, params = {}, action } = this.session.moves.refusal ?? {};
    /** @type {Section[]} */
    const sections = [params.crosses, code === "section_taken" && params.section].filter(Boolean);
    /** @type {Section[]} */
    const tried = action?.to && code !== "no_such_section" ? [action] : [];
    const stations = code === "no_such_section" ? [params.section.to] : [params.station];
    return { sections, tried, stations };
  }

  /** @param {string} id */
  stationState(id) {
    const { legalActions, hint, moves, toAct } = this.session;
    const circles = this.#power === "circle" ? [...legalActions, hint] : [hint];
    return {
      target: this.litMoves.some(({ to }) => to === id),
      circle: circles.some((action) => action?.station === id),
      end: toAct && this.#line.ends.includes(id),
      picked: this.#chosen.station === id || moves.asking.some(({ station }) => station === id),
      hinted: hint?.to === id || hint?.station === id,
      cause: this.cause.stations.includes(id),
    };
  }

  /**
   * Plays the one move that a tap can mean, or asks which of several.
   * @param {London["draw"][]} meant
   */
  pick(meant) {
    const { moves } = this.session;
    if (meant.length > 1) moves.ask(meant);
    else moves.play(meant[0]);
  }

  /** @param {string} id A station. */
  press(id) {
    const { moves, legalActions, toAct } = this.session;
    if (!toAct) return;
    if (moves.hint?.to === id || moves.hint?.station === id) return moves.play(moves.hint);
    if (this.#power === "circle") {
      const circle = legalActions.find(({ station }) => station === id);
      return circle ? moves.play(circle) : moves.whyNot({ type: "circle", station: id });
    }
    const picked = this.#chosen.station;
    if (id === picked) return this.choose({ station: "" });
    if (this.#moves.some(({ from }) => from === id)) return this.choose({ station: id });

    const leadsThere = (/** @type {Section} */ { from, to }) =>
      to === id && (!picked || from === picked);
    const ways = this.#moves.filter(leadsThere);
    if (ways.length) return this.pick(ways);
    // It would take the power, which the player has not said to spend.
    if (this.#draws.some(leadsThere)) return moves.ask(this.#draws.filter(leadsThere));
    this.choose({ station: "" });
    if (!picked && this.#starts.includes(id)) {
      return moves.explain(`No section from ${id} fits this card.`);
    }
    moves.whyNot({ type: "draw", ...this.#sectionMeant(id, picked), power: this.#power });
  }

  /** Where the player would expect a section to start. */
  get #starts() {
    const { stations, ends } = this.#line;
    return this.#view.ask?.switch || this.#power === "switch" ? [...ends, ...stations] : ends;
  }

  /**
   * The section that a tap on a station most likely meant, when no legal one fits.
   * @param {string} id
   * @param {string} picked
   * @returns {Section}
   */
  #sectionMeant(id, picked) {
    if (picked) return { from: picked, to: id };
    const { stations, sections } = this.board;
    const place = (/** @type {string} */ name) =>
      stations.find((other) => other.id === name) ?? stations[0];
    const away = (/** @type {string} */ name) =>
      Math.hypot(place(name).x - place(id).x, place(name).y - place(id).y);
    const nearestFirst = (/** @type {string[]} */ names) =>
      [...names].sort((a, b) => away(a) - away(b));
    const neighbours = nearestFirst(
      sections.flatMap(({ stations }) =>
        stations.includes(id) ? stations.filter((other) => other !== id) : [],
      ),
    );
    const onLine = this.#line.stations;
    if (onLine.includes(id)) {
      return { from: id, to: neighbours.find((other) => !onLine.includes(other)) ?? neighbours[0] };
    }
    const from =
      neighbours.find((other) => this.#starts.includes(other)) ??
      neighbours.find((other) => onLine.includes(other)) ??
      nearestFirst(this.#starts)[0];
    return { from, to: id };
  }

  /** @param {number} shown */
  prompt(shown) {
    const { game, seat, toAct, replay } = this.session;
    const { ask, turn } = this.#view;
    if (shown !== seat) return `This is the sheet of ${seatName(game, shown)}.`;
    if (game.result) return `You scored ${this.#sheet.score.total}.`;
    if (!toAct || !ask || replay.game) return "";
    if (this.#power === "circle") return "Choose a station on your line to circle.";
    if (this.#draws.length === 0) return "No section fits this card, so pass.";
    if (this.#moves.length === 0) {
      return `Only your ${powerName(this.#line.power)} power finds a section. Use it, or pass.`;
    }
    const { station } = this.#chosen;
    if (station) return `Choose a section from ${station}.`;
    const second = this.#sheet.second_section;
    if (second)
      return `Draw a second section, to ${destination(second)}, or pass and keep the power.`;
    const draw = `${this.#sheet.pencil} to ${destination(this.#power === "joker" ? "any" : ask.symbol)}.`;
    if (ask.switch || this.#power === "switch")
      return `Draw ${draw} You may branch from any station on the line.`;
    if (ask.cards.includes("switch"))
      return `Draw ${draw} A switch gives no branch on turn ${turn}.`;
    const how = this.#view.round === 1 && turn === 1 ? " Choose a lit section." : "";
    return (ask.symbol === "any" ? `A joker: draw ${draw}` : `Draw ${draw}`) + how;
  }

  controls() {
    const { legalActions, moves } = this.session;
    const pass = legalActions.find(({ type }) => type === "pass");
    if (!pass) return null;
    const { armed } = this.#chosen;
    const usable = legalActions.some(({ type, power }) => power || type === "circle");
    const power = this.board.powers.find(({ id }) => id === this.#line.power);
    const needed = this.#draws.length > 0 && this.#moves.length === 0 && !armed;
    const arm = () => this.choose({ station: "", armed: !armed });
    const passLook = moves.hint?.type === "pass" ? "hinted" : this.#draws.length === 0 && "primary";
    return [
      usable &&
        button(`${power?.name} power`, arm, { "aria-pressed": armed, class: needed && "primary" }),
      button("Pass", () => moves.play(pass), { class: passLook }),
    ];
  }

  /**
   * What a move gives up.
   * @param {London["action"]} action
   */
  caution(action) {
    if (action.type === "pass") {
      if (this.#sheet.second_section) return "You keep the power for a later card.";
      return this.#draws.length ? "You draw nothing for this card, though a section fits." : "";
    }
    return action.type === "circle" || action.power ? "This uses the round's power." : "";
  }
}
