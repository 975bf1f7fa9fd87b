// The rulesets that this table can draw. A new one needs a folder and a line here.

import { get } from "./api.js";
import { europe } from "./europe/index.js";
import { london } from "./london/index.js";

/** @type {Record<string, Drawing | undefined>} */
export const DRAWINGS = { london, europe };

/** @type {Map<string, Ruleset>} */
const loaded = new Map();

/**
 * A ruleset with its board.
 * @param {string} id
 * @returns {Promise<Ruleset>}
 */
export async function loadRuleset(id) {
  const ruleset = loaded.get(id) ?? (await get(`rulesets/${encodeURIComponent(id)}`));
  loaded.set(id, ruleset);
  return ruleset;
}
