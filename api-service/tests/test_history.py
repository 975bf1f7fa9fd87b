"""Past versions are replayed from checkpoints."""

import random
from dataclasses import replace

import pytest

from signalbox_api.games import history
from signalbox_api.games.creating import build_table
from signalbox_api.games.tokens import Mint
from signalbox_api.http.fields import load
from signalbox_api.http.schemas import CreateGame
from signalbox_api.model.change import Change
from signalbox_api.model.log import replay


class Log:
    """One game's log in place of Redis. It counts the entries that are read."""

    def __init__(self, table, seed):
        rng, change = random.Random(seed), Change(table, table.changed_at)
        while change.table.to_act:
            seat = change.table.to_act[0]
            change.move(seat, rng.choice(change.table.game.legal_actions(seat)), "player")
        self.table, self.all, self.read = change.table, change.entries, 0

    def entries(self, origin, after, until):
        self.read += until - after
        return self.all[after:until]


@pytest.fixture
def table():
    order = load(CreateGame(), {"ruleset": "london", "seats": [{"name": "A"}] * 4, "seed": "past"})
    return build_table(order, Mint(None)).table


@pytest.mark.parametrize("direction", [1, -1])
def test_stepping_through_every_version_reads_each_entry_only_a_few_times(table, direction):
    log = Log(table, 0)
    for version in range(log.table.version)[::direction]:
        assert history.table_at(log, log.table, version) == replay(table.origin, log.all[:version])
    assert log.table.version > 100 and log.read < 8 * log.table.version


def test_a_checkpoint_of_a_log_that_was_lost_is_not_used(table):
    lost, kept = Log(table, 0), Log(replace(table, changed_at=table.changed_at + 1), 1)
    history.table_at(lost, lost.table, 50)
    assert history.table_at(kept, kept.table, 50) == replay(table.origin, kept.all[:50])
