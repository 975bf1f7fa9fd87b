"""What progress and previews cost the worker, and what the hardest network costs other callers."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import orjson

from harness.api import people
from signalbox_rules import new_game, to_json
from signalbox_rules.bots import make_bot

from .moves import EUROPE, report
from .rig import Target, signalbox

ROUNDS = 7
GAMES = {
    "London": ("london", 2, {"objectives": True, "powers": True}),
    "house Europe": ("europe", 2, {}),
    "published Europe": EUROPE,
}
# A legal game in which one seat has a dense network, and the other 37 tickets.
HARD_NETWORK = Path(__file__).with_name("hard-network.json")


def greedy_game(seed, ruleset, seats, options):
    """Its record, and what a frontend previews before each move: in London, the whole turn."""
    game, bot = new_game(ruleset, seats, str(seed), options), make_bot(ruleset, "greedy", seed)
    moves, asked = [], []
    while game.to_act:
        seat = game.to_act[0]
        legal = game.legal_actions(seat)
        action = bot.choose(game.view(seat), legal)
        asked.append(to_json(legal if ruleset == "london" else [action]))
        moves.append({"seat": seat, "action": to_json(action)})
        game = game.apply(seat, action)
    setting = {"ruleset": ruleset, "seats": people(seats), "options": options}
    return setting | {"seed": str(seed), "actions": moves}, asked


def against_a_plain_move(folder):
    with signalbox(folder) as (service, _):

        def costs(seed, setting):
            record, _ = greedy_game(seed, *setting)
            plain = service.cost(service.prepare(record))
            moves = [(f"{path}?progress=true", *rest) for path, *rest in service.prepare(record)]
            with_progress = service.cost(moves) / len(moves), plain / len(moves)
            # Another game, of which the worker's caches know nothing.
            record, asked = greedy_game(seed + 1000, *setting)
            previews = plain = 0
            for move, actions in zip(service.prepare(record), asked, strict=True):
                start = service.cpu()
                service.post(move[0].replace("actions", "preview"), {"actions": actions}, move[2])
                middle = service.cpu()
                service.post(*move)
                previews, plain = previews + middle - start, plain + service.cpu() - middle
            return with_progress, (previews / len(asked), plain / len(asked))

        for name, setting in GAMES.items():
            rounds = [costs(seed, setting) for seed in range(ROUNDS + 1)]
            report(f"A {name} move with progress / without", (row[0] for row in rounds))
            report(f"A {name} preview / a move", (row[1] for row in rounds))


def the_hardest_network(folder):
    """One caller asks all that it can of each position, while another reads its own game."""
    record = orjson.loads(HARD_NETWORK.read_bytes())
    with signalbox(folder) as (service, _), ThreadPoolExecutor(1) as thread:
        other, moves = Target(service.port, service.worker), service.prepare(record)
        quiet = orjson.loads(other.post("/v1/games", {"ruleset": "london", "seats": people(1)}))

        def play():
            slowest = 0
            for path, body, token in moves:
                start = service.cpu()
                game = orjson.loads(service.post(f"{path}?progress=true", body, token))
                slowest = max(slowest, service.cpu() - start)
                if game["to_act"]:
                    token = next(t for *_, t in moves if t != token)
                    game = orjson.loads(service.get(path.removesuffix("/actions"), token))
                    asked = {"actions": game["you"]["legal_actions"][:500]}
                    service.post(path.replace("actions", "preview"), asked, token)
            return slowest

        playing, waits = thread.submit(play), []
        while not playing.done():
            start = service.cpu()
            other.get(f"/v1/games/{quiet['game']['id']}", None)
            waits.append(service.cpu() - start)
            time.sleep(0.002)
    print(f"The hardest network's slowest move with progress: {1000 * playing.result():.0f} ms")
    print(f"  Another caller waited for at most {1000 * max(waits):.0f} ms of the worker's CPU")
