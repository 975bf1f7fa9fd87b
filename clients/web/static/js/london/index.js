// Next Station: London.

import { h } from "../dom.js";
import { button, scrollToBoard } from "../widgets.js";
import { cardPanel } from "./cards.js";
import { objectivesPanel, playersPanel, powerPanel, ratingPanel } from "./panels.js";
import { Pencil } from "./pencil.js";
import { handicap, rules } from "./rules.js";
import { scorePanel } from "./scores.js";
import { Sheet } from "./sheet.js";
import { advice, deed, effect, news, tieBreak } from "./words.js";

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
    let shown = session.seat ?? 0;

    /** @param {number} seat */
    function show(seat) {
      shown = seat;
      scrollToBoard();
      session.redraw();
    }

    function scene() {
      const { game, seat, toAct } = session;
      /** @type {London["view"]} */
      const view = game.state;
      const [own, seen] = [shown === seat, view.sheets[shown]];
      const scores = [playersPanel(session, sheet, shown, show), scorePanel(session, board, shown)];
      const lastTurn =
        view.round === seen.pencils.length ? "Last turn of the game. " : "Last turn of the round. ";
      return {
        prompt: [
          view.last_turn && session.latest?.status === "playing" && h("b", {}, lastTurn),
          pencil.prompt(shown),
        ],
        controls:
          own || seat === undefined
            ? pencil.controls()
            : button("My sheet", () => show(seat), { class: toAct && "primary" }),
        board: h(
          "div.board",
          { key: "board", "data-meaning": shown },
          sheet.draw(seen, own ? pencil : null),
        ),
        tray: h("div.tray", { key: "tray" }, cardPanel(view, shown)),
        result: game.result && [ratingPanel(game, board), scores],
        aside: [powerPanel(board, seen), objectivesPanel(board, seen.score)],
        panels: !game.result && scores,
      };
    }

    return {
      scene,
      deed,
      advice,
      tieBreak,
      caution: (action) => pencil.caution(action),
      effect: (given) => effect(given, session.game),
      news: (event) => news(event, session),
      cancel: () => pencil.choose({ station: "", armed: false }),
    };
  },
};
