// London, as docs/london.md describes it.
import {
  Refusal, byId, isDistinct, isListOf, isText, isWhole, need, needFields, range, ranking, shuffle, unique,
} from "./common.mjs";
import { circleAtEnd, lineStations, scoreSheet } from "./london-score.mjs";

const FIELDS = { draw: ["from", "to", "power"], circle: ["station"], pass: [] };
const pairKey = (a, b) => [a, b].sort().join("-");

function lineEnds(line) {
  if (line.sections.length === 0) return [line.departure];
  const touching = (id) => line.sections.filter(({ from, to }) => from === id || to === id).length;
  return lineStations(line).filter((id) => touching(id) === 1);
}

export class London {
  constructor(board, seats, seed, options, setup) {
    need(isWhole(seats, 1, 4));
    needFields(options, ["objectives", "powers"]);
    need(Object.values(options).every((value) => typeof value === "boolean"));
    needFields(setup, ["pencils", "decks", "objectives", "powers"]);
    need(options.objectives || setup.objectives == null);
    need(options.powers || setup.powers == null);

    this.board = board;
    this.stations = byId(board.stations);
    this.places = new Map(board.sections.map((place) => [pairKey(...place.stations), place]));
    this.seats = seats;
    this.deal(seed, options, setup);

    const places = seats === 2 ? [0, 2] : range(seats);
    this.sheets = places.map((place) => ({
      pencils: range(4).map((round) => this.pencils[(round - place + 4) % 4]),
      lines: [],
      toAct: false,
      second: null,
    }));
    this.round = 0;
    this.over = false;
    this.startRound();
    this.flip();
  }

  deal(seed, options, setup) {
    const { colors, cards } = this.board;
    const objectives = this.board.objectives.map(({ id }) => id);
    const powers = this.board.powers.map(({ id }) => id);
    const isChoice = (items, from, count) =>
      isListOf(items, from) && items.length === count && isDistinct(items);

    this.pencils = setup.pencils ?? shuffle(colors, seed, "pencils");
    need(isChoice(this.pencils, colors, 4));
    this.decks = setup.decks ?? range(4).map((round) => shuffle(cards, seed, `round/${round + 1}`));
    need(Array.isArray(this.decks) && this.decks.length === 4);
    need(this.decks.every((deck) => isChoice(deck, cards, 11)));

    this.objectives = [];
    if (options.objectives) {
      this.objectives = setup.objectives ?? shuffle(objectives, seed, "objectives").slice(0, 2);
      need(isChoice(this.objectives, objectives, 2));
    }
    this.powers = {};
    if (options.powers) {
      const dealt = shuffle(powers, seed, "powers");
      this.powers = setup.powers ?? Object.fromEntries(colors.map((color, i) => [color, dealt[i]]));
      needFields(this.powers, colors);
      need(isChoice(Object.values(this.powers), powers, 4));
    }
  }

  startRound() {
    this.round += 1;
    this.turn = 0;
    this.flipped = [];
    this.deck = [...this.decks[this.round - 1]];
    for (const sheet of this.sheets) {
      const color = sheet.pencils[this.round - 1];
      const departure = this.board.stations.find((station) => station.departure === color).id;
      const power = this.powers[color] ?? null;
      sheet.lines.push({ color, departure, sections: [], power, used: false, circled: null });
    }
  }

  flip() {
    this.turn += 1;
    const cards = this.deck.splice(0, this.deck[0] === "switch" ? 2 : 1);
    this.flipped.push(...cards);
    const symbol = cards.at(-1).split("_")[1];
    const branches = cards.length === 2 && this.turn > 2;
    this.ask = { cards, symbol: symbol === "joker" ? "any" : symbol, switch: branches };
    this.lastTurn = this.flipped.filter((card) => card.startsWith("underground")).length === 5;
    for (const sheet of this.sheets) sheet.toAct = true;
    return { type: "cards_flipped", cards };
  }

  toAct() {
    return range(this.seats).filter((seat) => this.sheets[seat].toAct);
  }

  read(action) {
    need(Object.hasOwn(FIELDS, action?.type));
    needFields(action, ["type", ...FIELDS[action.type]]);
    const station = (id) => (need(isText(id)), id.trim().toUpperCase());
    if (action.type === "pass") return { type: "pass" };
    if (action.type === "circle") return { type: "circle", station: station(action.station) };
    const draw = { type: "draw", from: station(action.from), to: station(action.to) };
    if (action.power == null) return draw;
    need(this.board.powers.some(({ id }) => id === action.power));
    return { ...draw, power: action.power };
  }

  /** The refusal that the move would meet, or null. */
  check(sheet, move) {
    if (move.type === "pass") return null;
    const line = sheet.lines.at(-1);
    const named = move.type === "circle" ? [move.station] : [move.from, move.to];
    const unknown = named.find((id) => !this.stations.has(id));
    if (unknown !== undefined) return new Refusal("unknown_station", { station: unknown, suggestions: [] });

    const power = move.type === "circle" ? "circle" : move.power;
    const reason = power && this.whyNoPower(sheet, power, move.type);
    if (reason) {
      return new Refusal("power_unavailable", { power, color: line.color, pencil_power: line.power, reason });
    }
    if (move.type === "circle") {
      const stations = lineStations(line);
      if (stations.includes(move.station)) return null;
      return new Refusal("not_on_line", { station: move.station, color: line.color, stations });
    }
    const refusal = this.checkDraw(sheet, move, power);
    if (refusal) return refusal;
    if ((power === "joker" || power === "switch") && !this.checkDraw(sheet, move, null)) {
      return new Refusal("power_not_needed", { section: { from: move.from, to: move.to }, power });
    }
    return null;
  }

  whyNoPower(sheet, power, type) {
    const line = sheet.lines.at(-1);
    if (line.power === null) return "powers_off";
    if (sheet.second !== null) return "second_section";
    if (line.power !== power) return "other_pencil";
    if (line.used) return "already_used";
    if (power === "circle" && type === "draw") return "not_a_section";
    if (power === "switch" && this.turn < 3) return "too_early";
    return null;
  }

  checkDraw(sheet, { from, to }, power) {
    const line = sheet.lines.at(-1);
    const { color } = line;
    const section = { from, to };
    const reached = lineStations(line);
    const branches = reached.length > 0 && (this.ask.switch || power === "switch");
    const starts = branches ? reached : lineEnds(line);
    if (!starts.includes(from)) {
      let reason = starts.length > lineEnds(line).length ? "not_on_line" : "not_an_end";
      if (reached.length === 0) reason = "not_the_departure";
      return new Refusal("wrong_start", { station: from, color, starts, reason });
    }
    if (!this.places.has(pairKey(from, to))) return new Refusal("no_such_section", { section });

    const asked = power === "joker" ? "any" : (sheet.second ?? this.ask.symbol);
    const { symbol } = this.stations.get(to);
    if (asked !== "any" && symbol !== "central" && symbol !== asked) {
      const second_section = sheet.second !== null;
      return new Refusal("wrong_symbol", { station: to, symbol, asked, second_section });
    }
    if (reached.includes(to)) return new Refusal("station_revisited", { station: to, color });

    const drawn = sheet.lines.flatMap((each) => each.sections.map((old) => [old, each.color]));
    const same = drawn.find(([old]) => pairKey(old.from, old.to) === pairKey(from, to));
    if (same) return new Refusal("section_taken", { section, color: same[1] });
    const crossed = drawn.find(([old]) => this.cross(old, section));
    if (crossed) return new Refusal("section_crosses", { section, crosses: crossed[0], color: crossed[1] });
    return null;
  }

  cross(first, second) {
    const [a, b, c, d] = [first.from, first.to, second.from, second.to].map((id) => this.stations.get(id));
    const side = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
  }

  legalActions(seat) {
    const sheet = this.sheets[seat];
    const line = sheet.lines.at(-1);
    const starts = unique([line.departure, ...lineStations(line)]);
    const draws = this.board.sections
      .flatMap(({ stations: [a, b] }) => [[a, b], [b, a]])
      .filter(([from]) => starts.includes(from))
      .map(([from, to]) => ({ type: "draw", from, to }));
    const powered = line.power === "circle"
      ? starts.map((station) => ({ type: "circle", station }))
      : draws.map((draw) => ({ ...draw, power: line.power }));
    const moves = [...draws, ...(line.power ? powered : []), { type: "pass" }];
    return moves.filter((move) => !this.check(sheet, move));
  }

  apply(seat, move) {
    const sheet = this.sheets[seat];
    const line = sheet.lines.at(-1);
    const refusal = this.check(sheet, move);
    if (refusal) throw refusal;

    if (move.type === "draw") line.sections.push({ from: move.from, to: move.to });
    if (move.type === "circle") {
      line.circled = move.station;
      line.used = true;
    } else if (move.power === "double_section") {
      const { symbol } = this.stations.get(move.to);
      sheet.second = this.ask.symbol === "any" && symbol !== "central" ? symbol : this.ask.symbol;
    } else {
      if (move.power || (sheet.second !== null && move.type === "draw")) line.used = true;
      sheet.second = null;
      sheet.toAct = false;
    }
    const effects = this.toAct().length === 0 ? this.endTurn() : [];
    return { event: { seat, action: move, effects }, shown: [] };
  }

  endTurn() {
    if (!this.lastTurn) return [this.flip()];
    for (const line of this.sheets.map((sheet) => sheet.lines.at(-1))) {
      if (line.power === "circle" && !line.used) {
        line.circled = circleAtEnd(this, line);
        line.used = line.circled !== null;
      }
    }
    const scores = this.sheets.map((sheet) => scoreSheet(this, sheet));
    const scored = {
      type: "round_scored",
      round: this.round,
      points: scores.map((score) => score.lines.at(-1).points),
      scores: scores.map((score) => score.total),
    };
    if (this.round < 4) {
      this.startRound();
      return [scored, this.flip()];
    }
    this.over = true;
    this.ask = null;
    return [scored, { type: "game_over", winners: this.result().winners }];
  }

  result() {
    const scores = this.sheets.map((sheet) => scoreSheet(this, sheet));
    const bestLine = (score) => Math.max(...score.lines.map((line) => line.points));
    const result = { ...ranking(scores.map((score) => [score.total, bestLine(score)])), scores };
    if (this.seats > 1) return result;
    const inPlay = (this.objectives.length > 0) + (Object.keys(this.powers).length > 0);
    const rated_total = scores[0].total - 10 * inPlay;
    const rating = 1 + [91, 106, 121, 136, 151].filter((start) => rated_total >= start).length;
    return { ...result, scores: [{ ...scores[0], rated_total, rating }] };
  }

  view(seat) {
    return {
      ...(seat === null ? {} : { seat }),
      round: this.round,
      turn: this.turn,
      controller: (this.round - 1) % this.seats,
      flipped: this.flipped,
      remaining: [...this.deck].sort(),
      ask: this.ask,
      last_turn: this.lastTurn,
      objectives: this.objectives,
      powers: this.powers,
      sheets: this.sheets.map((sheet) => ({
        pencil: sheet.lines.at(-1).color,
        pencils: sheet.pencils,
        to_act: sheet.toAct,
        second_section: sheet.second,
        lines: sheet.lines.map((line) => ({
          color: line.color,
          sections: line.sections,
          stations: lineStations(line),
          ends: lineEnds(line),
          power: line.power,
          power_used: line.used,
          circled: line.circled,
        })),
        score: scoreSheet(this, sheet),
      })),
    };
  }
}
