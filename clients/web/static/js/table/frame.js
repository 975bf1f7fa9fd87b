// What surrounds either game. `css/layout.css` places its parts for each shape of screen.

import { classes, h } from "../dom.js";
import { logPanel } from "./log.js";
import { hintBar, moveQuestion, notices } from "./messages.js";
import { news } from "./news.js";
import { statusBar } from "./status.js";

/**
 * @param {Session} session
 * @param {Drawing} drawing
 * @param {Ruleset} ruleset
 * @returns {() => Tag}
 */
export function tableFrame(session, drawing, ruleset) {
  const { moves, replay, visit } = session;
  const table = drawing.open(session, ruleset);
  const log = logPanel(session, table);
  const tick = setInterval(() => session.latest?.deadline && session.redraw(), 500);
  visit.signal.addEventListener("abort", () => clearInterval(tick));
  const onKey = (/** @type {KeyboardEvent} */ { key }) => {
    if (key !== "Escape" || visit.dialog) return;
    if (moves.asking.length) moves.change({ asking: [] });
    else table.cancel();
  };
  addEventListener("keydown", onKey, { signal: visit.signal });

  return () => {
    const scene = table.scene();
    const finished = session.latest?.status === "finished";
    const question = moveQuestion(session, table) || scene.question;
    return h(
      "div.table",
      {
        class: classes({ [ruleset.family]: true, finished, asking: question }),
        "aria-busy": Boolean(moves.sending) || session.underWay.size > 0,
        "data-version": session.game.version,
        "data-status": session.game.status,
      },
      h(
        "div.play",
        { "data-meaning": moves.decision },
        statusBar(session, table, scene),
        scene.board,
        h(
          "div.dock",
          { key: "dock" },
          finished && replay.controls(table),
          notices(session),
          moves.asking.length === 0 && hintBar(session, table),
          question,
          h("div.news", { key: "news", "aria-live": "polite" }, !question && news(session, table)),
          scene.result,
        ),
        scene.tray,
      ),
      h("div.aside", {}, scene.aside),
      h("div.side", {}, scene.panels, log()),
    );
  };
}
