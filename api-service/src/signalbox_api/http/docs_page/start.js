// The examples name a game that does not exist. Requests go to the one that was created last, with
// its tokens. Where an example needs a game at another stage, the page creates one first.
const EXAMPLE_ID = "0f".repeat(17);
const AS_THE_SEAT = /\/(actions|hint|preview|take_back|ready|resign|leave|events|0f(0f)+)$/;
const AS_THE_KEY = /(timeout|0f0f\/forget)$/;

const ada = { name: "Ada" };
const hasPlayer = ({ seats: [seat] }) => !(seat.open || seat.bot || seat.joined || seat.forgotten);
/** Each stage has the routes that need it, a test, and a game that passes the test. */
const STAGES = [
  {
    routes: /\/(join|bot)$/,
    holds: (game) => game.status === "waiting" && game.seats[0].open,
    body: { seats: [{ open: true }, { ...ada, ready: false }] },
  },
  {
    routes: /\/(rematch|record)$/,
    holds: (game) => game.status === "finished" && game.rematch,
    body: { seats: [ada], rematch: true },
    then: "seats/0/resign",
  },
  {
    routes: /\/(pause|resume|time|timeout)$/,
    holds: (game) => game.turn_seconds && game.to_act.includes(0) && hasPlayer(game),
    body: { seats: [ada], turn_seconds: 86400 },
  },
  {
    routes: /\/(rename|token|resign|leave|abort|forget)$/,
    holds: (game) => game.status === "playing" && hasPlayer(game),
    body: { seats: [ada] },
  },
  { routes: /./, holds: () => true, body: { seats: [ada], hints: true } },
];

/** The id, the tokens and the API key of the game in use. */
let current = null;

const apiKey = () => page.authSelectors.authorized().getIn(["apiKey", "value"]);

function remember(url, { game, tokens, token, invite, seat = 0 }) {
  if (tokens) current = { id: game.id, key: apiKey(), ...tokens };
  if (!current || !(tokens || url.includes(current.id))) return;
  if (invite) current.invite = invite;
  if (token && url.endsWith("/host/token")) current.host = token;
  else if (token) current.seats[url.match(/seats\/(\d+)/)?.[1] ?? seat] = token;
}

async function call(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (apiKey()) headers["X-API-Key"] = apiKey();
  if (path) headers.Authorization = `Bearer ${current.host}`;
  const reply = await fetch(`/v1/games${path}`, { method, headers, body: JSON.stringify(body) });
  return reply.ok ? reply.json() : null;
}

async function reachStage(route) {
  const { holds, body, then } = STAGES.find(({ routes }) => routes.test(route));
  const game = current && (await call("GET", `/${current.id}`));
  if (game && holds(game) && (current.key === apiKey() || !AS_THE_KEY.test(route))) return;
  const created = await call("POST", "", { ruleset: "london", ...body });
  if (!created) return;
  remember("", created);
  if (then) await call("POST", `/${current.id}/${then}`);
}

async function fillIn(request) {
  if (!request.url.includes(EXAMPLE_ID)) return request;
  const route = new URL(request.url, location.href).pathname;
  await reachStage(route);
  if (!current) return request;
  request.url = request.url.replace(EXAMPLE_ID, current.id);
  if (route.endsWith("/join")) {
    request.body = request.body.replace(/"The invite of [^"]*"/, JSON.stringify(current.invite));
  } else if (!page.authSelectors.authorized().has("token")) {
    const seat = AS_THE_SEAT.test(route) && request.method !== "DELETE";
    const token = current.seats[route.match(/seats\/(\d+)/)?.[1]] ?? current.seats.find(Boolean);
    request.headers.Authorization = `Bearer ${(seat && token) || current.host}`;
  }
  return request;
}

const page = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  validatorUrl: null, // Otherwise the page would send its document to another host.
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor: fillIn,
  responseInterceptor(response) {
    if (response.ok && response.url.includes("/v1/games"))
      remember(response.url, response.body ?? {});
    return response;
  },
});
