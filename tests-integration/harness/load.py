"""Clients that keep playing, and retrying, while a test breaks things."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from signalbox_api.model.log import replay
from signalbox_api.settings import read_settings
from signalbox_api.store import codec, keys
from signalbox_api.store.store import Store

from .api import Api, Match, new_key, ok, people
from .processes import wait_until
from .service import API_KEY

_MOST_GAMES = 400  # for each client, so that a stuck test cannot load the machine for ever


class Load:
    """On leaving, checks that each acknowledged move is there once and each snapshot is true."""

    def __init__(self, service, clients=4):
        self._service = service
        self._clients = clients
        self._stop = threading.Event()
        self.acknowledged = {}  # game id -> [(version, seat, action)]
        self.retries = 0

    def __enter__(self):
        self._pool = ThreadPoolExecutor(self._clients)
        self._players = [self._pool.submit(self._play, n) for n in range(self._clients)]
        self.progress()
        return self

    def __exit__(self, error_type, *error):
        try:
            if error_type is None:
                self.progress()
        finally:
            self._stop.set()
            self._pool.shutdown()
        if error_type is None:
            for player in self._players:
                player.result()
            self._audit()

    @property
    def moves(self):
        return sum(map(len, list(self.acknowledged.values())))

    def progress(self, moves=20):
        goal = self.moves + moves

        def reached():
            for player in self._players:
                assert not player.done(), player.result()
            return self.moves >= goal

        wait_until(reached, 60, "more moves")

    def _insist(self, request):
        give_up_at = time.monotonic() + 60
        while time.monotonic() < give_up_at:
            try:
                if (response := request()).status_code != 503:
                    return response
            except httpx.TransportError:
                pass
            self.retries += 1
            time.sleep(0.05)
        raise AssertionError("The service did not come back.")

    def _play(self, number):
        rng = random.Random(number)
        with Api(self._service.url) as api:
            for _ in range(_MOST_GAMES):
                if self._stop.is_set():
                    return
                self._play_game(api, rng, ("london", "europe")[number % 2])

    def _play_game(self, api, rng, ruleset):
        body, key = {"ruleset": ruleset, "seats": people(2)}, new_key()
        created = self._insist(lambda: api.post("/v1/games", body, key=key, api_key=API_KEY))
        match = Match(api, ok(created, 201))
        moves = self.acknowledged[match.id] = []
        game = match.created["game"]
        while game["to_act"] and not self._stop.is_set():
            game = self._move(match, game["to_act"][0], rng, moves)

    def _move(self, match, seat, rng, moves):
        you = ok(self._insist(lambda: match.get(token=match.tokens[seat])))["you"]
        action, key = rng.choice(you["legal_actions"]), new_key()
        game = ok(self._insist(lambda: match.act(seat, action, key, decision=you["decision"])))
        moves.append((game["version"], seat, action))
        return game

    def _audit(self):
        store = Store(read_settings({"SIGNALBOX_REDIS_URL": self._service.redis_url}))
        for game_id, moves in self.acknowledged.items():
            table = store.tables.load(game_id)
            assert store.client.call(keys.log(game_id), "LLEN", keys.log(game_id)) == len(moves)
            log = store.tables.entries(table.origin, 0, table.version)
            assert [(v, move.seat, move.action) for v, move in enumerate(log, 1)] == moves
            replayed = replay(table.origin, log)
            replayed.expires_at = table.expires_at
            assert _stored_form(replayed) == _stored_form(table)
        assert "Rebuilt" not in self._service.log()


def _stored_form(table):
    return codec.encode_snapshot(table)
