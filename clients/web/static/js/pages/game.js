// A game's page: the lobby until every seat is taken, then the ruleset's table.

import { h } from "../dom.js";
import { DRAWINGS } from "../rulesets.js";
import { lobby } from "../table/lobby.js";
import { Session } from "../table/session.js";
import { tableFrame } from "../table/frame.js";
import { deadEnd, loading } from "../widgets.js";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {{watching: boolean}} options `watching` ignores any seat that this browser holds.
 * @returns {Page}
 */
export function gamePage(visit, id, { watching }) {
  const session = new Session(visit, id, watching);
  /** @type {Page | undefined} */
  let table;

  return () => {
    const { latest, ruleset, failure } = session;
    if (failure) return deadEnd("This game cannot be opened", failure);
    if (!latest || !ruleset) return loading(session.offline ? "Connecting…" : undefined);
    document.title = `${session.toAct ? "Your turn · " : ""}${ruleset.name} · Signalbox`;
    if (latest.status === "waiting") return lobby(session, ruleset);
    const drawing = DRAWINGS[ruleset.id];
    if (!drawing) {
      const picture = h("a.button", { href: `v1/games/${id}/board.svg` }, "See a picture");
      return deadEnd(ruleset.name, "This page cannot draw that game.", picture);
    }
    table ??= tableFrame(session, drawing, ruleset);
    return table();
  };
}
