// Beside the board: what to do now, with the buttons for it, or how the game ended.

import { classes, h } from "../dom.js";
import { client } from "../service.js";
import { button } from "../widgets.js";
import { howItEnded } from "./story.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @param {Scene} scene
 */
export function statusBar(session, table, scene) {
  const { game, toAct, asHost, rematch } = session;
  const { moves } = table;
  const busy = { sending: "Sending your move…", thinking: "Finding a hint…" };
  const doing = /** @type {Record<string, string>} */ (busy)[moves.stage] ?? session.doing;
  const resume = () => asHost && session.run("Resuming…", () => client.resume(game.id, asHost));
  const ending = howItEnded(game, table.tieBreak).map((sentence) => `${sentence} `);
  return h(
    "div.status",
    { key: "status", class: classes({ yours: toAct, over: game.result }) },
    h(
      "div.words",
      { role: "status", tabindex: -1, "data-prompt": true },
      doing ? h("p.doing", {}, doing) : h("p", {}, ending, scene.prompt, rematch.sentence()),
    ),
    h(
      "div.buttons",
      {},
      scene.controls,
      takeBackButton(session, moves),
      toAct && game.hints && button("Hint", () => moves.askForHint()),
      asHost && session.latest?.status === "playing" && game.paused && button("Resume", resume),
      rematch.buttons(),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Table["moves"]} moves
 */
function takeBackButton(session, moves) {
  const { id, game, seat, pastEvents, asSeat } = session;
  if (seat === undefined || !game.takebacks || session.latest?.result) return null;
  const last = pastEvents.findLast((event) => event.type === "action" && event.seat === seat);
  const takeBack = () =>
    moves.busy() ||
    session.run("Taking it back…", async () => {
      moves.drop();
      const reply = await client.takeBack(id, seat, { ...asSeat, progress: true });
      session.accept(/** @type {any} */ (reply));
    });
  // It is there from the start, so that no other button moves when it comes into use.
  return button("Take back", takeBack, { disabled: last?.by !== "player" });
}
