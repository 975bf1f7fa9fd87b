// What the viewer's own sheet points out: the open moves and their worth, a hint, a refusal's cause.

import { signed } from "../words.js";

/** @typedef {import("./pencil.js").Section} Section */
/** @typedef {ReturnType<typeof marks>} Marks */

/**
 * @param {Session} session
 * @param {import("./pencil.js").Pencil} pencil
 * @param {import("./prompt.js").Moves} moves
 */
export function marks(session, pencil, moves) {
  const { pick, stage, shown, refusal } = moves;
  const advised = session.replay.expertChoice ?? moves.hint;
  const meant = ["confirming", "choosing", "sending"].includes(stage)
    ? shown.filter((move) => moves.isLegal(move))
    : null;
  const open = pencil
    .lit(pick)
    .filter(({ from, to }) => from !== advised?.from || to !== advised?.to);
  /** @type {London["draw"][]} */
  const lit = (meant ?? [...open, moves.hint]).filter((move) => move?.type === "draw");
  const circling = !meant && pencil.power(pick) === "circle";
  const circles = (meant ?? (circling ? session.legalActions : [moves.hint])).filter(
    (move) => move?.type === "circle",
  );

  const { code, params = {}, action } = refusal ?? {};
  const blamed =
    code === "no_such_section" ? (params.between ?? params.section.to) : params.station;
  const drawable =
    action?.to &&
    code !== "no_such_section" &&
    !(code === "wrong_start" && !pick.tried && pick.start);
  return {
    lit,
    inked: meant !== null && stage !== "choosing",
    /** @type {Section[]} */
    advised: advised?.type === "draw" ? [advised] : [],
    /** @type {Section[]} */
    advisedNext: moves.nextHint?.type === "draw" ? [moves.nextHint] : [],
    /** @type {Section[]} */
    causes: [params.crosses, code === "section_taken" && params.section].filter(Boolean),
    /** @type {Section[]} */
    tried: drawable ? [action] : [],
    tap: (/** @type {import("./pencil.js").Tap} */ tap) => moves.tap(tap),
    live: session.latest?.status === "playing",

    /** @param {string} id */
    station: (id) => ({
      target: lit.some(({ to }) => to === id),
      circle: circles.some(({ station }) => station === id),
      end: session.toAct && pencil.line.ends.includes(id),
      picked: pick.start === id,
      hinted: (advised?.to ?? advised?.station) === id,
      cause: id === (refusal && !code ? pick.start : blamed),
    }),

    /**
     * What the moves to a station score.
     * @param {string} id
     */
    worth(id) {
      const points = [...lit, ...circles]
        .filter((move) => (move.to ?? move.station) === id)
        .flatMap((move) => session.preview(move)?.points ?? []);
      const [least, most] = [Math.min(...points), Math.max(...points)];
      return points.length ? signed(least) + (most > least ? `/${most}` : "") : "";
    },
  };
}
