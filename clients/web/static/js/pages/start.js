// The front page: go back to a game, or choose a new one and who plays.

import { newIdempotencyKey } from "../../../sdk/signalbox.js";
import { h } from "../dom.js";
import { takeSeat } from "../keyring.js";
import { DRAWINGS, loadRuleset, rulesButton } from "../rulesets.js";
import { asRefusal, client, pause, RETRY_SECONDS } from "../service.js";
import { savedName, saveGame, saveName, unansweredCreate } from "../storage.js";
import { deadEnd, form, loading, warning } from "../widgets.js";
import { Draft, draftFields } from "./draft.js";
import { yourGames } from "./saved.js";

const NEEDS_KEY =
  "This server creates games only for holders of an API key, and keys do not belong in a " +
  "browser. Its operator can allow games from this page by setting SIGNALBOX_OPEN_CREATE=1. " +
  "Invite and spectator links still work.";

/**
 * @param {Visit} visit
 * @returns {Page}
 */
export function startPage(visit) {
  const { redraw, signal } = visit;
  const saved = yourGames(visit);
  /** @type {Ruleset[]} */
  let rulesets = [];
  /** @type {Draft | undefined} */
  let draft;
  let problem = "";
  let busy = false;

  async function load() {
    try {
      const offered = await client.listRulesets({ signal });
      // By family, and in each its namesake first.
      const drawable = Object.keys(DRAWINGS).flatMap((family) =>
        offered
          .filter((ruleset) => ruleset.family === family)
          .sort((a, b) => Number(b.id === family) - Number(a.id === family)),
      );
      rulesets = await Promise.all(
        drawable.map(({ id, rules_version }) =>
          loadRuleset({ ruleset: id, rules_version }, signal),
        ),
      );
      draft = new Draft(rulesets[0], savedName(), () => ((problem = ""), redraw()));
    } catch (error) {
      problem = asRefusal(error).message;
      pause(RETRY_SECONDS, signal).then(load);
    }
    redraw();
  }

  /** @param {Unanswered} request */
  async function create(request) {
    if (busy) return;
    [busy, problem] = [true, ""];
    unansweredCreate.set(request);
    redraw();
    try {
      const options = { idempotencyKey: request.key, signal };
      const { game, tokens } = await client.createGame(request.body, options);
      const token = /** @type {string} */ (tokens.seats[0]);
      takeSeat(game, { seat: 0, token }, tokens.host);
      saveGame(game, { invite: tokens.invite });
      location.hash = `#/game/${game.id}`;
    } catch (error) {
      const { code, message } = asRefusal(error);
      [busy, problem] = [false, code === "invalid_api_key" ? NEEDS_KEY : message];
      redraw();
    }
    unansweredCreate.set(null);
  }

  /**
   * @param {Draft} draft
   * @param {HTMLFormElement} fields
   */
  function submit(draft, fields) {
    const wrong = /** @type {HTMLInputElement | null} */ (fields.querySelector("input:invalid"));
    if (wrong) {
      // A browser cannot point at a field that is folded away.
      wrong.closest("details")?.toggleAttribute("open", true);
      wrong.focus();
      problem = `${wrong.labels?.[0].textContent}: give a whole number from ${wrong.min} to ${wrong.max}.`;
      return redraw();
    }
    saveName(draft.name);
    create({ key: newIdempotencyKey(), body: draft.request() });
  }

  /** @param {Draft} draft */
  function newGame(draft) {
    const choices = rulesets.map((ruleset) => choice(ruleset, draft));
    const label = draft.invites ? "Invite your friends" : "Start the game";
    const start = h("button.primary.large", {}, busy ? "Starting…" : label);
    return form(
      "form.new-game",
      (fields) => submit(draft, fields),
      h("div.choices", { role: "radiogroup", "aria-label": "Game" }, choices),
      h("div.panel.settings", {}, draftFields(draft), warning(problem), start),
    );
  }

  load();
  const earlier = unansweredCreate.get();
  if (earlier) create(earlier);
  return () => {
    if (!draft)
      return { body: problem ? deadEnd("Signalbox is out of reach", problem) : loading() };
    const body = h(
      "div.start",
      {},
      saved(rulesets),
      h("h1", {}, "All aboard"),
      h("p.lead", {}, "Railway games to play with friends or bots. No account needed."),
      newGame(draft),
    );
    const docs = h("a", { href: "docs" }, "API docs");
    return { body, tools: [rulesButton(visit, draft.ruleset, draft.terms), docs] };
  };
}

/** Drawing a cover is the dearest part of the page. @type {WeakMap<Ruleset, Tag>} */
const covers = new WeakMap();

/**
 * @param {Ruleset} ruleset
 * @param {Draft} draft
 */
function choice(ruleset, draft) {
  const drawing = /** @type {Drawing} */ (DRAWINGS[ruleset.family]);
  const checked = draft.ruleset === ruleset;
  const onchange = () => draft.choose(ruleset);
  if (!covers.has(ruleset)) covers.set(ruleset, drawing.cover(ruleset));
  return h(
    "label.choice",
    {},
    h("div.cover", { "aria-hidden": true }, covers.get(ruleset)),
    h(
      "div.blurb",
      {},
      h("input", { type: "radio", name: "ruleset", checked, onchange }),
      h("strong", {}, ruleset.name),
      h("p", {}, `${drawing.blurb} For ${ruleset.min_seats} to ${ruleset.max_seats} players.`),
    ),
  );
}
