"""Every operation on a table, in any order, while time passes and the service comes and goes."""

from contextlib import suppress
from random import Random
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from signalbox_api import clock
from signalbox_api.bots.thinkers import Thinkers
from signalbox_api.games import (
    clocks,
    due,
    ending,
    forgetting,
    playing,
    reissuing,
    seating,
    takebacks,
)
from signalbox_api.games.access import Caller, Viewer
from signalbox_api.games.creating import build_table
from signalbox_api.games.history import moves_that_stand, table_at
from signalbox_api.games.tokens import Mint, digest
from signalbox_api.games.views import game_view
from signalbox_api.http.fields import load
from signalbox_api.http.schemas import CreateGame
from signalbox_api.model.change import Change
from signalbox_api.model.entries import Move, TakenBack, TimeAdded
from signalbox_api.model.events import to_event
from signalbox_api.model.log import advance, replay
from signalbox_api.problems import Problem
from signalbox_api.store import codec, log_codec

KEY = Caller(key_name="acme")
THINKERS = Thinkers(1)
GAMES = [
    {"ruleset": "london"},
    {"ruleset": "europe", "options": {"trains": 10}},
    {"ruleset": "europe", "options": {"preset": "published", "trains": 10}},
]
TIMINGS = [
    {},
    {"turn_seconds": 40},
    {"turn_seconds": 10, "forfeit_after_timeouts": 2},
    {"clock": {"initial_seconds": 300, "increment_seconds": 1}},
    {"clock": {"initial_seconds": 30, "increment_seconds": 5}},
]
SEATS = (
    [{"name": "Ada"}] * 5
    + [{"bot": "random"}] * 2
    + [{"open": True}, {"name": "Bo", "ready": False}]
)
TAKING_BACK = {"takebacks": True}
TURNING_UP = {"cards_flipped", "slot_filled", "face_up_replaced", "tunnel_cards_turned"}
seats = st.integers(0, 3)
rarely = st.sampled_from([False, False, False, True])


class TableMachine(RuleBasedStateMachine):
    """It is also the store: it keeps the origin, the snapshot and the log in their stored forms."""

    def __init__(self):
        super().__init__()
        self.now, self.guests = 1_800_000_000_000, 0
        self.patch = mock.patch.object(clock, "now", lambda: self.now)
        self.patch.start()

    def teardown(self):
        self.patch.stop()

    @initialize(
        game=st.sampled_from(GAMES),
        timing=st.sampled_from(TIMINGS),
        seats=st.lists(st.sampled_from(SEATS), min_size=2, max_size=4),
        seed=st.integers(0, 9),
        chosen=st.sampled_from([TAKING_BACK, TAKING_BACK | {"managed": False}]),
    )
    def create(self, game, timing, seats, seed, chosen=TAKING_BACK):
        seats = [
            seat | ({"external_id": f"user-{n}"} if "name" in seat else {})
            for n, seat in enumerate(seats)
        ]
        order = load(CreateGame(), game | timing | chosen | {"seats": seats, "seed": str(seed)})
        self.mint = Mint(None)
        self.table = build_table(order, self.mint, "acme").table
        self.log, self.outcome, self.erased = [], None, set()
        self.standing = {}  # by version: a move, and the increment that it earned
        self.games = [self.table.game]  # by version
        # What each bank should hold, counted apart from the clock under test.
        initial = timing.get("clock", {}).get("initial_seconds", 0)
        self.banks = [1000 * initial] * len(seats)

    def entries(self, origin, after, until):
        return [log_codec.decode_entry(origin, text.encode()) for text in self.log[after:until]]

    def change(self, use_case, *arguments):
        change, before = Change(self.table, self.now), self.table
        with suppress(Problem):
            use_case(change, *arguments)
            self.store(change)
            return
        assert not change.entries and self.table == before

    def store(self, change):
        origin, table = change.table.origin, self.table
        if change.rewritten_log is not None:
            self.log = [log_codec.encode_entry(origin, entry) for entry in change.rewritten_log]
        for entry in change.entries:
            self.log.append(log_codec.encode_entry(origin, entry))
            table = self.credit(table, entry)
        if change.entries:
            origin = codec.decode_origin(codec.encode_origin(origin))
            stored = (text.encode() for text in codec.encode_snapshot(change.table))
            self.table = codec.decode_snapshot(origin, *stored)
            change.table.stamp = ""
            assert self.table == change.table

    def credit(self, before, entry):
        after, bank = advance(before, entry), before.settings["clock"]
        self.games.append(after.game)
        assert all(map(int.__ge__, after.decisions, before.decisions))
        if isinstance(entry, TakenBack):
            self.check_take_back(before, entry, after)
        elif isinstance(entry, TimeAdded):
            self.banks[entry.seat] += 1000 * entry.seconds
        elif isinstance(entry, Move):
            done = entry.seat not in after.to_act or after.game.turn_id != before.game.turn_id
            earns = bank and done and entry.by == "player"
            self.standing[after.version] = entry, 1000 * bank["increment_seconds"] if earns else 0
            self.banks[entry.seat] += self.standing[after.version][1]
        elif entry.type == "seat_forfeited" and entry.reason == "timed_out":
            self.banks[entry.seat] = 0
        return after

    def check_take_back(self, before, entry, after):
        seat, moves = entry.seat, {version: move for version, (move, _) in self.standing.items()}
        last = max(version for version, move in moves.items() if move.seat == seat)
        bots = [version for version, move in moves.items() if version > last and move.by == "bot"]
        assert list(entry.undone) == [last, *bots] and moves[last].by == "player"
        assert seat in after.to_act and after.decisions[seat] > before.decisions[seat]
        if sum(not sitter.bot for sitter in before.seats) > 1:
            effects = {e["type"] for v, move in moves.items() if v >= last for e in move.effects}
            assert not effects & TURNING_UP and not self.games[last].private_effects(seat)
        if clock := before.current_clock:
            assert 0 < after.clock.time_left(seat, self.now) <= clock.time_left(seat, self.now)
        for version in entry.undone:
            self.banks[seat] -= self.standing.pop(version)[1]

    @rule(seat=seats, choice=st.integers(0, 999), wait=st.booleans(), count=st.integers(1, 3))
    def move_and_take_back(self, seat, choice, wait, count):
        self.move(seat, choice, count)
        if wait:
            self.time_passes(900)
            self.job()
        people = [move.seat for move, _ in self.standing.values() if move.by != "bot"]
        for back in range(count):
            self.take_back(people[-1 - (choice + back) % 2] if people[1:] else seat)

    @rule(seat=seats)
    def take_back(self, seat):
        self.change(takebacks.take_back, KEY, seat, self)

    @rule(choice=st.integers(0, 999))
    def a_past_version_is_as_it_was(self, choice):
        version = choice % len(self.games)
        assert table_at(self, self.table, version).game == self.games[version]

    @rule(ms=st.sampled_from([1, 900, 4000, 10_000, 31_000]))
    def time_passes(self, ms):
        self.now += ms
        table = self.table
        for seat in table.to_act if table.clock and not table.clock.paused else ():
            if not table.seats[seat].bot:
                self.banks[seat] = max(0, self.banks[seat] - ms)

    @rule(ms=st.sampled_from([2000, 100_000]))
    def outage(self, ms):
        self.change(due.play_what_is_due, THINKERS)
        deadline = self.table.deadline
        if deadline and deadline > self.now:
            self.table = self.table.copy()
            self.table.outages += ((self.now, self.now + ms),)
            self.now += ms
            assert self.table.deadline > self.now

    @rule()
    def job(self):
        self.change(due.play_what_is_due, THINKERS)

    @rule(seat=seats, choice=st.integers(0, 999), count=st.sampled_from([1, 1, 3, 150]))
    def move(self, seat, choice, count):
        for step in range(count):
            self.change(due.play_what_is_due, THINKERS) if step else None
            if to_act := self.table.to_act:
                seat = to_act[seat % len(to_act)]
                legal = self.table.game.legal_actions(seat)
                action = legal[(choice + 7 * step) % len(legal)].to_json()
                self.change(playing.act, Caller(self.table.seats[seat].token), action, None)

    @rule()
    def join(self):
        self.guests += 1
        guest = {"invite": self.mint.token("invite"), "name": "Cy"}
        guest["external_id"] = f"guest-{self.guests}"
        self.change(seating.join, KEY, Mint(None), guest)

    @rule(use_case=st.sampled_from([seating.ready, ending.leave, ending.resign]), seat=seats)
    def answer(self, use_case, seat):
        self.change(use_case, KEY, seat)

    @rule(seat=seats)
    def seat_bot(self, seat):
        self.change(seating.seat_bot, KEY, seat, "random")

    @rule(seat=seats, keep_others=st.booleans())
    def rename_and_replace_token(self, seat, keep_others):
        self.change(seating.rename, KEY, seat, f"Di {self.now}")
        self.change(reissuing.for_seat, KEY, Mint(None), self, seat, keep_others)

    @rule(use_case=st.sampled_from([clocks.pause, clocks.resume]))
    def pause_or_resume(self, use_case):
        self.change(use_case, Caller(digest(self.mint.token("host"))))

    @rule(seat=seats, seconds=st.integers(1, 60))
    def add_time(self, seat, seconds):
        self.change(clocks.add_time, KEY, seat, seconds)

    @rule(seat=seats)
    def time_out(self, seat):
        self.change(clocks.time_out, KEY, seat, THINKERS)

    @rule(seat=seats, by_user=st.booleans())
    def forget(self, seat, by_user):
        if by_user:
            self.change(forgetting.forget_user, KEY, f"user-{seat}", self)
        else:
            self.change(forgetting.forget_seat, KEY, seat, self)
        self.erased.add(f"user-{seat}")

    @rule(really=rarely)
    def abort(self, really):
        if really:
            self.change(ending.abort, KEY)

    @invariant()
    def a_finished_game_never_changes_its_outcome(self):
        game = game_view(self.table, Viewer())
        shown = game["outcome"] and (game["outcome"], game["result"], game["state"])
        assert self.outcome in (None, shown)
        self.outcome = shown
        assert (game["status"] == "finished") == bool(shown)
        assert (game["status"] == "playing") == bool(game["to_act"])
        assert game["status"] == "playing" or game["deadline"] is None

    @invariant()
    def ranks_agree_with_winners(self):
        if not self.outcome:
            return
        ranks, winners = self.outcome[0]["ranks"], self.outcome[1]["winners"]
        everyone = range(len(self.table.seats))
        assert winners == [n for n in everyone if ranks and ranks[n] == 1]
        assert bool(winners) == bool(ranks)
        events = [to_event(entry, 0) for entry in self.entries(self.table.origin, 0, None)]
        ends = [e for event in events for e in event["effects"] if e["type"] == "game_over"]
        assert ends == [{"type": "game_over", "winners": winners}]
        left = [e for e in events if e["type"] == "seat_forfeited" or e.get("bot")]
        out = list(dict.fromkeys(e["seat"] for e in left if e["type"] != "bot_seated"))
        if ranks:
            assert [ranks[n] for n in out] == sorted((ranks[n] for n in out), reverse=True)
            assert all(ranks[n] < ranks[m] for n in set(everyone) - set(out) for m in out)

    @invariant()
    def no_bank_gains_time_from_nowhere(self):
        if self.table.settings["clock"]:
            banks = self.table.current_clock
            assert [banks.time_left(n, self.now) for n in range(len(self.banks))] == self.banks

    @invariant()
    def the_snapshot_equals_a_replay_of_the_log(self):
        replayed = replay(self.table.origin, self.entries(self.table.origin, 0, None))
        replayed.outages = self.table.outages  # The next entry will hold them.
        assert codec.encode_snapshot(replayed) == codec.encode_snapshot(self.table)

    @invariant()
    def the_moves_that_stand_lead_to_the_game(self):
        game, moves = self.table.origin.deal(), dict(moves_that_stand(self, self.table))
        assert list(moves) == list(self.standing)
        for move in moves.values():
            game = game.apply(move.seat, move.action)
        assert game == self.table.game

    @invariant()
    def the_forgotten_are_nowhere(self):
        parts = codec.encode_origin(self.table.origin), *codec.encode_snapshot(self.table)
        stored = repr([parts, self.log])
        assert not [user for user in self.erased if user in stored]


TestTable = TableMachine.TestCase
TestTable.settings = settings(
    max_examples=40,
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("game", GAMES[:2])
@pytest.mark.parametrize("table", ["PB", "PPP", "PBP"])
def test_a_game_with_many_take_backs(game, timing, table):
    """Most of the machine's own games end before many moves can be taken back."""
    machine, random = TableMachine(), Random(f"{game}{timing}{table}")
    try:
        machine.create(game, timing, [SEATS[0 if s == "P" else 5] for s in table], 1)
        for _ in range(15):
            seat, choice = random.randrange(4), random.randrange(1000)
            machine.move_and_take_back(seat, choice, random.random() < 0.5, random.randint(1, 3))
            machine.a_past_version_is_as_it_was(choice)
            machine.no_bank_gains_time_from_nowhere()
            machine.the_moves_that_stand_lead_to_the_game()
        machine.the_snapshot_equals_a_replay_of_the_log()
        assert any(seat.takebacks for seat in machine.table.seats)
    finally:
        machine.teardown()
