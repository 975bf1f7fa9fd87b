// The rules library in JavaScript. Everything crosses to Python and back as JSON text.

import { loadPyodide } from "pyodide";

const BRIDGE = `
import json
from signalbox_rules import IllegalAction, load_game, new_game, to_json
from signalbox_rules.bots import make_bot

def act(game, seat, action):
    try:
        return {"snapshot": game.apply(seat, action).snapshot()}
    except IllegalAction as error:
        return {"refused": {"code": error.code, "detail": error.detail, "params": error.params}}

def choose(game, seat, bot):
    player = make_bot(game.ruleset, bot, game.turn_id)
    return player.choose(game.view(seat), game.legal_actions(seat))

def look(game, seat):
    own = {"state": game.view(seat), "legal_actions": game.legal_actions(seat)}
    return own | {"to_act": game.to_act, "result": game.result}

def call(text):
    name, first, *rest = json.loads(text)
    if name == "new_game":
        return json.dumps(new_game(first, *rest).snapshot())
    return json.dumps(to_json(globals()[name](load_game(first), *rest)))

call
`;

/** @param {Uint8Array} wheel */
export async function loadRules(wheel) {
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(wheel, "wheel");
  const bridge = pyodide.runPython(BRIDGE);
  const call = (...request) => JSON.parse(bridge(JSON.stringify(request)));

  const loadGame = (snapshot) => ({
    snapshot: () => snapshot,
    look: (seat) => call("look", snapshot, seat),
    choose: (seat, bot) => call("choose", snapshot, seat, bot),
    /** Makes the move, or gives the reason why the rules refuse it. */
    act(seat, action) {
      const answer = call("act", snapshot, seat, action);
      snapshot = answer.snapshot ?? snapshot;
      return answer.refused;
    },
  });
  const newGame = (ruleset, seats, seed) => loadGame(call("new_game", ruleset, seats, seed));
  return { loadGame, newGame };
}
