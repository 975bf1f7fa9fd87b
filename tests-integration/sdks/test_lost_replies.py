"""Each SDK plays both games through a proxy that loses replies, cuts streams or holds them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from sdks.players import play_async, play_in_browser, play_sync, play_typescript
from sdks.proxy import FAULTS, Proxy


@pytest.mark.parametrize("ruleset", ["london", "europe"])
@pytest.mark.parametrize("play", [play_sync, play_async, play_typescript, play_in_browser])
def test_no_move_or_event_is_lost_or_doubled(request, service, client, play, ruleset):
    with Proxy(service.url, loss=0.4) as proxy:
        game_id, sent, events, followed = play(request, proxy.url, ruleset)

    record = client.get_record(game_id)
    assert [step["action"] for step in record["actions"] if step["seat"] == 0] == sent
    assert [event["version"] for event in events] == list(range(1, len(record["actions"]) + 1))
    assert events == followed == client.list_events(game_id, limit=1000)["events"]
    faults = Counter(exchange.fault for exchange in proxy.exchanges)
    assert all(faults[fault] for fault in FAULTS) and faults["cut stream"] >= 3
    assert any(x.replayed and x.path.endswith("/actions") for x in proxy.exchanges)


def test_behind_a_proxy_that_buffers_a_game_goes_on_by_long_polls(
    request, service, client, node_project
):
    def check(play, holds):
        with Proxy(service.url, holds=holds) as proxy:
            game_id, sent, events, followed = play(request, proxy.url, "london")
        record = client.get_record(game_id)
        assert [step["action"] for step in record["actions"] if step["seat"] == 0] == sent
        assert events == followed == client.list_events(game_id, limit=1000)["events"]
        # The seat, the spectator and the reader of events try one stream each.
        assert sum(x.headers["Accept"] == "text/event-stream" for x in proxy.exchanges) == 3

    # All at once, as each has to sit out the silence.
    plays = (play_sync, play_async, play_typescript)
    with ThreadPoolExecutor(6) as pool:
        for done in [pool.submit(check, p, holds) for p in plays for holds in ("head", "body")]:
            done.result()
