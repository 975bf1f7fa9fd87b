// Turns taps on the sheet into actions. What is legal comes from the service alone.

import { h } from "../dom.js";
import { button, panel } from "../widgets.js";
import { seatName } from "../words.js";
import { swatch } from "./symbols.js";
import { destination } from "./words.js";

export class Pencil {
  /** What the player has chosen so far. It lasts for one decision. */
  #choice = { decision: -1, station: "", armed: false };

  /**
   * @param {Session} session
   * @param {London["board"]} board
   */
  constructor(session, board) {
    this.session = session;
    this.board = board;
  }

  get #chosen() {
    const decision = this.session.latest?.you?.decision ?? -1;
    if (decision !== this.#choice.decision) this.#choice = { decision, station: "", armed: false };
    return this.#choice;
  }

  /** @param {{station: string, armed?: boolean}} changes */
  #choose(changes) {
    Object.assign(this.#chosen, changes);
    this.session.redraw();
  }

  /** @returns {London["view"]["sheets"][number]} */
  get #sheet() {
    return this.session.game.state.sheets[this.session.seat ?? 0];
  }

  get #line() {
    return this.#sheet.lines[this.#sheet.lines.length - 1];
  }

  /** The power that the next move will use. */
  get #power() {
    return this.#chosen.armed ? this.#line.power : null;
  }

  /** @returns {London["draw"][]} */
  get #moves() {
    if (this.#power === "circle") return [];
    const draws = this.session.legalActions.filter(({ type }) => type === "draw");
    const powered = this.#power ? draws.filter(({ power }) => power) : [];
    const plain = draws.filter(
      ({ from, to, power }) => !power && !powered.some((m) => m.from === from && m.to === to),
    );
    return [...powered, ...plain];
  }

  get litMoves() {
    const { station } = this.#chosen;
    return this.#moves.filter(({ from, to }) => !station || from === station || to === station);
  }

  /** @param {string} id */
  stationState(id) {
    const { legalActions, hint } = this.session;
    return {
      target: this.litMoves.some(({ to }) => to === id),
      circle: this.#power === "circle" && legalActions.some(({ station }) => station === id),
      end: this.#line.ends.includes(id),
      picked: this.#chosen.station === id,
      hinted: hint?.to === id || hint?.station === id,
    };
  }

  /** @param {string} id A station. */
  press(id) {
    if (this.#power === "circle") return this.session.act({ type: "circle", station: id });
    const picked = this.#chosen.station;
    if (id === picked) return this.#choose({ station: "" });
    const lit = this.litMoves.filter(({ from, to }) => to === id || (picked && from === id));
    if (lit.length === 1) return this.session.act(lit[0]);
    const onLine = [...this.#line.stations, ...this.#line.ends];
    if (onLine.includes(id)) return this.#choose({ station: id });
    const start = onLine.includes(picked) ? picked : undefined;
    const ways = start ? [] : this.#moves.filter(({ to }) => to === id);
    if (ways.length === 1) return this.session.act(ways[0]);
    if (ways.length > 1) return this.#choose({ station: id });
    // This is not a legal move. It is sent all the same, so that the referee can say why.
    const from = start ?? this.#nearestEnd(id);
    this.#choose({ station: "" });
    return this.session.act({ type: "draw", from, to: id, power: this.#power });
  }

  /** @param {string} id */
  #nearestEnd(id) {
    const { ends } = this.#line;
    const touching = this.board.sections.filter(({ stations }) => stations.includes(id));
    return ends.find((end) => touching.some(({ stations }) => stations.includes(end))) ?? ends[0];
  }

  /**
   * @param {London["view"]} view
   * @param {number} shown
   */
  prompt(view, shown) {
    const { game, seat, toAct } = this.session;
    if (shown !== seat) return `This is the sheet of ${seatName(game, shown)}.`;
    if (!view.ask) return `You scored ${this.#sheet.score.total}.`;
    if (!toAct) return "";
    if (this.#power === "circle") return "Choose a station on your line to circle.";
    if (this.#moves.length === 0) return "No section fits this card.";
    const { station } = this.#chosen;
    if (station && this.litMoves.length) return `Choose a section at ${station}.`;
    if (station) return `No section starts at ${station}. Choose it again to see them all.`;
    const second = this.#sheet.second_section;
    if (second) return `Draw a second section, to ${destination(second)}.`;
    const wanted = destination(this.#power === "joker" ? "any" : view.ask.symbol);
    const branch = view.ask.switch || this.#power === "switch" ? " You may branch." : "";
    return `Draw ${this.#sheet.pencil} to ${wanted}.${branch}`;
  }

  /**
   * @param {number} shown
   * @param {(seat: number) => void} show
   */
  controls(shown, show) {
    const { seat, legalActions } = this.session;
    if (seat !== undefined && shown !== seat) return button("My sheet", () => show(seat));
    const pass = legalActions.find(({ type }) => type === "pass");
    if (!pass) return null;
    const { armed } = this.#chosen;
    const usable = legalActions.some(({ type, power }) => power || type === "circle");
    const power = this.board.powers.find(({ id }) => id === this.#line.power);
    const arm = () => this.#choose({ station: "", armed: !armed });
    const stuck = this.#moves.length === 0 && !armed;
    return [
      usable && button(`${power?.name} power`, arm, { "aria-pressed": armed }),
      // A double click would pass on the next card too, unseen.
      button("Pass", ({ detail }) => detail < 2 && this.session.act(pass), {
        class: stuck && "primary",
      }),
    ];
  }

  /**
   * @param {London["view"]} view
   * @param {number} shown
   */
  powerPanel(view, shown) {
    const line = view.sheets[shown].lines.at(-1);
    const power = this.board.powers.find(({ id }) => id === line?.power);
    if (!line || !power || !view.ask) return null;
    const state = h("span.tag", {}, line.power_used ? "used" : "once this round");
    return panel(
      "Pencil power",
      h("p.who", {}, swatch(line.color), h("b", {}, power.name), state),
      h("small", {}, power.description),
    );
  }
}
