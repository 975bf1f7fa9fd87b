// An invite link. It carries the count of invites replaced before it, so any page can tell from the
// game's events that it has been replaced too.

import { savedGame } from "../storage.js";

/** @param {GameEvent[]} events */
export function invitesReplaced(events) {
  return events.filter(({ type }) => type === "invite_replaced").length;
}

/**
 * The invite that this browser has, as it stands in a link, if it still works.
 * @param {Session} session
 */
export function currentInvite({ id, events }) {
  const { invite, invites_before: before = 0 } = savedGame(id) ?? {};
  return invite && before >= invitesReplaced(events) ? `${invite}/${before}` : null;
}
