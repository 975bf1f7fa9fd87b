// Europe's final score: tickets, stations and the longest path.
import { compare, range, ranking, sum, unique } from "./common.mjs";

const across = (route, city) => route.cities.find((end) => end !== city);

export function joined(routes, [start, goal]) {
  const seen = new Set([start]);
  for (const city of seen) {
    for (const route of routes) if (route.cities.includes(city)) seen.add(across(route, city));
  }
  return seen.has(goal);
}

export function longestPath(routes) {
  let best = { length: 0, path: [] };
  function walk(city, path, length) {
    if (length > best.length) best = { length, path };
    const onward = routes.filter((route) => route.cities.includes(city) && !path.includes(route));
    for (const route of onward) walk(across(route, city), [...path, route], length + route.length);
  }
  const starts = unique(routes.flatMap((route) => route.cities));
  for (const city of starts) walk(city, [], 0);
  return best;
}

function scoreTickets(routes, tickets) {
  return tickets.map(({ id, cities, points }) => {
    const completed = joined(routes, cities);
    return { id, completed, points: completed ? points : -points };
  });
}

/** Tries every choice of one rival route, or none, for each station. */
function bestBorrowing(game, seat) {
  const own = game.routesOf(seat);
  const rivals = range(game.seats).filter((other) => other !== seat).flatMap((other) => game.routesOf(other));
  let choices = [[]];
  for (const city of game.stationsOf(seat)) {
    const here = rivals.filter((route) => route.cities.includes(city));
    choices = choices.flatMap((choice) => [choice, ...here.map((route) => [...choice, { city, route }])]);
  }
  const tried = choices.map((borrowed) => {
    const tickets = scoreTickets([...own, ...borrowed.map(({ route }) => route)], game.players[seat].tickets);
    const points = sum(tickets.map((ticket) => ticket.points));
    const completed = tickets.filter((ticket) => ticket.completed).length;
    return { borrowed, tickets, points, completed, worth: [points, completed, -borrowed.length] };
  });
  return tried.reduce((best, next) => (compare(next.worth, best.worth) > 0 ? next : best));
}

export function finalResult(game) {
  const paths = range(game.seats).map((seat) => longestPath(game.routesOf(seat)));
  const longest = Math.max(...paths.map((path) => path.length));
  const scores = range(game.seats).map((seat) => {
    const best = bestBorrowing(game, seat);
    const built = game.stationsOf(seat).length;
    const points = {
      route_points: game.routePoints(seat),
      ticket_points: best.points,
      station_points: 4 * (3 - built),
      longest_path_points: longest > 0 && paths[seat].length === longest ? 10 : 0,
    };
    return {
      total: sum(Object.values(points)),
      ...points,
      tickets_completed: best.completed,
      tickets: best.tickets,
      stations_built: built,
      borrowed_routes: best.borrowed.map(({ city, route }) => ({ city, route: route.id })),
      longest_path: paths[seat].length,
      path: paths[seat].path.map((route) => route.id),
    };
  });
  const keys = scores.map((s) => [s.total, s.tickets_completed, -s.stations_built, s.longest_path_points]);
  return { ...ranking(keys), scores };
}
