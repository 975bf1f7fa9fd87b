// Giving up a seat, from the table or from the front page. Nobody is left waiting for it.

import { hostTokens, readGame, tryToken } from "../keyring.js";
import { client } from "../service.js";
import { forgetGame, savedGame, saveGame } from "../storage.js";

/**
 * Only its host can fill or start a new game. A rematch does without one.
 * @param {Game} game
 */
export function needsThisHost({ id, status, rematch_of }) {
  return status === "waiting" && !rematch_of && hostTokens(savedGame(id)).length > 0;
}

/**
 * What follows from leaving an unfinished game.
 * @param {Game} game
 */
export function costOfLeaving(game) {
  if (needsThisHost(game)) return "You are its host, so the game is called off for everyone.";
  if (game.status === "waiting") return "You give up your seat, and someone else may take it.";
  if (game.seats.length === 1) return "You give up your seat, and the game ends.";
  return "You give up your seat for good, and rank below those who play on.";
}

export const CHANGED = "The game has changed in the meantime, so nothing was done.";

/**
 * Says whether it left. It does not if the game has started or ended since the player was asked.
 * @param {Game} game As it stood when the player was asked.
 * @param {(seat: number) => boolean} leaves Which of this browser's seats.
 * @param {AbortSignal} signal
 */
export async function leave(game, leaves, signal) {
  const { id } = game;
  if ((await readGame(id, signal))?.status !== game.status) return false;
  const held = savedGame(id)?.seats ?? [];
  const last = held.every(({ seat }) => leaves(seat));
  const [host] = last ? hostTokens(savedGame(id)) : [];
  const asHost = host && (await tryToken(id, host, signal)) ? { token: host, signal } : null;
  if (asHost && needsThisHost(game)) await client.abort(id, asHost);
  else if (asHost && game.paused) await client.resume(id, asHost);
  for (const { seat, token } of held.filter(({ seat }) => leaves(seat))) {
    const now = await tryToken(id, token, signal);
    if (now && !now.outcome) await client.leave(id, seat, { token, signal });
  }
  const seats = savedGame(id)?.seats.filter(({ seat }) => !leaves(seat)) ?? [];
  if (seats.length) saveGame(game, { seats });
  else forgetGame(id);
  return true;
}
