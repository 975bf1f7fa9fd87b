// A port of both games, written from the docs alone, that speaks the kit's engine protocol.
// Usage: node engine.mjs FOLDER, where FOLDER holds london/board.json and europe/board.json.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Refusal, need, range } from "./common.mjs";
import { Europe } from "./europe.mjs";
import { London } from "./london.mjs";

const GAMES = { london: London, europe: Europe };
const boards = {};
for (const id of Object.keys(GAMES)) {
  boards[id] = JSON.parse(readFileSync(`${process.argv[2]}/${id}/board.json`, "utf8"));
}

let game = null;

function answer({ op, ruleset, seats, seed, options, setup, seat, action }) {
  if (op === "board") return { board: boards[ruleset] };
  if (op === "new") {
    need(Object.hasOwn(GAMES, ruleset));
    game = new GAMES[ruleset](boards[ruleset], seats, seed, options ?? {}, setup ?? {});
    return {};
  }
  if (op === "apply") {
    const move = game.read(action);
    if (game.over) throw new Refusal("game_over", {});
    if (!game.toAct().includes(seat)) throw new Refusal("not_your_turn", { to_act: game.toAct() });
    const { event, shown } = game.apply(seat, move);
    return { event, private_effects: range(game.seats).map((each) => (each === seat ? shown : [])) };
  }
  return {
    state: game.view(seat),
    to_act: game.toAct(),
    legal_actions: game.toAct().includes(seat) ? game.legalActions(seat) : [],
    result: game.over ? game.result() : null,
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  let reply;
  try {
    reply = answer(JSON.parse(line));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reply = { error: error.code, params: error.params };
  }
  console.log(JSON.stringify(reply));
}
