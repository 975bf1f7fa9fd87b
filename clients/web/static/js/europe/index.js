// Ticket to Ride: Europe, and any other map of its family.

import { h } from "../dom.js";
import { Atlas } from "./atlas.js";
import { Camera } from "./camera.js";
import { Choices } from "./choices.js";
import { decisionPanel } from "./decisions.js";
import { RailMap } from "./map.js";
import { playersPanel } from "./panels.js";
import { controls, prompt } from "./prompt.js";
import { optionsNote, rules } from "./rules.js";
import { resultPanel, scorePanel } from "./scores.js";
import { worth } from "./stakes.js";
import { ticketsPanel } from "./tickets.js";
import { tray } from "./tray.js";
import { advice, deed, effect, endsTurn, news, tieBreak } from "./words.js";

/** @type {Drawing} */
export const europe = {
  blurb: "Collect cards, claim routes, and join the cities on your secret tickets.",
  optionWords: {
    preset: "Preset",
    house: "House: a short game",
    published: "Published: the full game",
    trains: "Trains each",
    starting_cards: "Cards to start with",
    tickets_drawn: "Tickets in a draw",
    failed_tunnel: "After an abandoned tunnel",
    lose_cards: "The payment is lost",
    keep_cards: "The payment comes back",
    last_round_trains: "Trains left that start the last round",
  },
  optionsNote,
  rules,

  cover({ board }) {
    return new RailMap(new Atlas(board)).cover();
  },

  open(session, { board }) {
    const atlas = new Atlas(board);
    const map = new RailMap(atlas);
    const camera = new Camera(board, session.visit.signal);
    const choices = new Choices(session, atlas, camera);

    const credit = board.credit ? h("p.map-credit", {}, board.credit) : null;

    function scene() {
      choices.refresh();
      return {
        prompt: prompt(choices),
        controls: controls(choices),
        board: h(
          "div.board",
          { key: "board" },
          h("div.window", {}, map.draw(choices)),
          camera.buttons,
        ),
        tray: tray(choices),
        question: decisionPanel(choices),
        result: resultPanel(choices),
        panels: [ticketsPanel(choices), playersPanel(choices), scorePanel(choices), credit],
      };
    }

    /**
     * An event does not say which tickets were kept. They follow those held before it.
     * @param {number} count
     */
    function kept(count) {
      /** @type {{id: string}[]} */
      const all = session.latest?.state.tickets;
      return all
        .slice(choices.view.tickets?.length)
        .slice(0, count)
        .map(({ id }) => id);
    }

    return {
      moves: choices.moves,
      scene,
      deed: (event) => deed(event, atlas),
      advice: (action) => advice(action, atlas, choices.view),
      endsTurn,
      worth: (action) => worth(action, atlas, session),
      played: ({ action }) =>
        action.type === "keep_tickets" ? { ...action, tickets: kept(action.count) } : action,
      news: (event) => news(event, atlas, session),
      effect,
      tieBreak,
    };
  },
};
