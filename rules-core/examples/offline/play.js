import { readFile } from "node:fs/promises";
import { loadRules } from "./rules.js";

const rules = await loadRules(new Uint8Array(await readFile(process.argv[2])));

for (const ruleset of ["london", "europe"]) {
  const game = rules.newGame(ruleset, 2, "example");
  for (let seat; (seat = game.look(0).to_act[0]) !== undefined; ) {
    const refused = game.act(seat, game.choose(seat, ["greedy", "beginner"][seat]));
    if (refused) throw new Error(refused.detail);
  }
  console.log(ruleset, ...game.look(0).result.scores.map((score) => score.total));
}
