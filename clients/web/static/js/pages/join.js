// Where an invite link leads: give a name and take an open seat.

import { asProblem, gamePath, get, post } from "../api.js";
import { h } from "../dom.js";
import { loadRuleset } from "../rulesets.js";
import { chosenSeat, savedName, saveName, saveSeats } from "../storage.js";
import { roster } from "../table/lobby.js";
import { deadEnd, form, loading, nameField, warning } from "../widgets.js";

const STALE = "This invite does not work: it was cut short or replaced. Ask for a new link.";

/**
 * @param {Visit} visit
 * @param {string} id
 * @param {string} invite
 * @returns {Page}
 */
export function joinPage({ redraw }, id, invite) {
  /** @type {{game: Game, ruleset: Ruleset} | undefined} */
  let found;
  const seated = chosenSeat(id) !== undefined;
  let name = seated ? "" : savedName();
  let problem = "";
  let busy = false;

  async function load() {
    try {
      const game = await get(gamePath(id));
      found = { game, ruleset: await loadRuleset(game.ruleset) };
      // Opening the invite again is a natural way to look for one's seat.
      if (seated && game.status !== "waiting") location.replace(`#/game/${id}`);
    } catch (error) {
      problem = asProblem(error).message;
    }
    redraw();
  }

  async function join() {
    if (busy) return;
    [busy, problem] = [true, ""];
    redraw();
    try {
      const body = { invite, name: name.trim() || "Player" };
      const { game, seat, token } = await post(`${gamePath(id)}/join`, body);
      if (!seated) saveName(name);
      saveSeats(game, [{ seat, token }], invite);
      location.replace(`#/game/${id}`);
    } catch (error) {
      const { code, message } = asProblem(error);
      [busy, problem] = [false, code === "invalid_token" ? STALE : message];
      redraw();
    }
  }

  load();
  return () => {
    if (!found) return problem ? deadEnd("This game cannot be opened", problem) : loading();
    const href = `#/game/${id}`;
    const watch = h("a.button", { href }, seated ? "Back to your seat" : "Just watch");
    if (!found.game.seats.some((seat) => seat.open)) {
      return deadEnd("Every seat is taken", "You can still follow the game live.", watch);
    }
    return form(
      "form.sheet-of-paper",
      join,
      h("p.eyebrow", {}, "You are invited to play"),
      h("h1", {}, found.ruleset.name),
      roster(found.game),
      seated && h("p", {}, "This browser has a seat already. Join to take a second one."),
      nameField(name, (typed) => (name = typed)),
      warning(problem),
      h("div.buttons", {}, h("button.primary", {}, busy ? "Joining…" : "Take a seat"), watch),
    );
  };
}
