// What both games use: refusals, the reading of input, the shuffle and the ranking.
import { createHash } from "node:crypto";

export class Refusal {
  constructor(code, params) {
    this.code = code;
    this.params = params;
  }
}

export const range = (count) => [...Array(count).keys()];
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
export const unique = (items) => [...new Set(items)];
export const byId = (items) => new Map(items.map((item) => [item.id, item]));

export function need(wellFormed) {
  if (!wellFormed) throw new Refusal("invalid_request", {});
}

export const isText = (value) => typeof value === "string";
export const isWhole = (value, low, high) => Number.isInteger(value) && value >= low && value <= high;
export const isListOf = (value, allowed) =>
  Array.isArray(value) && value.every((item) => allowed.includes(item));
export const isDistinct = (items) => unique(items).length === items.length;

export function needFields(value, allowed) {
  need(typeof value === "object" && value !== null && !Array.isArray(value));
  need(Object.keys(value).every((key) => allowed.includes(key)));
}

export function shuffle(items, seed, label) {
  const key = (index) => createHash("sha256").update(`${seed}/${label}/${index}`, "utf8").digest();
  return items
    .map((item, index) => ({ item, key: key(index) }))
    .sort((a, b) => Buffer.compare(a.key, b.key))
    .map(({ item }) => item);
}

/** Above 0 if the first list of numbers is the greater, as words are ordered in a dictionary. */
export function compare(first, second) {
  const at = first.findIndex((value, index) => value !== second[index]);
  return at < 0 ? 0 : first[at] - second[at];
}

/** The winners and ranks for one list of numbers a seat, of which more is better. */
export function ranking(keys) {
  const ranks = keys.map((own) => 1 + keys.filter((other) => compare(other, own) > 0).length);
  return { winners: range(keys.length).filter((seat) => ranks[seat] === 1), ranks };
}
