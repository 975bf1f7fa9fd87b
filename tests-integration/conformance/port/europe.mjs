// Europe, as docs/europe.md describes it.
import {
  Refusal, byId, isDistinct, isText, isWhole, need, needFields, range, shuffle, sum, unique,
} from "./common.mjs";
import {
  COLORS, Piles, WILD, add, count, fits, listed, missing, payments, short, withoutZeros,
} from "./europe-cards.mjs";
import { finalResult, joined } from "./europe-score.mjs";

const FIELDS = {
  keep_tickets: ["tickets"], draw_card: [], take_card: ["slot"], claim_route: ["route", "cards"],
  pay_tunnel: ["cards"], abandon_tunnel: [], draw_tickets: [], build_station: ["city", "cards"], pass: [],
};
const PHASES = {
  opening: ["keep_tickets"],
  tickets: ["keep_tickets"],
  turn: ["draw_card", "take_card", "claim_route", "draw_tickets", "build_station", "pass"],
  second_pick: ["draw_card", "take_card"],
  tunnel: ["pay_tunnel", "abandon_tunnel"],
};

function readOptions(presets, given, seats) {
  needFields(given, Object.keys(presets.house));
  const preset = given.preset ?? "house";
  need(Object.hasOwn(presets, preset));
  const options = { ...presets[preset], ...given };
  need(isWhole(options.trains, 10, 45) && isWhole(options.starting_cards, 0, 8));
  need(isWhole(options.tickets_drawn, 1, 3) && isWhole(options.last_round_trains, 0, 5));
  need(isWhole(options.first_seat, 0, seats - 1));
  need(["lose_cards", "keep_cards"].includes(options.failed_tunnel));
  return options;
}

function stacked(pile, top) {
  need(Array.isArray(top));
  for (const item of top) {
    need(pile.includes(item));
    pile.splice(pile.indexOf(item), 1);
  }
  return [...top, ...pile];
}

const readId = (id) => (need(isText(id)), id.trim().toLowerCase());
const READ = {
  route: readId,
  city: readId,
  slot: (slot) => (need(isWhole(slot, 0, 4)), slot),
  tickets(ids) {
    need(Array.isArray(ids) && isDistinct(ids.map(readId)));
    return ids.map(readId).sort();
  },
  cards(given) {
    need(typeof given === "object" && given !== null && !Array.isArray(given));
    const cards = {};
    for (const [name, number] of Object.entries(given)) {
      const color = name.toLowerCase();
      need(COLORS.includes(color) && isWhole(number, 0, 1_000_000));
      cards[color] = (cards[color] ?? 0) + number;
    }
    return withoutZeros(cards);
  },
};

export class Europe {
  constructor(board, seats, seed, options, setup) {
    need(isWhole(seats, 2, 5));
    needFields(setup, ["train_cards", "tickets", "long_tickets"]);
    this.board = board;
    this.routes = byId(board.routes);
    this.cities = byId(board.cities);
    this.seats = seats;
    this.options = readOptions(board.rules.presets, options, seats);

    const cards = COLORS.flatMap((color) => Array(color === WILD ? 14 : 12).fill(color));
    this.piles = new Piles(stacked(shuffle(cards, seed, "trains"), setup.train_cards ?? []), seed);
    const tickets = byId(board.tickets);
    const pile = (label, long) => {
      const ids = board.tickets.filter((ticket) => ticket.long === long).map(({ id }) => id);
      return stacked(shuffle(ids, seed, label), setup[label] ?? []).map((id) => tickets.get(id));
    };
    this.ticketPile = pile("tickets", false);
    const longTickets = pile("long_tickets", true);
    this.players = range(seats).map((seat) => {
      const hand = {};
      add(hand, this.piles.deck.splice(0, this.options.starting_cards));
      const offered = [longTickets[seat], ...this.ticketPile.splice(0, 3)];
      return { hand, offered, tickets: [], trains: this.options.trains };
    });
    this.piles.fillSlots([]);

    this.claims = {};
    this.stations = {};
    this.phase = "opening";
    this.turn = 0;
    this.passes = 0;
    this.turnSeat = this.tunnel = this.turnsLeft = this.ending = this.lastMove = null;
  }

  get over() {
    return this.phase === "finished";
  }

  toAct() {
    if (this.phase === "opening") return range(this.seats).filter((seat) => this.players[seat].offered.length);
    return this.over ? [] : [this.turnSeat];
  }

  routesOf(seat) {
    return this.board.routes.filter((route) => this.claims[route.id] === seat);
  }

  stationsOf(seat) {
    return Object.keys(this.stations).filter((city) => this.stations[city] === seat);
  }

  routePoints(seat) {
    return sum(this.routesOf(seat).map((route) => route.points));
  }

  closed(route, seat) {
    const holder = this.claims[route.twin];
    return holder !== undefined && (holder === seat || this.seats < 4);
  }

  read(action) {
    need(Object.hasOwn(FIELDS, action?.type));
    needFields(action, ["type", ...FIELDS[action.type]]);
    const fields = FIELDS[action.type].map((name) => [name, READ[name](action[name])]);
    return { type: action.type, ...Object.fromEntries(fields) };
  }

  // What a move would cost, and how a refusal names it.

  routeName(route) {
    return route.cities.map((id) => this.cities.get(id).name).join("–");
  }

  routeBill(route) {
    const cost = { cards: route.length, color: route.color, locomotives: route.locomotives };
    return { purpose: "route", route: route.id, city: null, name: this.routeName(route), cost };
  }

  tunnelBill() {
    const { route, cards, extra } = this.tunnel;
    const color = Object.keys(cards).find((each) => each !== WILD) ?? WILD;
    const cost = { cards: extra, color, locomotives: color === WILD ? extra : 0 };
    return { ...this.routeBill(this.routes.get(route)), purpose: "tunnel", cost };
  }

  stationBill(seat, city) {
    const cost = { cards: this.stationsOf(seat).length + 1, color: "gray", locomotives: 0 };
    return { purpose: "station", route: null, city, name: this.cities.get(city).name, cost };
  }

  // Each check gives the refusal that a move would meet, or null.

  checkPayment(seat, cards, bill) {
    const { hand } = this.players[seat];
    const params = { ...bill, short: short(hand, bill.cost) };
    if (!fits(cards, bill.cost)) return new Refusal("wrong_payment", params);
    const lacking = missing(hand, cards);
    return count(lacking) ? new Refusal("cards_not_in_hand", { ...params, missing: lacking }) : null;
  }

  checkRoute(seat, id) {
    const route = this.routes.get(id);
    if (!route) return new Refusal("unknown_route", { route: id, suggestions: [] });
    const about = { route: id, name: this.routeName(route) };
    const held = (holder) => ({ ...about, twin: route.twin, holder, own: holder === seat });
    if (id in this.claims) return new Refusal("route_taken", held(this.claims[id]));
    if (this.closed(route, seat)) return new Refusal("double_route_closed", held(this.claims[route.twin]));
    const { trains } = this.players[seat];
    if (trains < route.length) return new Refusal("not_enough_trains", { ...about, length: route.length, trains });
    return null;
  }

  checkCity(seat, city) {
    if (!this.cities.has(city)) return new Refusal("unknown_city", { city, suggestions: [] });
    if (this.stationsOf(seat).length === 3) return new Refusal("no_stations_left", { stations: 3 });
    const holder = this.stations[city];
    if (holder === undefined) return null;
    return new Refusal("city_has_station", { city, name: this.cities.get(city).name, holder });
  }

  checkTickets(seat, ids) {
    const offered = this.players[seat].offered.map(({ id }) => id);
    const stray = ids.find((id) => !offered.includes(id));
    if (stray !== undefined) return new Refusal("ticket_not_offered", { ticket: stray });
    const minimum = this.phase === "opening" ? 2 : 1;
    return ids.length < minimum ? new Refusal("too_few_tickets", { minimum }) : null;
  }

  check(seat, move) {
    const allowed = () => unique(this.legalActions(seat).map(({ type }) => type));
    const { slot, cards } = move;
    if (!PHASES[this.phase].includes(move.type)) {
      return new Refusal("wrong_phase", { phase: this.phase, allowed: allowed() });
    }
    switch (move.type) {
      case "keep_tickets":
        return this.checkTickets(seat, move.tickets);
      case "draw_tickets":
        return this.ticketPile.length === 0 ? new Refusal("no_tickets_left", {}) : null;
      case "draw_card":
        return this.piles.empty ? new Refusal("deck_empty", { allowed: allowed() }) : null;
      case "take_card":
        if (this.piles.faceUp[slot] === null) return new Refusal("slot_empty", { slot, allowed: allowed() });
        return this.canTake(slot) ? null : new Refusal("locomotive_second_pick", { slot });
      case "claim_route":
        return this.checkRoute(seat, move.route)
          ?? this.checkPayment(seat, cards, this.routeBill(this.routes.get(move.route)));
      case "pay_tunnel":
        return this.checkPayment(seat, cards, this.tunnelBill());
      case "build_station":
        return this.checkCity(seat, move.city) ?? this.checkPayment(seat, cards, this.stationBill(seat, move.city));
      case "pass":
        return allowed().includes("pass") ? null : new Refusal("pass_not_allowed", { allowed: allowed() });
      default:
        return null;
    }
  }

  canTake(slot) {
    const card = this.piles.faceUp[slot];
    return card !== null && (card !== WILD || this.phase === "turn");
  }

  picks() {
    const takes = range(5).filter((slot) => this.canTake(slot)).map((slot) => ({ type: "take_card", slot }));
    return this.piles.empty ? takes : [{ type: "draw_card" }, ...takes];
  }

  legalActions(seat) {
    const { hand, offered } = this.players[seat];
    const paid = (action, bill) => payments(hand, bill.cost).map((cards) => ({ ...action, cards }));
    if (this.phase === "second_pick") return this.picks();
    if (this.phase === "tunnel") {
      return [...paid({ type: "pay_tunnel" }, this.tunnelBill()), { type: "abandon_tunnel" }];
    }
    if (this.phase !== "turn") {
      return offered
        .reduce((sets, { id }) => sets.flatMap((set) => [set, [...set, id]]), [[]])
        .filter((ids) => !this.checkTickets(seat, ids))
        .map((ids) => ({ type: "keep_tickets", tickets: ids.sort() }));
    }
    const moves = [
      ...this.picks(),
      ...this.board.routes
        .filter(({ id }) => !this.checkRoute(seat, id))
        .flatMap((route) => paid({ type: "claim_route", route: route.id }, this.routeBill(route))),
      ...(this.ticketPile.length > 0 ? [{ type: "draw_tickets" }] : []),
      ...this.board.cities
        .filter(({ id }) => !this.checkCity(seat, id))
        .flatMap(({ id }) => paid({ type: "build_station", city: id }, this.stationBill(seat, id))),
    ];
    return moves.length > 0 ? moves : [{ type: "pass" }];
  }

  apply(seat, move) {
    const refusal = this.check(seat, move);
    if (refusal) throw refusal;

    const opening = this.phase === "opening";
    this.effects = [];
    this.shown = [];
    this.passes = move.type === "pass" ? this.passes + 1 : 0;
    this[move.type](this.players[seat], move);
    const action = move.type === "keep_tickets" ? { type: move.type, count: move.tickets.length } : move;
    const event = { seat, action, effects: this.effects };
    if (!opening) this.lastMove = event;
    return { event, shown: this.shown };
  }

  // One method for each type of action.

  keep_tickets(player, { tickets }) {
    const rest = player.offered.filter(({ id }) => !tickets.includes(id));
    player.tickets.push(...tickets.map((kept) => player.offered.find(({ id }) => id === kept)));
    player.offered = [];
    if (this.phase === "tickets") {
      this.ticketPile.push(...rest);
      this.endTurn();
    } else if (this.toAct().length === 0) {
      this.startTurn(this.options.first_seat);
    }
  }

  draw_tickets(player) {
    const drawn = this.ticketPile.splice(0, this.options.tickets_drawn);
    this.effects.push({ type: "tickets_drawn", count: drawn.length });
    if (drawn.length === 1) {
      player.tickets.push(drawn[0]);
      this.shown.push({ type: "ticket_drawn", ticket: drawn[0].id });
      return this.endTurn();
    }
    player.offered = drawn;
    this.shown.push({ type: "tickets_offered", tickets: drawn.map(({ id }) => id) });
    this.phase = "tickets";
  }

  draw_card(player) {
    const card = this.piles.draw(this.effects);
    add(player.hand, [card]);
    this.shown.push({ type: "card_drawn", card });
    this.afterPick(false);
  }

  take_card(player, { slot }) {
    const card = this.piles.faceUp[slot];
    add(player.hand, [card]);
    this.piles.faceUp[slot] = null;
    this.effects.push({ type: "card_taken", slot, card });
    this.piles.fillSlots(this.effects);
    this.afterPick(card === WILD);
  }

  afterPick(usesBoth) {
    if (usesBoth || this.phase === "second_pick") return this.endTurn();
    this.phase = "second_pick";
    if (this.picks().length === 0) this.endTurn();
  }

  claim_route(player, { route, cards }) {
    add(player.hand, listed(cards), -1);
    if (!this.routes.get(route).tunnel) return this.placeTrains(player, route, listed(cards));
    const turned = range(3).map(() => this.piles.draw(this.effects)).filter((card) => card !== null);
    const extra = turned.filter((card) => card === WILD || card in cards).length;
    this.tunnel = { seat: this.turnSeat, route, cards, turned, extra, outcome: "pending" };
    this.effects.push({ type: "tunnel_cards_turned", route, turned, extra });
    this.phase = "tunnel";
    if (extra === 0) this.pay_tunnel(player, { cards: {} });
  }

  pay_tunnel(player, { cards }) {
    const { tunnel } = this;
    add(player.hand, listed(cards), -1);
    tunnel.outcome = "claimed";
    this.placeTrains(player, tunnel.route, [...listed(tunnel.cards), ...listed(cards), ...tunnel.turned]);
  }

  abandon_tunnel(player) {
    const { route, cards, turned } = this.tunnel;
    const lost = this.options.failed_tunnel === "lose_cards";
    if (!lost) add(player.hand, listed(cards));
    this.piles.discards.push(...turned, ...(lost ? listed(cards) : []));
    this.tunnel.outcome = "abandoned";
    this.effects.push({ type: "tunnel_abandoned", route, cards_lost: lost });
    this.endTurn();
  }

  placeTrains(player, id, spent) {
    const route = this.routes.get(id);
    this.claims[id] = this.turnSeat;
    player.trains -= route.length;
    this.piles.discards.push(...spent);
    this.effects.push({ type: "route_claimed", route: id, points: route.points });
    this.endTurn();
  }

  build_station(player, { city, cards }) {
    add(player.hand, listed(cards), -1);
    this.piles.discards.push(...listed(cards));
    this.stations[city] = this.turnSeat;
    this.effects.push({ type: "station_built", city });
    this.endTurn();
  }

  pass() {
    this.endTurn();
  }

  startTurn(seat) {
    this.phase = "turn";
    this.turn += 1;
    this.turnSeat = seat;
    this.effects.push({ type: "turn_started", turn: this.turn, seat });
  }

  endTurn() {
    this.piles.fillSlots(this.effects);
    if (this.turnsLeft !== null) {
      this.turnsLeft -= 1;
    } else if (this.players[this.turnSeat].trains <= this.options.last_round_trains && this.turn < 1000) {
      this.turnsLeft = this.seats;
      this.effects.push({ type: "last_round_started", turns_left: this.turnsLeft });
    }
    if (this.turnsLeft === 0) this.ending = "last_round";
    else if (this.passes === this.seats) this.ending = "all_passed";
    else if (this.turn === 1000) this.ending = "turn_limit";
    if (this.ending === null) return this.startTurn((this.turnSeat + 1) % this.seats);
    this.phase = "finished";
    this.turnSeat = null;
    this.effects.push({ type: "game_over", winners: this.result().winners });
  }

  result() {
    return (this.final ??= finalResult(this));
  }

  view(seat) {
    const free = this.board.routes.filter(({ id }) => !(id in this.claims));
    const totals = this.over ? this.result().scores.map((score) => score.total) : null;
    const state = {
      phase: this.phase,
      options: this.options,
      turn: this.turn,
      turn_seat: this.turnSeat,
      face_up: this.piles.faceUp,
      deck_size: this.piles.deck.length,
      discard_size: this.piles.discards.length,
      ticket_pile_size: this.ticketPile.length,
      routes: this.claims,
      stations: this.stations,
      closed_routes: free.filter((route) => this.closed(route, seat)).map(({ id }) => id),
      seats: this.players.map((player, each) => ({
        color: this.board.seat_colors[each].id,
        score: totals?.[each] ?? this.routePoints(each),
        trains: player.trains,
        stations: 3 - this.stationsOf(each).length,
        cards: count(player.hand),
        tickets: player.tickets.length,
        tickets_offered: player.offered.length,
      })),
      tunnel: this.tunnel,
      turns_left: this.turnsLeft,
      passes: this.passes,
      ending: this.ending,
      last_move: this.lastMove,
    };
    if (seat === null) return state;
    const { hand, tickets, offered } = this.players[seat];
    const show = ({ id, cities }) => ({ id, joined: joined(this.routesOf(seat), cities) });
    return { ...state, seat, hand: withoutZeros(hand), tickets: tickets.map(show), offered_tickets: offered.map(show) };
  }
}
