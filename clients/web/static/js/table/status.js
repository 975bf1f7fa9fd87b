// The bar above the board: whose turn it is, the time left, and what went wrong.

import { serverNow } from "../api.js";
import { classes, h } from "../dom.js";
import { button, warning } from "../widgets.js";
import { duration, listed, seatName } from "../words.js";

const HURRY_SECONDS = 10;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function statusBar(session, scene) {
  const { game, toAct } = session;
  return h(
    "div.status",
    { key: "status", class: classes({ yours: toAct, over: game.result }) },
    h(
      "div.words",
      { role: "status", tabindex: -1, "data-prompt": true },
      h("h1", {}, headline(session)),
      h("p", {}, scene.prompt),
    ),
    clock(session),
    h(
      "div.buttons",
      {},
      scene.controls,
      toAct && game.hints && button("Hint", () => session.askForHint()),
      rematch(session),
    ),
  );
}

/** @param {Session} session */
function headline({ game, seat, toAct, replay }) {
  const names = (/** @type {number[]} */ seats) => listed(seats.map((n) => seatName(game, n)));
  if (game.result) {
    const { winners } = game.result;
    if (game.seats.length === 1) return "Game over";
    if (winners.length > 1) return `${names(winners)} share the win`;
    return winners[0] === seat ? "You win!" : `${names(winners)} wins`;
  }
  if (replay.game) return "Replay";
  if (toAct) return "Your turn";
  return `${seat === undefined ? "Watching. " : ""}Waiting for ${names(game.to_act)}`;
}

/** @param {Session} session */
function clock({ latest }) {
  if (!latest?.deadline) return null;
  const seconds = Math.max(0, Math.ceil((Date.parse(latest.deadline) - serverNow()) / 1000));
  const props = {
    key: "clock",
    role: "timer",
    class: classes({ hurry: seconds <= HURRY_SECONDS }),
  };
  return h("div.clock", { ...props, "aria-label": "Time left" }, duration(seconds));
}

/** @param {Session} session */
function rematch(session) {
  const { latest, seat } = session;
  if (latest?.status !== "finished") return null;
  if (seat !== undefined) {
    const alone = latest.seats.length === 1;
    const label = latest.rematch_id ? "Join the rematch" : alone ? "Play again" : "Rematch";
    return button(label, () => session.rematch(), { key: "rematch", class: "primary" });
  }
  const href = `#/watch/${latest.rematch_id}`;
  return latest.rematch_id && h("a.button", { href }, "Watch the rematch");
}

/**
 * @param {Session} session
 * @param {(action: any) => string} [advice] Puts a hint into words.
 */
export function notices(session, advice) {
  const { offline, notice, hint } = session;
  const dismiss = (/** @type {() => void} */ close) =>
    button("×", close, { class: "dismiss", "aria-label": "Dismiss" });
  return h(
    "div.notices",
    { key: "notices", "aria-live": "polite" },
    offline && h("p.offline", { key: "offline" }, "Connection lost. Reconnecting…"),
    warning(notice && [h("span", {}, notice), dismiss(() => session.tell(""))]),
    hint &&
      advice &&
      h(
        "p.hint",
        { key: "hint" },
        h("span", {}, `Hint: ${advice(hint)}.`),
        button("Play it", () => session.act(hint)),
        dismiss(() => session.dropHint()),
      ),
  );
}
