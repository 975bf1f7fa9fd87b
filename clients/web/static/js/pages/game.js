// A game's page: the lobby until it starts, then the table of its ruleset's family.

import { topic } from "../dialogs.js";
import { h } from "../dom.js";
import { DRAWINGS, rulesButton } from "../rulesets.js";
import { timeRule } from "../table/clock.js";
import { tableFrame } from "../table/frame.js";
import { lobby } from "../table/lobby.js";
import { menuButton } from "../table/menu.js";
import { Session } from "../table/session.js";
import { deadEnd, loading } from "../widgets.js";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {{watching: boolean}} options `watching` ignores any seat that this browser holds.
 * @returns {Page}
 */
export function gamePage(visit, id, { watching }) {
  const session = new Session(visit, id, watching);
  /** @type {(() => Tag) | undefined} */
  let table;

  /**
   * @param {Game} game
   * @param {Ruleset} ruleset
   */
  function body(game, ruleset) {
    if (game.status === "waiting") return lobby(session, ruleset);
    if (game.outcome?.reason === "aborted" && !session.events.some(({ action }) => action)) {
      return deadEnd("Called off", "The host called this game off before its first move.");
    }
    const drawing = DRAWINGS[ruleset.family];
    if (!drawing) {
      const picture = h("a.button", { href: `v1/games/${id}/board.svg` }, "See a picture");
      return deadEnd(ruleset.name, "This page cannot draw that game.", picture);
    }
    table ??= tableFrame(session, drawing, ruleset);
    return table();
  }

  return () => {
    const { latest, ruleset, failure } = session;
    if (failure) return { body: deadEnd("This game cannot be opened", failure) };
    if (!latest || !ruleset) return { body: loading() };
    document.title = `${session.toAct ? "Your turn · " : ""}${ruleset.name} · Signalbox`;
    const tools = [gameRulesButton(visit, latest, ruleset), menuButton(session)];
    return { body: body(latest, ruleset), tools };
  };
}

/**
 * @param {Visit} visit
 * @param {Game} game
 * @param {Ruleset} ruleset
 */
export function gameRulesButton(visit, game, ruleset) {
  const time = timeRule(game);
  const terms = { seats: game.seats.length, options: game.options };
  return rulesButton(visit, ruleset, terms, () => (time ? topic("Time", time) : null));
}
