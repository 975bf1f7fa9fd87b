// How far a ticket is from done. This only advises: the service scores the tickets.

/** @typedef {import("./atlas.js").Atlas} Atlas */

/**
 * The fewest trains that would join a ticket's cities, or Infinity if rivals block every way.
 * @param {Atlas} atlas
 * @param {Europe["view"]} view
 * @param {string} ticket
 */
export function trainsNeeded(atlas, view, ticket) {
  const [start, goal] = atlas.tickets[ticket].cities;
  const trains = new Map([[start, 0]]);
  const queue = [start];
  for (const city of queue) {
    for (const { route, to } of atlas.exits[city]) {
      const holder = view.routes[route.id];
      const free = holder === undefined && !view.closed_routes.includes(route.id);
      const cost = free ? route.length : holder === view.seat ? 0 : Infinity;
      const sum = (trains.get(city) ?? 0) + cost;
      if (sum >= (trains.get(to) ?? Infinity)) continue;
      trains.set(to, sum);
      queue.push(to);
    }
  }
  return trains.get(goal) ?? Infinity;
}

/**
 * Whether the seat's routes join a ticket's cities once each of its stations lends a rival's.
 * @param {Atlas} atlas
 * @param {Europe["view"]} view
 * @param {string} ticket
 */
export function joinedByStations(atlas, view, ticket) {
  const [start, goal] = atlas.tickets[ticket].cities;
  const seen = new Set();
  /** @type {(city: string, unused: string[]) => boolean} */
  const reaches = (city, unused) => {
    if (city === goal) return true;
    if (seen.has(`${city} ${unused}`)) return false;
    seen.add(`${city} ${unused}`);
    return atlas.exits[city].some(({ route, to }) => {
      const holder = view.routes[route.id];
      if (holder === undefined) return false;
      if (holder === view.seat) return reaches(to, unused);
      const lenders = unused.filter((station) => route.cities.includes(station));
      return lenders.some((lender) =>
        reaches(
          to,
          unused.filter((other) => other !== lender),
        ),
      );
    });
  };
  return reaches(
    start,
    Object.keys(view.stations).filter((city) => view.stations[city] === view.seat),
  );
}
