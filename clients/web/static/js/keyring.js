// This browser's tokens. One rule keeps a seat safe: a token is never overwritten. New ones are
// added, and one goes only when the service refuses it. So no old tab, link or game can cost a seat.

import { newIdempotencyKey } from "../../sdk/signalbox.js";
import { asRefusal, client } from "./service.js";
import {
  chooseSeat,
  chosenSeat,
  savedGame,
  savedGames,
  saveGame,
  unansweredSignOut,
  unansweredSignOuts,
} from "./storage.js";

/** @param {SavedGame | null} saved */
export function hostTokens(saved) {
  return saved?.hosts ?? (saved?.host ? [saved.host] : []);
}

/**
 * Adds tokens to a game, to be tried before those that it has.
 * @param {GameName} game
 * @param {HeldSeat[]} seats
 * @param {string[]} [hosts]
 */
export function keepTokens(game, seats, hosts = []) {
  const saved = savedGame(game.id);
  const others = saved?.seats.filter((old) => seats.every(({ token }) => token !== old.token));
  saveGame(game, {
    seats: [...seats, ...(others ?? [])],
    hosts: [...new Set([...hosts, ...hostTokens(saved)])],
    lost: seats.length ? undefined : saved?.lost,
  });
}

/**
 * As `keepTokens`, and this tab plays that seat.
 * @param {GameName} game
 * @param {HeldSeat} held
 * @param {string} [host]
 */
export function takeSeat(game, held, host) {
  keepTokens(game, [held], host ? [host] : []);
  chooseSeat(game.id, held.seat);
}

/**
 * Forgets a token that the service has refused.
 * @param {string} id
 * @param {string} token
 */
export async function dropToken(id, token) {
  // This browser may have replaced it, and not yet have heard the new one.
  await finishSignOuts();
  const saved = savedGame(id);
  if (!saved) return;
  const seats = saved.seats.filter((held) => held.token !== token);
  const hosts = hostTokens(saved).filter((host) => host !== token);
  const lost = seats.length ? undefined : (saved.seats.at(0)?.seat ?? saved.lost);
  saveGame(saved, { seats, hosts, lost });
}

/**
 * The game as a token sees it, or null if the token does not work there.
 * @param {string} id
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 * @returns {Promise<Game | null>}
 */
export async function tryToken(id, token, signal) {
  try {
    return /** @type {any} */ (await client.getGame(id, { token, legal_actions: false, signal }));
  } catch (error) {
    if (asRefusal(error).code === "invalid_token") return null;
    throw error;
  }
}

/**
 * The game as this tab's seat sees it, or else as anyone does. Null if that is not allowed.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function readGame(id, signal) {
  for (;;) {
    const token = chosenSeat(id)?.token;
    const game = await tryToken(id, token, signal);
    if (game || !token) return game;
    await dropToken(id, token);
  }
}

/**
 * Drops the host's tokens that no longer work.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function checkHost(id, signal) {
  for (;;) {
    const [token] = hostTokens(savedGame(id));
    if (!token || (await tryToken(id, token, signal))) return;
    await dropToken(id, token);
  }
}

/**
 * Asks the service which of one game's tokens hold a seat in another, such as its rematch.
 * @param {string} from
 * @param {string} to
 * @param {AbortSignal} signal
 */
export async function workingSeats(from, to, signal) {
  const working = [];
  for (const held of savedGame(from)?.seats ?? []) {
    const game = await tryToken(to, held.token, signal);
    if (game?.you) working.push({ held, game });
  }
  return working;
}

/**
 * Gives a game those of another's tokens that work there, and says whether there were any.
 * @param {string} from
 * @param {string} to
 * @param {AbortSignal} signal
 */
export async function shareTokens(from, to, signal) {
  const working = await workingSeats(from, to, signal);
  const saved = savedGame(from);
  if (!working.length || !saved) return false;
  const seats = working.map(({ held }) => held);
  keepTokens(working[0].game, seats, hostTokens(saved));
  chooseSeat(to, chosenSeat(from)?.seat ?? seats[0].seat);
  if (working[0].game.rematch_of === from) saveGame(saved, { followed: to });
  return true;
}

/**
 * Replaces a seat's tokens, and the host's if this browser has that. The request is stored first,
 * so after a lost reply or a reload the same one gets the same new tokens.
 * @param {string} id
 * @param {{seat: number, token: string, host?: string, byHost: boolean}} tokens
 */
export async function signOutOthers(id, tokens) {
  await finishSignOut(id);
  unansweredSignOut(id).set({ key: newIdempotencyKey(), body: tokens });
  const refusal = await finishSignOut(id);
  if (refusal) throw refusal;
}

export function finishSignOuts() {
  return Promise.all(unansweredSignOuts().map(finishSignOut));
}

/**
 * Gives the service's refusal, if there is one.
 * @param {string} id
 */
async function finishSignOut(id) {
  const stored = unansweredSignOut(id);
  const request = stored.get();
  if (!request) return null;
  const { seat, token, host, byHost } = request.body;
  const signed = (/** @type {string} */ token) => ({ token, idempotencyKey: request.key });
  let refusal = null;
  try {
    const fresh = await client.replaceToken(id, seat, signed(byHost ? host : token));
    // A rematch shares its game's tokens.
    for (const saved of savedGames()) {
      const shares = saved.id === id || saved.seats.some((held) => held.token === token);
      if (shares) keepTokens(saved, [{ seat, token: fresh }]);
    }
    const hosts = host ? [await client.replaceHostToken(id, signed(host))] : [];
    for (const saved of savedGames()) {
      if (hostTokens(saved).includes(host)) keepTokens(saved, [], hosts);
    }
  } catch (error) {
    refusal = asRefusal(error);
  }
  if (stored.get()?.key === request.key) stored.set(null);
  return refusal;
}
