// The families of rulesets that this table can draw. A new one needs a folder and a line here.

import { dialogButton } from "./dialogs.js";
import { europe } from "./europe/index.js";
import { london } from "./london/index.js";
import { client } from "./service.js";

/** @type {Record<string, Drawing | undefined>} */
export const DRAWINGS = { london, europe };

/** @type {Map<string, Ruleset>} */
const loaded = new Map();

/**
 * A ruleset with its board, in the version that a game is played by.
 * @param {{ruleset: string, rules_version: number}} game
 * @param {AbortSignal} signal
 */
export async function loadRuleset({ ruleset: id, rules_version }, signal) {
  const key = `${id} ${rules_version}`;
  if (!loaded.has(key)) {
    const reply = await client.getRuleset(id, { rules_version, signal });
    loaded.set(key, /** @type {any} */ (reply));
  }
  return /** @type {Ruleset} */ (loaded.get(key));
}

/**
 * The bot that is seated unless a player names another: one that a newcomer can beat.
 * @param {Ruleset} ruleset
 */
export function usualBot({ bots }) {
  return bots.includes("beginner") ? "beginner" : (bots.find((bot) => bot !== "random") ?? bots[0]);
}

/**
 * The bot that gives hints and reviews a game: the strongest, which a ruleset lists last.
 * @param {Ruleset} ruleset
 */
export function adviser({ bots }) {
  return bots.at(-1);
}

/**
 * Opens the rules of one game, as its options make them.
 * @param {Visit} visit
 * @param {Ruleset} ruleset
 * @param {Terms} terms
 * @param {() => Content} [more]
 */
export function rulesButton(visit, ruleset, terms, more) {
  const drawing = DRAWINGS[ruleset.family];
  const content = () => [drawing?.rules(ruleset.board, terms), more?.()];
  return drawing && dialogButton(visit, "Rules", ruleset.name, content);
}
