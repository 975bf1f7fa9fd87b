// What this browser remembers: tokens, invites, the player's name and their settings.

const GAME = "signalbox:game:";
const NAME = "signalbox:name";
const CONFIRM = "signalbox:confirm";
const JOINING = "signalbox:joining:";
const CREATING = "signalbox:creating";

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
 * Changes what is known of a game.
 * @param {Pick<Game, "id" | "ruleset" | "created_at">} game
 * @param {Partial<SavedGame>} changes
 */
export function saveGame({ id, ruleset, created_at }, changes) {
  const blank = { id, ruleset, created_at, invite: null, seats: [] };
  write("localStorage", GAME + id, { ...blank, ...savedGame(id), ...changes });
}

/**
 * Adds seats to what is known of a game. This tab then plays the first of them.
 * @param {Pick<Game, "id" | "ruleset" | "created_at">} game
 * @param {HeldSeat[]} seats
 * @param {Partial<SavedGame>} [more]
 */
export function saveSeats(game, seats, more) {
  const before = savedGame(game.id)?.seats ?? [];
  const others = before.filter((old) => seats.every(({ seat }) => seat !== old.seat));
  saveGame(game, { ...more, seats: [...others, ...seats] });
  if (seats.length) chooseSeat(game.id, seats[0].seat);
}

/**
 * A game's tokens work in its rematch too.
 * @param {SavedGame} before
 * @param {Game} rematch
 */
export function carryOver({ id, seats, host, invite }, rematch) {
  const own = chosenSeat(id)?.seat;
  saveSeats(rematch, seats, { host, invite, ...savedGame(rematch.id) });
  if (own !== undefined) chooseSeat(rematch.id, own);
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

/** The games that this browser plays or hosts, newest first. */
export function savedGames() {
  return storedKeys()
    .flatMap((key) => (key.startsWith(GAME) && savedGame(key.slice(GAME.length))) || [])
    .filter((game) => game.seats.length || game.host)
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

/** A move cannot be taken back, and a finger is less exact than a mouse. */
export function confirmsMoves() {
  return Boolean(read("localStorage", CONFIRM) ?? matchMedia("(pointer: coarse)").matches);
}

/** @param {boolean} wanted */
export function saveConfirmsMoves(wanted) {
  write("localStorage", CONFIRM, wanted);
}

/**
 * A request whose reply holds tokens is kept until it is answered. After a reload, the same
 * request with the same key gets the same tokens.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function unanswered(area, key) {
  return {
    /** @returns {Unanswered | null} */
    get: () => read(area, key),
    set: (/** @type {Unanswered | null} */ request) => write(area, key, request),
  };
}

export const unansweredCreate = unanswered("sessionStorage", CREATING);

/** @param {string} id */
export function unansweredJoin(id) {
  return unanswered("localStorage", JOINING + id);
}
