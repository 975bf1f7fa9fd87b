// The front page: choose a game and who plays, or go back to a game.

import { asProblem, get, post } from "../api.js";
import { h } from "../dom.js";
import { DRAWINGS, loadRuleset } from "../rulesets.js";
import { savedGames, savedName, saveName, saveSeats } from "../storage.js";
import { deadEnd, form, loading, panel, warning } from "../widgets.js";
import { Draft, draftFields } from "./draft.js";

const NEEDS_KEY =
  "This server creates games only for holders of an API key, and keys do not belong in a " +
  "browser. Its operator can allow games from this page by setting SIGNALBOX_OPEN_CREATE=1. " +
  "Invite and spectator links still work.";

/**
 * @param {Visit} visit
 * @returns {Page}
 */
export function startPage({ redraw }) {
  /** @type {Ruleset[]} */
  let rulesets = [];
  /** @type {Draft | undefined} */
  let draft;
  let problem = "";
  let busy = false;

  async function load() {
    try {
      /** @type {{id: string}[]} */
      const offered = (await get("rulesets")).rulesets;
      const ids = Object.keys(DRAWINGS).filter((id) => offered.some((other) => other.id === id));
      rulesets = await Promise.all(ids.map(loadRuleset));
      draft = new Draft(rulesets[0], savedName(), redraw);
    } catch (error) {
      problem = asProblem(error).message;
    }
    redraw();
  }

  /** @param {Draft} draft */
  async function create(draft) {
    if (busy) return;
    [busy, problem] = [true, ""];
    redraw();
    try {
      const { game, tokens } = await post("games", draft.request());
      saveName(draft.name);
      saveSeats(game, [{ seat: 0, token: tokens.seats[0] }], tokens.invite);
      location.hash = `#/game/${game.id}`;
    } catch (error) {
      const { code, message } = asProblem(error);
      [busy, problem] = [false, code === "invalid_api_key" ? NEEDS_KEY : message];
      redraw();
    }
  }

  /** @param {Draft} draft */
  function newGame(draft) {
    const choices = rulesets.map((ruleset) => choice(ruleset, draft));
    const start = h("button.primary.large", {}, busy ? "Starting…" : "Start the game");
    return form(
      "form.new-game",
      () => create(draft),
      h("div.choices", { role: "radiogroup", "aria-label": "Game" }, choices),
      h("div.panel.settings", {}, draftFields(draft), warning(problem), start),
    );
  }

  load();
  return () => {
    if (!draft) return problem ? deadEnd("Signalbox is out of reach", problem) : loading();
    return h(
      "div.start",
      {},
      h("h1", {}, "All aboard"),
      h("p.lead", {}, "Two railway games to play with friends or bots. No account needed."),
      newGame(draft),
      yourGames(rulesets),
    );
  };
}

/**
 * @param {Ruleset} ruleset
 * @param {Draft} draft
 */
function choice(ruleset, draft) {
  const drawing = /** @type {Drawing} */ (DRAWINGS[ruleset.id]);
  const checked = draft.ruleset === ruleset;
  const onchange = () => draft.choose(ruleset);
  return h(
    "label.choice",
    {},
    h("div.cover", { "aria-hidden": true }, drawing.cover(ruleset.board)),
    h(
      "div.blurb",
      {},
      h("input", { type: "radio", name: "ruleset", checked, onchange }),
      h("strong", {}, ruleset.name),
      h("p", {}, `${drawing.blurb} For ${ruleset.min_seats} to ${ruleset.max_seats} players.`),
    ),
  );
}

/** @param {Ruleset[]} rulesets */
function yourGames(rulesets) {
  const links = savedGames().map(({ id, ruleset, created_at }) => {
    const name = rulesets.find((other) => other.id === ruleset)?.name ?? ruleset;
    const when = new Date(created_at).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h("li", {}, h("a", { href: `#/game/${id}` }, name), h("small", {}, when));
  });
  return links.length > 0 && panel("Your games", h("ul.saved-games", {}, links));
}
