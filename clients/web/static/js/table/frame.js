// What surrounds either game. `css/layout.css` places its parts for each shape of screen.

import { classes, h } from "../dom.js";
import { scrollToBoard } from "../widgets.js";
import { liveBar } from "./bar.js";
import { logPanel } from "./log.js";
import { hintBar, moveQuestion, notices } from "./messages.js";
import { news } from "./news.js";
import { statusBar } from "./status.js";

/**
 * @param {Session} session
 * @param {Drawing} drawing
 * @param {Ruleset} ruleset
 * @returns {Page}
 */
export function tableFrame(session, drawing, ruleset) {
  const { replay, visit } = session;
  const table = drawing.open(session, ruleset);
  const { moves } = table;
  const log = logPanel(session, table);
  const tick = setInterval(() => session.latest?.deadline && session.redraw(), 500);
  visit.signal.addEventListener("abort", () => clearInterval(tick));
  const onKey = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Escape" && !visit.dialog) moves.cancel();
  };
  addEventListener("keydown", onKey, { signal: visit.signal });

  let wasFinished = session.latest?.status === "finished";

  return () => {
    const scene = table.scene();
    const finished = session.latest?.status === "finished";
    if (finished && !wasFinished) scrollToBoard();
    wasFinished = finished;
    const question = moveQuestion(table) || scene.question;
    const [notice, hint] = [notices(session, moves), hintBar(table)];
    const telling = notice || hint;
    const body = h(
      "div.table",
      {
        class: classes({ [ruleset.family]: true, finished, asking: question, telling }),
        "aria-busy": ["sending", "thinking"].includes(moves.stage) || Boolean(session.doing),
        "data-version": session.game.version,
        "data-status": session.game.status,
      },
      h(
        "div.play",
        { "data-meaning": session.referee.decision },
        statusBar(session, table, scene),
        scene.board,
        h(
          "div.dock",
          { key: "dock" },
          finished && replay.controls(table),
          notice,
          hint,
          question,
          h(
            "div.news",
            { key: "news", "aria-live": "polite" },
            !question && !telling && news(session, table),
          ),
          scene.result,
        ),
        scene.tray,
      ),
      h("div.aside", {}, scene.aside),
      h("div.side", {}, scene.panels, log()),
    );
    return { body, bar: liveBar(session, table) };
  };
}
