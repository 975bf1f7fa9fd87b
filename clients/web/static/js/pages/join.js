// Where an invite link leads: give a name and take an open seat.

import { newIdempotencyKey } from "../../../sdk/signalbox.js";
import { h } from "../dom.js";
import { asRefusal, client } from "../service.js";
import { chosenSeat, savedName, saveName, saveSeats, unansweredJoin } from "../storage.js";
import { roster } from "../table/lobby.js";
import { Session } from "../table/session.js";
import { deadEnd, form, loading, nameField, warning } from "../widgets.js";
import { gameRulesButton } from "./game.js";

const STALE = "This invite does not work: it was cut short or replaced. Ask for a new link.";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} invite
 * @returns {Page}
 */
export function joinPage(visit, id, invite) {
  const session = new Session(visit, id, true);
  const unanswered = unansweredJoin(id);
  const seated = chosenSeat(id) !== undefined;
  let name = seated ? "" : savedName();
  let problem = "";
  let busy = false;

  /** @param {Unanswered} request */
  async function join(request) {
    if (busy) return;
    [busy, problem] = [true, ""];
    unanswered.set(request);
    visit.redraw();
    try {
      const options = { idempotencyKey: request.key, signal: visit.signal };
      const { game, seat, token } = await client.join(id, request.body, options);
      saveSeats(game, [{ seat, token }], { invite });
      location.replace(`#/game/${id}`);
    } catch (error) {
      const { code, message } = asRefusal(error);
      [busy, problem] = [false, code === "invalid_token" ? STALE : message];
      visit.redraw();
    }
    unanswered.set(null);
  }

  function submit() {
    if (!seated) saveName(name);
    join({ key: newIdempotencyKey(), body: { invite, name: name.trim() || "Player" } });
  }

  /**
   * @param {Game} game
   * @param {Ruleset} ruleset
   */
  function body(game, ruleset) {
    const watch = h(
      "a.button",
      { href: `#/game/${id}` },
      seated ? "Back to your seat" : "Just watch",
    );
    if (game.outcome?.reason === "aborted")
      return deadEnd("Called off", "The host ended this game.");
    if (!busy && !game.seats.some((seat) => seat.open)) {
      // Opening the invite again is a natural way to look for one's seat.
      if (seated) location.replace(`#/game/${id}`);
      return deadEnd("Every seat is taken", "You can still follow the game live.", watch);
    }
    return form(
      "form.sheet-of-paper",
      submit,
      h("p.eyebrow", {}, "You are invited to play"),
      h("h1", {}, ruleset.name),
      roster(game),
      seated && h("p", {}, "This browser has a seat already. Join to take a second one."),
      nameField(name, (typed) => (name = typed)),
      warning(problem),
      h("div.buttons", {}, h("button.primary", {}, busy ? "Joining…" : "Take a seat"), watch),
    );
  }

  const earlier = unanswered.get();
  if (earlier) join(earlier);
  return () => {
    const { latest, ruleset, failure } = session;
    if (failure) return { body: deadEnd("This game cannot be opened", failure) };
    if (!latest || !ruleset) return { body: loading(busy ? "Joining…" : undefined) };
    return { body: body(latest, ruleset), tools: gameRulesButton(visit, latest, ruleset) };
  };
}
