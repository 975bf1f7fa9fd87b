"""The table's state machine, with a player who tries every route at every stage of a managed game.

The player has a seat's token and nothing else. Requests go through the real application, onto a
copy of the machine's table, and each write that they cause is examined.
"""

from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, run_state_machine_as_test
from werkzeug.test import Client

from signalbox_api.games import ending, seating
from signalbox_api.games.tokens import digest
from signalbox_api.http.app import create_app
from signalbox_api.http.openapi.document import build_document
from signalbox_api.http.uploads import Uploads
from signalbox_api.problems import game_not_found
from signalbox_api.settings import read_settings
from test_table_machine import GAMES, SEATS, THINKERS, TIMINGS, TableMachine

TOKEN = "sb_seat_of_the_cheat"
SETTINGS = read_settings({"SIGNALBOX_API_KEYS": "acme:a-key-that-no-player-has"})
ROUTES = [
    (method.upper(), path, operation["operationId"], bool(operation["security"]))
    for path, operations in build_document()["paths"].items()
    for method, operation in operations.items()
]
# What the API's page promises, and the entries that each may add for the player's own seat.
OPEN = {
    **dict.fromkeys(("get_game", "get_events", "get_picture", "get_record", "preview"), ()),
    "act": ("action",),
    "ready_seat": ("seat_ready",),
    "resign_seat": ("seat_forfeited",),
    "leave_seat": ("seat_left", "seat_forfeited"),
}
BY_CHOICE = {
    "hints": {"get_hint": ()},
    "takebacks": {"take_back": ("taken_back",)},
    "rematch": {"rematch": ("rematch_offered",)},
}


class Copy:
    """In place of Redis, for one request."""

    webhook_owners = ()

    def __init__(self, machine, table):
        self.entries, self.tables, self.changes = machine.entries, {table.origin.id: table}, []

    def load(self, game_id):
        if game_id not in self.tables:
            raise game_not_found()
        return self.tables[game_id]

    def cached(self, game_id):
        return self.tables.get(game_id)

    def load_with_receipt(self, game_id, receipt_id):
        return self.load(game_id), None

    def commit(self, changes, receipt):
        self.changes += changes
        self.tables |= {change.table.origin.id: change.table for change in changes}
        return True


SERVICE = SimpleNamespace(
    settings=SETTINGS,
    thinkers=THINKERS,
    uploads=Uploads(SETTINGS),
    limiter=SimpleNamespace(charge=lambda *_: None),
    metrics=SimpleNamespace(observe=lambda *_: None, render=bytes),
    readiness=list,
)
PLAYER = Client(create_app(SERVICE))


class CheatedTable(TableMachine):
    @initialize(
        game=st.sampled_from(GAMES),
        timing=st.sampled_from(TIMINGS),
        seats=st.lists(st.sampled_from(SEATS), min_size=2, max_size=3),
        chosen=st.sampled_from([(), (), tuple(BY_CHOICE)]),
    )
    def create(self, game, timing, seats, chosen):
        super().create(game, timing, seats, 0, dict.fromkeys(chosen, True))
        self.open = OPEN | {name: kinds for c in chosen for name, kinds in BY_CHOICE[c].items()}
        self.tried, self.served = set(), set()

    @invariant()
    def a_player_changes_nothing_but_their_own_moves_and_defeat(self):
        table = self.table
        for number, seat in enumerate(table.seats):
            reason = table.outcome and table.outcome.reason
            stage = reason or table.status, number in table.to_act, seat.ready, seat.out
            if seat.token and stage not in self.tried:
                self.tried.add(stage)
                self.try_every_route(number)

    def try_every_route(self, me):
        table = self.table.copy()
        table.replace_token(me, digest(TOKEN))
        table.stamp = "stored"
        legal = table.game.legal_actions(me) or table.game.legal_actions(me - 1 if me else 1)
        action = legal[0].to_json() if legal else {}
        bodies = {"act": {"action": action}, "preview": {"actions": [action]}}
        for method, path, name, reads_credentials in ROUTES:
            if not reads_credentials:
                assert method == "GET"
                continue
            for seat in range(len(table.seats)) if "{seat}" in path else [me]:
                SERVICE.tables = copy = Copy(self, table)
                reply = PLAYER.open(
                    path.format(game_id=table.origin.id, seat=seat),
                    method=method,
                    json=bodies.get(name),
                    headers={"Authorization": f"Bearer {TOKEN}"},
                )
                if "{game_id}" not in path:
                    assert reply.status_code == 401, name
                elif name not in self.open or seat != me:
                    assert reply.status_code == 403, name
                    assert "Ask the app" in reply.json["detail"], name
                assert reply.status_code < 500 and "sb_" not in reply.text, name
                assert reply.status_code == 200 or not copy.changes, name
                if reply.status_code == 200:
                    self.served.add(name)
                for change in copy.changes:
                    examine(table, change, me, self.open[name])


def examine(before, change, me, kinds):
    after = change.table
    people = [number for number, seat in enumerate(before.seats) if seat.token and number != me]
    if after.origin.id != before.origin.id:  # A rematch waits for the same people, on equal terms.
        assert "rematch_offered" in kinds and after.settings == before.settings
        assert all(not (after.seats[n].ready or after.seats[n].bot) for n in people)
        assert sum(bool(s.bot) for s in after.seats) == sum(
            bool(s.bot and not s.token and not s.out) for s in before.seats
        )
        return
    assert after.origin is before.origin and not change.unlogged
    assert all(entry.type in kinds and entry.seat == me for entry in change.entries)
    assert all(entry.by == "player" for entry in change.entries if entry.type == "action")
    assert (after.host, after.invite) == (before.host, before.invite)
    for number, seat in enumerate(before.seats):
        assert number == me or after.seats[number] == seat
    assert before.outcome in (None, after.outcome)
    if before.started and "seat_forfeited" in kinds:
        assert after.seats[me].forfeited
        stayed = [number for number, seat in enumerate(after.seats) if not seat.out]
        ranks = after.outcome.ranks if after.outcome else None
        assert not ranks or all(ranks[number] < ranks[me] for number in stayed)


def test_a_player_with_only_a_seats_token_cannot_cheat():
    run_state_machine_as_test(
        CheatedTable, settings=settings(TableMachine.TestCase.settings, max_examples=20)
    )


@pytest.mark.parametrize("chosen", [(), tuple(BY_CHOICE)])
@pytest.mark.parametrize("reason", ["completed", "forfeit", "aborted"])
def test_on_the_way_to_each_ending_the_open_routes_and_no_others_answer(reason, chosen):
    machine = CheatedTable()
    ends = {
        "completed": lambda: machine.move(0, 0, 200),
        "forfeit": lambda: machine.answer(ending.resign, 0),
        "aborted": lambda: machine.abort(True),
    }
    try:
        machine.create(GAMES[0], TIMINGS[1], [SEATS[0], SEATS[-1]], chosen)
        for step in (
            lambda: None,
            lambda: machine.answer(seating.ready, 1),
            lambda: machine.move(0, 0, 1),
            ends[reason],
        ):
            step()
            machine.a_player_changes_nothing_but_their_own_moves_and_defeat()
    finally:
        machine.teardown()
    assert machine.table.outcome.reason == reason
    assert machine.served == set(machine.open) - {"get_record"}  # It would show the chosen seed.
