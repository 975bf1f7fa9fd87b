/** Turns a call into requests: credentials, one idempotency key, and retries. */

import {
  RateLimited,
  SignalboxError,
  Silent,
  Unavailable,
  Unreachable,
  errorFor,
  parseObject,
  unreadable,
} from "./errors.js";
import { type Retry, backOffMs, withDefaults } from "./retry.js";
import { Watchdog, sleep } from "./timers.js";

const DEFAULT_URL = "http://127.0.0.1:8000";
const LONGEST_WAIT_SECONDS = 60;

export interface ClientOptions {
  /** Default: $SIGNALBOX_URL, then http://127.0.0.1:8000. In a page it may be relative. */
  url?: string;
  /** Default: $SIGNALBOX_API_KEY. A key belongs on a server, never in a browser. */
  apiKey?: string;
  /** For each attempt. Default 30,000. */
  timeoutMs?: number;
  retry?: Partial<Retry>;
  /** Called before each pause between attempts, of a call or of a stream. */
  onRetry?: (error: SignalboxError) => void;
  /** A replacement for the global `fetch`. It must obey the `signal` that it is given. */
  fetch?: typeof fetch;
}

export interface Call {
  method: "GET" | "POST" | "DELETE";
  path: string;
  token?: string;
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  accept?: string;
  headers?: Record<string, string | undefined>;
  /** For a stream: the time without a byte after which it fails with `Silent`. */
  silenceMs?: number;
  signal?: AbortSignal;
}

/** One attempt whose reply has begun. It must be closed. */
export interface Connection {
  response: Response;
  /** Awaits a read from the body. A failure or a long silence is Unreachable. */
  read<T>(step: Promise<T>): Promise<T>;
  close(): void;
}

/** Counts failures in a row, and pauses after each. */
export class Attempts {
  failures = 0;

  constructor(
    private readonly retry: Retry,
    private readonly signal: AbortSignal | undefined,
    private readonly onRetry: ClientOptions["onRetry"],
  ) {}

  /** Resolves when it is time to try again, or throws the error if that has no point. */
  async recover(error: unknown): Promise<void> {
    this.failures += 1;
    if (!(error instanceof Unavailable || error instanceof RateLimited)) throw error;
    const asked = error.retryAfterMs ?? 0;
    if (this.failures >= this.retry.attempts || asked > this.retry.maxRetryAfterMs) throw error;
    this.onRetry?.(error);
    await sleep(asked + backOffMs(this.retry, this.failures), this.signal);
  }
}

export class Transport {
  readonly url: string;
  readonly retry: Retry;
  readonly #apiKey: string | undefined;
  readonly #timeoutMs: number;
  readonly #fetch: typeof fetch;
  readonly #onRetry: ClientOptions["onRetry"];

  constructor(options: ClientOptions) {
    const apiKey = options.apiKey ?? environment("SIGNALBOX_API_KEY");
    this.url = baseUrl(options.url || environment("SIGNALBOX_URL") || DEFAULT_URL);
    this.retry = withDefaults(options.retry);
    this.#apiKey = apiKey ? headerValue("API key", apiKey) : undefined;
    this.#timeoutMs = options.timeoutMs ?? 30_000;
    // A browser's fetch refuses to be called as another object's method.
    this.#fetch = (url, init) => (options.fetch ?? fetch)(url, init);
    this.#onRetry = options.onRetry;
  }

  attempts(signal: AbortSignal | undefined): Attempts {
    return new Attempts(this.retry, signal, this.#onRetry);
  }

  /** The reply's object. One that lacks the key `sign` came from some other service. */
  json<T>(call: Call, sign?: keyof T & string, attempts?: Attempts): Promise<T> {
    const read = (response: Response, text: string) => {
      const body = parseObject(text);
      if (!body || (sign && !(sign in body))) throw unreadable(response, text);
      return body as T;
    };
    return this.#repeat(call, read, attempts);
  }

  jsonOnce<T>(call: Call, sign: keyof T & string): Promise<T> {
    return this.json(
      call,
      sign,
      new Attempts({ ...this.retry, attempts: 1 }, undefined, undefined),
    );
  }

  /** The successful reply, read in full. */
  send(call: Call, attempts?: Attempts): Promise<{ response: Response; text: string }> {
    return this.#repeat(call, (response, text) => ({ response, text }), attempts);
  }

  /** Every attempt sends the same key and body. */
  async #repeat<T>(
    call: Call,
    read: (response: Response, text: string) => T,
    attempts = this.attempts(call.signal),
  ): Promise<T> {
    const request = this.#request(call);
    for (;;) {
      let connection: Connection | undefined;
      try {
        connection = await this.open(call, request);
        const { response } = connection;
        return read(response, await connection.read(response.text()));
      } catch (error) {
        if (error instanceof SignalboxError) error.idempotencyKey = call.idempotencyKey;
        await attempts.recover(error);
      } finally {
        connection?.close();
      }
    }
  }

  async open(call: Call, [url, init] = this.#request(call)): Promise<Connection> {
    const watchdog = new Watchdog(call.signal);
    const waitSeconds = Math.min(Number(call.query?.["wait"] ?? 0), LONGEST_WAIT_SECONDS);
    const limitMs = call.silenceMs ?? this.#timeoutMs + waitSeconds * 1000;
    const read = async <T>(step: Promise<T>): Promise<T> => {
      try {
        return await watchdog.within(limitMs, step, () => new Error("timed out"));
      } catch (cause) {
        call.signal?.throwIfAborted();
        const kind = call.silenceMs && watchdog.signal.aborted ? Silent : Unreachable;
        throw new kind(`No reply from ${this.url}: ${rootMessage(cause)}.`, { cause });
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

  #request(call: Call): [string, RequestInit] {
    const headers: Record<string, string> = { Accept: call.accept ?? "application/json" };
    for (const [name, value] of Object.entries(call.headers ?? {}))
      if (value) headers[name] = value;
    // A token goes alone. With the key too, a seat's view would hold what only the host may see.
    if (call.token != null) headers["Authorization"] = `Bearer ${headerValue("token", call.token)}`;
    else if (this.#apiKey) headers["X-API-Key"] = this.#apiKey;
    if (call.idempotencyKey) {
      headers["Idempotency-Key"] = headerValue("idempotency key", call.idempotencyKey);
    }
    if (call.body !== undefined) headers["Content-Type"] = "application/json";
    const query = Object.entries(call.query ?? {})
      .filter(([, value]) => value != null)
      .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`)
      .join("&");
    return [
      this.url + call.path + (query && `?${query}`),
      {
        method: call.method,
        headers,
        body: call.body === undefined ? undefined : JSON.stringify(call.body),
        // A redirect would carry the API key to another host.
        redirect: "manual",
        // A browser's cache makes two long polls of one URL wait for each other.
        cache: call.silenceMs || call.query?.["wait"] ? "no-store" : "default",
      },
    ];
  }
}

/** A random key. Store it before a call, to repeat that call safely after a crash. */
export function newIdempotencyKey(): string {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function environment(name: string): string | undefined {
  return (globalThis as { process?: { env?: Record<string, string> } }).process?.env?.[name];
}

function baseUrl(text: string): string {
  try {
    const url = new URL(text, globalThis.location?.href);
    if (/^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
      return url.href.replace(/\/+$/, "");
    }
  } catch {
    // The message below is clearer than URL's own.
  }
  const shown = text.replace(/[^/]*@/, "…@");
  throw new TypeError(`The server's URL must look like ${DEFAULT_URL}, not "${shown}".`);
}

// Checked here because fetch's own error would quote the secret and look like a network failure.
function headerValue(name: string, secret: string): string {
  const value = secret.trim();
  if (/^[ -~]+$/.test(value)) return value;
  throw new TypeError(`The ${name} must be printable ASCII text, and not empty.`);
}

function rootMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause ? rootMessage(error.cause) : "") || error.message;
}
