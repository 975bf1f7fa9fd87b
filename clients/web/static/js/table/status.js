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
      toAct && game.hints && button("Hint", () => moves.askForHint()),
      asHost && session.latest?.status === "playing" && game.paused && button("Resume", resume),
      rematch.buttons(),
    ),
  );
}
