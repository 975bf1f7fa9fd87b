// The page's one SDK client. It repeats a request until it is answered or its page is left.

import { Client, SignalboxError } from "../../sdk/signalbox.js";

/** How long a page waits to load again after an answer that the SDK does not retry. */
export const RETRY_SECONDS = 5;

/** Whether the service answers just now. `onchange` is called when that changes. */
export const connection = { lost: false, onchange() {} };

/** @param {boolean} lost */
export function setConnectionLost(lost) {
  if (lost === connection.lost) return;
  connection.lost = lost;
  connection.onchange();
}

let clockError = 0;

/** The server's time, for countdowns on a device whose own clock is wrong. */
export function serverNow() {
  return Date.now() + clockError;
}

/** @type {typeof fetch} */
async function observedFetch(url, init) {
  const response = await fetch(url, init);
  const error = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  // The header has whole seconds, so it cannot improve a clock that is nearly right.
  clockError = Math.abs(error) > 2000 ? error : 0;
  // A stream opens with 200 even in an outage, so only its first message is good news.
  const stream = response.headers.get("Content-Type")?.startsWith("text/event-stream");
  if (response.status < 500 && response.status !== 429 && !stream) setConnectionLost(false);
  return response;
}

export const client = new Client({
  url: ".",
  fetch: observedFetch,
  timeoutMs: 10_000,
  retry: { attempts: Infinity, maxDelayMs: 3000 },
  onRetry: () => setConnectionLost(true),
});

/**
 * The service's refusal. Anything else is thrown on: a page that was left, or a fault of ours.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof SignalboxError) return error;
  throw error;
}

/**
 * For a request that the page can do without.
 * @param {unknown} error
 */
export function nothing(error) {
  asRefusal(error);
  return null;
}

/**
 * @param {number} seconds
 * @param {AbortSignal} signal Ends the pause early.
 */
export function pause(seconds, signal) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal.aborted ? 0 : seconds * 1000);
    signal.addEventListener("abort", end);
    function end() {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(undefined);
    }
  });
}
