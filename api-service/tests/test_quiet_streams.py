import time
from types import SimpleNamespace

from signalbox_api.games.following import follow
from signalbox_api.store.watchers import Watch, _Channel


def test_quiet_streams_are_kept_alive_and_share_a_read_now_and_then(monkeypatch):
    reads = []

    def load(game_id):
        reads.append(game_id)
        return SimpleNamespace(
            version=0, status="playing", origin=SimpleNamespace(unlogged_tokens=())
        )

    channel = _Channel(SimpleNamespace(load=load), "id")
    channel.hear(None)
    watches = [Watch(channel, (), 0.001) for _ in range(4)]
    streams = [follow(None, watch, None, 0) for watch in watches]
    assert [next(stream) for stream in streams * 5] == [None] * 20
    assert reads == ["id"]
    a_minute_on = time.monotonic() + 60
    monkeypatch.setattr(
        "signalbox_api.store.watchers.time", SimpleNamespace(monotonic=lambda: a_minute_on)
    )
    assert [next(stream) for stream in streams * 5] == [None] * 20
    assert reads == ["id", "id"]
    for watch in watches:
        watch.end()
    assert [list(stream) for stream in streams] == [[]] * 4
