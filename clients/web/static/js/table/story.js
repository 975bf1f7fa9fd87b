// What happened, in sentences. Each is made from events or from the outcome, and never from how
// the table looks now, so it stays true.

import { duration, listed, seatName, seatNames } from "../words.js";

/** @typedef {Pick<Game, "seats">} Cast The seats as they stood at some moment. */

/**
 * The seats as they stood when each event came. One that brings a player already has their name.
 * @param {Cast} first At version 0.
 * @param {GameEvent[]} events
 * @returns {Cast[]}
 */
export function casts({ seats }, events) {
  return events.map(({ type, seat, name, bot }) => {
    const before = seats;
    const change = (/** @type {object} */ changes) =>
      (seats = seats.map((old, number) => (number === seat ? { ...old, ...changes } : old)));
    if (type === "seat_joined") return { seats: change({ name, open: false, ready: true }) };
    if (type === "seat_ready") change({ ready: true });
    if (type === "seat_left") change(bot ? { left: true } : { name: null, open: true });
    if (type === "seat_forfeited") change({ forfeited: true });
    if (type === "seat_renamed") change({ name });
    if (type === "bot_seated") change({ name: null, open: false, bot });
    return { seats: before };
  });
}

/**
 * The events, less the moves that were taken back.
 * @param {GameEvent[]} events
 */
export function standing(events) {
  const undone = new Set(events.flatMap((event) => event.undone ?? []));
  return events.filter(({ version }) => !undone.has(version));
}

/**
 * Who made a move. A bot's move is never passed off as a person's.
 * @param {Cast} cast
 * @param {GameEvent} event
 */
export function mover(cast, { seat, by }) {
  const name = seatName(cast, seat ?? 0);
  const { left, forfeited } = cast.seats[seat ?? 0];
  if (by === "timeout") return `A bot, as ${name} was out of time,`;
  return by === "bot" && (left || forfeited) ? `A bot, for ${name},` : name;
}

/**
 * An event that is not a move.
 * @param {Cast} cast
 * @param {GameEvent} event
 */
export function seatEvent(cast, event) {
  const who = event.seat === null ? "The host" : seatName(cast, event.seat);
  const seat = cast.seats[event.seat ?? 0];
  switch (event.type) {
    case "seat_joined":
      return `${who} joined.`;
    case "seat_left":
      if (event.bot) return `${who} left the game.`;
      return seat.ready ? `${who} is no longer at the table.` : `${who} declined.`;
    case "seat_forfeited":
      if (event.reason === "timed_out") return `${who} ran out of time and forfeited.`;
      return seat.left ? null : `${who} resigned.`;
    case "seat_ready":
      return `${who} is ready.`;
    case "bot_seated":
      return `A bot took ${seat.open ? "an open seat" : `the seat of ${who}`}.`;
    case "seat_renamed": {
      const seats = cast.seats.map((old) =>
        old === seat ? { ...old, name: event.name ?? null } : old,
      );
      return `${who} is now called ${seatName({ seats }, event.seat ?? 0)}.`;
    }
    case "taken_back":
      return `${who} took a move back.`;
    case "token_replaced":
      return `Earlier links to the seat of ${who} have stopped working.`;
    case "invite_replaced":
      return "The invite link was replaced.";
    case "clock_paused":
      return "The host stopped the clock.";
    case "clock_resumed":
      return "The host started the clock again.";
    case "time_added":
      return `The host gave ${who} ${duration(event.seconds ?? 0)} more.`;
    case "game_aborted":
      return "The game was called off.";
    case "rematch_offered":
      return `${who} offered a rematch.`;
    default:
      return null;
  }
}

/**
 * Several moves of one seat in a row.
 * @param {string[]} deeds
 */
export function inTurn(deeds) {
  return deeds.length === 2 && deeds[0] === deeds[1] ? `${deeds[0]}, twice` : deeds.join(", then ");
}

/** @param {Game["seats"][number]} seat */
function isOut({ left, forfeited }) {
  return Boolean(left || forfeited);
}

/**
 * How a game stands, in a few words.
 * @param {Game} game
 * @param {number[]} own The viewer's seats.
 */
export function headline(game, own) {
  const { outcome, seats, to_act } = game;
  if (outcome && !outcome.ranks) return "Called off";
  if (outcome?.ranks) {
    const { ranks } = outcome;
    const winners = [...seats.keys()].filter((seat) => ranks[seat] === 1 && !isOut(seats[seat]));
    if (seats.length === 1 || winners.length === 0) return "Game over";
    if (winners.length > 1) return `${seatNames(game, winners)} share the win`;
    return own.length === 1 && winners[0] === own[0]
      ? "You win!"
      : `${seatNames(game, winners)} wins`;
  }
  if (game.status === "waiting") return waitingFor(game, own);
  const due = to_act.filter((seat) => own.includes(seat) && !isOut(seats[seat]));
  if (due.length) return own.length > 1 ? `Your turn, as ${seatNames(game, due)}` : "Your turn";
  return `${own.length ? "" : "Watching. "}Waiting for ${seatNames(game, to_act)}`;
}

/**
 * @param {Game} game
 * @param {number[]} own
 */
function waitingFor(game, own) {
  const { seats } = game;
  const open = seats.filter((seat) => seat.open).length;
  const late = [...seats.keys()].filter((seat) => !own.includes(seat) && !seats[seat].ready);
  if (open) return `Waiting for ${open} more player${open > 1 ? "s" : ""}`;
  return late.length ? `Waiting for ${seatNames(game, late)}` : "Everyone is here";
}

/**
 * Whether the game cannot go on without one of these seats.
 * @param {Game} game
 * @param {number[]} own
 */
export function waitsFor(game, own) {
  const { seats, status, to_act } = game;
  if (status !== "waiting") return to_act.some((seat) => own.includes(seat) && !isOut(seats[seat]));
  const asked = game.rematch_of !== null || seats.every(({ open }) => !open);
  return asked && own.some((seat) => !seats[seat].ready);
}

/**
 * What the totals alone do not explain: who did not play to the end, and a tie-break.
 * @param {Game} game
 * @param {Table["tieBreak"]} tieBreak
 * @returns {string[]}
 */
export function howItEnded(game, tieBreak) {
  const { result, seats, outcome } = game;
  if (!result || !outcome) return [];
  const { ranks } = outcome;
  if (!ranks) return ["The game was called off, so nobody wins."];
  const where = (/** @type {(seat: number) => unknown} */ test) => [...seats.keys()].filter(test);
  const ways = { left: "left", resigned: "resigned", timed_out: "ran out of time" };
  const exits = Object.entries(ways).flatMap(([way, words]) => {
    const out = where((seat) => (seats[seat].left ? "left" : seats[seat].forfeited) === way);
    return out.length ? `${seatNames(game, out)} ${words}` : [];
  });
  const stayed = where((seat) => !isOut(seats[seat]));
  const below = stayed.length ? ", which ranks below playing on" : "";
  const told = exits.length ? [`${listed(exits)}${below}.`] : [];

  const first = stayed.find((seat) => ranks[seat] === 1);
  if (first === undefined) return told;
  const best = result.scores[first];
  const level = stayed.filter((seat) => result.scores[seat].total === best.total);
  if (level.length < 2) return told;
  const beaten = level.filter((seat) => ranks[seat] > 1).map((seat) => result.scores[seat]);
  const reason = beaten.length ? tieBreak(best, beaten) : "no tie-break splits them";
  return [...told, `Level on ${best.total} points: ${reason}.`];
}

/**
 * Why this browser no longer holds a seat.
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export function howSeatWasLost(events, seat) {
  const own = events.filter((event) => event.seat === seat);
  const ends = ["seat_left", "bot_seated", "token_replaced", "seat_forgotten"];
  const end = own.findLastIndex(({ type }) => ends.includes(type));
  const { type, bot } = own[end] ?? {};
  if (type === "token_replaced") return "This device was signed out of the seat.";
  if (type === "bot_seated") return "Your seat was given to a bot.";
  if (type !== "seat_left") return "This browser no longer holds that seat.";
  if (bot) return "Your seat was given up on another device.";
  const joined = own.slice(0, end).findLastIndex(({ type }) => type === "seat_joined");
  const onlyDevice =
    joined >= 0 && own.slice(joined, end).every(({ type }) => type !== "token_added");
  return onlyDevice
    ? "The host removed you from this game."
    : "The host removed you, or you left on another device.";
}

/**
 * How a rematch stands for one player.
 * @param {Game} rematch As their token sees it, or as anyone does if it does not work there.
 * @param {number} seat
 * @returns {"offered" | "joined" | "declined" | "elsewhere" | "missed" | "called off"}
 */
export function rematchStage({ you, status, seats, outcome }, seat) {
  const started = seats.every(({ open, ready }) => ready && !open);
  if (outcome && !started) return "called off";
  if (you) return seats[seat].ready ? "joined" : "offered";
  if (status === "waiting" && seats[seat].open) return "declined";
  return seats[seat].bot ? "missed" : "elsewhere";
}
