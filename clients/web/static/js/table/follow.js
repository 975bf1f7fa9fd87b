// Keeps a page up to date with its game by long polling, through any loss of connection.
// An event stream would not do: it is public, and a seat needs its own view.

import { asProblem, gamePath, request } from "../api.js";

const WAIT_SECONDS = 25;
const HIDDEN_PAUSE_SECONDS = 5;
const LONGEST_PAUSE_SECONDS = 8;

/**
 * @typedef {object} Follower
 * @property {string} id
 * @property {string | undefined} token
 * @property {number | undefined} version The newest that it has, with the events up to it.
 * @property {(game: Game) => Promise<void>} receive
 * @property {(problem: import("../api.js").Problem) => boolean} setback Whether to carry on.
 */

/**
 * @param {Follower} follower
 * @param {AbortSignal} left
 */
export async function follow(follower, left) {
  let round = new AbortController();
  const interrupt = () => round.abort();
  left.addEventListener("abort", interrupt);
  addEventListener("online", interrupt, { signal: left });
  addEventListener("offline", interrupt, { signal: left });
  document.addEventListener("visibilitychange", interrupt, { signal: left });

  let failures = 0;
  while (!left.aborted) {
    round = new AbortController();
    const { signal } = round;
    // A browser allows six connections to a server, so a hidden tab must not hold one open.
    const { id, token, version } = follower;
    const wait = version === undefined || failures || document.hidden ? 0 : WAIT_SECONDS;
    try {
      const query = wait ? `?after=${version}&wait=${wait}` : "";
      await follower.receive(await request(gamePath(id) + query, { token, signal, wait }));
      failures = 0;
      // An early answer with no news comes from a server that is shutting down.
      if (document.hidden) await pause(HIDDEN_PAUSE_SECONDS, signal);
      else if (wait && follower.version === version) await pause(0.5, signal);
    } catch (error) {
      const problem = asProblem(error);
      if (signal.aborted) continue;
      if (!follower.setback(problem)) return;
      const seconds = Math.min(0.25 * 2 ** failures++, LONGEST_PAUSE_SECONDS);
      await pause(Math.max(seconds * (0.5 + Math.random() / 2), problem.retryAfter), signal);
    }
  }
}

/**
 * @param {number} seconds
 * @param {AbortSignal} signal Ends the pause early.
 */
function pause(seconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : seconds * 1000);
    signal.addEventListener("abort", resolve);
  });
}
