// What this browser remembers: seat tokens, invites and the player's name. None of it is in a URL.

const GAME = "signalbox:game:";
const NAME = "signalbox:name";

/** Takes over where storage is blocked or full, until the page is closed. */
const memory = new Map();

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function read(area, key) {
  try {
    return memory.get(area + key) ?? JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {unknown} value Null removes it.
 */
function write(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    memory.delete(area + key);
  } catch {
    memory.set(area + key, value);
  }
}

/**
 * @param {string} id
 * @returns {SavedGame | null}
 */
export function savedGame(id) {
  return read("localStorage", GAME + id);
}

/**
 * Adds seats to what is known of a game. This tab then plays the first of them.
 * @param {Game} game
 * @param {HeldSeat[]} seats
 * @param {string | null} [invite]
 */
export function saveSeats(game, seats, invite) {
  const before = savedGame(game.id);
  const others = before?.seats.filter((old) => seats.every(({ seat }) => seat !== old.seat)) ?? [];
  write("localStorage", GAME + game.id, {
    id: game.id,
    ruleset: game.ruleset,
    created_at: game.created_at,
    invite: invite ?? before?.invite ?? null,
    seats: [...others, ...seats],
  });
  if (seats.length) chooseSeat(game.id, seats[0].seat);
}

/**
 * A browser may hold several seats of a game. Each tab remembers which one it plays.
 * @param {string} id
 * @param {number} seat
 */
export function chooseSeat(id, seat) {
  write("sessionStorage", GAME + id, seat);
}

/** @param {string} id */
export function chosenSeat(id) {
  const seats = savedGame(id)?.seats ?? [];
  return seats.find(({ seat }) => seat === read("sessionStorage", GAME + id)) ?? seats.at(0);
}

/**
 * @param {string} id
 * @param {string} token
 */
export function forgetSeat(id, token) {
  const saved = savedGame(id);
  const seats = saved?.seats.filter((seat) => seat.token !== token);
  if (saved) write("localStorage", GAME + id, { ...saved, seats });
}

/** @param {string} id */
export function forgetGame(id) {
  write("localStorage", GAME + id, null);
}

/** The games where this browser has a seat, newest first. */
export function savedGames() {
  return storedKeys()
    .flatMap((key) => (key.startsWith(GAME) && savedGame(key.slice(GAME.length))) || [])
    .filter((game) => game.seats.length)
    .sort((a, b) => b.created_at.localeCompare(a.created_at));
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @returns {string} */
export function savedName() {
  return read("localStorage", NAME) ?? "";
}

/** @param {string} name */
export function saveName(name) {
  write("localStorage", NAME, name);
}
