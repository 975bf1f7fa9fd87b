// "Your games": each game that this browser plays or hosts, and how it stands.

import { carefulButton } from "../dialogs.js";
import { classes, h } from "../dom.js";
import { asRefusal, client, pause } from "../service.js";
import { chosenSeat, forgetGame, forgetSeat, savedGame, savedGames } from "../storage.js";
import { headline } from "../table/status.js";
import { button, panel } from "../widgets.js";
import { seatNames } from "../words.js";

const REFRESH_SECONDS = 10;
const FIRST_ROWS = 4;

/**
 * @param {Visit} visit
 * @returns {(rulesets: Ruleset[]) => Content}
 */
export function yourGames(visit) {
  const { signal, redraw } = visit;
  /** @type {Map<string, Game>} */
  const known = new Map();
  let all = false;

  /** @param {string} id */
  async function load(id) {
    const token = chosenSeat(id)?.token;
    try {
      const game = await client.getGame(id, { token, legal_actions: false, signal });
      known.set(id, /** @type {any} */ (game));
    } catch (error) {
      const { code } = asRefusal(error);
      if (code === "game_not_found") forgetGame(id);
      if (code === "invalid_token" && token) forgetSeat(id, token);
    }
  }

  /** @param {Game} game */
  function offersRematch({ id, rematch_id, you }) {
    if (!rematch_id || !you || savedGame(rematch_id)) return false;
    return savedGame(id)?.declined !== rematch_id && known.get(rematch_id)?.status === "waiting";
  }

  // One request at a time, so that many games do not take all of the browser's connections.
  async function keepFresh() {
    while (!signal.aborted) {
      for (const { id } of document.hidden && known.size ? [] : savedGames()) {
        await load(id);
        const next = known.get(id)?.rematch_id;
        if (next && !savedGame(next) && (known.get(next)?.status ?? "waiting") === "waiting") {
          await load(next);
        }
        redraw();
      }
      await pause(REFRESH_SECONDS, signal);
    }
  }

  /**
   * @param {SavedGame} saved
   * @param {Ruleset[]} rulesets
   */
  function row({ id, ruleset, created_at }, rulesets) {
    const game = known.get(id);
    const offer = game && offersRematch(game);
    const state = game ? headline(game, game.you?.seat) : "…";
    const due = offer || state === "Your turn";
    const name = rulesets.find((other) => other.id === ruleset)?.name ?? ruleset;
    const when = new Date(created_at).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const link = h(
      "a",
      { href: `#/game/${id}`, class: classes({ due }) },
      h("b", {}, game ? seatNames(game, [...game.seats.keys()]) : name),
      h("span.state", {}, offer ? `${state} · Rematch offered` : state),
      h("small", {}, `${name} · ${when}`),
    );
    const unfinished = game?.result
      ? ""
      : " The game goes on, and you cannot get back to your seat.";
    const forget = () => (forgetGame(id), redraw());
    const remove = carefulButton(
      visit,
      "Remove",
      `This browser forgets the game.${unfinished}`,
      forget,
    );
    return { order: due ? 0 : game?.result ? 2 : 1, tag: h("li", { key: id }, link, remove) };
  }

  keepFresh();
  return (rulesets) => {
    const rows = savedGames().map((saved) => row(saved, rulesets));
    const tags = rows.sort((a, b) => a.order - b.order).map(({ tag }) => tag);
    const more = !all && tags.length > FIRST_ROWS;
    const showAll = () => ((all = true), redraw());
    return (
      tags.length > 0 &&
      panel(
        "Your games",
        h("ul.saved-games", {}, more ? tags.slice(0, FIRST_ROWS) : tags),
        more && button(`Show all ${tags.length}`, showAll),
      )
    );
  };
}
