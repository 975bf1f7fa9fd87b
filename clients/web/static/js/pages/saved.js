// "Your games": each game in which this browser has a seat, as the service has it now.

import { carefulButton } from "../dialogs.js";
import { classes, h } from "../dom.js";
import { readGame, shareTokens } from "../keyring.js";
import { asRefusal, nothing, pause } from "../service.js";
import { forgetGame, savedGame, savedGames } from "../storage.js";
import { CHANGED, costOfLeaving, leave } from "../table/leaving.js";
import { unansweredMoves } from "../table/referee.js";
import { headline, waitsFor } from "../table/story.js";
import { button, panel, warning } from "../widgets.js";
import { seatNames } from "../words.js";

const REFRESH_SECONDS = 10;
const FIRST_ROWS = 4;

/**
 * @param {Visit} visit
 * @returns {(rulesets: Ruleset[]) => Content}
 */
export function yourGames(visit) {
  const { signal, redraw } = visit;
  /** @type {Map<string, Game>} */
  const known = new Map();
  let all = false;
  let problem = "";

  /** @param {string} id */
  async function load(id) {
    try {
      const game = await readGame(id, signal);
      if (game) known.set(id, game);
      const next = game?.rematch_id;
      // A rematch may have been offered, or joined on another device.
      if (next && savedGame(id)?.followed !== next) {
        if (await shareTokens(id, next, signal).catch(nothing)) await load(next);
      }
    } catch (error) {
      if (asRefusal(error).code === "game_not_found") forgetGame(id);
    }
    redraw();
  }

  // One request at a time, so that many games do not take all of the browser's connections.
  async function keepFresh() {
    while (!signal.aborted) {
      for (const { id } of savedGames()) {
        if (!document.hidden || !known.get(id)?.outcome) await load(id);
      }
      await pause(REFRESH_SECONDS, signal);
    }
  }

  /** @param {Game} asked */
  async function leaveAndForget(asked) {
    try {
      problem = (await leave(asked, () => true, signal)) ? "" : CHANGED;
      if (problem) await load(asked.id);
    } catch (error) {
      problem = asRefusal(error).message;
    }
    redraw();
  }

  /** @param {SavedGame} saved */
  function removeButton({ id, seats }) {
    const game = known.get(id);
    if (seats.length && !game) return null;
    if (seats.length && game && !game.outcome) {
      const label = game.status === "waiting" && game.rematch_of ? "Decline" : "Leave";
      return carefulButton(visit, label, costOfLeaving(game), () => leaveAndForget(game));
    }
    const forget = () => (forgetGame(id), redraw());
    return carefulButton(visit, "Remove", "This browser forgets the game.", forget);
  }

  /**
   * @param {SavedGame} saved
   * @param {Ruleset[]} rulesets
   */
  function row(saved, rulesets) {
    const { id, ruleset, created_at } = saved;
    const game = known.get(id);
    const own = [...new Set(saved.seats.map(({ seat }) => seat))];
    const sending = unansweredMoves.has(id);
    const due = !sending && game !== undefined && waitsFor(game, own);
    const state = sending ? "Sending your move…" : standing(game, own);
    const name = rulesets.find((other) => other.id === ruleset)?.name ?? ruleset;
    const when = new Date(created_at).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const link = h(
      "a",
      { href: `#/game/${id}`, class: classes({ due }) },
      h("b", {}, game ? seatNames(game, [...game.seats.keys()]) : name),
      h("span.state", {}, state),
      h("small", {}, `${name} · ${when}`),
    );
    const order = due ? 0 : game?.result || !own.length ? 2 : 1;
    return { order, tag: h("li", { key: id }, link, removeButton(saved)) };
  }

  keepFresh();
  return (rulesets) => {
    const rows = savedGames().map((saved) => row(saved, rulesets));
    const tags = rows.sort((a, b) => a.order - b.order).map(({ tag }) => tag);
    document.title = rows.some(({ order }) => order === 0) ? "Your turn · Signalbox" : "Signalbox";
    const more = !all && tags.length > FIRST_ROWS;
    const showAll = () => ((all = true), redraw());
    return (
      tags.length > 0 &&
      panel(
        "Your games",
        warning(problem),
        h("ul.saved-games", {}, more ? tags.slice(0, FIRST_ROWS) : tags),
        more && button(`Show all ${tags.length}`, showAll),
      )
    );
  };
}

/**
 * @param {Game | undefined} game
 * @param {number[]} own
 */
function standing(game, own) {
  if (own.length === 0) return "You no longer have a seat";
  if (!game) return "…";
  if (game.status === "waiting" && waitsFor(game, own)) {
    return game.rematch_of ? "Rematch offered" : "Everyone is here: start the game";
  }
  return `${headline(game, own)}${game.paused ? " · Clock paused" : ""}`;
}
