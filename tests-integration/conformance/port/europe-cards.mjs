// Europe's train cards: the piles, the five slots, and payments. Cards are counted by colour.
import { range, shuffle, sum } from "./common.mjs";

export const WILD = "locomotive";
export const COLORS = ["white", "pink", "red", "orange", "yellow", "green", "blue", "black", WILD];

export const count = (cards) => sum(Object.values(cards));
export const listed = (cards) => COLORS.flatMap((color) => Array(cards[color] ?? 0).fill(color));
export const withoutZeros = (cards) => Object.fromEntries(Object.entries(cards).filter(([, n]) => n > 0));

export function add(hand, cards, sign = 1) {
  for (const card of cards) hand[card] = (hand[card] ?? 0) + sign;
}

const colorsFor = (cost) => COLORS.filter((color) => color !== WILD && ["gray", color].includes(cost.color));

export function fits(cards, cost) {
  const colors = Object.keys(cards).filter((color) => color !== WILD);
  if (count(cards) !== cost.cards || (cards[WILD] ?? 0) < cost.locomotives) return false;
  return colors.length <= 1 && colors.every((color) => colorsFor(cost).includes(color));
}

export function missing(hand, cards) {
  return withoutZeros(Object.fromEntries(Object.entries(cards).map(([c, n]) => [c, n - (hand[c] ?? 0)])));
}

/** The fewest more cards with which the hand could pay. */
export function short(hand, cost) {
  const best = Math.max(0, ...colorsFor(cost).map((color) => hand[color] ?? 0));
  return Math.max(0, cost.cards - Math.min(best, cost.cards - cost.locomotives) - (hand[WILD] ?? 0));
}

export function payments(hand, cost) {
  const held = (color) => hand[color] ?? 0;
  const wilds = range(Math.min(cost.cards, held(WILD) + 1));
  const mixed = colorsFor(cost).flatMap((color) => wilds
    .filter((wild) => held(color) >= cost.cards - wild)
    .map((wild) => withoutZeros({ [color]: cost.cards - wild, [WILD]: wild })));
  return [...mixed, ...(held(WILD) >= cost.cards ? [{ [WILD]: cost.cards }] : [])].filter((cards) => fits(cards, cost));
}

export class Piles {
  constructor(deck, seed) {
    this.deck = deck;
    this.seed = seed;
    this.discards = [];
    this.shuffles = 0;
    this.faceUp = Array(5).fill(null);
  }

  get empty() {
    return this.deck.length + this.discards.length === 0;
  }

  draw(effects) {
    if (this.empty) return null;
    if (this.deck.length === 0) {
      const ordered = this.discards.sort((a, b) => COLORS.indexOf(a) - COLORS.indexOf(b));
      this.shuffles += 1;
      this.deck = shuffle(ordered, this.seed, `discards/${this.shuffles}`);
      this.discards = [];
      effects.push({ type: "deck_shuffled", deck_size: this.deck.length });
    }
    return this.deck.shift();
  }

  fillSlots(effects) {
    let filled = false;
    for (const slot of range(5)) {
      if (this.faceUp[slot] !== null || this.empty) continue;
      this.faceUp[slot] = this.draw(effects);
      effects.push({ type: "slot_filled", slot, card: this.faceUp[slot] });
      filled = true;
    }
    const tooMany = () => this.faceUp.filter((card) => card === WILD).length >= 3;
    for (let times = 0; filled && times < 3 && tooMany() && !this.empty; times++) {
      this.discards.push(...this.faceUp.filter((card) => card !== null));
      this.faceUp = range(5).map(() => this.draw(effects));
      effects.push({ type: "face_up_replaced", face_up: [...this.faceUp] });
    }
  }
}
