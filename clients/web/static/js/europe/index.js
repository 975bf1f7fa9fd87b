// Ticket to Ride: Europe.

import { h } from "../dom.js";
import { Atlas } from "./atlas.js";
import { Camera } from "./camera.js";
import { Choices } from "./choices.js";
import { controls, decisionPanel, prompt } from "./decisions.js";
import { RailMap } from "./map.js";
import { playersPanel, ticketsPanel } from "./panels.js";
import { resultPanel } from "./result.js";
import { tray } from "./tray.js";
import { advice, deed, effect } from "./words.js";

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
  howToPlay: [
    "On your turn do one thing: take two cards, claim a route, draw tickets or build a station. " +
      "A face-up locomotive counts as both cards.",
    "A route costs its length in cards of its colour. Gray takes any one colour, and " +
      "locomotives are wild. A ferry needs the locomotives that it shows. A tunnel, with its " +
      "toothed edge, may cost up to three cards more.",
    "Nobody may hold both tracks of a double route, and with two or three players only one " +
      "of them can be claimed at all.",
    "Tickets score if your routes join their cities, and count against you if not. A station " +
      "lends you one rival's route at its city. Unbuilt stations and the longest path score too.",
    "Choose a glowing route to claim it, or a city to build there. Drag, scroll or pinch to move " +
      "the map. By keyboard, use the Claim and Station buttons; on the map, the arrows, + and −.",
  ],

  /** @param {Europe["board"]} board */
  cover(board) {
    return new RailMap(new Atlas(board)).cover();
  },

  /** @param {Europe["board"]} board */
  open(session, board) {
    const atlas = new Atlas(board);
    const map = new RailMap(atlas);
    const camera = new Camera(board, session.visit.signal);
    const choices = new Choices(session, atlas, camera);

    function scene() {
      choices.refresh();
      return {
        prompt: prompt(choices),
        controls: controls(choices),
        board: [h("div.board", { key: "map" }, map.draw(choices), camera.buttons), tray(choices)],
        panels: [
          decisionPanel(choices),
          resultPanel(choices),
          ticketsPanel(choices),
          playersPanel(choices),
        ],
      };
    }

    return {
      scene,
      deed: (event) => deed(event, atlas),
      advice: (action) => advice(action, atlas, choices.view),
      effect,
    };
  },
};
