// Requests to the service. Every one is safe to repeat, so a lost reply is simply asked for again.

const RETRY_SECONDS = [0.3, 1, 2, 4, 8];
const REPLY_SECONDS = 20;

/** The service's refusal, or the news that it could not be reached. */
export class Problem extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {{code?: string, detail?: string}} body
   * @param {number} [retryAfter] Seconds.
   */
  constructor(status, body, retryAfter = 0) {
    super(body.detail ?? `The server answered with error ${status}.`);
    this.status = status;
    this.code = body.code ?? "unknown";
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

let clockError = 0;

/** The server's time, for countdowns on a device whose own clock is wrong. */
export function serverNow() {
  return Date.now() + clockError;
}

/** @param {Response} response */
function setClock(response) {
  const error = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  // The header has whole seconds, so it cannot improve a clock that is nearly right.
  clockError = Math.abs(error) > 2000 ? error : 0;
}

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/**
 * One attempt.
 * @param {string} path Under /v1/.
 * @param {{token?: string, body?: string, key?: string, signal?: AbortSignal, wait?: number}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { token, body, key, signal, wait = 0 } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  if (body) headers.set("Content-Type", "application/json");
  const limit = new AbortController();
  const abort = () => limit.abort();
  const timer = setTimeout(abort, (wait + REPLY_SECONDS) * 1000);
  signal?.addEventListener("abort", abort);
  try {
    const method = body ? "POST" : "GET";
    // Without `no-store`, a browser queues a request behind another tab's long poll of that URL.
    const init = { method, headers, body, signal: limit.signal };
    const response = await fetch(`v1/${path}`, { ...init, cache: "no-store" });
    setClock(response);
    if (response.ok) return await response.json();
    const retryAfter = Number(response.headers.get("Retry-After")) || 0;
    throw new Problem(response.status, await response.json().catch(() => ({})), retryAfter);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(0, { code: "unreachable", detail: "The server cannot be reached." });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** @param {() => Promise<any>} attempt */
async function persist(attempt) {
  for (const pause of RETRY_SECONDS) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.passing) || error.retryAfter > 10) throw error;
      await sleep(Math.max(pause, error.retryAfter));
    }
  }
  return attempt();
}

/**
 * @param {string} path
 * @param {string} [token]
 */
export function get(path, token) {
  return persist(() => request(path, { token }));
}

/** Keys of requests that were never answered: trying again by hand is still the same request. */
const unanswered = new Map();

/**
 * @param {string} path
 * @param {object} content
 * @param {string} [token]
 */
export async function post(path, content, token) {
  const body = JSON.stringify(content);
  const identity = JSON.stringify([path, body, token]);
  const key = unanswered.get(identity) ?? newKey();
  unanswered.delete(identity);
  try {
    return await persist(() => request(path, { token, body, key }));
  } catch (error) {
    if (error instanceof Problem && error.passing) unanswered.set(identity, key);
    throw error;
  }
}

// Not crypto.randomUUID, which browsers withhold from plain-HTTP addresses on a local network.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id */
export function gamePath(id) {
  return `games/${encodeURIComponent(id)}`;
}

/**
 * Anything but a Problem is a fault of this page, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}
