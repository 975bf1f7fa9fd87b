// What this browser remembers: tokens, invites, the player's name and their settings.

const GAME = "signalbox:game:";
const NAME = "signalbox:name";
const CONFIRM = "signalbox:confirm";
const JOINING = "signalbox:joining:";
const SIGNING_OUT = "signalbox:signing-out:";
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
 * Changes what is known of a game. Tokens go through `keyring.js`.
 * @param {GameName} game
 * @param {Partial<SavedGame>} changes
 */
export function saveGame({ id, ruleset, created_at }, changes) {
  const blank = { id, ruleset, created_at, invite: null, seats: [] };
  write("localStorage", GAME + id, { ...blank, ...savedGame(id), ...changes });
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

/** @param {string} id */
export function forgetGame(id) {
  write("localStorage", GAME + id, null);
}

/**
 * The games in which this browser has a seat or has lost one, newest first.
 * @returns {SavedGame[]}
 */
export function savedGames() {
  return storedKeys()
    .flatMap((key) => (key.startsWith(GAME) && savedGame(key.slice(GAME.length))) || [])
    .filter((game) => game.seats.length || game.lost !== undefined)
    .sort((a, b) => b.created_at.localeCompare(a.created_at));
}

function storedKeys() {
  const kept = [...memory.keys()].map((key) => key.replace(/^localStorage/, ""));
  try {
    return [...new Set([...Object.keys(localStorage), ...kept])];
  } catch {
    return kept;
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

/** Whether the player wants to be asked before every move, and not only before a costly one. */
export function confirmsMoves() {
  return Boolean(read("localStorage", CONFIRM));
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

/** @param {string} id */
export function unansweredSignOut(id) {
  return unanswered("localStorage", SIGNING_OUT + id);
}

/** The ids of the games that have one. */
export function unansweredSignOuts() {
  const keys = storedKeys().filter((key) => key.startsWith(SIGNING_OUT));
  return keys.map((key) => key.slice(SIGNING_OUT.length));
}
