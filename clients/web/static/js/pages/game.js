// A game's page: the lobby until it starts, then the table of its ruleset's family.

import { topic } from "../dialogs.js";
import { h } from "../dom.js";
import { DRAWINGS, rulesButton } from "../rulesets.js";
import { timeRule } from "../table/clock.js";
import { tableFrame } from "../table/frame.js";
import { lobby } from "../table/lobby.js";
import { menuButton } from "../table/menu.js";
import { Session } from "../table/session.js";
import { waitsFor } from "../table/story.js";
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

  /**
   * @param {Game} game
   * @param {Ruleset} ruleset
   */
  function withoutTable(game, ruleset) {
    if (game.status === "waiting") return lobby(session, ruleset);
    if (game.outcome?.reason === "aborted" && !session.events.some(({ action }) => action)) {
      const back =
        game.rematch_of && h("a.button", { href: `#/game/${game.rematch_of}` }, "The last game");
      return deadEnd("Called off", "This game was called off before its first move.", back);
    }
    if (DRAWINGS[ruleset.family]) return null;
    const picture = h("a.button", { href: `v1/games/${id}/board.svg` }, "See a picture");
    return deadEnd(ruleset.name, "This page cannot draw that game.", picture);
  }

  /**
   * What a tab in the background should say.
   * @param {Game} game
   */
  function call(game) {
    if (session.rematch.offered) return "Rematch offered · ";
    if (session.seat === undefined || !waitsFor(game, [session.seat])) return "";
    return game.status === "playing" ? "Your turn · " : "Ready to start · ";
  }

  return () => {
    const { latest, ruleset, failure } = session;
    if (failure) return { body: deadEnd("This game cannot be opened", failure) };
    if (!latest || !ruleset) return { body: loading() };
    document.title = `${call(latest)}${ruleset.name} · Signalbox`;
    const tools = [gameRulesButton(visit, latest, ruleset), menuButton(session)];
    const body = withoutTable(latest, ruleset);
    if (body) return { body, tools };
    table ??= tableFrame(session, /** @type {Drawing} */ (DRAWINGS[ruleset.family]), ruleset);
    return { ...table(), tools };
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
