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

/**
 * @param {Game} game
 * @param {number} seat
 */
export function seatName(game, seat) {
  const { name, bot } = game.seats[seat];
  if (name) return isolated(name);
  if (!bot) return "Open seat";
  const alike = game.seats.filter((other) => !other.name && other.bot === bot);
  const number = alike.length > 1 ? ` ${alike.indexOf(game.seats[seat]) + 1}` : "";
  return `${sentenceCase(bot)} bot${number}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
