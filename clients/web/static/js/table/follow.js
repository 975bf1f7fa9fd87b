// Decides when a tab may hold a game's stream open. A browser allows six connections to a host,
// so only the few tabs in view that were used last do. The others ask now and then.

import { client, nothing, pause, setConnectionLost } from "../service.js";

const MOST_STREAMS = 3;
const POLL_SECONDS = 3;
/** A stream that is silent for this long may be one from a frozen server. */
const SILENT_SECONDS = 10;

const tabs = new BroadcastChannel("signalbox");
const thisTab = Math.random();
/** The tabs that have asked for a stream since this one did. */
const newerTabs = new Set();

function mayStream() {
  return !document.hidden && newerTabs.size < MOST_STREAMS;
}

/**
 * Gives the game and its new events at once and after each change, until `signal` is aborted.
 * Throws if the game is gone or the token stops working.
 * @param {string} id
 * @param {{token?: string, after: number, signal: AbortSignal}} options
 * @param {(update: {game: Game, events: GameEvent[]}) => unknown} receive
 */
export async function follow(id, { token, after, signal: left }, receive) {
  const ended = new AbortController();
  left.addEventListener("abort", () => ended.abort(), { signal: ended.signal });
  if (left.aborted) return;
  const { signal } = ended;
  let round = new AbortController();
  let streaming = false;
  const restart = () => round.abort();
  const reconsider = () => streaming !== mayStream() && restart();
  const claim = () => {
    if (!document.hidden) {
      newerTabs.clear();
      tabs.postMessage(thisTab);
    }
    reconsider();
  };
  signal.addEventListener("abort", restart);
  for (const type of ["online", "offline"]) addEventListener(type, restart, { signal });
  for (const type of ["visibilitychange", "click"]) addEventListener(type, claim, { signal });
  tabs.addEventListener("message", ({ data }) => (newerTabs.add(data), reconsider()), { signal });
  claim();

  let heard = true;
  // A request that gets no answer shows that the connection is lost.
  async function checkSilence() {
    while (!signal.aborted) {
      heard = false;
      await pause(SILENT_SECONDS, signal);
      if (heard || !streaming) continue;
      const options = { token, legal_actions: false, signal };
      const game = await client.getGame(id, options).catch(nothing);
      if (!heard && game?.version !== after) restart();
    }
  }
  checkSilence();

  while (!signal.aborted) {
    round = new AbortController();
    streaming = mayStream();
    const options = { token, after, signal: round.signal };
    try {
      const updates = streaming
        ? client.follow(id, { ...options, progress: true, pastEnd: true })
        : poll(id, options);
      for await (const update of /** @type {AsyncIterable<any>} */ (updates)) {
        setConnectionLost(false);
        heard = true;
        await receive(update);
        after = update.game.version;
      }
    } catch (error) {
      if (round.signal.aborted) continue;
      ended.abort();
      throw error;
    }
  }
}

/**
 * @param {string} id
 * @param {{token?: string, after: number, signal: AbortSignal}} options
 */
async function* poll(id, { token, after, signal }) {
  while (!signal.aborted) {
    const game = await client.getGame(id, { token, progress: true, signal });
    const events = [];
    while (after < game.version) {
      const page = await client.listEvents(id, { token, after, signal });
      events.push(...page.events.filter(({ version }) => version <= game.version));
      after = page.events.at(-1)?.version ?? Infinity;
    }
    after = game.version;
    yield { game, events };
    await pause(POLL_SECONDS, signal);
  }
}
