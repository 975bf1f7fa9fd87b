// Next Station: London.

import { h } from "../dom.js";
import { scrollToBoard } from "../widgets.js";
import { cardPanel } from "./cards.js";
import { Pencil } from "./pencil.js";
import { objectivesPanel, playersPanel, ratingPanel, scorePanel } from "./scores.js";
import { Sheet } from "./sheet.js";
import { advice, deed, effect } from "./words.js";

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
  howToPlay: [
    "You draw four lines, one a round, each from the station of its colour. Every turn a card " +
      "shows a symbol: extend your line from one of its ends to a station with that symbol, " +
      "or pass. Lines never cross, and the starred central station suits every card.",
    "The switch lets you branch from any station on the line. The fifth underground card " +
      "(the dark ones) ends the round.",
    "A line scores its districts times its most stations in one district, plus its Thames " +
      "crossings. Tourist sites (with golden rays) and stations shared by lines score too.",
    "Choose a lit section or the station it leads to. By keyboard: Tab to a section, then Enter.",
  ],

  /** @param {London["board"]} board */
  cover(board) {
    const lines = Object.entries(SAMPLE).map(([color, way]) => {
      const stops = way.split(" ");
      const sections = stops.slice(1).map((to, index) => ({ from: stops[index], to }));
      return { color, sections, circled: null };
    });
    return new Sheet(board).cover(lines);
  },

  /** @param {London["board"]} board */
  open(session, board) {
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
      /** @type {London["view"]} */
      const view = session.game.state;
      const drawing = session.toAct && shown === session.seat;
      return {
        prompt: pencil.prompt(view, shown),
        controls: pencil.controls(shown, show),
        board: [
          h("div.board", {}, sheet.draw(view.sheets[shown], drawing ? pencil : null)),
          h(
            "div.aside",
            {},
            cardPanel(view, shown),
            pencil.powerPanel(view, shown),
            objectivesPanel(board, view.sheets[shown].score),
          ),
        ],
        panels: [
          ratingPanel(session.game, board),

          playersPanel(session, sheet, shown, show),
          scorePanel(session, board, shown),
        ],
      };
    }

    return { scene, deed, advice, effect: (given) => effect(given, session.game) };
  },
};
