// What the map points out.

/** @typedef {import("./choices.js").Choices} Choices */

/**
 * @typedef {object} Marks
 * @property {Record<string, Set<string | undefined>>} routes By class, the routes that have it.
 * @property {Map<string | undefined, string>} cities A class for each.
 * @property {{id: string, strong: boolean}[]} lines Tickets whose cities a straight line joins.
 * @property {Record<string, boolean>} looks The classes of the whole map.
 */

/**
 * @param {Choices} choices
 * @returns {Marks}
 */
export function marksOf(choices) {
  const { session, view, moves, hint, atlas } = choices;
  const { open, ticked } = moves.pick;
  /** @type {Europe["score"] | undefined} */
  const score =
    choices.inspected === null ? undefined : session.game.result?.scores[choices.inspected];
  const own = session.game.result ? [] : choices.tickets;
  const choosing = own.some(({ offered }) => offered);
  const lit = [choices.ticket, choices.pointed.ticket, choices.newTicket, ...ticked];
  const ways = own.filter(({ id }) => lit.includes(id));
  const unfinished = own.filter(({ completed, offered }) => !completed && !offered);
  const params = choices.obstacle;

  /** @type {Marks["cities"]} */
  const cities = new Map();
  /** @type {(tickets: {id: string}[], look: string) => void} */
  const ring = (tickets, look) => {
    for (const { id } of tickets) atlas.tickets[id].cities.forEach((at) => cities.set(at, look));
  };
  const shown = score?.tickets ?? own;
  ring(shown, "reached");
  ring(
    score?.tickets.filter(({ completed }) => !completed) ?? unfinished,
    choosing ? "held" : "wanted",
  );
  ring(
    own.filter(({ offered }) => offered),
    "wanted",
  );
  for (const city of ways.flatMap((way) => way.station_cities)) cities.set(city, "chosen");
  if (open?.kind === "city") cities.set(open.id, "chosen");
  cities.set(params.city, "cause").set(hint?.city, "chosen");

  const lined =
    score?.tickets ??
    own.filter(
      ({ id, offered, routes }) => offered || (!routes.length && (!choosing || lit.includes(id))),
    );
  return {
    cities,
    lines: lined.map(({ id }) => ({ id, strong: lit.includes(id) })),
    looks: { spotlight: Boolean(score), "to-act": session.toAct && view.phase === "turn" },
    routes: {
      claimable: new Set(choices.legal("claim_route").map(({ route }) => route)),
      closed: new Set(view.closed_routes),
      needed: new Set(
        choosing || ways.length
          ? []
          : unfinished.flatMap((way) => (way.enough_trains ? way.to_claim : [])),
      ),
      way: new Set(ways.flatMap((way) => way.routes)),
      chosen: new Set([
        open?.kind === "route" ? open.id : undefined,
        view.tunnel?.outcome === "pending" ? view.tunnel.route : undefined,
        choices.pointed.route,
        hint?.route,
        ...(score?.path ?? []),
      ]),
      cause: new Set([params.twin ?? params.route]),
      borrowed: new Set(
        (score ?? session.progress?.score)?.borrowed_routes.map(
          (/** @type {{route: string}} */ { route }) => route,
        ),
      ),
      recent: recentRoutes(session),
    },
  };
}

/**
 * The routes that others have claimed in the last round of turns. Bots move in a blink.
 * @param {Session} session
 */
function recentRoutes({ pastEvents, game, seat }) {
  const routes = new Set();
  let turns = 0;
  for (const event of pastEvents.toReversed()) {
    turns += event.effects.filter(({ type }) => type === "turn_started").length;
    if (turns > game.seats.length || game.result) break;
    const claim = event.effects.find(({ type }) => type === "route_claimed");
    if (claim && event.seat !== seat) routes.add(claim.route);
  }
  return routes;
}
