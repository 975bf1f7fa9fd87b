// Next Station: London.

import { h } from "../dom.js";
import { Moves } from "../table/moves.js";
import { seatName } from "../words.js";
import { button, scrollToBoard } from "../widgets.js";
import { cardPanel } from "./cards.js";
import { marks } from "./marks.js";
import { objectivesPanel, playersPanel, powerPanel, ratingPanel } from "./panels.js";
import { Pencil } from "./pencil.js";
import { controls, prompt } from "./prompt.js";
import { handicap, rules } from "./rules.js";
import { scorePanel } from "./scores.js";
import { Sheet } from "./sheet.js";
import { advice, deed, effect, loss, news, tieBreak, worth } from "./words.js";

/** The lines on the front page's picture. */
const SAMPLE = {
  green: "A3 D3 E4 F4 G3 G2 I2",
  pink: "J3 J4 H4 G4 F5 E6 D7",
  purple: "A4 B5 C6 C5 C4 E4 E1",
  blue: "F8 G7 H6 I5 H4 G3 E1",
};

/** @type {Drawing} */
export const london = {
  blurb: "Flip a card, draw a section, and build the best Underground in four colours.",
  optionWords: { objectives: "Shared objectives", powers: "Pencil powers" },
  optionsNote: handicap,
  rules,

  cover({ board }) {
    const lines = Object.entries(SAMPLE).map(([color, way]) => {
      const stops = way.split(" ");
      const sections = stops.slice(1).map((to, index) => ({ from: stops[index], to }));
      return { color, sections, circled: null };
    });
    return new Sheet(board).cover(lines);
  },

  open(session, { board }) {
    const sheet = new Sheet(board);
    const pencil = new Pencil(session, board);
    const moves = new Moves(pencil, session.referee);
    let shown = session.seat ?? 0;
    /** @type {unknown} */
    let lastAdvice = null;

    /** @param {number} seat */
    function show(seat) {
      shown = seat;
      moves.drop();
      scrollToBoard();
      session.redraw();
    }

    function scene() {
      const { game, seat, toAct } = session;
      /** @type {London["view"]} */
      const view = game.state;
      // Advice is about the viewer's own sheet, so it brings that back.
      const advised = session.replay.expertChoice ?? moves.hint;
      if (advised && advised !== lastAdvice) shown = seat ?? shown;
      lastAdvice = advised;
      const [own, seen] = [shown === seat, view.sheets[shown]];
      const scores = [playersPanel(session, sheet, shown, show), scorePanel(session, board, shown)];
      const rating = ratingPanel(session, board);
      return {
        prompt: own
          ? prompt(session, pencil, moves)
          : `This is the sheet of ${seatName(game, shown)}.`,
        controls: own
          ? controls(session, pencil, moves)
          : seat !== undefined &&
            button("My sheet", () => show(seat), { class: toAct && "primary" }),
        board: h(
          "div.board",
          { key: "board", "data-meaning": shown },
          sheet.draw(seen, own ? marks(session, pencil, moves) : null),
        ),
        tray: h("div.tray", { key: "tray" }, cardPanel(view, shown)),
        result: game.result && [rating, scores],
        aside: [powerPanel(board, seen), objectivesPanel(board, seen.score)],
        panels: !game.result && [scores, rating],
      };
    }

    return {
      moves,
      scene,
      loss,
      deed,
      advice,
      tieBreak,
      worth: (action) => worth(action, session.preview(action)),
      endsTurn: ({ action }) => action.type !== "circle" && action.power !== "double_section",
      effect: (given) => effect(given, session.game),
      news: (event) => news(event, session),
    };
  },
};
