// How to play and score one game of London. The figures come from the ruleset's board.

import { scale, topic } from "../dialogs.js";
import { h } from "../dom.js";
import { counted, listed } from "../words.js";
import { card } from "./cards.js";

/**
 * @param {London["board"]} board
 * @param {Terms} terms
 */
export function rules(board, terms) {
  const { scoring, colors, cards, districts, stations } = board;
  const underground = cards.filter((id) => id.startsWith("underground"));
  const corners = districts.filter((id) => id.startsWith("corner"));
  const sites = stations.filter(({ tourist }) => tourist).map(({ id }) => id);
  /** @type {(id: string, words: string) => Tag} */
  const pictured = (id, words) => h("p.pictured", {}, card(id), h("span", {}, words));
  return [
    topic(
      "The aim",
      `Draw ${colors.length} Underground lines on your own sheet, one in each round, each from the ` +
        "station of its colour. Lines score for going far, for crossing the river and for meeting.",
    ),
    topic(
      "A turn",
      "A card shows a symbol. Extend this round's line from one of its ends, along a dotted way, " +
        "to a station with that symbol, or pass. The sections that you may draw are lit: choose " +
        "one, or the station that it leads to.",
      "Sections never cross or run together, and a line never comes back to its own station. " +
        "Lines may meet at stations. The central station, with the star, suits every card.",
      "The number beside a lit station is what the move adds to your score. A thick ring marks " +
        "an end of your line, gold your choice or a hint, and red the cause of a refusal.",
      pictured("street_joker", "A joker leads to any station."),
      pictured(
        "switch",
        "The switch comes with the next card, and lets you branch from any station on the line. " +
          "On a round's first two turns it does nothing.",
      ),
      pictured(
        underground[0],
        `The round ends with the last of the ${underground.length} dark underground cards.`,
      ),
    ),
    topic(
      "What a line scores",
      "Multiply the districts that it reaches by its most stations in any one district. Then add " +
        `${counted(scoring.thames_crossing, "point")} for each section under the Thames.`,
      `The gold borders make ${districts.length} districts: ${districts.length - corners.length} large ` +
        `ones, and ${corners.length} corners of one station each.`,
    ),
    topic(
      "Tourist sites",
      `The stations with golden rays are ${listed(sites)}. A site counts again for each line that reaches it.`,
      touristTrack(board),
    ),
    topic(
      "Interchanges",
      "Each station that your lines share scores by how many meet there.",
      interchangeScale(board),
    ),
    Boolean(terms.options.objectives) &&
      topic(
        "Objectives",
        `Each objective beside your sheet gives ${counted(scoring.objective, "point")} to everyone who meets it.`,
      ),
    Boolean(terms.options.powers) &&
      topic(
        "Pencil powers",
        "Each colour has a power that works once in its round. Press its button, then draw.",
        board.powers.map(({ name, description }) =>
          h("p", {}, h("b", {}, `${name}. `), description),
        ),
        "If you pass on a second section, you keep the power. A circle that you have not used by " +
          "the round's end places itself where it scores most.",
      ),
    terms.seats > 1
      ? topic(
          "Who wins",
          "The highest total wins. A tie goes to the best single line, and after that is shared.",
        )
      : topic("Your rating", handicap(board, terms) || null, ratingScale(board)),
  ];
}

/**
 * What the options cost a solo player.
 * @param {London["board"]} board
 * @param {Terms} terms
 */
export function handicap({ scoring }, { seats, options }) {
  if (seats > 1 || !(options.objectives || options.powers)) return "";
  return `Alone, each of the options objectives and powers takes ${scoring.solo_option_penalty} points off for your rating.`;
}

/**
 * @param {London["board"]} board
 * @param {number} [visits]
 */
export function touristTrack({ scoring: { tourist_visits: track } }, visits) {
  const last = track.length - 1;
  const counts = track.map((_, count) => (count === last ? `${count}+` : count));
  return scale(
    [
      ["Visits", counts],
      ["Points", track],
    ],
    visits && Math.min(visits, last),
  );
}

/**
 * An interchange's points, for two lines and up.
 * @param {London["board"]} board
 */
export function interchangePoints({ scoring: { interchanges } }) {
  return [interchanges.two_lines, interchanges.three_lines, interchanges.four_lines];
}

/** @param {London["board"]} board */
function interchangeScale(board) {
  const points = interchangePoints(board);
  return scale([
    ["Lines", points.map((_, index) => index + 2)],
    ["Points", points],
  ]);
}

/**
 * @param {London["board"]} board
 * @param {number} [rating]
 */
export function ratingScale({ scoring }, rating = 0) {
  const floors = [0, ...scoring.solo_ratings.map((limit) => limit + 1)];
  return scale(
    [
      ["Stars", floors.map((_, index) => index + 1)],
      ["From", floors],
    ],
    rating - 1,
  );
}
