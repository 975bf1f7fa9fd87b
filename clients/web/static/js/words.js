// Small turns of phrase that every page needs.

/** @param {string} id Such as `lose_cards`. */
export function sentenceCase(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
}

/** @param {number} points */
export function figure(points) {
  return String(points).replace("-", "−");
}

/** @param {number} points A change in a score. */
export function signed(points) {
  return points < 0 ? figure(points) : `+${points}`;
}

const lists = new Intl.ListFormat("en-GB");

/** @param {string[]} items */
export function listed(items) {
  return lists.format(items);
}

/**
 * A name for use in a sentence. It is isolated, so a right-to-left name cannot reorder the rest.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}

/** Blanks, fillers, and marks with no letter to sit on. */
const SHOWS_NOTHING = /^[\s\p{Default_Ignorable_Code_Point}\p{C}\p{M}\u2800]*$/u;

/**
 * @param {Game["seats"][number]} seat
 * @param {number} number
 */
function plainName({ name, bot, open, left, forgotten }, number) {
  if (name && !SHOWS_NOTHING.test(name)) return name;
  if (open) return "Open seat";
  if (forgotten) return "Former player";
  return bot && !left ? `${sentenceCase(bot)} bot` : `Player ${number + 1}`;
}

/**
 * Seats of one name are told apart by their numbers.
 * @param {Pick<Game, "seats">} game
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  const names = seats.map(plainName);
  const name = names[seat];
  const shared = !seats[seat].open && names.indexOf(name) !== names.lastIndexOf(name);
  return isolated(shared ? `${name} ${seat + 1}` : name);
}

/**
 * @param {Pick<Game, "seats">} game
 * @param {number[]} seats
 */
export function seatNames(game, seats) {
  return listed(seats.map((seat) => seatName(game, seat)));
}

const UNITS = Object.entries({ week: 604800, day: 86400, hour: 3600, minute: 60, second: 1 });

/**
 * A length of time in its two largest units: "1 week", "1 minute 30 seconds".
 * @param {number} seconds
 */
export function duration(seconds) {
  const parts = UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return count ? counted(count, unit) : [];
  });
  return parts.slice(0, 2).join(" ") || "no time";
}

/**
 * Time left, short enough for a clock.
 * @param {number} seconds
 */
export function countdown(seconds) {
  if (seconds >= 2 * 86400) return counted(Math.round(seconds / 86400), "day");
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
