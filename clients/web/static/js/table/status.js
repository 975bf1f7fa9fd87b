// The bar above the board: whose turn it is, what to do, the time left, and how it ended.

import { classes, h } from "../dom.js";
import { client } from "../service.js";
import { button } from "../widgets.js";
import { seatNames } from "../words.js";
import { turnClock } from "./clock.js";
import { rematchButtons } from "./rematch.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @param {Scene} scene
 */
export function statusBar(session, table, scene) {
  const { game, toAct, moves, asHost } = session;
  const doing = moves.sending ? "Sending your move…" : [...session.underWay].at(-1);
  const resume = () => asHost && session.run("Resuming…", () => client.resume(game.id, asHost));
  return h(
    "div.status",
    { key: "status", class: classes({ yours: toAct, over: game.result }) },
    h(
      "div.words",
      { role: "status", tabindex: -1, "data-prompt": true },
      h("h1", {}, session.replay.game ? "Replay" : headline(game, session.seat)),
      doing ? h("p.doing", {}, doing) : h("p", {}, howItEnded(game, table), scene.prompt),
    ),
    turnClock(session),
    h(
      "div.buttons",
      {},
      scene.controls,
      toAct && game.hints && button("Hint", () => moves.askForHint()),
      asHost && session.latest?.status === "playing" && game.paused && button("Resume", resume),
      rematchButtons(session),
    ),
  );
}

/**
 * How a game stands, in a few words.
 * @param {Game} game
 * @param {number | undefined} seat The viewer's.
 */
export function headline(game, seat) {
  if (game.outcome?.reason === "aborted") return "Called off";
  if (game.result) {
    const { winners } = game.result;
    if (game.seats.length === 1) return "Game over";
    if (winners.length > 1) return `${seatNames(game, winners)} share the win`;
    return winners[0] === seat ? "You win!" : `${seatNames(game, winners)} wins`;
  }
  if (game.status === "waiting") return "Not started yet";
  if (seat !== undefined && game.to_act.includes(seat) && !game.seats[seat].forfeited) {
    return "Your turn";
  }
  return `${seat === undefined ? "Watching. " : ""}Waiting for ${seatNames(game, game.to_act)}`;
}

/**
 * What the totals alone do not explain: a forfeit, or a tie-break.
 * @param {Game} game
 * @param {Table} table
 */
function howItEnded(game, table) {
  const { result, seats, outcome } = game;
  if (!result) return null;
  if (outcome?.reason === "aborted") return "The host ended the game, so nobody wins. ";
  const where = (/** @type {(seat: number) => unknown} */ test) => [...seats.keys()].filter(test);
  const forfeits = Object.entries({ resigned: "resigned", timed_out: "ran out of time" }).map(
    ([reason, words]) => {
      const out = where((seat) => seats[seat].forfeited === reason);
      return out.length > 0 && `${seatNames(game, out)} ${words}, which ranks last. `;
    },
  );
  const best = result.scores[result.winners[0]];
  const level = where((seat) => !seats[seat].forfeited && result.scores[seat].total === best.total);
  if (level.length < 2) return forfeits;
  const beaten = level.filter((seat) => !result.winners.includes(seat));
  const reason = beaten.length
    ? table.tieBreak(
        best,
        beaten.map((seat) => result.scores[seat]),
      )
    : "no tie-break splits them";
  return [forfeits, h("b", {}, `Level on ${best.total} points: ${reason}. `)];
}
