// What surrounds either game: the status bar, notices, the replay, the log and the links.

import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { logPanel } from "./log.js";
import { seatLinks } from "./sharing.js";
import { notices, statusBar } from "./status.js";

/**
 * @param {Session} session
 * @param {Drawing} drawing
 * @param {Ruleset} ruleset
 * @returns {Page}
 */
export function tableFrame(session, drawing, ruleset) {
  const table = drawing.open(session, ruleset.board);
  const log = logPanel(session, table);
  const rules = h(
    "details.panel.how-to-play",
    { key: "rules" },
    h("summary", {}, "How to play"),
    drawing.howToPlay.map((paragraph) => h("p", {}, paragraph)),
  );
  const tick = setInterval(() => session.latest?.deadline && session.redraw(), 500);
  session.visit.signal.addEventListener("abort", () => clearInterval(tick));

  return () => {
    const scene = table.scene();
    const finished = session.latest?.status === "finished";
    return h(
      "div.table",
      {
        class: ruleset.id,
        "aria-busy": session.busy,
        "data-version": session.game.version,
        "data-status": session.game.status,
      },
      h(
        "div.play",
        {},
        statusBar(session, scene),
        notices(session, table.advice),
        scene.board,
        finished && session.replay.controls(),
      ),
      h("div.side", {}, scene.panels, log(), rules, panel("This table", seatLinks(session))),
    );
  };
}
