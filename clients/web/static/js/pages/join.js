// Where an invite link leads: give a name and take an open seat.

import { newIdempotencyKey } from "../../../sdk/signalbox.js";
import { h } from "../dom.js";
import { takeSeat } from "../keyring.js";
import { asRefusal, client } from "../service.js";
import { chosenSeat, savedName, saveGame, saveName, unansweredJoin } from "../storage.js";
import { invitesReplaced } from "../table/invites.js";
import { roster } from "../table/lobby.js";
import { Session } from "../table/session.js";
import { deadEnd, form, loading, nameField, warning } from "../widgets.js";
import { gameRulesButton } from "./game.js";

const MANAGED = "An app runs this game, and only the app can give you a seat. Join it there.";
const STALE = "This invite does not work: it was cut short or replaced. Ask for a new link.";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} invite
 * @param {string} [before] How many invites had been replaced when this one was made.
 * @returns {Page}
 */
export function joinPage(visit, id, invite, before) {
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
      takeSeat(game, { seat, token });
      saveGame(game, { invite, invites_before: Number(before ?? invitesReplaced(session.events)) });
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
    if (game.managed) return deadEnd("Join in the app", MANAGED, watch);
    if (!busy && Number(before) < invitesReplaced(session.events)) {
      return deadEnd("This invite was replaced", "Ask the host for the new link.", watch);
    }
    return joinForm(ruleset.name, roster(game), watch);
  }

  /**
   * @param {string} title
   * @param {Content} [seats]
   * @param {Content} [watch]
   */
  function joinForm(title, seats, watch) {
    return form(
      "form.sheet-of-paper",
      submit,
      h("p.eyebrow", {}, problem === STALE ? "No seat" : "You are invited to play"),
      h("h1", {}, title),
      seats,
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
    if (session.closed) return { body: joinForm("A private game") };
    if (failure) return { body: deadEnd("This game cannot be opened", failure) };
    if (!latest || !ruleset) return { body: loading(busy ? "Joining…" : undefined) };
    return { body: body(latest, ruleset), tools: gameRulesButton(visit, latest, ruleset) };
  };
}
