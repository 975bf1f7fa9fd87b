// The Signalbox SDK (MIT). Built from clients/typescript by `npm run bundle`.

// src/retry.ts
function withDefaults(given = {}) {
  const { attempts = 7, firstDelayMs = 250, maxDelayMs = 8e3, maxRetryAfterMs = 6e4 } = given;
  if (!(attempts >= 1)) throw new RangeError("attempts must be at least 1.");
  if (!(Math.min(firstDelayMs, maxDelayMs, maxRetryAfterMs) >= 0)) {
    throw new RangeError("A delay cannot be negative.");
  }
  return { attempts, firstDelayMs, maxDelayMs, maxRetryAfterMs };
}
function backOffMs(retry, failures) {
  const longest = Math.min(retry.firstDelayMs * 2 ** Math.min(failures - 1, 32), retry.maxDelayMs);
  return longest * (1 - Math.random() / 2);
}
function retryAfterMs(header) {
  if (header === null) return void 0;
  const pause = /^\d+$/.test(header) ? Number(header) * 1e3 : Date.parse(header) - Date.now();
  return Number.isNaN(pause) ? void 0 : Math.max(0, pause);
}

// src/errors.ts
var SignalboxError = class extends Error {
  static defaultCode = "error";
  name = "SignalboxError";
  /** The service's stable code, or one of the client's own for an error with no `problem`. */
  code;
  status;
  problem;
  /** The facts in the message as plain data, to translate it or to show its cause. */
  params;
  errors;
  /** Which of a record's actions was refused. */
  actionIndex;
  retryAfterMs;
  /** The key that the request had. Pass it again to repeat a call whose outcome is unknown. */
  idempotencyKey;
  constructor(message, details = {}) {
    super(message, "cause" in details ? { cause: details.cause } : void 0);
    this.code = details.problem?.code ?? new.target.defaultCode;
    this.status = details.status;
    this.problem = details.problem;
    this.params = details.problem?.params ?? {};
    this.errors = details.problem?.errors ?? [];
    this.actionIndex = details.problem?.action_index;
    this.retryAfterMs = details.retryAfterMs;
  }
};
var InvalidRequest = class extends SignalboxError {
  name = "InvalidRequest";
};
var IllegalAction = class extends SignalboxError {
  name = "IllegalAction";
};
var NotAllowed = class extends SignalboxError {
  static defaultCode = "forbidden";
  name = "NotAllowed";
};
var NotFound = class extends SignalboxError {
  name = "NotFound";
};
var Conflict = class extends SignalboxError {
  name = "Conflict";
};
var StaleDecision = class extends Conflict {
  name = "StaleDecision";
};
var RateLimited = class extends SignalboxError {
  static defaultCode = "rate_limited";
  name = "RateLimited";
};
var Unavailable = class extends SignalboxError {
  static defaultCode = "unavailable";
  name = "Unavailable";
};
var Unreachable = class extends Unavailable {
  static defaultCode = "unreachable";
  name = "Unreachable";
};
var UnexpectedResponse = class extends SignalboxError {
  static defaultCode = "unexpected_response";
  name = "UnexpectedResponse";
};
var WaitTimeout = class extends SignalboxError {
  static defaultCode = "wait_timeout";
  name = "WaitTimeout";
};
var BY_CODE = /* @__PURE__ */ new Map([
  ["stale_decision", StaleDecision],
  ["invalid_request", InvalidRequest],
  ["idempotency_key_reused", InvalidRequest],
  ["unsupported_rules_version", InvalidRequest]
]);
var BY_STATUS = /* @__PURE__ */ new Map([
  [400, InvalidRequest],
  [401, NotAllowed],
  [403, NotAllowed],
  [404, NotFound],
  [409, Conflict],
  [413, InvalidRequest],
  [422, IllegalAction]
]);
function errorFor(response, text) {
  const { status } = response;
  const body = parseObject(text);
  const problem = typeof body?.["code"] === "string" ? body : void 0;
  const kind = kindOf(status, problem);
  if (!kind) return unexpected(response);
  return new kind(problem?.detail ?? `The server answered ${status}.`, {
    status,
    problem,
    retryAfterMs: retryAfterMs(response.headers.get("Retry-After"))
  });
}
function kindOf(status, problem) {
  if (status === 429) return RateLimited;
  if (status === 408 || status >= 500) return Unavailable;
  return problem && (BY_CODE.get(problem.code) ?? BY_STATUS.get(status) ?? SignalboxError);
}
function unexpected({ url, status, type }) {
  const answer = type === "opaqueredirect" ? "a redirect" : `status ${status}`;
  const message = `${url || "The server"} did not answer as Signalbox does: ${answer}.`;
  return new UnexpectedResponse(message, { status });
}
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value && !Array.isArray(value) ? value : void 0;
  } catch {
    return void 0;
  }
}

// src/timers.ts
var LONGEST_TIMER_MS = 2 ** 31 - 1;
function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
var Watchdog = class {
  #controller = new AbortController();
  #outer;
  #abort = () => this.#controller.abort(this.#outer?.reason);
  signal = this.#controller.signal;
  constructor(outer) {
    outer?.throwIfAborted();
    outer?.addEventListener("abort", this.#abort);
    this.#outer = outer;
  }
  /** Awaits a step that obeys `signal`, and aborts it with `reason()` after `ms`. */
  async within(ms, step, reason) {
    const expire = () => this.#controller.abort(reason());
    const timer = ms <= LONGEST_TIMER_MS ? setTimeout(expire, ms) : void 0;
    try {
      return await step;
    } finally {
      clearTimeout(timer);
    }
  }
  close() {
    this.#outer?.removeEventListener("abort", this.#abort);
    this.#controller.abort();
  }
};

// src/transport.ts
var DEFAULT_URL = "http://127.0.0.1:8000";
var LONGEST_WAIT_SECONDS = 60;
var Attempts = class {
  constructor(retry, signal, onRetry) {
    this.retry = retry;
    this.signal = signal;
    this.onRetry = onRetry;
  }
  retry;
  signal;
  onRetry;
  failures = 0;
  /** Resolves when it is time to try again, or throws the error if that has no point. */
  async recover(error) {
    this.failures += 1;
    if (!(error instanceof Unavailable || error instanceof RateLimited)) throw error;
    const asked = error.retryAfterMs ?? 0;
    if (this.failures >= this.retry.attempts || asked > this.retry.maxRetryAfterMs) throw error;
    this.onRetry?.(error);
    await sleep(asked + backOffMs(this.retry, this.failures), this.signal);
  }
};
var Transport = class {
  url;
  retry;
  #apiKey;
  #timeoutMs;
  #fetch;
  #onRetry;
  constructor(options) {
    const apiKey = options.apiKey ?? environment("SIGNALBOX_API_KEY");
    this.url = baseUrl(options.url || environment("SIGNALBOX_URL") || DEFAULT_URL);
    this.retry = withDefaults(options.retry);
    this.#apiKey = apiKey ? headerValue("API key", apiKey) : void 0;
    this.#timeoutMs = options.timeoutMs ?? 3e4;
    this.#fetch = (url, init) => (options.fetch ?? fetch)(url, init);
    this.#onRetry = options.onRetry;
  }
  attempts(signal) {
    return new Attempts(this.retry, signal, this.#onRetry);
  }
  /** The reply's object. One that lacks the key `sign` came from some other service. */
  async json(call, sign, attempts) {
    const { response, text } = await this.send(call, attempts);
    const body = parseObject(text);
    if (!body || sign && !(sign in body)) throw unexpected(response);
    return body;
  }
  jsonOnce(call, sign) {
    return this.json(
      call,
      sign,
      new Attempts({ ...this.retry, attempts: 1 }, void 0, void 0)
    );
  }
  /** The successful reply, read in full. Every attempt sends the same key and body. */
  async send(call, attempts = this.attempts(call.signal)) {
    const request = this.#request(call);
    for (; ; ) {
      let connection;
      try {
        connection = await this.open(call, request);
        const { response } = connection;
        return { response, text: await connection.read(response.text()) };
      } catch (error) {
        if (error instanceof SignalboxError) error.idempotencyKey = call.idempotencyKey;
        await attempts.recover(error);
      } finally {
        connection?.close();
      }
    }
  }
  async open(call, [url, init] = this.#request(call)) {
    const watchdog = new Watchdog(call.signal);
    const limitMs = this.#timeoutMs + (call.waitSeconds ?? 0) * 1e3;
    const read = async (step) => {
      try {
        return await watchdog.within(limitMs, step, () => new Error("timed out"));
      } catch (cause) {
        call.signal?.throwIfAborted();
        throw new Unreachable(`No reply from ${this.url}: ${rootMessage(cause)}.`, { cause });
      }
    };
    try {
      const response = await read(this.#fetch(url, { ...init, signal: watchdog.signal }));
      if (!response.ok) throw errorFor(response, await read(response.text()));
      return { response, read, close: () => watchdog.close() };
    } catch (error) {
      watchdog.close();
      throw error;
    }
  }
  #request(call) {
    const headers = { Accept: call.accept ?? "application/json" };
    for (const [name, value] of Object.entries(call.headers ?? {}))
      if (value) headers[name] = value;
    if (call.token != null) headers["Authorization"] = `Bearer ${headerValue("token", call.token)}`;
    else if (this.#apiKey) headers["X-API-Key"] = this.#apiKey;
    if (call.idempotencyKey) {
      headers["Idempotency-Key"] = headerValue("idempotency key", call.idempotencyKey);
    }
    if (call.body !== void 0) headers["Content-Type"] = "application/json";
    const query = Object.entries(call.query ?? {}).filter(([, value]) => value != null).map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&");
    return [
      this.url + call.path + (query && `?${query}`),
      {
        method: call.method,
        headers,
        body: call.body === void 0 ? void 0 : JSON.stringify(call.body),
        // A redirect would carry the API key to another host.
        redirect: "manual",
        // A browser's cache makes two long polls of one URL wait for each other.
        cache: call.waitSeconds ? "no-store" : "default"
      }
    ];
  }
};
function newIdempotencyKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
function environment(name) {
  return globalThis.process?.env?.[name];
}
function baseUrl(text) {
  try {
    const url = new URL(text, globalThis.location?.href);
    if (/^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
      return url.href.replace(/\/+$/, "");
    }
  } catch {
  }
  const shown = text.replace(/[^/]*@/, "\u2026@");
  throw new TypeError(`The server's URL must look like ${DEFAULT_URL}, not "${shown}".`);
}
function headerValue(name, secret) {
  const value = secret.trim();
  if (/^[ -~]+$/.test(value)) return value;
  throw new TypeError(`The ${name} must be printable ASCII text, and not empty.`);
}
function rootMessage(error) {
  if (!(error instanceof Error)) return String(error);
  return (error.cause ? rootMessage(error.cause) : "") || error.message;
}

// src/stream.ts
var MEDIA_TYPE = "text/event-stream";
function openStream(transport, call) {
  const waitSeconds = LONGEST_WAIT_SECONDS;
  return transport.open({ ...call, method: "GET", accept: MEDIA_TYPE, waitSeconds });
}
function isStream({ response }) {
  return Boolean(response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE));
}
async function* chunks(connection) {
  const { response, read } = connection;
  if (!response.body || !isStream(connection)) throw unexpected(response);
  const reader = response.body.getReader();
  for (; ; ) {
    const { done, value } = await read(reader.read());
    if (done) return;
    yield value;
  }
}
var MessageParser = class {
  /** A message in which `versionOf` finds no version came from some other service. */
  constructor(versionOf) {
    this.versionOf = versionOf;
  }
  versionOf;
  retryMs = 0;
  #decoder = new TextDecoder();
  #rest = "";
  #name = "";
  #data = "";
  get midMessage() {
    return Boolean(this.#rest || this.#data);
  }
  *feed(chunk) {
    const text = this.#rest + this.#decoder.decode(chunk, { stream: true });
    const lines = text.split(/\r\n|\n|\r(?!$)/);
    this.#rest = lines.pop() ?? "";
    for (const line of lines) {
      const [field = ""] = line.split(":", 1);
      const value = line.slice(field.length + 1).trim();
      if (line === "") yield* this.#endMessage();
      else if (field === "data") this.#data += `${value}
`;
      else if (field === "event") this.#name = value;
      else if (field === "retry" && /^\d+$/.test(value)) this.retryMs = Number(value);
    }
  }
  *#endMessage() {
    const [name, data] = [this.#name || "message", this.#data.trim()];
    this.#name = this.#data = "";
    if (!data || name !== "message") return;
    const message = parseObject(data);
    if (!message || !Number.isInteger(this.versionOf(message))) {
      throw new UnexpectedResponse("The stream holds a message that is not Signalbox's.");
    }
    yield message;
  }
};
async function* followEvents(transport, call, after) {
  const { retry } = transport;
  const { signal } = call;
  const attempts = transport.attempts(signal);
  let emptyConnections = 0;
  for (; ; ) {
    const [start, parser] = [after, new MessageParser((event) => event.version)];
    let connection;
    try {
      connection = await openStream(transport, { ...call, query: { after } });
      if (connection.response.status === 204) return;
      for await (const chunk of chunks(connection)) {
        for (const event of parser.feed(chunk)) {
          signal?.throwIfAborted();
          if (event.version <= after) continue;
          if (event.version > after + 1) {
            throw new Unreachable(`The stream left out event ${after + 1}.`);
          }
          after = event.version;
          yield event;
        }
        attempts.failures = 0;
      }
    } catch (error) {
      if (after > start) attempts.failures = 0;
      await attempts.recover(error);
      continue;
    } finally {
      connection?.close();
    }
    emptyConnections = after > start ? 0 : emptyConnections + 1;
    if (emptyConnections) {
      const asked = Math.min(parser.retryMs, retry.maxRetryAfterMs);
      await sleep(asked + backOffMs(retry, emptyConnections), signal);
    }
  }
}

// src/follower.ts
var POLL_SECONDS = 25;
var MOST_BROKEN_STREAMS = 2;
var Follower = class {
  constructor(transport, path, token, options) {
    this.transport = transport;
    this.path = path;
    this.token = token;
    this.options = options;
    this.after = options.after;
  }
  transport;
  path;
  token;
  options;
  /** The version from which the next request goes on. */
  after;
  /** Updates with every event once and in order. An `outdated` one is merged into the next. */
  async *updates(outdated) {
    let told = this.after;
    let events = [];
    for await (const message of this.messages()) {
      const { game, fresh } = message;
      events.push(...await this.#eventsBetween(told ?? game.version, message));
      told = game.version;
      if (!fresh && outdated?.(game)) continue;
      yield { game, events };
      if (game.status === "finished" && !this.options.pastEnd) return;
      events = [];
    }
  }
  /** The game at once, after each change and after each reconnection, without end. */
  async *messages() {
    const current = yield* this.#stream();
    yield* this.#poll(current);
  }
  /** Ends where the service has no stream to give, and says whether it has shown the game. */
  async *#stream() {
    const { signal } = this.options;
    const attempts = this.transport.attempts(signal);
    let [idle, broken] = [0, 0];
    for (; ; ) {
      const parser = new MessageParser((update) => update.game?.version);
      const start = this.after;
      let count = 0;
      let connection;
      try {
        const headers = { "Last-Event-ID": this.after?.toString() };
        connection = await openStream(this.transport, { ...this.#call(), headers });
        if (connection.response.status === 204) return false;
        if (!isStream(connection)) {
          const game = parseObject(await connection.read(connection.response.text()));
          if (!Number.isInteger(game?.["version"])) throw unexpected(connection.response);
          yield this.#received({ game, events: [] }, true);
          return true;
        }
        for await (const chunk of chunks(connection)) {
          for (const update of parser.feed(chunk)) {
            attempts.failures = broken = 0;
            yield this.#received(update, count++ === 0);
            if (update.game.status === "finished") return true;
          }
        }
        if (parser.midMessage) throw new Unreachable("The stream was cut.");
        const { retryMs: retryAfterMs2 } = parser;
        if (!count) throw new Unavailable("The service cannot show the game.", { retryAfterMs: retryAfterMs2 });
      } catch (error) {
        const broke = connection && !count && error instanceof Unreachable;
        if (broke && ++broken === MOST_BROKEN_STREAMS) return false;
        await attempts.recover(error);
        continue;
      } finally {
        connection?.close();
      }
      idle = this.after === start ? idle + 1 : 0;
      if (idle) await sleep(backOffMs(this.transport.retry, idle), signal);
    }
  }
  async *#poll(current) {
    const { signal } = this.options;
    const attempts = this.transport.attempts(signal);
    for (; ; ) {
      const { after } = this;
      const call = current ? this.#call({ after, wait: POLL_SECONDS }) : this.#call();
      let game;
      try {
        game = await this.transport.jsonOnce(call, "version");
      } catch (error) {
        current = false;
        await attempts.recover(error);
        continue;
      }
      attempts.failures = 0;
      if (!current || game.version !== after) yield this.#received({ game, events: [] }, true);
      else await sleep(this.transport.retry.firstDelayMs, signal);
      current = true;
    }
  }
  #received({ game, events }, fresh) {
    this.options.signal?.throwIfAborted();
    this.after = game.version;
    return { game, events, fresh };
  }
  /** The message's own events if they are all there, and otherwise the log's. */
  async #eventsBetween(after, message) {
    const { version } = message.game;
    const wanted = (event) => after < event.version && event.version <= version;
    const sent = message.events.filter(wanted);
    if (sent.length >= version - after) return sent;
    const events = [];
    for (let next = after; next !== null && next < version; ) {
      const call = { ...this.#call(), path: `${this.path}/events`, query: { after: next } };
      const page = await this.transport.json(call, "events");
      events.push(...page.events.filter(wanted));
      next = page.next;
    }
    return events;
  }
  #call(poll = {}) {
    const { signal, legal_actions } = this.options;
    const query = { ...poll, legal_actions };
    const token = this.token();
    return { method: "GET", path: this.path, token, query, waitSeconds: poll.wait, signal };
  }
};

// src/seat.ts
var FRESH_MS = 1e3;
var Seat = class {
  gameId;
  #client;
  #follow;
  #token;
  #seen;
  /** The decision that `submit` has answered, until the next view. */
  #submitted;
  #movedAt = -Infinity;
  /** @internal */
  constructor(client, gameId, token, follow) {
    this.gameId = gameId;
    this.#client = client;
    this.#token = token;
    this.#follow = (options) => follow(() => this.#token, options);
  }
  /** The seat's current token, which `replaceToken` changes. */
  get token() {
    return this.#token;
  }
  /** The game as this seat sees it now. */
  async view(options = {}) {
    return this.#remember(await this.#read(options));
  }
  /** As `client.follow`, but no update is older than this seat's own last move. */
  async *follow(options = {}) {
    const updates = this.#follow(options).updates((game) => this.#outdated(seated(game)));
    for await (const { game, events } of updates) {
      yield { game: this.#remember(seated(game)), events };
    }
  }
  /** The game once this seat is to act or the game has finished, or WaitTimeout. */
  async waitForTurn(options = {}) {
    const { timeoutMs = Infinity } = options;
    const late = () => new WaitTimeout(`The turn did not come within ${timeoutMs} ms.`);
    const watchdog = new Watchdog(options.signal);
    const turns = this.#turnsAndEnd(watchdog.signal);
    try {
      return (await watchdog.within(timeoutMs, turns.next(), late)).value;
    } finally {
      watchdog.close();
      await turns.return();
    }
  }
  /** The game each time this seat is to act, until it has finished. Answer each with `act`. */
  async *turns({ signal } = {}) {
    for await (const game of this.#turnsAndEnd(signal)) {
      if (game.status === "finished") return;
      yield game;
      signal?.throwIfAborted();
    }
  }
  /** Makes a move, exactly once. Throws StaleDecision if the seat has acted since its view. */
  async act(action, options = {}) {
    const game = await this.#client.act(this.gameId, action, await this.#answering(options));
    this.#movedAt = performance.now();
    return this.#remember(game);
  }
  /** As `act`, with no game in the reply. For use inside `turns` or `follow`, which bring it. */
  async submit(action, options = {}) {
    const answering = await this.#answering(options);
    await this.#client.submit(this.gameId, action, answering);
    this.#movedAt = performance.now();
    if ((this.#seen?.you.decision ?? 0) <= answering.decision) this.#submitted = answering.decision;
  }
  /** This seat's actions as a bot ranks them, best first. After the game, at any `version`. */
  hint(options = {}) {
    return this.#client.hint(this.gameId, this.#signed(options));
  }
  /** Accepts an invitation. */
  async ready(options = {}) {
    return this.#client.readySeat(this.gameId, await this.#number(options), this.#signed(options));
  }
  /** Changes the name that this seat is shown by. */
  async rename(name, options = {}) {
    const number = await this.#number(options);
    return this.#client.rename(this.gameId, number, name, this.#signed(options));
  }
  /** Loses the game. The token still reads it. */
  async resign(options = {}) {
    return this.#client.resign(this.gameId, await this.#number(options), this.#signed(options));
  }
  /** Gives up the seat for good, or declines an invitation. Its token stops working. */
  async leave(options = {}) {
    return this.#client.leave(this.gameId, await this.#number(options), this.#signed(options));
  }
  /** Erases this seat's name and `external_id` from the game. In play it also resigns. */
  async forget(options = {}) {
    return this.#client.forget(this.gameId, await this.#number(options), this.#signed(options));
  }
  /** Gets a new token, which this seat uses from now on. The old one stops working. */
  async replaceToken(options = {}) {
    const number = await this.#number(options);
    this.#token = await this.#client.replaceToken(this.gameId, number, this.#signed(options));
    return this.#token;
  }
  /** A further token for this seat, for another device. */
  async addDevice(options = {}) {
    return this.#client.addDevice(this.gameId, await this.#number(options), this.#signed(options));
  }
  /** Asks to play again. Sit down with `client.seat(rematch.id, seat.token)`. */
  rematch(options = {}) {
    return this.#client.rematch(this.gameId, this.#signed(options));
  }
  /** Each view that needs no wait, over one stream. */
  async *#turnsAndEnd(signal) {
    const follower = this.#follow({ signal });
    for await (const message of follower.messages()) {
      let game = seated(message.game);
      if (!message.fresh && this.#outdated(game)) continue;
      while (needsNoWait(game)) {
        const offeredAt = performance.now();
        yield this.#remember(game);
        const justMoved = this.#movedAt >= Math.max(offeredAt, performance.now() - FRESH_MS);
        if (justMoved && this.#submitted !== void 0) break;
        game = justMoved && this.#seen !== game ? this.#seen : await this.view({ signal });
        follower.after = game.version;
      }
    }
  }
  #outdated(game) {
    if (game.version < (this.#seen?.version ?? 0)) return true;
    return game.status !== "finished" && game.you.decision <= (this.#submitted ?? -1);
  }
  async #answering(options) {
    const { signal } = options;
    const decision = options.decision ?? (this.#seen ?? await this.view({ signal })).you.decision;
    return { ...this.#signed(options), decision };
  }
  async #number({ signal }) {
    return (this.#seen ?? await this.#read({ signal })).you.seat;
  }
  async #read(options) {
    return seated(await this.#client.getGame(this.gameId, this.#signed(options)));
  }
  #signed(options) {
    return { ...options, token: this.#token };
  }
  #remember(game) {
    if (game.you) [this.#seen, this.#submitted] = [game, void 0];
    return game;
  }
};
function seated(game) {
  if (!game.you) throw new NotAllowed("This token holds no seat in the game. Is it the host's?");
  return game;
}
function needsNoWait(game) {
  return game.status === "finished" || game.to_act.includes(game.you.seat);
}

// src/client.ts
var Client = class {
  #transport;
  constructor(options = {}) {
    if (typeof options !== "object") throw new TypeError("Give the URL as new Client({ url }).");
    this.#transport = new Transport(options);
  }
  get url() {
    return this.#transport.url;
  }
  /** The seat that a token holds. Makes no request. */
  seat(gameId, token) {
    if (!token) throw new TypeError("A seat needs a token. Bots and open seats have none.");
    const follow = (current, options) => new Follower(this.#transport, gamePath(gameId), current, options);
    return new Seat(this, gameId, token, follow);
  }
  /** The games that this service referees. */
  async listRulesets(options = {}) {
    return (await this.#get("/v1/rulesets", options, "rulesets")).rulesets;
  }
  /** One ruleset with its board and its refusal codes, by default in its newest version. */
  async getRuleset(ruleset, options = {}) {
    return this.#get(`/v1/rulesets/${segment(ruleset)}`, options, "board");
  }
  /** A new game and its tokens. A record starts the game from its position. */
  async createGame(game, options = {}) {
    return this.#change("/v1/games", options, game);
  }
  /** One page of the API key's games. */
  async listGames(options = {}) {
    return this.#get("/v1/games", options, "games");
  }
  /** All of the API key's games, fetched `limit` at a time. */
  async *games(options = {}) {
    let cursor = options.cursor;
    do {
      const page = await this.listGames({ ...options, cursor });
      yield* page.games;
      cursor = page.next ?? void 0;
    } while (cursor !== void 0);
  }
  /**
   * The game now, or at a past `version`, as the token's seat or the public sees it.
   *
   * With `after` and `wait`, answers once the version is above `after`, or in `wait` seconds.
   */
  async getGame(gameId, options = {}) {
    const waitSeconds = Math.min(options.wait ?? 0, LONGEST_WAIT_SECONDS);
    return this.#transport.json({ ...get(gamePath(gameId), options), waitSeconds }, "version");
  }
  /** The game at once, after each change and after each reconnection, until it has finished. */
  follow(gameId, options = {}) {
    return new Follower(this.#transport, gamePath(gameId), () => options.token, options).updates();
  }
  /** Makes a move. `decision` comes from the view that it answers; a seat keeps it for you. */
  async act(gameId, action, options) {
    const body = { action, decision: options.decision };
    return this.#change(gamePath(gameId, "actions"), options, body);
  }
  /** As `act`, with no game in the reply, for a caller that follows the game. */
  async submit(gameId, action, options) {
    const call = post(gamePath(gameId, "actions"), options, { action, decision: options.decision });
    const { response, text } = await this.#transport.send({
      ...call,
      headers: { Prefer: "return=minimal" }
    });
    if (response.status !== 204 && !parseObject(text)) throw unexpected(response);
  }
  /** One page of the events so far. */
  async listEvents(gameId, options = {}) {
    return this.#get(gamePath(gameId, "events"), options, "events");
  }
  /** Every event after a version, live, until the game ends. Reconnects by itself. */
  events(gameId, options = {}) {
    const { after, token, signal } = options;
    return followEvents(
      this.#transport,
      { path: gamePath(gameId, "events"), token, signal },
      after ?? 0
    );
  }
  /** Takes an open seat. `external_id` needs the game's API key. */
  async join(gameId, player, options = {}) {
    return this.#change(gamePath(gameId, "join"), options, player);
  }
  /** A new invite, for the host. The old one stops working. */
  async replaceInvite(gameId, options = {}) {
    return (await this.#change(gamePath(gameId, "invite"), options)).invite;
  }
  /** Gives up a seat. Before the start it opens again; after it a bot takes over. */
  async leave(gameId, seat, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "leave"), options);
  }
  /** Accepts an invitation. `leave` declines it. */
  async readySeat(gameId, seat, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "ready"), options);
  }
  /** Gives a bot a seat that is open or not ready, before the start. */
  async seatBot(gameId, seat, bot, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "bot"), options, { bot });
  }
  /** Changes the name that a seat is shown by. */
  async rename(gameId, seat, name, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "rename"), options, { name });
  }
  /** Forfeits a seat. Its token still reads the game. */
  async resign(gameId, seat, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "resign"), options);
  }
  /** Erases a seat's name and `external_id` from the game. In play it also resigns. */
  async forget(gameId, seat, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "forget"), options);
  }
  /**
   * Erases a user from all of the API key's games, and gives those games' ids.
   *
   * It reaches games that the user left or declined, spares whoever sits there now, and resigns
   * where the user is still playing. It is safe to call again after a failure.
   */
  async forgetUser(externalId, { signal } = {}) {
    if (!externalId) throw new TypeError("forgetUser needs an external_id.");
    const user = { external_id: externalId };
    const filter = { ...user, include_left: true, signal };
    const done = /* @__PURE__ */ new Set();
    for (; ; ) {
      const found = [];
      for await (const { id } of this.games(filter)) if (!done.has(id)) found.push(id);
      if (!found.length) return [...done];
      for (const id of found) {
        try {
          await this.#change(gamePath(id, "forget"), { signal }, user);
        } catch (error) {
          if (!(error instanceof NotFound && error.code === "game_not_found")) throw error;
        }
        done.add(id);
      }
    }
  }
  /** Ends a game without ranks, as its host. */
  async abort(gameId, options = {}) {
    return this.#change(gamePath(gameId, "abort"), options);
  }
  /** Stops the clocks, as the host. Moves are still taken. */
  async pause(gameId, options = {}) {
    return this.#change(gamePath(gameId, "pause"), options);
  }
  /** Starts the clocks again, as the host. */
  async resume(gameId, options = {}) {
    return this.#change(gamePath(gameId, "resume"), options);
  }
  /** Gives a seat more time, as the host. */
  async addTime(gameId, seat, seconds, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "time"), options, { add_seconds: seconds });
  }
  /** Makes a seat's time run out now. Needs the game's API key. */
  async timeOut(gameId, seat, options = {}) {
    return this.#change(gamePath(gameId, "seats", seat, "timeout"), options);
  }
  /** A new token for a seat. The old one stops working. */
  async replaceToken(gameId, seat, options = {}) {
    const path = gamePath(gameId, "seats", seat, "token");
    return (await this.#change(path, options)).token;
  }
  /** A further token for a seat, for another device. A seat can have five. */
  async addDevice(gameId, seat, options = {}) {
    const path = gamePath(gameId, "seats", seat, "token");
    return (await this.#change(path, options, { keep_others: true })).token;
  }
  /** Asks to play a finished game again. The same tokens work in the new game. */
  async rematch(gameId, options = {}) {
    return (await this.#change(gamePath(gameId, "rematch"), options)).game;
  }
  /** The seat's actions as a bot ranks them, best first. */
  async hint(gameId, options) {
    return (await this.#get(gamePath(gameId, "hint"), options)).actions;
  }
  /** A picture of the game. `seat` picks a London sheet. */
  async boardSvg(gameId, options = {}) {
    const call = get(gamePath(gameId, "board.svg"), options);
    return (await this.#transport.send({ ...call, accept: "image/svg+xml" })).text;
  }
  /** The record of a finished game. If its seed was given, only the host may have it. */
  async getRecord(gameId, options = {}) {
    return this.#get(gamePath(gameId, "record"), options, "ruleset");
  }
  /** Judges a record and stores nothing. A refusal has `actionIndex`. */
  async replay(record, { signal } = {}) {
    return this.#transport.json({ method: "POST", path: "/v1/replays", body: record, signal });
  }
  /** Deletes a game for good, as its host. */
  async deleteGame(gameId, { token, signal } = {}) {
    const attempts = this.#transport.attempts(signal);
    const call = { method: "DELETE", path: gamePath(gameId), token, signal };
    try {
      const { response } = await this.#transport.send(call, attempts);
      if (response.status !== 204) throw unexpected(response);
    } catch (error) {
      if (!(error instanceof NotFound && attempts.failures > 1)) throw error;
    }
  }
  /** What an error's code means. */
  async getProblemType(code, options = {}) {
    return this.#get(`/problems/${segment(code)}`, options, "title");
  }
  /** Resolves if the service is alive, and throws if not. */
  async health(options = {}) {
    return this.#get("/healthz", options, "status");
  }
  /** Resolves if the service and its store answer, and throws if not. */
  async ready(options = {}) {
    return this.#get("/readyz", options, "status");
  }
  /** The service's metrics, in Prometheus's text format. */
  async metrics(options = {}) {
    return (await this.#transport.send({ ...get("/metrics", options), accept: "text/plain" })).text;
  }
  /** The service's OpenAPI document or, with a `ruleset`, the one for client generators. */
  async openapi({ ruleset, signal } = {}) {
    const root = ruleset === void 0 ? "" : `/v1/rulesets/${segment(ruleset)}`;
    return this.#get(`${root}/openapi.json`, { signal });
  }
  #get(path, options, sign) {
    return this.#transport.json(get(path, options), sign);
  }
  #change(path, options, body) {
    return this.#transport.json(post(path, options, body));
  }
};
function post(path, options, body) {
  const { token, signal } = options;
  const idempotencyKey = options.idempotencyKey || newIdempotencyKey();
  return { method: "POST", path, token, body, idempotencyKey, signal };
}
function get(path, options) {
  const { token, signal, idempotencyKey: _, ...query } = options;
  return { method: "GET", path, token, signal, query };
}
function gamePath(gameId, ...rest) {
  return `/v1/games/${[gameId, ...rest].map(segment).join("/")}`;
}
function segment(value) {
  if (/^\.{0,2}$/.test(String(value ?? ""))) throw new TypeError(`"${value}" is not an id.`);
  return encodeURIComponent(value);
}
export {
  Client,
  Conflict,
  IllegalAction,
  InvalidRequest,
  NotAllowed,
  NotFound,
  RateLimited,
  SignalboxError,
  StaleDecision,
  Unavailable,
  UnexpectedResponse,
  Unreachable,
  WaitTimeout,
  newIdempotencyKey
};
