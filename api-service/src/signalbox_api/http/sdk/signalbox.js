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
var Silent = class extends Unreachable {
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
  if (!kind) return unreadable(response, text);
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
function unreadable(response, text) {
  const cut = response.headers.get("Content-Type")?.includes("json") && parse(text) === void 0;
  if (!cut) return unexpected(response);
  return new Unreachable(`The reply from ${response.url || "the server"} was cut short.`);
}
function unexpected({ url, status, type }) {
  const answer = type === "opaqueredirect" ? "a redirect" : `status ${status}`;
  const message = `${url || "The server"} did not answer as Signalbox does: ${answer}.`;
  return new UnexpectedResponse(message, { status });
}
function parseObject(text) {
  const value = parse(text);
  return typeof value === "object" && value && !Array.isArray(value) ? { ...value } : void 0;
}
function parse(text) {
  try {
    return JSON.parse(text);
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
  json(call, sign, attempts) {
    const read2 = (response, text) => {
      const body = parseObject(text);
      if (!body || sign && !(sign in body)) throw unreadable(response, text);
      return body;
    };
    return this.#repeat(call, read2, attempts);
  }
  jsonOnce(call, sign) {
    return this.json(
      call,
      sign,
      new Attempts({ ...this.retry, attempts: 1 }, void 0, void 0)
    );
  }
  /** The successful reply, read in full. */
  send(call, attempts) {
    return this.#repeat(call, (response, text) => ({ response, text }), attempts);
  }
  /** Every attempt sends the same key and body. */
  async #repeat(call, read2, attempts = this.attempts(call.signal)) {
    const request = this.#request(call);
    for (; ; ) {
      let connection;
      try {
        connection = await this.open(call, request);
        const { response } = connection;
        return read2(response, await connection.read(response.text()));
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
    const waitSeconds = Math.min(Number(call.query?.["wait"] ?? 0), LONGEST_WAIT_SECONDS);
    const limitMs = call.silenceMs ?? this.#timeoutMs + waitSeconds * 1e3;
    const read2 = async (step) => {
      try {
        return await watchdog.within(limitMs, step, () => new Error("timed out"));
      } catch (cause) {
        call.signal?.throwIfAborted();
        const kind = call.silenceMs && watchdog.signal.aborted ? Silent : Unreachable;
        throw new kind(`No reply from ${this.url}: ${rootMessage(cause)}.`, { cause });
      }
    };
    try {
      const response = await read2(this.#fetch(url, { ...init, signal: watchdog.signal }));
      if (!response.ok) throw errorFor(response, await read2(response.text()));
      return { response, read: read2, close: () => watchdog.close() };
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
        cache: call.silenceMs || call.query?.["wait"] ? "no-store" : "default"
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

// src/calls.ts
function read(path, options) {
  const { token, signal, idempotencyKey: _, ...query } = options;
  return { method: "GET", path, token, signal, query };
}
function change(call, options) {
  return { ...call, idempotencyKey: options.idempotencyKey || newIdempotencyKey() };
}
function gamePath(gameId, ...rest) {
  return `/v1/games/${[gameId, ...rest].map(segment).join("/")}`;
}
function segment(value) {
  if (/^\.{0,2}$/.test(String(value ?? ""))) throw new TypeError(`"${value}" is not an id.`);
  return encodeURIComponent(value);
}

// src/commands.ts
var Commands = class {
  /**
   * List the rulesets.
   */
  async listRulesets(options = {}) {
    const path = `/v1/rulesets`;
    const call = read(path, options);
    return (await this.transport.json(call, "rulesets")).rulesets;
  }
  /**
   * Get a ruleset.
   *
   * With its `board`: all that is needed to draw it.
   */
  async getRuleset(ruleset, options = {}) {
    const path = `/v1/rulesets/${segment(ruleset)}`;
    const call = read(path, options);
    return this.transport.json(call, "id");
  }
  /**
   * List an API key's games.
   *
   * Newest first or, with `updated_after`, in the order of their last changes. With `external_id`
   * and `to_act=true`: where it is that user's turn.
   */
  async listGames(options = {}) {
    const path = `/v1/games`;
    const call = read(path, options);
    return this.transport.json(call, "games");
  }
  /**
   * Take back a move.
   *
   * In a game with `takebacks`, it undoes the seat's last action and what bots did after it. With
   * other people at the table, only until something hidden is shown or one of them acts on it. It
   * gives no time back. It needs the rights of `leave`.
   */
  async takeBack(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/take_back`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Preview moves.
   *
   * What each action would be worth or, under `refused`, why it is illegal. A seat that is not to
   * act is judged as if its turn had come. It stores nothing, and tells no secret.
   */
  async preview(gameId, actions, options) {
    const path = `/v1/games/${segment(gameId)}/preview`;
    const call = { method: "POST", path, signal: options.signal, token: options.token, body: { actions } };
    return (await this.transport.json(call, "previews")).previews;
  }
  /**
   * Ask a bot for a hint.
   *
   * Every legal action, best first, judged from the seat's view alone. With `version`, once the
   * game is over: the seat's choices at that moment, even if hints are off.
   */
  async hint(gameId, options) {
    const path = `/v1/games/${segment(gameId)}/hint`;
    const call = read(path, options);
    return (await this.transport.json(call, "actions")).actions;
  }
  /**
   * Get or follow a game.
   *
   * As the token's seat sees it or, without one, as everyone does. With `after` and `wait` it
   * answers at the next change, or unchanged when the time is up. With `Accept: text/event-stream`
   * it sends one GameMessage at once and one after each change, with the version as its `id`. That
   * stream ends if its token is revoked, and otherwise behaves as the stream of events does.
   */
  async getGame(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}`;
    const call = read(path, options);
    return this.transport.json(call, "version");
  }
  /**
   * Get or follow a game's events.
   *
   * With `Accept: text/event-stream` it is a live stream of unnamed messages, each one Event with
   * its version as `id`. `Last-Event-ID` overrides `after`. A finished game with nothing newer
   * gets 204. In an outage the stream answers 200 with `retry:` and closes.
   */
  async listEvents(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/events`;
    const call = read(path, options);
    return this.transport.json(call, "events");
  }
  /**
   * Get a picture of a game.
   *
   * It shows the public view. Where each seat has a sheet, the default is your own, or seat 0's.
   */
  async boardSvg(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/board.svg`;
    const call = read(path, options);
    return (await this.transport.send({ ...call, accept: "image/svg+xml" })).text;
  }
  /**
   * Take the first open seat.
   *
   * The game starts when its last seat is taken and ready. A managed game needs its API key too.
   */
  async join(gameId, body, options = {}) {
    const path = `/v1/games/${segment(gameId)}/join`;
    const call = change({ method: "POST", path, signal: options.signal, body }, options);
    return this.transport.json(call, "game");
  }
  /**
   * Replace the invite.
   *
   * For the host. The old one stops working, in the game's rematches too.
   */
  async replaceInvite(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/invite`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json(call, "invite")).invite;
  }
  /**
   * Replace the host's token.
   *
   * For the host. The old one stops working, in every game that rematches link to this one.
   */
  async replaceHostToken(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/host/token`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json(call, "token")).token;
  }
  /**
   * Accept an invitation.
   *
   * For a seat that is not ready; `leave` declines. A seat that joined needs its own token or the
   * API key.
   */
  async readySeat(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/ready`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Fill a seat with a bot.
   *
   * Before the start, for a seat that is open or not ready. For the host and, in a rematch that is
   * not managed, for any seat that is ready.
   */
  async seatBot(gameId, seat, bot, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/bot`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { bot } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Rename a seat.
   *
   * With the rights of `leave`. Earlier versions and events keep the old name.
   */
  async rename(gameId, seat, name, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/rename`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { name } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Replace a seat's token, or add one.
   *
   * Unless `keep_others` is true the old ones stop working. It holds in every game that rematches
   * link to this one, and everyone sees the event. For a seat that joined, the host may only
   * replace the token, and only before the start.
   */
  async replaceToken(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/token`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, body: { keep_others: options.keep_others } }, options);
    return (await this.transport.json(call, "token")).token;
  }
  /**
   * Ask for a rematch.
   *
   * Every caller gets the same new game, with the same settings, seats and tokens. It starts when
   * every human seat has asked. The host asks for the seats whose tokens it was given. In a timed
   * game, an offer that is not answered is called off.
   */
  async rematch(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/rematch`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token }, options);
    return (await this.transport.json(call, "game")).game;
  }
  /**
   * Give up a seat.
   *
   * Its tokens stop working. Before the start the seat opens again, and after it the stand-in bot
   * takes over, and the seat ranks below all that stayed. In a managed game, under `clock` or
   * `forfeit_after_timeouts`, or if no person is left, it also resigns. In play, the host has no
   * say over a seat that joined; the game's API key has.
   */
  async leave(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/leave`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Resign.
   *
   * With the rights of `leave`. The seat ranks last, and its token still reads the game. The game
   * ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot plays the
   * seat.
   */
  async resign(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/resign`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Call a game off.
   *
   * For the host. It ends without ranks, and keeps its history.
   */
  async abort(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/abort`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Erase everyone who has had a seat.
   *
   * With the rights of `leave`, at any time; the host may also erase a guest who has left. Their
   * names and external ids leave this game, its past, its queued webhooks and every rematch that
   * has copied them. The seat's tokens stop working, and in play it resigns.
   */
  async forget(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/forget`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Erase one user from a game.
   *
   * As erasing a seat, wherever the user sits or sat, but others who have had that seat are
   * spared. The list with `include_left=true` has all of a user's games.
   */
  async forgetUserIn(gameId, externalId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/forget`;
    const call = change({ method: "POST", path, signal: options.signal, query: { progress: options.progress }, body: { external_id: externalId } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Stop the clocks.
   *
   * For the host. Moves are still taken.
   */
  async pause(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/pause`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Start the clocks again.
   *
   * For the host.
   */
  async resume(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/resume`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Give a seat more time.
   *
   * For the host. It goes to the seat's bank or, under `turn_seconds`, to its present or next
   * turn.
   */
  async addTime(gameId, seat, seconds, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/time`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress }, body: { add_seconds: seconds } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Make a seat's time run out now.
   *
   * For the game's API key, in an untimed game too. The seat must be to act. The reply already
   * shows the stand-in's moves, or the forfeit.
   */
  async timeOut(gameId, seat, options = {}) {
    const path = `/v1/games/${segment(gameId)}/seats/${segment(seat)}/timeout`;
    const call = change({ method: "POST", path, signal: options.signal, token: options.token, query: { progress: options.progress } }, options);
    return this.transport.json(call, "version");
  }
  /**
   * Export a finished game.
   *
   * A body for creating a game or judging a record. If the host chose the seed, only the host gets
   * it.
   */
  async getRecord(gameId, options = {}) {
    const path = `/v1/games/${segment(gameId)}/record`;
    const call = read(path, options);
    return this.transport.json(call, "format");
  }
  /**
   * Check that the service is alive.
   */
  async health(options = {}) {
    const path = `/healthz`;
    const call = read(path, options);
    return this.transport.json(call, "version");
  }
  /**
   * Check that Redis can take a move.
   *
   * A 503 names the cause, such as a full disk or a missing right. `warnings` names anything that
   * could lose games.
   */
  async ready(options = {}) {
    const path = `/readyz`;
    const call = read(path, options);
    return this.transport.json(call, "status");
  }
  /**
   * Get Prometheus metrics, over all workers of this instance.
   */
  async metrics(options = {}) {
    const path = `/metrics`;
    const call = read(path, options);
    return (await this.transport.send({ ...call, accept: "text/plain" })).text;
  }
  /**
   * Explain an error code.
   *
   * A problem's `type` points here.
   */
  async getProblemType(code, options = {}) {
    const path = `/problems/${segment(code)}`;
    const call = read(path, options);
    return this.transport.json(call, "code");
  }
};
var SeatCommands = class {
  /**
   * Preview moves.
   *
   * What each action would be worth or, under `refused`, why it is illegal. A seat that is not to
   * act is judged as if its turn had come. It stores nothing, and tells no secret.
   */
  async preview(actions, options = {}) {
    return this.api.preview(this.gameId, actions, { ...options, token: this.token });
  }
  /**
   * Accept an invitation.
   *
   * For a seat that is not ready; `leave` declines. A seat that joined needs its own token or the
   * API key.
   */
  async ready(options = {}) {
    return this.api.readySeat(this.gameId, await this.number(options), { ...options, token: this.token });
  }
  /**
   * Rename a seat.
   *
   * With the rights of `leave`. Earlier versions and events keep the old name.
   */
  async rename(name, options = {}) {
    return this.api.rename(this.gameId, await this.number(options), name, { ...options, token: this.token });
  }
  /**
   * Ask for a rematch.
   *
   * Every caller gets the same new game, with the same settings, seats and tokens. It starts when
   * every human seat has asked. The host asks for the seats whose tokens it was given. In a timed
   * game, an offer that is not answered is called off.
   */
  async rematch(options = {}) {
    return this.api.rematch(this.gameId, { ...options, token: this.token });
  }
  /**
   * Give up a seat.
   *
   * Its tokens stop working. Before the start the seat opens again, and after it the stand-in bot
   * takes over, and the seat ranks below all that stayed. In a managed game, under `clock` or
   * `forfeit_after_timeouts`, or if no person is left, it also resigns. In play, the host has no
   * say over a seat that joined; the game's API key has.
   */
  async leave(options = {}) {
    return this.api.leave(this.gameId, await this.number(options), { ...options, token: this.token });
  }
  /**
   * Resign.
   *
   * With the rights of `leave`. The seat ranks last, and its token still reads the game. The game
   * ends if at most one seat is left in it, or only bots. Otherwise the stand-in bot plays the
   * seat.
   */
  async resign(options = {}) {
    return this.api.resign(this.gameId, await this.number(options), { ...options, token: this.token });
  }
  /**
   * Erase everyone who has had a seat.
   *
   * With the rights of `leave`, at any time; the host may also erase a guest who has left. Their
   * names and external ids leave this game, its past, its queued webhooks and every rematch that
   * has copied them. The seat's tokens stop working, and in play it resigns.
   */
  async forget(options = {}) {
    return this.api.forget(this.gameId, await this.number(options), { ...options, token: this.token });
  }
};

// src/stream.ts
var MEDIA_TYPE = "text/event-stream";
var SILENCE_MS = 9e3;
function openStream(transport, call) {
  return transport.open({ ...call, method: "GET", accept: MEDIA_TYPE, silenceMs: SILENCE_MS });
}
var Setbacks = class {
  #silences = 0;
  #cuts = 0;
  /** Counts the error that ended a stream: one that had `opened`, and perhaps been `heard` from. */
  ruleOutStreams(error, opened, heard) {
    if (heard) this.#cuts = 0;
    if (error instanceof Silent) this.#silences += heard ? 1 : 2;
    else if (error instanceof Unreachable && opened && !heard) this.#cuts += 1;
    return Math.max(this.#silences, this.#cuts) >= 2;
  }
};
async function* chunks(connection) {
  const { response, read: read2 } = connection;
  const isStream = response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE);
  if (!response.body || !isStream) throw unexpected(response);
  const reader = response.body.getReader();
  for (; ; ) {
    const { done, value } = await read2(reader.read());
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

// src/follower.ts
var POLL_SECONDS = 25;
var Follower = class {
  constructor(transport, path, token, options, streams = true) {
    this.transport = transport;
    this.path = path;
    this.token = token;
    this.options = options;
    this.streams = streams;
    this.after = options.after;
  }
  transport;
  path;
  token;
  options;
  streams;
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
      if (message.behind || !fresh && outdated?.(game)) continue;
      yield { game, events };
      if (game.status === "finished" && !this.options.pastEnd) return;
      events = [];
    }
  }
  /** The game at once, after each change and after each reconnection, without end. */
  async *messages() {
    const current = this.streams && (yield* this.#stream());
    yield* this.#poll(current);
  }
  /** Ends with the game, and then gives true, or where streams do not get through. */
  async *#stream() {
    const { signal } = this.options;
    const attempts = this.transport.attempts(signal);
    const setbacks = new Setbacks();
    let idle = 0;
    for (; ; ) {
      const parser = new MessageParser((update) => update.game?.version);
      const start = this.after;
      let [heard, current] = [false, false];
      let connection;
      try {
        const headers = { "Last-Event-ID": this.after?.toString() };
        connection = await openStream(this.transport, { ...this.#call(), headers });
        if (connection.response.status === 204) return false;
        for await (const chunk of chunks(connection)) {
          for (const update of parser.feed(chunk)) {
            attempts.failures = 0;
            heard = true;
            await this.#complete(update.game);
            yield this.#received(update, !current);
            current = !update.behind;
            if (current && update.game.status === "finished") return true;
          }
        }
        if (parser.midMessage) throw new Unreachable("The stream was cut.");
        const { retryMs: retryAfterMs2 } = parser;
        if (!heard) throw new Unavailable("The service cannot show the game.", { retryAfterMs: retryAfterMs2 });
      } catch (error) {
        if (setbacks.ruleOutStreams(error, Boolean(connection), heard)) return false;
        await attempts.recover(error);
        continue;
      } finally {
        connection?.close();
      }
      idle = this.after === start ? idle + 1 : 0;
      if (idle) await sleep(backOffMs(this.transport.retry, idle), signal);
    }
  }
  /** Fetches the legal actions for which a message had no room. */
  async #complete({ you, version }) {
    if (!you?.more_legal_actions) return;
    const whole = await this.transport.json({ ...this.#call(), query: { version } }, "you");
    you.legal_actions = whole.you?.legal_actions;
    delete you.more_legal_actions;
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
  #received({ game, events, behind }, fresh) {
    this.options.signal?.throwIfAborted();
    this.after = game.version;
    return { game, events, behind, fresh };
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
    const { signal, legal_actions, progress } = this.options;
    const query = { ...poll, legal_actions, progress };
    const token = this.token();
    return { method: "GET", path: this.path, token, query, signal };
  }
};

// src/events.ts
async function* followEvents(transport, game, after) {
  const { retry } = transport;
  const { token, signal } = game;
  const attempts = transport.attempts(signal);
  const setbacks = new Setbacks();
  let emptyConnections = 0;
  for (; ; ) {
    const [start, parser] = [after, new MessageParser((event) => event.version)];
    let connection;
    let heard = false;
    try {
      connection = await openStream(transport, {
        ...game,
        path: `${game.path}/events`,
        query: { after }
      });
      if (connection.response.status === 204) return;
      for await (const chunk of chunks(connection)) {
        heard = true;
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
      if (setbacks.ruleOutStreams(error, Boolean(connection), heard)) break;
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
  const options = { after, legal_actions: false, signal };
  const follower = new Follower(transport, game.path, () => token, options, false);
  for await (const { events } of follower.updates()) yield* events;
}

// src/api.ts
var Api = class extends Commands {
  /** @internal */
  transport;
  /** @internal */
  constructor(transport) {
    super();
    this.transport = transport;
  }
  /** A new game and its tokens. A record starts the game from its position. */
  async createGame(game, options = {}) {
    const call = { method: "POST", path: "/v1/games", body: game, signal: options.signal };
    return this.transport.json(change(call, options), "tokens");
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
  /** The game at once, after each change and after each reconnection, until it has finished. */
  follow(gameId, options = {}) {
    return new Follower(this.transport, gamePath(gameId), () => options.token, options).updates();
  }
  /** Makes a move. `decision` comes from the view that it answers; a seat keeps it for you. */
  async act(gameId, action, options) {
    const query = { progress: options.progress };
    return this.transport.json({ ...move(gameId, action, options), query }, "version");
  }
  /** As `act`, with no game in the reply, for a caller that follows the game. */
  async submit(gameId, action, options) {
    const call = { ...move(gameId, action, options), headers: { Prefer: "return=minimal" } };
    const { response } = await this.transport.send(call);
    if (response.status !== 204) throw unexpected(response);
  }
  /** Every event after a version, live, until the game ends. Reconnects by itself. */
  events(gameId, options = {}) {
    const { after, token, signal } = options;
    return followEvents(this.transport, { path: gamePath(gameId), token, signal }, after ?? 0);
  }
  /**
   * Erases a user from all of the API key's games, and gives those games' ids.
   *
   * It reaches games that the user left or declined, spares whoever sits there now, and resigns
   * where the user is still playing. It is safe to call again after a failure.
   */
  async forgetUser(externalId, { signal } = {}) {
    if (!externalId) throw new TypeError("forgetUser needs an external_id.");
    const filter = { external_id: externalId, include_left: true, signal };
    const done = /* @__PURE__ */ new Set();
    for (; ; ) {
      const found = [];
      for await (const { id } of this.games(filter)) if (!done.has(id)) found.push(id);
      if (!found.length) return [...done];
      for (const id of found) {
        try {
          await this.forgetUserIn(id, externalId, { signal });
        } catch (error) {
          if (!(error instanceof NotFound && error.code === "game_not_found")) throw error;
        }
        done.add(id);
      }
    }
  }
  /** A further token for a seat, for another device. A seat can have five. */
  async addDevice(gameId, seat, options = {}) {
    return this.replaceToken(gameId, seat, { ...options, keep_others: true });
  }
  /** Judges a record and stores nothing. A refusal has `actionIndex`. */
  async replay(record, { signal } = {}) {
    return this.transport.json({ method: "POST", path: "/v1/replays", body: record, signal });
  }
  /** Deletes a game for good, as its host. */
  async deleteGame(gameId, { token, signal } = {}) {
    const attempts = this.transport.attempts(signal);
    const call = { method: "DELETE", path: gamePath(gameId), token, signal };
    try {
      const { response } = await this.transport.send(call, attempts);
      if (response.status !== 204) throw unexpected(response);
    } catch (error) {
      if (!(error instanceof NotFound && attempts.failures > 1)) throw error;
    }
  }
  /** The service's OpenAPI document or, with a `ruleset`, the one for client generators. */
  async openapi({ ruleset, signal } = {}) {
    const root = ruleset === void 0 ? "" : `/v1/rulesets/${segment(ruleset)}`;
    return this.transport.json(read(`${root}/openapi.json`, { signal }), "paths");
  }
};
function move(gameId, action, options) {
  const { token, decision, signal } = options;
  const path = gamePath(gameId, "actions");
  return change({ method: "POST", path, token, body: { action, decision }, signal }, options);
}

// src/seat.ts
var FRESH_MS = 1e3;
var Seat = class extends SeatCommands {
  gameId;
  /** @internal */
  api;
  #follow;
  #progress;
  #token;
  #seen;
  /** The decision that `submit` has answered, until the next view. */
  #submitted;
  #movedAt = -Infinity;
  /** @internal */
  constructor(transport, gameId, token, progress) {
    super();
    this.gameId = gameId;
    this.api = new Api(transport);
    this.#token = token;
    this.#progress = progress;
    this.#follow = (options) => new Follower(transport, gamePath(gameId), () => this.#token, { progress, ...options });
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
    const answering = { ...await this.#answering(options), progress: this.#progress };
    const game = await this.api.act(this.gameId, action, answering);
    this.#movedAt = performance.now();
    return this.#remember(game);
  }
  /** As `act`, with no game in the reply. For use inside `turns` or `follow`, which bring it. */
  async submit(action, options = {}) {
    const answering = await this.#answering(options);
    await this.api.submit(this.gameId, action, answering);
    this.#movedAt = performance.now();
    if ((this.#seen?.you.decision ?? 0) <= answering.decision) this.#submitted = answering.decision;
  }
  /** Undoes this seat's last action, and what bots did after it. `act` answers the result. */
  async takeBack(options = {}) {
    const signed = { ...this.#signed(options), progress: this.#progress };
    const game = await this.api.takeBack(this.gameId, await this.number(options), signed);
    this.#movedAt = performance.now();
    return this.#remember(game);
  }
  /** This seat's actions as a bot ranks them, best first. After the game, at any `version`. */
  hint(options = {}) {
    return this.api.hint(this.gameId, this.#signed(options));
  }
  /** Gets a new token, which this seat uses from now on. The old one stops working. */
  async replaceToken(options = {}) {
    const number = await this.number(options);
    this.#token = await this.api.replaceToken(this.gameId, number, this.#signed(options));
    return this.#token;
  }
  /** A further token for this seat, for another device. */
  async addDevice(options = {}) {
    return this.api.addDevice(this.gameId, await this.number(options), this.#signed(options));
  }
  /** Each view that needs no wait, over one stream. */
  async *#turnsAndEnd(signal) {
    const follower = this.#follow({ signal });
    for await (const message of follower.messages()) {
      let game = seated(message.game);
      if (message.behind || !message.fresh && this.#outdated(game)) continue;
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
  /** @internal */
  async number({ signal }) {
    return (this.#seen ?? await this.#read({ signal })).you.seat;
  }
  async #read(options) {
    const query = { ...this.#signed(options), progress: this.#progress };
    return seated(await this.api.getGame(this.gameId, query));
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
var Client = class extends Api {
  constructor(options = {}) {
    if (typeof options !== "object") throw new TypeError("Give the URL as new Client({ url }).");
    super(new Transport(options));
  }
  get url() {
    return this.transport.url;
  }
  /** The seat that a token holds. Makes no request. `progress` adds that to its views. */
  seat(gameId, token, options = {}) {
    if (!token) throw new TypeError("A seat needs a token. Bots and open seats have none.");
    return new Seat(this.transport, gameId, token, options.progress);
  }
};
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
